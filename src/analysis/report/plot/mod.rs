//! A comparison as an SVG.

mod chart;
mod over_time;
mod page;
mod svg;
mod sweep;
