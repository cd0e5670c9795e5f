#!/usr/bin/env python3
"""Runs the race and each lesson at 1920×1080 and 144 Hz in software, and prints their cost.

    xvfb-run -a -s '-screen 0 1920x1080x24' benches/peers/screens.py [SECONDS [ROUNDS]]

Linux only. It needs xdotool.
"""

import csv
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

ROOT = Path(__file__).resolve().parent.parent.parent
LESSONS = "rates whole-pixels wall jump follow ticks spiral smoothing refresh".split()
SCREENS = ["--race --pan --cap 144"] + [
    f"--lesson {name}{side}" for name in LESSONS for side in ("", " --cure")
]
# Start-up and the resize are left out.
WARM_UP_S = 1.0

SECONDS = float(sys.argv[1]) if len(sys.argv) > 1 else 5.0
ROUNDS = int(sys.argv[2]) if len(sys.argv) > 2 else 3


def cpu_s(pid: int) -> float:
    tasks = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(path.read_text().split()[0]) for path in tasks) / 1e9


def measure(screen: str) -> tuple[float, float]:
    """FPS, and CPU as a percentage of one core."""
    flags = f"{screen} --presenter software --refresh 144 --seconds {SECONDS} --record -"
    command = [str(ROOT / "target/release/walkby"), *flags.split()]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as walkby:
        search = "xdotool search --sync --onlyvisible --name ^walkby$"
        subprocess.run(f"{search} windowmove 0 0 windowsize --sync 1920 1080".split(), check=True)
        time.sleep(WARM_UP_S)
        before_s, start_s = cpu_s(walkby.pid), time.monotonic()
        time.sleep(SECONDS - WARM_UP_S - 0.8)
        cpu = 100 * (cpu_s(walkby.pid) - before_s) / (time.monotonic() - start_s)
        frames = csv.DictReader(walkby.communicate()[0].splitlines())
    starts_s = [float(frame["start_ms"]) / 1e3 for frame in frames]
    settled_s = [start_s for start_s in starts_s if start_s > WARM_UP_S]
    return (len(settled_s) - 1) / (settled_s[-1] - settled_s[0]), cpu


subprocess.run(["cargo", "build", "--release"], cwd=ROOT, check=True)
rounds = [{screen: measure(screen) for screen in SCREENS} for _ in range(ROUNDS)]
rates_cpu = median(each["--lesson rates"][1] for each in rounds)
print("| screen | FPS | CPU, % | over `rates` |\n|---|--:|--:|--:|")
for screen in SCREENS:
    fps, cpu = (median(each[screen][figure] for each in rounds) for figure in range(2))
    print(f"| `{screen}` | {fps:.1f} | {cpu:.1f} | {cpu / rates_cpu:.2f} |")
