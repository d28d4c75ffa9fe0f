//! Recognizing which language's output a directory holds.

use std::path::Path;

use super::marker::is_generated;

/// One arrangement of generated files, such as a Rust crate or a Rust module.
pub struct Layout {
    /// The language, as `--lang` spells it.
    pub language: &'static str,
    /// The file at the top of the output directory that only this layout has.
    pub root_file: &'static str,
    /// Other files at the top that only this layout has.
    pub other_files: &'static [&'static str],
    /// The folder of the source files, relative to the output directory.
    pub sources: &'static str,
}

pub static LAYOUTS: [Layout; 5] = [
    Layout {
        language: "rust",
        root_file: "Cargo.toml",
        other_files: &["rustfmt.toml"],
        sources: "src",
    },
    Layout { language: "rust", root_file: "mod.rs", other_files: &[], sources: "" },
    Layout { language: "typescript", root_file: "package.json", other_files: &[], sources: "src" },
    Layout { language: "python", root_file: "pyproject.toml", other_files: &[], sources: "src" },
    Layout { language: "c", root_file: "CMakeLists.txt", other_files: &[], sources: "src" },
];

/// Returns the layouts that have been generated in `dir`.
pub fn layouts_in(dir: &Path) -> impl Iterator<Item = &'static Layout> {
    LAYOUTS.iter().filter(|layout| is_generated(&dir.join(layout.root_file)))
}
