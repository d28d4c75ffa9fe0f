//! Markdown tables that also line up in a terminal.

use std::fmt::{self, Display};
use std::iter;

use crate::timing::geometric_mean;

/// A Markdown table in which each row has a left-aligned label and right-aligned figures.
pub struct Table {
    rows: Vec<Vec<String>>,
}

impl Table {
    pub fn new(label: &str, headings: impl IntoIterator<Item: Display>) -> Self {
        let mut table = Self { rows: Vec::new() };
        table.row(label, headings);
        table
    }

    /// Builds a table with a row of ratios for each workload, and a last row with each column's
    /// geometric mean.
    pub fn of_ratios<const N: usize>(headings: [&str; N], rows: &[(&str, [f64; N])]) -> Self {
        let mut table = Self::new("Workload", headings);
        for (workload, ratios) in rows {
            table.row(workload, ratios.map(ratio));
        }
        let means = (0..N).map(|column| geometric_mean(rows.iter().map(|(_, row)| row[column])));
        table.row("**Geometric mean**", means.map(ratio));
        table
    }

    /// Adds a row. If it has fewer cells than the table has columns, the rest are blank.
    pub fn row(&mut self, label: &str, cells: impl IntoIterator<Item: Display>) {
        let cells = cells.into_iter().map(|cell| cell.to_string());
        self.rows.push(iter::once(label.to_owned()).chain(cells).collect());
    }

    fn width(&self, column: usize) -> usize {
        let cells = self.rows.iter().filter_map(|row| row.get(column));
        cells.map(|cell| cell.chars().count()).max().unwrap_or(0)
    }
}

impl Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let widths: Vec<_> = (0..self.rows[0].len()).map(|column| self.width(column)).collect();
        for (index, row) in self.rows.iter().enumerate() {
            write!(f, "| {:<1$} |", row[0], widths[0])?;
            for (column, &width) in widths.iter().enumerate().skip(1) {
                write!(f, " {:>width$} |", row.get(column).map_or("", String::as_str))?;
            }
            writeln!(f)?;
            if index == 0 {
                write!(f, "| {} |", "-".repeat(widths[0]))?;
                widths[1..].iter().try_for_each(|&width| write!(f, " {:->width$} |", ":"))?;
                writeln!(f)?;
            }
        }
        Ok(())
    }
}

/// Formats a ratio for a table cell, such as `1.25×`.
pub fn ratio(value: f64) -> String {
    format!("{value:.2}×")
}
