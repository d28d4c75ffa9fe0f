//! The `generate` command, which writes a contract's generated code or checks that it is up to
//! date. `cargo xtask regen` runs the same code.

use std::path::Path;

use super::language::{Language, Lowered};
use super::outcome::{Outcome, finding, note, output};
use crate::schema;

/// Generates code from the contract at `path`, for each language and directory in `targets`. With
/// `check`, writes nothing and only reports stale files.
///
/// If `schema_dir` is given, the JSON Schema is generated there too.
pub fn run(
    path: &Path,
    targets: &[(Language, &Path)],
    check: bool,
    schema_dir: Option<&Path>,
) -> Outcome {
    // Load the contract for every language first, so that nothing is written if one rejects it.
    let mut outputs = Vec::new();
    let mut regen = None;
    for (language, out) in targets {
        let Lowered { loaded, emit } = language.load(path)?;
        regen = loaded.rust.and_then(|options| options.regen).map(|command| command.value);
        outputs.push((emit(), *out));
    }
    outputs.extend(schema_dir.map(|dir| (schema::emit(), dir)));
    let mut stale = 0;
    for (files, dir) in outputs {
        let drift = if check { files.compare(dir)? } else { files.write(dir)? };
        for file in drift.foreign_files() {
            note(format_args!("warning: {} was not generated, and is left alone", file.display()));
        }
        if check {
            output(drift.to_string())?;
        } else {
            drift.left_over().for_each(|path| note(format_args!("deleted {}", path.display())));
        }
        stale += drift.paths().count();
    }
    let files = if stale == 1 { "file" } else { "files" };
    let dirs: Vec<_> = targets.iter().map(|(_, out)| out.display().to_string()).collect();
    if stale == 0 {
        dirs.iter().for_each(|dir| note(format_args!("{dir} is up to date")));
    } else if check {
        let command = match (targets, schema_dir) {
            ([(language, out)], None) => {
                let path = path.display();
                let out = out.display();
                let flag = language.flag();
                format!("postcard-contract generate {path} --out {out}{flag}")
            }
            _ => regen.unwrap_or_else(|| "cargo xtask regen".into()),
        };
        return Err(finding(format_args!("{stale} generated {files} drifted; run `{command}`")));
    } else {
        note(format_args!("updated {stale} {files} for {}", dirs.join(", ")));
    }
    Ok(())
}
