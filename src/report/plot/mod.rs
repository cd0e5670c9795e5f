//! A comparison as an SVG.

mod over_time;
mod page;
mod svg;
mod sweep;
