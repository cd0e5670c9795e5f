"""The walker in pygame-ce. Usage: walker_pygame.py SHEET FONT SECONDS CAP. Prints its FPS."""

import json
import sys
import time

import pygame

sheet_path, font_path, seconds, cap = sys.argv[1], sys.argv[2], float(sys.argv[3]), float(sys.argv[4])
pygame.display.init()
pygame.font.init()
screen = pygame.display.set_mode((640, 480))
sheet = pygame.image.load(sheet_path).convert()
font = pygame.font.Font(font_path, 14)
clock = pygame.time.Clock()

x, guyframe, elapsed, lap, walk_by, frames = -120.0, 1.0, 0.0, 0.0, 0.0, 0
last = time.perf_counter()
while elapsed < seconds and not pygame.event.get(pygame.QUIT):
    now = time.perf_counter()
    dt, last = now - last, now
    elapsed, lap, frames, factor = elapsed + dt, lap + dt, frames + 1, dt * 60
    x += 2 * factor
    guyframe = (guyframe - 0.5 + 0.09 * factor) % 6 + 0.5
    if x > 660:
        x, walk_by, lap = x - 780, lap, 0.0

    screen.fill("white")
    screen.blit(sheet, (x, 140), (3 + 104 * int(guyframe - 0.5), 0, 101, 156))
    readings = {"FPS": clock.get_fps(), "time-based factor": factor, "walk-by time": walk_by, "guyframe": guyframe}
    for line, (label, value) in enumerate(readings.items()):
        screen.blit(font.render(f"{label}: {value:.3f}", False, "black"), (6, 4 + 17 * line))
    pygame.display.flip()
    clock.tick(cap)

print(json.dumps({"fps": frames / elapsed}))
