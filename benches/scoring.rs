//! `walkby compare --log` beside the csv crate merely reading the rows:
//! `cargo bench --bench scoring`.
//!
//! With `WALKBY_PEER` naming another build, such as the last release, that is measured too.
//! Peak memory comes from GNU time, and reads "-" without it.

use std::{
    fs::File,
    io::{BufWriter, Write},
    path::Path,
    process::{Command, Stdio},
    time::Instant,
};

const WALKBY: &str = env!("CARGO_BIN_EXE_walkby");
const ROUNDS: usize = 7;
const PRESENTMON_HEADER: &str = "Application,ProcessID,SwapChainAddress,Runtime,SyncInterval,\
    PresentFlags,AllowsTearing,PresentMode,Dropped,TimeInSeconds,MsBetweenPresents,\
    MsBetweenDisplayChange,MsInPresentAPI,MsUntilRenderComplete,MsUntilDisplayed";

fn write_log(path: &Path, is_presentmon: bool, frames: u64) -> std::io::Result<()> {
    let mut file = BufWriter::new(File::create(path)?);
    writeln!(file, "{}", if is_presentmon { PRESENTMON_HEADER } else { "ms" })?;
    let mut seconds = 0.0;
    for frame in 0..frames {
        let ms = 12.0 + (frame.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 51) as f64 / 1e3;
        seconds += ms / 1e3;
        if is_presentmon {
            let dropped = u8::from(frame % 50 == 7);
            let identity = "Game.exe,9208,0x00000259DAE0BCF0,DXGI,0,0,0,Hardware: Independent Flip";
            writeln!(
                file,
                "{identity},{dropped},{seconds:.6},{ms:.3},16.667,1.334,4.919,{:.3}",
                ms / 2.0
            )?;
        } else {
            writeln!(file, "{ms:.3}")?;
        }
    }
    file.flush()
}

fn read_rows(path: &Path) {
    let (mut reader, mut row) = (csv::Reader::from_path(path).unwrap(), csv::ByteRecord::new());
    while reader.read_byte_record(&mut row).unwrap() {
        std::hint::black_box(&row);
    }
}

fn compare(program: &str, path: &Path) {
    assert!(
        Command::new(program)
            .args(["compare", "--log"])
            .arg(path)
            .stdout(Stdio::null())
            .status()
            .unwrap()
            .success()
    );
}

fn peak_mb(program: &str, path: &Path) -> Option<f64> {
    let output = Command::new("time")
        .args(["-f", "%M", program, "compare", "--log"])
        .arg(path)
        .output()
        .ok()?;
    String::from_utf8_lossy(&output.stderr).trim().parse().ok().map(|kb: f64| kb * 1024.0 / 1e6)
}

fn timed_ms(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e3
}

fn median(mut times_ms: Vec<f64>) -> f64 {
    *times_ms.select_nth_unstable_by(ROUNDS / 2, f64::total_cmp).1
}

/// A million printed lines, each with a frame time under `name` and so many other numbers.
fn write_printed(path: &Path, name: &str, others: u8) -> std::io::Result<()> {
    let mut file = BufWriter::new(File::create(path)?);
    for frame in 0..1_000_000u64 {
        let noise =
            |seed: u64| ((frame + seed).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 54) as f64 / 1e3;
        let spike_ms = if frame % 500 == 250 { 40.0 } else { 0.0 };
        write!(file, "{name}={:.3}", 12.0 + noise(0) + spike_ms)?;
        for part in 0..others {
            let ms = noise(u64::from(part) * 7 + 1) + if part == 3 { spike_ms } else { 0.0 };
            write!(file, " part_{}={ms:.2}", char::from(b'a' + part))?;
        }
        writeln!(file)?;
    }
    file.flush()
}

/// Printed logs, which cost more for each number than a capture does.
fn time_printed_logs(path: &Path, programs: &[&str]) -> std::io::Result<()> {
    println!("\n| a million printed lines | build | ms |\n|---|---|--:|");
    for (what, name, others, flags) in [
        ("dt alone", "dt", 0, &[][..]),
        ("dt and ten parts", "dt", 10, &[]),
        ("twenty names, read", "wall", 19, &["--column", "wall"]),
        ("twenty names, asked about", "wall", 19, &[]),
    ] {
        write_printed(path, name, others)?;
        for (program, build) in programs.iter().zip(["this", "peer"]) {
            let mut command = Command::new(program);
            command.args(["compare", "--log"]).arg(path).args(flags);
            let min_ms = (0..3).map(|_| timed_ms(|| _ = command.output())).fold(f64::MAX, f64::min);
            println!("| {what} | {build} | {min_ms:.0} |");
        }
    }
    Ok(())
}

fn main() -> std::io::Result<()> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("log.csv");
    let peer = std::env::var("WALKBY_PEER").ok();
    let programs: Vec<_> = [WALKBY].into_iter().chain(peer.as_deref()).collect();
    println!("| log | frames | build | csv, ms | walkby, ms | ratio | ns a frame | peak, MB |");
    println!("|---|--:|---|--:|--:|--:|--:|--:|");
    for (is_presentmon, frames) in
        [(true, 250_000), (true, 1_000_000), (true, 4_000_000), (false, 1_000_000)]
    {
        write_log(&path, is_presentmon, frames)?;
        // The rounds take turns, so that a busy moment slows all of them alike.
        let (mut csv_ms, mut programs_ms) = (Vec::new(), vec![Vec::new(); programs.len()]);
        for _ in 0..ROUNDS {
            csv_ms.push(timed_ms(|| read_rows(&path)));
            for (program, times_ms) in programs.iter().zip(&mut programs_ms) {
                times_ms.push(timed_ms(|| compare(program, &path)));
            }
        }
        let csv_ms = median(csv_ms);
        for ((program, times_ms), build) in programs.iter().zip(programs_ms).zip(["this", "peer"]) {
            let walkby_ms = median(times_ms);
            println!(
                "| {} | {frames} | {build} | {csv_ms:.0} | {walkby_ms:.0} | {:.2} | {:.0} | {} |",
                if is_presentmon { "PresentMon" } else { "plain list" },
                walkby_ms / csv_ms,
                walkby_ms * 1e6 / frames as f64,
                peak_mb(program, &path).map_or("-".to_owned(), |mb| format!("{mb:.0}")),
            );
        }
    }
    time_printed_logs(&path, &programs)
}
