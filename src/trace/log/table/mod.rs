//! Logs with rows and columns: each capture tool's, and any other table.

mod column;
mod find;
mod header;
mod mangohud;
mod presentmon;
mod recording;
mod row;
mod rows;

pub use find::find;
pub use rows::read;
