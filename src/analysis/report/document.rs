//! A report as paragraphs and tables, printed for a terminal or as Markdown.

use std::fmt::Display;

use crate::{
    analysis::findings::Finding,
    output::{Table, wrapped_to},
};

const COLUMNS: usize = 79;

pub enum Block {
    Words(String),
    Finding(Finding),
    List(Vec<&'static str>),
    Table(Table),
    /// A table with no gap above it, to save a line of the terminal.
    Figures {
        facts: String,
        table: Table,
    },
}

pub fn text(blocks: &[Block]) -> String {
    let text = |block: &Block| match block {
        Block::Words(words) => wrapped_to(words, COLUMNS) + "\n",
        Block::Finding(Finding { kind, seen, remedy, .. }) => {
            let body = wrapped_to(&format!("{seen}\nTo do: {remedy}"), COLUMNS - 2);
            format!("Finding: {kind}\n{}\n", textwrap::indent(&body, "  "))
        }
        Block::List(items) => {
            bulleted(items.iter().map(|item| wrapped_to(item, COLUMNS - 1).replace('\n', "\n  ")))
        }
        Block::Table(table) => table.text(),
        Block::Figures { facts, table } => wrapped_to(facts, COLUMNS) + "\n" + &table.text(),
    };
    blocks.iter().map(text).collect::<Vec<_>>().join("\n")
}

pub fn markdown(blocks: &[Block]) -> String {
    let paragraphs = |words: &str| escaped(words).replace('\n', "\n\n") + "\n";
    let text = |block: &Block| match block {
        Block::Words(words) => paragraphs(words),
        Block::Finding(Finding { kind, seen, remedy, .. }) => {
            format!("- **{kind}**: {} *To do:* {}\n", escaped(seen), escaped(remedy))
        }
        Block::List(items) => bulleted(items.iter().map(|item| escaped(item))),
        Block::Table(table) => table.markdown(),
        Block::Figures { facts, table } => paragraphs(facts) + "\n" + &table.markdown(),
    };
    blocks.iter().map(text).collect::<Vec<_>>().join("\n")
}

fn bulleted(items: impl Iterator<Item = impl Display>) -> String {
    items.map(|item| format!("- {item}\n")).collect()
}

/// No line starts with a user's text, so only the marks that act inside a line need escaping.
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
