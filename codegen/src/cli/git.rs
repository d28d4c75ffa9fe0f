//! The contract in its git repository.

use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, path};

use super::outcome::{Outcome, cannot_run};
use crate::load::Loaded;

/// These mislead git in any directory but the one that they were set for.
const LOCATING_VARIABLES: [&str; 3] = ["GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR"];

/// The contract at `path` as it was at `revision`, or at a merge base if that has three dots.
pub fn contract_at(path: &Path, revision: &str) -> Outcome<Loaded> {
    let (first, second) = revision.split_once("...").unzip();
    if first.unwrap_or(revision).trim().is_empty() {
        return Err(cannot_run(
            "--against needs a git revision, and is empty; is a variable unset?",
        ));
    }
    let read = || {
        let repository = Repository::around(path)?;
        let commit = match first.zip(second) {
            Some((first, second)) => repository.merge_base(first, second)?,
            None => revision.into(),
        };
        repository.read(path, &commit)
    };
    let (file, bytes) = read().map_err(|cause: io::Error| {
        cannot_run(format_args!("cannot read {} at `{revision}`: {cause}", path.display()))
    })?;
    Ok(Loaded::from_bytes(format!("{revision}:{file}"), &bytes)?)
}

/// The file's path from the root of its repository, or as it is given if it is in none.
pub fn path_in_repository(path: &Path) -> String {
    let found = Repository::around(path).ok().and_then(|it| it.spellings(path).pop());
    found.unwrap_or_else(|| path.display().to_string())
}

struct Repository {
    root: PathBuf,
    git_dir: PathBuf,
}

impl Repository {
    /// The one that holds `file`, or else the link that leads to it.
    fn around(file: &Path) -> io::Result<Self> {
        let places = [file.canonicalize()?, path::absolute(file)?];
        let mut searches: Vec<_> = places
            .iter()
            .rev()
            .map(|place| {
                let mut git = git_without_location();
                git.arg("-C").arg(place.parent().unwrap_or(place));
                git
            })
            .collect();
        // A hook sets GIT_DIR alone, which git takes to mean that the work tree starts wherever it runs.
        let is_stated = env::var_os("GIT_WORK_TREE").is_some();
        searches.insert(if is_stated { 0 } else { searches.len() }, Command::new("git"));

        let mut first_error = None;
        for mut git in searches {
            let found = run(git.args(["rev-parse", "--show-toplevel", "--absolute-git-dir"]), "");
            match found.and_then(|found| Self::of(&String::from_utf8_lossy(&found))) {
                Ok(repository) if !repository.spellings(file).is_empty() => return Ok(repository),
                other => first_error = first_error.or(other.err()),
            }
        }
        Err(first_error.unwrap_or_else(|| io::Error::other("it is in no git repository")))
    }

    fn of(two_lines: &str) -> io::Result<Self> {
        let mut lines = two_lines.lines().map(PathBuf::from);
        let root = lines.next().unwrap_or_default();
        let git_dir = lines.next().unwrap_or_default();
        Ok(Self { root: root.canonicalize()?, git_dir })
    }

    /// The paths from the root to `file`: first as it is written, and last with no link left in it.
    fn spellings(&self, file: &Path) -> Vec<String> {
        let whole = path::absolute(file).unwrap_or_default();
        let spellings = whole.ancestors().filter_map(|start| {
            let resolved = start.canonicalize().ok()?.join(whole.strip_prefix(start).ok()?);
            let steps =
                resolved.strip_prefix(&self.root).ok()?.components().map(|step| match step {
                    Component::Normal(name) => name.to_str(),
                    _ => None,
                });
            Some(steps.collect::<Option<Vec<_>>>()?.join("/"))
        });
        let mut spellings: Vec<_> = spellings.collect();
        spellings.reverse();
        spellings.dedup();
        spellings
    }

    fn git(&self, arguments: &[&str], input: &str) -> io::Result<Vec<u8>> {
        let mut git = git_without_location();
        git.current_dir(&self.root).env("GIT_DIR", &self.git_dir).env("GIT_WORK_TREE", &self.root);
        run(git.args(arguments), input)
    }

    fn merge_base(&self, first: &str, second: &str) -> io::Result<String> {
        let second = if second.is_empty() { "HEAD" } else { second };
        let base = self.git(&["merge-base", "--end-of-options", first, second], "");
        // Where there is just no common commit, git says nothing.
        let base = base.map_err(|cause| match cause.to_string().as_str() {
            "" => io::Error::other(format!(
                "it has no merge base with {second}; a shallow clone may lack it"
            )),
            _ => cause,
        })?;
        Ok(String::from_utf8_lossy(&base).trim().into())
    }

    /// The path that `commit` has for `file`, and its content. Links lead where they did then.
    fn read(&self, file: &Path, commit: &str) -> io::Result<(String, Vec<u8>)> {
        let spellings = self.spellings(file);
        for spelling in &spellings {
            let options = ["cat-file", "--batch=%(objecttype)", "--follow-symlinks"];
            let answer = self.git(&options, &format!("{commit}:{spelling}\n"))?;
            if let Some(content) = answer.strip_prefix(b"blob\n") {
                return Ok((spelling.clone(), content.into()));
            }
            if answer.starts_with(b"symlink ") {
                return Err(io::Error::other("it is a link that leads out of the repository"));
            }
        }
        // A batch says only that something is missing. This says whether it is the revision.
        let name = format!("{commit}:{}", spellings.first().map_or("", String::as_str));
        self.git(&["cat-file", "-t", "--end-of-options", &name], "")?;
        Err(io::Error::other("it is no file there, nor a link to one"))
    }
}

fn git_without_location() -> Command {
    let mut git = Command::new("git");
    LOCATING_VARIABLES.iter().for_each(|name| _ = git.env_remove(name));
    git
}

/// Returns what git prints, or else its complaint.
fn run(git: &mut Command, input: &str) -> io::Result<Vec<u8>> {
    let git = git.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
    let mut git = git.map_err(|error| io::Error::other(format!("cannot run git: {error}")))?;
    // If git has failed already, its own message says more than a broken pipe would.
    _ = git.stdin.take().map(|mut stdin| stdin.write_all(input.as_bytes()));
    let output = git.wait_with_output()?;
    if !output.status.success() {
        return Err(io::Error::other(String::from_utf8_lossy(&output.stderr).trim()));
    }
    Ok(output.stdout)
}
