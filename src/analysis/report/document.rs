//! A report as paragraphs and tables, printed for a terminal or as Markdown.

use crate::output::{Table, wrapped_to};

pub enum Block {
    Title(String),
    Words(String),
    Finding { kind: &'static str, seen: String, remedy: String },
    Table(Table),
}

pub fn text(blocks: &[Block], columns: usize) -> String {
    let text = |block: &Block| match block {
        Block::Title(words) | Block::Words(words) => wrapped_to(words, columns) + "\n",
        Block::Finding { kind, seen, remedy } => {
            let body = wrapped_to(&format!("{kind}: {seen}\nTo do: {remedy}"), columns - 2);
            body.replace('\n', "\n  ") + "\n"
        }
        Block::Table(table) => table.text(),
    };
    blocks.iter().map(text).collect::<Vec<_>>().join("\n")
}

pub fn markdown(blocks: &[Block]) -> String {
    let text = |block: &Block| match block {
        Block::Title(words) => format!("### {}\n", escaped(words)),
        Block::Words(words) => escaped(words).replace('\n', "\n\n") + "\n",
        Block::Finding { kind, seen, remedy } => {
            format!(
                "**{kind}**: {}\n- *To do:* {}\n",
                escaped(seen).replace('\n', "\n- "),
                escaped(remedy)
            )
        }
        Block::Table(table) => {
            let rows = table.rows.iter().map(|row| row.iter().map(|cell| escaped(cell)).collect());
            Table { header: table.header.clone(), rows: rows.collect(), ..*table }.markdown()
        }
    };
    blocks.iter().map(text).collect::<Vec<_>>().join("\n")
}

/// No line but a title's starts with a user's text, so only the marks that act inside a line need escaping.
fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        match character {
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '&' => escaped.push_str("&amp;"),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' => {
                escaped.extend(['\\', character])
            }
            _ => escaped.push(character),
        }
    }
    escaped
}
