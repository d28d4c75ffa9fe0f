//! The `generate` command, which writes a contract's generated code or checks that it is up to
//! date. `cargo xtask regen` runs the same code.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use itertools::Itertools;

use super::language::{Language, Lowered};
use super::outcome::{Outcome, cannot_run, finding, note, output};
use super::outputs::{self, Output};
use crate::schema;

/// Brings up to date the code that was generated earlier for `language`, in or around the working
/// directory. This is the command that generated headers name.
pub fn again(language: Language, check: bool) -> Outcome {
    let outputs = outputs::find(language)?;
    outputs
        .iter()
        .try_for_each(|Output { dir, contract }| run(contract, &[(language, dir)], check, None))
}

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
    refuse_shared_directory(targets)?;
    // Load the contract for every language first, so that nothing is written if one rejects it.
    let mut outputs = Vec::new();
    let mut regen = None;
    for (language, out) in targets {
        let Lowered { loaded, emit } = language.load(path)?;
        regen = loaded.rust.and_then(|options| options.regen).map(|command| command.value);
        outputs.push((emit().generated_from(path), *out));
    }
    outputs.extend(schema_dir.map(|dir| (schema::emit(), dir)));
    // Likewise, write in no directory if another must be refused.
    if !check && outputs.len() > 1 {
        for (files, dir) in &outputs {
            files.compare(dir)?.refuse_files_in_the_way()?;
        }
    }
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
                let path = shell_word(path);
                let out = shell_word(out);
                let flag = match language {
                    Language::Rust => String::new(),
                    other => format!(" --lang {}", other.name()),
                };
                format!("postcard-contract generate {path} --out {out}{flag}")
            }
            _ => regen.unwrap_or_else(|| "cargo xtask regen".into()),
        };
        return Err(finding(format_args!("{stale} generated {files} drifted; run `{command}`")));
    } else {
        note(format_args!("updated {stale} {files} in `{}`", dirs.join("`, `")));
    }
    Ok(())
}

fn refuse_shared_directory(targets: &[(Language, &Path)]) -> Outcome {
    for ((first, dir), (second, other)) in targets.iter().tuple_combinations() {
        if first != second && resolved(dir) == resolved(other) {
            return Err(cannot_run(format_args!(
                "{} is the directory of both {} and {}; give each language its own",
                dir.display(),
                first.name(),
                second.name(),
            )));
        }
    }
    Ok(())
}

/// Returns `dir` with its links and `..` resolved, as far as it exists.
fn resolved(dir: &Path) -> Option<PathBuf> {
    let dir = std::path::absolute(dir).ok()?;
    dir.ancestors().find_map(|up| Some(up.canonicalize().ok()?.join(dir.strip_prefix(up).ok()?)))
}

/// Writes `path` so that a shell passes it on as one argument, which is not taken for a flag.
pub fn shell_word(path: &Path) -> String {
    let path = path.to_string_lossy().replace(MAIN_SEPARATOR, "/");
    let path = if path.starts_with('-') { format!("./{path}") } else { path };
    shlex::try_quote(&path).map_or_else(|_| path.clone(), String::from)
}
