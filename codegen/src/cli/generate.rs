//! `generate`, and an xtask's `regen`.

use std::path::Path;

use super::language::Language;
use super::outcome::{Outcome, finding, note, output};
use crate::schema;

/// With `schema_dir`, the JSON Schema there is one more generated file.
pub fn run(
    path: &Path,
    language: Language,
    out: &Path,
    check: bool,
    schema_dir: Option<&Path>,
) -> Outcome {
    let contract = language.load(path)?;
    let mut outputs = vec![(contract.generate(), out)];
    outputs.extend(schema_dir.map(|dir| (schema::emit(), dir)));
    let mut stale = 0;
    for (files, dir) in outputs {
        let drift = if check { files.compare(dir)? } else { files.write(dir)? };
        for stranger in drift.strangers() {
            note(format_args!(
                "warning: {} was not generated, and is left alone",
                stranger.display()
            ));
        }
        if check {
            output(drift.to_string())?;
        } else {
            drift.left_over().for_each(|path| note(format_args!("deleted {}", path.display())));
        }
        stale += drift.paths().count();
    }
    let files = if stale == 1 { "file" } else { "files" };
    if stale == 0 {
        note(format_args!("{} is up to date", out.display()));
    } else if check {
        let command = match (&contract.plan.package.regen, schema_dir) {
            (_, None) => {
                format!("postcard-contract generate {} --out {}", path.display(), out.display())
            }
            (Some(command), Some(_)) => command.clone(),
            (None, Some(_)) => "cargo xtask regen".into(),
        };
        return Err(finding(format_args!("{stale} generated {files} drifted; run `{command}`")));
    } else {
        note(format_args!("updated {stale} {files} for {}", out.display()));
    }
    Ok(())
}
