//! The picture: a game drawn into one plain pixel buffer, which knows what changed.

mod canvas;
mod figure;
mod font;
mod graph;
mod help;
mod hints;
mod lap_table;
mod lesson;
mod overlay;
mod pan;
mod picture;
mod props;
mod race;
mod readings;
mod scale;
mod shape;
mod sheet;
mod sheet_cut;
mod solo;
mod sprite;

pub use canvas::{Canvas, Damage, HEIGHT, Rect, WIDTH};
pub use picture::Picture;
pub use scale::{Scaler, scale_to_fit};
pub use sheet::Sheet;
pub use sheet_cut::Grid;
