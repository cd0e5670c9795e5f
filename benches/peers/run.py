#!/usr/bin/env python3
"""Runs walkby and its peers in turn, several times over, and prints medians and ratios.

    xvfb-run -a -s '-screen 0 1280x1024x24' benches/peers/run.py [SECONDS [ROUNDS]]

Linux only. It needs a C compiler, libsdl2-dev, libsdl2-ttf-dev, fonts-dejavu-core, xdotool and
pygame-ce.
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
BUILT = ROOT / "target" / "peers"
FONT = "/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf"
# Start-up is left out of the CPU figure, or Python's would count against pygame.
WARM_UP_S = 1.0

SECONDS = float(sys.argv[1]) if len(sys.argv) > 1 else 8.0
ROUNDS = int(sys.argv[2]) if len(sys.argv) > 2 else 5


def build():
    BUILT.mkdir(parents=True, exist_ok=True)
    subprocess.run(["cargo", "build", "--release", "--target-dir", ROOT / "target"], cwd=ROOT, check=True)
    subprocess.run(["cargo", "build", "--release", "--examples", "--target-dir", BUILT], cwd=HERE / "rust", check=True)
    flags = subprocess.check_output(["sdl2-config", "--cflags", "--libs"], text=True).split()
    subprocess.run(["cc", "-O2", HERE / "sdl2.c", "-o", BUILT / "sdl2", *flags, "-lSDL2_ttf", "-lm"], check=True)


def walkby(flags):
    return [ROOT / "target/release/walkby", *flags.split(), "--scale", "1", "--seconds", SECONDS, "--export-json", "-"]


def peer(*program, cap=0):
    return [*program, ROOT / "assets/frames.bmp", FONT, SECONDS, cap]


def cpu_s(pid):
    return sum(int(path.read_text().split()[0]) for path in Path(f"/proc/{pid}/task").glob("*/schedstat")) / 1e9


def measure(command):
    """FPS, CPU as a percentage of one core, and peak memory in MB."""
    # pygame gets the same fast path that sdl2.c asks for.
    environment = {**os.environ, "SDL_FRAMEBUFFER_ACCELERATION": "0"}
    process = subprocess.Popen(map(str, command), stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=environment)
    time.sleep(WARM_UP_S)
    before_s, start = cpu_s(process.pid), time.monotonic()
    time.sleep(SECONDS - WARM_UP_S - 0.5)
    cpu = 100 * (cpu_s(process.pid) - before_s) / (time.monotonic() - start)
    peak_kb = int(Path(f"/proc/{process.pid}/status").read_text().split("VmHWM:")[1].split()[0])
    output = process.communicate()[0].decode()
    return json.loads(output[output.index("{"):])["fps"], cpu, peak_kb * 1024 / 1e6


def escape_ms(flags):
    """From launching xdotool to walkby's exit, so an upper bound on how long a key waits."""
    process = subprocess.Popen(map(str, walkby(flags)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    subprocess.run("xdotool search --sync --onlyvisible --name ^walkby$ windowfocus --sync sleep 0.3".split(), check=True)
    start = time.monotonic()
    presser = subprocess.Popen("xdotool key Escape".split())
    process.wait()
    waited_ms = 1e3 * (time.monotonic() - start)
    presser.wait()
    return waited_ms


PYGAME = (sys.executable, HERE / "walker_pygame.py")
PROGRAMS = {
    # Under `locked` he moves in every frame, so no frame is free.
    "walkby, software": walkby("--presenter software --method locked"),
    "SDL2": peer(BUILT / "sdl2"),
    "pygame-ce": peer(*PYGAME),
    "macroquad": peer(BUILT / "release/examples/walker_macroquad"),
    "walkby, pixels": walkby("--presenter pixels --method locked"),
    "bare pixels": peer(BUILT / "release/examples/bare_pixels"),
    "walkby, cap 60": walkby("--presenter software --cap 60"),
    "walkby, lesson": walkby("--presenter software --lesson rates"),
    "sleep and present, cap 60": peer(BUILT / "release/examples/bare_softbuffer", cap=60),
    "SDL2, cap 60": peer(BUILT / "sdl2", cap=60),
    "pygame-ce, cap 60": peer(*PYGAME, cap=60),
}

build()
rounds = [{name: measure(command) for name, command in PROGRAMS.items()} for _ in range(ROUNDS)]
fps, cpu, memory = ({name: median(each[name][figure] for each in rounds) for name in PROGRAMS} for figure in range(3))

print("| program | FPS | CPU, % of a core | peak memory, MB |\n|---|--:|--:|--:|")
for name in PROGRAMS:
    print(f"| {name} | {fps[name]:,.1f} | {cpu[name]:.2f} | {memory[name]:.1f} |")
fastest = max(["SDL2", "pygame-ce", "macroquad"], key=fps.get)
print(f"\nFPS, walkby over the fastest peer ({fastest}): {fps['walkby, software'] / fps[fastest]:.2f}")
print(f"FPS, walkby over pygame-ce: {fps['walkby, software'] / fps['pygame-ce']:.2f}")
print(f"FPS, walkby's pixels presenter over bare pixels: {fps['walkby, pixels'] / fps['bare pixels']:.2f}")
print(f"CPU at 60 FPS, walkby over pygame-ce: {cpu['walkby, cap 60'] / cpu['pygame-ce, cap 60']:.2f}")
for flags in ["--cap 5", "--sleep 5000"]:
    print(f"Esc to exit with {flags}, the slowest of ten: {max(escape_ms(flags) for _ in range(10)):.0f} ms")
