//! Measures the size of the guest component with each codec.

use anyhow::Result;

use crate::guests::{Codec, Toolchain};

/// The guest component's size in bytes with each codec, at one opt-level.
pub struct Sizes {
    pub opt_level: &'static str,
    pub generated: usize,
    pub compact: usize,
    pub postcard: usize,
}

pub fn measure(toolchain: &Toolchain) -> Result<Vec<Sizes>> {
    let at = |opt_level| {
        let size = |codec| toolchain.build(codec, opt_level).map(|component| component.len());
        Ok(Sizes {
            opt_level,
            generated: size(Codec::Generated)?,
            compact: size(Codec::Compact)?,
            postcard: size(Codec::Postcard)?,
        })
    };
    ["z", "s", "3"].into_iter().map(at).collect()
}

/// Formats `sizes` as a Markdown table.
pub fn table(sizes: &[Sizes]) -> String {
    let mut table = String::from("| opt-level | serde + postcard | generated | with `compact` |\n");
    table.push_str("|---|--:|--:|--:|");
    for &Sizes { opt_level, generated, compact, postcard } in sizes {
        let [generated, compact] = [generated, compact]
            .map(|size| format!("{size} ({:.2}×)", size as f64 / postcard as f64));
        table += &format!("\n| {opt_level} | {postcard} | {generated} | {compact} |");
    }
    table
}
