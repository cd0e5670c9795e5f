//! The walker in macroquad, which has no frame cap. Usage: SHEET FONT SECONDS. Prints its FPS.

use macroquad::prelude::*;

fn window() -> Conf {
    let mut conf =
        Conf { window_width: 640, window_height: 480, sample_count: 0, ..Conf::default() };
    conf.platform.swap_interval = Some(0);
    conf
}

#[macroquad::main(window)]
async fn main() {
    let arguments: Vec<_> = std::env::args().collect();
    let bmp = ::image::open(&arguments[1]).unwrap().into_rgba8();
    let sheet = Texture2D::from_rgba8(bmp.width() as u16, bmp.height() as u16, &bmp);
    let seconds: f64 = arguments[3].parse().unwrap();

    let (mut x, mut guyframe, mut lap, mut walk_by, mut frames) = (-120.0, 1.0f32, 0.0, 0.0, 0.0);
    let start = get_time();
    while get_time() - start < seconds {
        let factor = get_frame_time() * 60.0;
        (lap, frames) = (lap + get_frame_time(), frames + 1.0);
        x += 2.0 * factor;
        guyframe = (guyframe - 0.5 + 0.09 * factor) % 6.0 + 0.5;
        if x > 660.0 {
            (x, walk_by, lap) = (x - 780.0, lap, 0.0);
        }

        clear_background(WHITE);
        let source = Some(Rect::new(3.0 + 104.0 * (guyframe - 0.5).floor(), 0.0, 101.0, 156.0));
        draw_texture_ex(
            &sheet,
            x,
            140.0,
            WHITE,
            DrawTextureParams { source, ..Default::default() },
        );
        let readings = [
            ("FPS", get_fps() as f32),
            ("time-based factor", factor),
            ("walk-by time", walk_by),
            ("guyframe", guyframe),
        ];
        for (line, (label, value)) in readings.into_iter().enumerate() {
            draw_text(&format!("{label}: {value:.3}"), 6.0, 16.0 + 17.0 * line as f32, 20.0, BLACK);
        }
        next_frame().await;
    }
    println!("{{\"fps\": {}}}", frames / (get_time() - start));
}
