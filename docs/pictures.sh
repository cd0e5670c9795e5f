#!/usr/bin/env bash
# Remakes the manual's pictures. It needs Xvfb, xdotool, ffmpeg, gifsicle and optipng.
set -euo pipefail
cd "$(dirname "$0")/.."
walkby=${WALKBY:-target/release/walkby}

# Films the real window: a lap at 30 FPS, and then one at 10.
film_the_first_screen() {
  local film
  film=$(mktemp --suffix .mkv)
  "$walkby" --scale 1 --presenter software --seconds 25 >/dev/null &
  xdotool search --sync --onlyvisible --name '^walkby$' windowmove 0 0 windowfocus --sync \
    mousemove 900 550 sleep 7.3 key c sleep 0.3
  ffmpeg -loglevel error -y -f x11grab -draw_mouse 0 -framerate 25 -video_size 854x480 \
    -i "$DISPLAY" -t 16.5 -c:v ffv1 "$film" &
  xdotool sleep 7.6 key Down Down
  wait
  ffmpeg -loglevel error -y -i "$film" -f gif \
    -vf 'split[a][b];[a]palettegen=reserve_transparent=0[colours];[b][colours]paletteuse=dither=none' - |
    gifsicle -O3 >docs/first-screen.gif
  rm "$film"
}

if [[ ${1:-} == film ]]; then
  film_the_first_screen
  exit
fi
xvfb-run -a -s '-screen 0 1024x600x24' docs/pictures.sh film

for lesson in rates whole-pixels wall jump follow ticks spiral smoothing refresh summary; do
  "$walkby" render -o "docs/lessons/$lesson.png" --scale 2 --slide --lesson "$lesson"
done
"$walkby" render -o docs/race.png --scale 2 --slide --race --clock-noise 5 --at 5.5
"$walkby" render -o docs/rates.gif --slide --lesson rates --pan --cure-at 3 --seconds 6 --fps 50
"$walkby" render -o docs/pan.gif --slide --pan --method variable,fixed,fixed-raw --tick-rate 20 --fps 50 --seconds 3.25
"$walkby" compare --scenario slowdown --method variable,average,steady --plot docs/slowdown.svg >/dev/null
optipng -quiet docs/*.png docs/lessons/*.png
