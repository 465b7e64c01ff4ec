//! Writing to the terminal.

use std::io::{self, Write};

use cuebook_core::{Result, diff::DiffRow};
use unicode_width::UnicodeWidthStr;

/// A reader that stops early, as `head` does, is no error.
pub fn bytes(bytes: &[u8]) -> Result<()> {
    let mut out = io::stdout().lock();
    match out.write_all(bytes).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

pub fn line(text: impl std::fmt::Display) -> Result<()> {
    bytes(format!("{text}\n").as_bytes())
}

pub fn json(value: &impl serde::Serialize) -> Result<()> {
    line(serde_json::to_string_pretty(value)?)
}

pub fn items(count: usize) -> String {
    format!("{count} {}", if count == 1 { "item" } else { "items" })
}

/// Rows as indented, aligned columns.
pub fn table<const N: usize>(rows: &[[String; N]]) -> Result<()> {
    const WIDEST_COLUMN: usize = 48;
    let width = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let widths: [usize; N] = std::array::from_fn(|column| width(column).min(WIDEST_COLUMN));
    let mut text = String::new();
    for row in rows {
        let cells = row.iter().map(|cell| one_line(cell)).zip(widths);
        let cells = cells.map(|(cell, width)| {
            format!("  {cell}{}", " ".repeat(width.saturating_sub(cell.width())))
        });
        text += cells.collect::<String>().trim_end();
        text.push('\n');
    }
    bytes(text.as_bytes())
}

/// Also keeps an item's text from moving the cursor or recolouring the terminal.
pub fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

pub fn diff(rows: &[DiffRow]) -> Result<()> {
    for row in rows {
        let sides = match row.changed {
            true => vec![('-', &row.old), ('+', &row.new)],
            false if row.old.is_some() => vec![(' ', &row.old)],
            false => {
                line("…")?;
                continue;
            }
        };
        for (sign, runs) in sides {
            let Some(runs) = runs else { continue };
            let text: String = runs.iter().map(|(_, run)| &**run).collect();
            line(format!("{sign} {}", one_line(&text)))?;
        }
    }
    Ok(())
}
