//! Known values from CSV, or from cells copied out of a spreadsheet.

use std::cmp::Reverse;

use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

use crate::{Result, bail, limits};

#[derive(Debug, PartialEq, Serialize, TS)]
pub struct Table {
    pub columns: Vec<String>,
    #[ts(type = "unknown[][]")]
    pub rows: Vec<Vec<Value>>,
}

struct Record {
    line: u64,
    cells: Vec<String>,
}

/// Reads a table for an address with these variables. The header is the first row that names one
/// of them, which also settles the separator and skips any title above it.
pub fn parse(text: &str, variables: &[&str]) -> Result<Table> {
    limits::check_text(text.len())?;
    let variable_for = |cell: &str| variables.iter().find(|name| loosely(name) == loosely(cell));
    let is_header = |record: &Record| record.cells.iter().any(|cell| variable_for(cell).is_some());
    let readings = [b',', b';', b'\t', b'|'].into_iter().filter_map(|separator| {
        let mut records = records(text, separator);
        let header = records.iter().position(is_header)?;
        Some(records.split_off(header))
    });
    // `max_by_key` keeps the last of equals, and a one-column table should be read with commas.
    let fit = |records: &Vec<Record>| (Reverse(records[0].line), records[0].cells.len());
    let Some(records) = readings.rev().max_by_key(fit) else {
        bail!(
            Invalid,
            "The table needs a header row that names {names}",
            names = variables.join(", ")
        );
    };

    let header = &records[0].cells;
    let kept: Vec<usize> = (0..header.len()).filter(|i| !header[*i].is_empty()).collect();
    let name = |i: &usize| variable_for(&header[*i]).map_or(&*header[*i], |name| name).to_owned();
    let columns: Vec<String> = kept.iter().map(name).collect();
    let mut rows = Vec::new();
    for Record { line, cells } in &records[1..] {
        let stray = |(i, cell): &(usize, &String)| !cell.is_empty() && !kept.contains(i);
        if let Some((_, cell)) = cells.iter().enumerate().find(stray) {
            bail!(Invalid, "Line {line} has “{cell}” in a column without a heading", line, cell);
        }
        rows.push(kept.iter().map(|i| cells.get(*i).map_or(Value::Null, |c| cell(c))).collect());
    }
    Ok(Table { columns, rows })
}

/// Only booleans are converted: as a number, `007` or `1.10` would change its spelling.
fn cell(text: &str) -> Value {
    match text {
        "" => Value::Null,
        "true" | "TRUE" | "True" => true.into(),
        "false" | "FALSE" | "False" => false.into(),
        _ => text.into(),
    }
}

fn records(text: &str, separator: u8) -> Vec<Record> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true).trim(csv::Trim::All);
    // A flexible reader of valid UTF-8 in memory has no errors to report.
    (builder.from_reader(text.as_bytes()).into_records().flatten())
        .filter(|record| record.iter().any(|cell| !cell.is_empty()))
        .map(|record| Record {
            line: record.position().map_or(0, |position| position.line()),
            cells: record.iter().map(str::to_owned).collect(),
        })
        .collect()
}

/// `User ID`, `user_id` and `userId` are one name.
fn loosely(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn reads_a_table_however_it_was_saved() {
        let expected = Table {
            columns: vec!["userId".into(), "name".into()],
            rows: vec![vec![json!("007"), json!("A, B")], vec![json!("张三"), json!(null)]],
        };
        for text in [
            "userId,name\n007,\"A, B\"\n张三,\n",
            "\u{feff}User ID;name;\r\n007;A, B;\r\n;;\r\n张三\r\n",
            "Customers, 2027\n\nUSERID\tname\n007\tA, B\n张三\t\n",
        ] {
            assert_eq!(parse(text, &["userId"]).unwrap(), expected, "{text}");
        }
    }

    #[test]
    fn a_line_inside_a_cell_is_no_header() {
        let table = parse("act,prompt\nJudge,\"Fill in:\n| Prompt | Score |\"\n", &["prompt"]);
        assert_eq!(table.unwrap().rows, [[json!("Judge"), json!("Fill in:\n| Prompt | Score |")]]);
    }

    #[test]
    fn says_what_is_wrong() {
        let message = |text| parse(text, &["id"]).unwrap_err().to_string();
        assert_eq!(message("1,a\n"), "The table needs a header row that names id");
        assert_eq!(message("id,n\n1,a,b\n"), "Line 2 has “b” in a column without a heading");
    }
}
