#!/usr/bin/env python3
"""walkby's `steady` method, to port by eye. Times are in seconds.

Run as a program, it is a small game loop that stutters, and prints a log in milliseconds:

    python3 examples/steady.py --raw > before.txt    # steps by the time that it measured
    python3 examples/steady.py > after.txt           # steps by steady's
    walkby compare --log before.txt --log after.txt
"""

import math
import random
import sys

WEIGHTS = (1.0, 0.5, 0.2, 0.06, 0.015, 0.001)  # from "the last frame" to "the long run"


class Steady:
    def __init__(self) -> None:
        self.means = [0.0] * len(WEIGHTS)  # each is a guess at the next frame's time
        self.misses = [0.0] * len(WEIGHTS)  # how far each has lately been off, squared
        self.best = 0  # the mean that misses least
        self.frames = 0  # since the means last started
        self.age = 0  # all the frames so far
        self.last_dt = 0.0
        self.odd_frames = 0
        self.even_frames = 0
        self.similar_frames = 0
        self.debt = 0.0  # clock time minus game time
        self.smoothed_debt = 0.0

    def step(self, dt: float) -> float:
        """Takes the time that the last frame took, and returns the game time to advance by."""
        if dt > 0.250001:  # a stall passes straight through
            return dt
        last_dt, self.last_dt = self.last_dt, dt
        change = abs(dt - last_dt)
        self.even_frames = min(self.even_frames + 1, 4) if change < 0.05 * dt else 1
        self.similar_frames = min(self.similar_frames + 1, 3) if change < 0.25 * dt else 1

        # Games begin with long frames. Once three later ones agree, start again without those.
        self.age += 1
        if self.age < 10 and self.similar_frames == 3 and abs(dt - self.means[-1]) > 0.25 * dt:
            self.frames = 0

        # A frame far outside the recent spread passes through too. Zeros come from a coarse clock.
        guess = self.means[self.best]
        odd_miss = max(5 * math.sqrt(self.misses[self.best]), 0.25 * guess)
        if self.frames > 0 and dt > 0 and last_dt > 0 and abs(dt - guess) > odd_miss:
            self.odd_frames = self.odd_frames + 1 if change < 0.25 * dt else 1
            if self.odd_frames < 3:
                # If such frames keep coming, the spread grows until they are not odd.
                self.misses = [miss + 0.02 * odd_miss * odd_miss for miss in self.misses]
                return dt
            self.frames = 0  # three that agree are a new frame rate
        self.odd_frames = 0

        self.frames += 1
        for i, weight in enumerate(WEIGHTS):
            miss = dt - self.means[i]
            self.misses[i] += 0.02 * (miss * miss - self.misses[i])
            if self.frames == 1:
                self.misses[i] = (0.15 * dt) ** 2  # a first guess at the spread
            self.means[i] += max(weight, 1 / self.frames) * miss
        self.best = self.misses.index(min(self.misses))
        guess = self.means[self.best]

        # Repay 3% of the debt, but never more than a fifth of the step.
        self.smoothed_debt += 0.12 * (self.debt + dt - guess - self.smoothed_debt)
        step = guess + clamp(0.03 * self.smoothed_debt, -0.2 * guess, 0.2 * guess)
        if self.even_frames == 4:  # even frames must look even, whatever came before
            step = clamp(step, 0.8 * dt, 1.2 * dt)
        if dt == 0 and self.debt < -0.08:  # far ahead of a coarse clock: wait for it
            step = 0.0
        self.debt += dt - step
        return step


def clamp(value: float, least: float, most: float) -> float:
    return max(least, min(value, most))


def main() -> None:
    """Ten simulated seconds at 60 FPS, in which each frame's work varies by up to 4 ms."""
    if sys.argv[1:] not in ([], ["--raw"]):
        sys.exit("steady.py: the only flag is --raw")
    steady, dice = Steady(), random.Random(1)
    print("dt,step")
    for _ in range(600):
        dt = 1 / 60 + dice.uniform(-0.004, 0.004)  # a real game reads its clock here
        step = dt if "--raw" in sys.argv else steady.step(dt)
        print(f"{dt * 1000:.4f},{step * 1000:.4f}")  # a real game would now call update(step)


if __name__ == "__main__":
    main()
