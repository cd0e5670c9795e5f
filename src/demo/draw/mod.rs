//! Drawing at the window's own resolution. A screen is laid out in 854×480 units with a `Painter`,
//! which turns them into shapes in real pixels. `screens/` says what is drawn.

mod canvas;
mod font;
mod icon;
mod mask;
mod painter;
mod pan;
mod props;
mod shape;
mod sheet;
mod sheet_cut;
mod sprite;
mod viewport;

pub use canvas::{Canvas, Damage, Rect};
pub use font::Font;
pub use icon::Icon;
pub use painter::{Assets, Painter};
pub use props::Prop;
pub use shape::Shape;
pub use sheet::Sheet;
pub use sheet_cut::Grid;
pub use sprite::Art;
pub use viewport::{Area, HEIGHT, Viewport, WIDTH};
