//! A report as paragraphs and tables, printed for a terminal or as Markdown.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use crate::output::{Table, wrapped_to};

pub enum Block {
    Title(String),
    Words(String),
    Finding { kind: &'static str, seen: Vec<String>, remedy: String },
    Table(Table),
}

pub fn text(blocks: &[Block], columns: usize) -> String {
    let text = |block: &Block| match block {
        Block::Title(words) | Block::Words(words) => wrapped_to(words, columns) + "\n",
        Block::Finding { kind, seen, remedy } => {
            let body = format!("{kind}: {}\nTo do: {remedy}", seen.join("\n"));
            wrapped_to(&body, columns - 2).lines().join("\n  ") + "\n"
        }
        Block::Table(table) => table.text(),
    };
    blocks.iter().map(text).join("\n")
}

pub fn markdown(blocks: &[Block]) -> String {
    let text = |block: &Block| match block {
        Block::Title(words) => format!("### {}\n", escaped(words)),
        Block::Words(words) => escaped(words) + "\n",
        Block::Finding { kind, seen, remedy } => {
            let seen = seen.iter().map(|line| escaped(line)).join("\n- ");
            format!("**{kind}**: {seen}\n- *To do:* {}\n", escaped(remedy))
        }
        Block::Table(table) => {
            let rows = table.rows.iter().map(|row| row.iter().map(|cell| escaped(cell)).collect());
            Table { header: table.header.clone(), rows: rows.collect(), ..*table }.markdown()
        }
    };
    blocks.iter().map(text).join("\n")
}

/// Escapes a user's text for Markdown. GitHub turns a URL, `@name` or `#12` into a link, and
/// `:smile:` into a picture. No backslash stops that, so those go in code spans.
fn escaped(text: &str) -> String {
    static LINKABLE: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r"[\w./+-]*([@#]\w|[wW]{3}\.|://|[gG][hH]-[0-9]|:[a-z][\w+-]*:)([\w./:@#%=?+-]*[\w/:])?";
        Regex::new(pattern).expect("it is valid")
    });
    let (mut markdown, mut end) = (String::new(), 0);
    for word in LINKABLE.find_iter(text) {
        markdown += &format!("{}`{}`", with_marks_escaped(&text[end..word.start()]), word.as_str());
        end = word.end();
    }
    markdown + &with_marks_escaped(&text[end..])
}

/// Escapes Markdown's inline marks. Those that act only at the start of a line, such as `#`, are
/// left alone, since no line starts with a user's text.
fn with_marks_escaped(text: &str) -> String {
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
