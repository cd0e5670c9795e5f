#!/usr/bin/env python3
"""Measures the pixels presenter beside a bare pixels loop, and its memory under vsync.

    xvfb-run -a -s '-screen 0 3840x2160x24' benches/peers/presenter.py [SECONDS [ROUNDS]]

Linux only. It needs xdotool, a C compiler and libvulkan-dev.
"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
PEERS = ROOT / "target/peers"
WALKBY = [str(ROOT / "target/release/walkby"), "--presenter", "pixels"]
BARE = str(PEERS / "release/examples/bare_pixels")

SECONDS = float(sys.argv[1]) if len(sys.argv) > 1 else 1.0
ROUNDS = int(sys.argv[2]) if len(sys.argv) > 2 else 21


def build() -> None:
    cargo = ["cargo", "build", "--release", "--target-dir"]
    subprocess.run([*cargo, str(ROOT / "target")], cwd=ROOT, check=True)
    subprocess.run([*cargo, str(PEERS), "--example", "bare_pixels"], cwd=HERE / "rust", check=True)


def fps_of(command: list[str]) -> float:
    run = subprocess.run(command, capture_output=True, check=True)
    return float(json.loads(run.stdout)["fps"])


def window_size(scale: int) -> list[str]:
    """The width and the height of walkby's window at this scale."""
    command = [*WALKBY, "--scale", str(scale), "--cap", "5"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as walkby:
        search = "xdotool search --sync --onlyvisible --name ^walkby$ getwindowgeometry --shell"
        lines = subprocess.check_output(search.split(), text=True).split()
        walkby.terminate()
    geometry = dict(line.split("=") for line in lines)
    return [geometry["WIDTH"], geometry["HEIGHT"]]


def compare_fps(scale: int) -> None:
    size = window_size(scale)
    # Under `locked` he moves in every frame, so no frame is free.
    flags = f"--method locked --scale {scale} --seconds {SECONDS} --export-json -"
    commands = [*WALKBY, *flags.split()], [BARE, "-", "-", str(SECONDS), "0", *size]
    rounds = [[fps_of(command) for command in commands] for _ in range(ROUNDS)]
    ours, bare = (median(each) for each in zip(*rounds, strict=True))
    ratios = [ours_fps / bare_fps for ours_fps, bare_fps in rounds]
    spread = f"{median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"
    print(f"| {'×'.join(size)} | {ours:.1f} | {bare:.1f} | {spread} |", flush=True)


def watch_memory() -> None:
    """Prints the heap's size at even times through a recorded race on the simulated monitor."""
    readings, period_s = 6, SECONDS * ROUNDS
    seconds = readings * period_s + 2
    flags = f"--race --graph --vsync on --refresh 144 --scale 1 --seconds {seconds}"
    command = [str(ROOT / "tests/monitor/run"), *WALKBY, *flags.split(), "--record", "-"]
    environment, quiet = {**os.environ, "MONITOR_HZ": "144"}, subprocess.DEVNULL
    with subprocess.Popen(command, env=environment, stdout=quiet, stderr=quiet) as monitor:
        sizes_mb = []
        for _ in range(readings):
            time.sleep(period_s)
            walkby = Path(f"/proc/{monitor.pid}/task/{monitor.pid}/children").read_text().strip()
            status = Path(f"/proc/{walkby}/status").read_text()
            sizes_mb.append(int(status.split("RssAnon:")[1].split()[0]) * 1024 / 1e6)
    listed = ", ".join(f"{size_mb:.1f}" for size_mb in sizes_mb)
    print(f"\nMemory under vsync at 144 Hz, every {period_s:g} s, in MB: {listed}")


build()
print("| window | walkby, FPS | bare pixels, FPS | ratio |\n|---|--:|--:|--:|")
compare_fps(1)
compare_fps(4)
watch_memory()
