//! Finds the directories that `generate` brings up to date when it is given no paths.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::language::Language;
use super::outcome::{Outcome, at, cannot_run};
use crate::files::{ORIGIN_FILE, contract_of, layouts_in};

/// A directory of generated code, and the contract that it was generated from.
pub struct Output {
    pub dir: PathBuf,
    pub contract: PathBuf,
}

/// Returns the output of `language` that the working directory is in, or else each one below the
/// working directory.
pub fn find(language: Language) -> Outcome<Vec<Output>> {
    let name = language.name();
    let is_output = |dir: &PathBuf| {
        dir.join(ORIGIN_FILE).is_file() && layouts_in(dir).any(|layout| layout.language == name)
    };
    let here = std::env::current_dir().map_err(at(Path::new(".")))?;
    let mut upwards = (0..here.ancestors().count())
        .map(|ups| if ups == 0 { ".".into() } else { PathBuf::from("../".repeat(ups)) });
    let dirs: Vec<_> = match upwards.find(is_output) {
        Some(enclosing) => vec![enclosing],
        None => {
            let walk = WalkDir::new(".").min_depth(1).sort_by_file_name().into_iter();
            let dirs = walk.filter_entry(is_project_directory).flatten();
            dirs.map(|dir| dir.path().iter().skip(1).collect()).filter(is_output).collect()
        }
    };
    let mut outputs = Vec::new();
    for dir in dirs {
        let contract = contract_of(&dir).map_err(at(&dir))?.filter(|path| path.is_file());
        let Some(contract) = contract else {
            return Err(cannot_run(format_args!(
                "the contract is not where {} says; give its path once, with `--out {}`",
                dir.join(ORIGIN_FILE).display(),
                dir.display(),
            )));
        };
        outputs.push(Output { dir, contract });
    }
    if outputs.is_empty() {
        return Err(cannot_run(format_args!(
            "no folder here has generated {name} code and a {ORIGIN_FILE}; give the contract's \
             path and `--out DIR`"
        )));
    }
    Ok(outputs)
}

/// Whether `entry` is a directory that is not hidden, and holds no dependencies or build products.
fn is_project_directory(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    entry.file_type().is_dir()
        && !name.starts_with('.')
        && !["node_modules", "target", "vendor"].contains(&&*name)
        && !entry.path().join("CACHEDIR.TAG").exists()
}
