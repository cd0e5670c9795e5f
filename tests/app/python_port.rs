//! `examples/steady.py`, held to the Rust that it is a port of.

use assert_cmd::Command;
use clap::ValueEnum;
use walkby::{
    frames::{Disturbances, Machine, Scenario},
    timing::{Method, Options, Stepper},
};

use crate::harness::*;

fn python(arguments: &[&str], input: String) -> String {
    let mut python = Command::new("python3");
    python.arg("-B").args(arguments).current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/examples"));
    String::from_utf8(python.write_stdin(input).unwrap().stdout).unwrap()
}

#[test]
#[ignore = "needs python3"]
fn its_steps_are_rusts_on_every_scenario_with_and_without_jitter() {
    let program =
        "import steady, sys\ns = steady.Steady()\nfor dt in sys.stdin: print(s.step(float(dt)))";
    for (scenario, jitter_ms) in Scenario::value_variants()
        .iter()
        .flat_map(|scenario| [(scenario, None), (scenario, Some(6.0))])
    {
        let machine = Machine {
            disturbances: Disturbances { jitter_ms, ..scenario.disturbances() },
            ..Machine::default()
        };
        let frames = machine.run(120.0, scenario.frame_lengths_s()).unwrap();
        let times_s: Vec<_> =
            frames.windows(2).map(|pair| pair[1].clock_s - pair[0].clock_s).collect();
        let theirs = python(&["-c", program], times_s.iter().map(|dt| format!("{dt}\n")).collect());
        assert_eq!(theirs.lines().count(), times_s.len());

        let mut stepper = Stepper::new(Method::Steady, Options::default());
        stepper.advance(0.0);
        for (dt, step_s) in times_s.into_iter().zip(theirs.lines()) {
            assert_near(step_s.parse().unwrap(), stepper.advance(dt).step_s, 1e-12);
        }
    }
}

#[test]
#[ignore = "needs python3"]
fn its_two_logs_confirm_a_fix() {
    let folder = Folder::with("before", python(&["steady.py", "--raw"], String::new()));
    std::fs::write(folder.path("after"), python(&["steady.py"], String::new())).unwrap();
    assert_eq!(folder.compare("--log before")["recommended"], "steady");
    assert!(folder.compare("--log after")["recommended"].is_null());
    assert!(folder.run("compare --log before --log after").0.starts_with("Better. The error fell"));
}
