//! One table, printed for a terminal or as Markdown.

use comfy_table::{CellAlignment, presets};

use super::rounded;

pub struct Table {
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
    /// The columns after these hold figures.
    pub word_columns: usize,
}

impl Table {
    pub fn new<T: ToString>(header: impl IntoIterator<Item = T>, word_columns: usize) -> Self {
        Self {
            header: header.into_iter().map(|name| name.to_string()).collect(),
            rows: Vec::new(),
            word_columns,
        }
    }

    fn laid_out(&self) -> comfy_table::Table {
        let mut table = comfy_table::Table::new();
        table.set_header(&self.header).add_rows(&self.rows);
        table
            .column_iter_mut()
            .skip(self.word_columns)
            .for_each(|column| column.set_cell_alignment(CellAlignment::Right));
        table
    }

    pub fn text(&self) -> String {
        let mut table = self.laid_out();
        table.load_style(presets::NOTHING);
        for (index, column) in table.column_iter_mut().enumerate() {
            column.set_padding((if index == 0 { 0 } else { 2 }, 0));
        }
        table.trim_fmt() + "\n"
    }

    pub fn markdown(&self) -> String {
        let mut lines: Vec<_> =
            self.laid_out().load_style(presets::ASCII_MARKDOWN).lines().collect();
        let align = |(index, rule): (usize, &str)| match rule.strip_suffix('-') {
            Some(rule) if index > self.word_columns => format!("{rule}:"),
            _ => rule.to_owned(),
        };
        lines[1] = lines[1].split('|').enumerate().map(align).collect::<Vec<_>>().join("|");
        lines.join("\n") + "\n"
    }
}

/// A figure, or a dash where there is none.
pub fn figure(value: impl Into<Option<f64>>, decimals: usize) -> String {
    value.into().map_or("-".to_owned(), |value| format!("{:.decimals$}", rounded(value, decimals)))
}
