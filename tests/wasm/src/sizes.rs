//! The guest's size with each codec.

use std::fmt::Write;

use anyhow::Result;

use crate::guests::{Codec, Toolchain};

/// A Markdown table of component sizes in bytes.
pub fn table(toolchain: &Toolchain) -> Result<String> {
    let mut table = String::from("| opt-level | generated | serde + postcard | ratio |\n");
    table.push_str("|---|--:|--:|--:|");
    for level in ["z", "s", "3"] {
        let ours = toolchain.build(Codec::Generated, level)?.len();
        let theirs = toolchain.build(Codec::Postcard, level)?.len();
        write!(table, "\n| {level} | {ours} | {theirs} | {:.2} |", ours as f64 / theirs as f64)?;
    }
    Ok(table)
}
