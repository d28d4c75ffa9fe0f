//! Reading an earlier version of a contract from its git repository.

use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, path};

// On Windows, std's `canonicalize` gives a path that starts with `\\?\`, which git does not take.
use dunce::canonicalize;

use super::outcome::{Outcome, cannot_run};
use crate::load::Loaded;

/// Environment variables that tell git where the repository is. Inherited values, as in a git hook,
/// are wrong once git runs in another directory.
const LOCATING_VARIABLES: [&str; 3] = ["GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR"];

/// Loads the contract at `path` as it was at `revision`. `A...B` means the merge base of A and B.
pub fn contract_at(path: &Path, revision: &str) -> Outcome<Loaded> {
    let (name, bytes) = file_at(path, revision)?;
    Ok(Loaded::from_bytes(name, &bytes)?)
}

/// Returns a name for the file at `path` as it was at `revision`, and its content then.
pub fn file_at(path: &Path, revision: &str) -> Outcome<(String, Vec<u8>)> {
    let (first, second) = revision.split_once("...").unzip();
    if first.unwrap_or(revision).trim().is_empty() {
        return Err(cannot_run(
            "--against needs a git revision, but its value is empty; is a variable unset?",
        ));
    }
    let read = || {
        let repository = Repository::containing(path)?;
        let commit = match first.zip(second) {
            Some((first, second)) => repository.merge_base(first, second)?,
            None => revision.into(),
        };
        repository.read(path, &commit)
    };
    let (file, bytes) = read().map_err(|cause: io::Error| {
        cannot_run(format_args!("cannot read {} at `{revision}`: {cause}", path.display()))
    })?;
    Ok((format!("{revision}:{file}"), bytes))
}

/// Returns `path` relative to the root of its repository, or unchanged if it is in no repository.
pub fn path_in_repository(path: &Path) -> String {
    let found = Repository::containing(path).ok().and_then(|it| it.relative_paths(path).pop());
    found.unwrap_or_else(|| path.display().to_string())
}

struct Repository {
    root: PathBuf,
    git_dir: PathBuf,
}

impl Repository {
    /// Finds the repository that contains `file`. If `file` is a symbolic link in no repository,
    /// tries the link's target.
    fn containing(file: &Path) -> io::Result<Self> {
        let places = [canonicalize(file)?, path::absolute(file)?];
        let mut searches: Vec<_> = places
            .iter()
            .rev()
            .map(|place| {
                let mut git = git_without_location();
                git.arg("-C").arg(place.parent().unwrap_or(place));
                git
            })
            .collect();
        // Also try git with the inherited environment, in the current directory. Try that first if
        // `GIT_WORK_TREE` is set, and otherwise last: a git hook sets only `GIT_DIR`, and git then
        // takes its current directory to be the root of the work tree.
        let has_work_tree = env::var_os("GIT_WORK_TREE").is_some();
        searches.insert(if has_work_tree { 0 } else { searches.len() }, Command::new("git"));

        let mut first_error = None;
        for mut git in searches {
            let found = run(git.args(["rev-parse", "--show-toplevel", "--absolute-git-dir"]), "");
            match found.and_then(|found| Self::from_rev_parse(&String::from_utf8_lossy(&found))) {
                Ok(repository) if !repository.relative_paths(file).is_empty() => {
                    return Ok(repository);
                }
                other => first_error = first_error.or(other.err()),
            }
        }
        Err(first_error.unwrap_or_else(|| io::Error::other("it is in no git repository")))
    }

    fn from_rev_parse(two_lines: &str) -> io::Result<Self> {
        let mut lines = two_lines.lines().map(PathBuf::from);
        let root = lines.next().unwrap_or_default();
        let git_dir = lines.next().unwrap_or_default();
        Ok(Self { root: canonicalize(root)?, git_dir })
    }

    /// Returns the paths of `file` relative to the repository's root. The first has the fewest
    /// symbolic links resolved, and the last has them all resolved.
    fn relative_paths(&self, file: &Path) -> Vec<String> {
        let whole = path::absolute(file).unwrap_or_default();
        let relative_paths = whole.ancestors().filter_map(|start| {
            let resolved = canonicalize(start).ok()?.join(whole.strip_prefix(start).ok()?);
            let steps =
                resolved.strip_prefix(&self.root).ok()?.components().map(|step| match step {
                    Component::Normal(name) => name.to_str(),
                    _ => None,
                });
            Some(steps.collect::<Option<Vec<_>>>()?.join("/"))
        });
        let mut relative_paths: Vec<_> = relative_paths.collect();
        relative_paths.reverse();
        relative_paths.dedup();
        relative_paths
    }

    fn git(&self, arguments: &[&str], input: &str) -> io::Result<Vec<u8>> {
        let mut git = git_without_location();
        git.current_dir(&self.root).env("GIT_DIR", &self.git_dir).env("GIT_WORK_TREE", &self.root);
        run(git.args(arguments), input)
    }

    fn merge_base(&self, first: &str, second: &str) -> io::Result<String> {
        let second = if second.is_empty() { "HEAD" } else { second };
        let base = self.git(&["merge-base", "--end-of-options", first, second], "");
        // If the commits have no common ancestor, git fails with no message.
        let base = base.map_err(|cause| match cause.to_string().as_str() {
            "" => io::Error::other(format!(
                "it has no merge base with {second}; a shallow clone may lack it"
            )),
            _ => cause,
        })?;
        Ok(String::from_utf8_lossy(&base).trim().into())
    }

    /// Returns the path and content of `file` in `commit`, following the symbolic links of that
    /// commit.
    fn read(&self, file: &Path, commit: &str) -> io::Result<(String, Vec<u8>)> {
        let relative_paths = self.relative_paths(file);
        for relative_path in &relative_paths {
            let options = ["cat-file", "--batch=%(objecttype)", "--follow-symlinks"];
            let answer = self.git(&options, &format!("{commit}:{relative_path}\n"))?;
            if let Some(content) = answer.strip_prefix(b"blob\n") {
                return Ok((relative_path.clone(), content.into()));
            }
            if answer.starts_with(b"symlink ") {
                return Err(io::Error::other("it is a link that leads out of the repository"));
            }
        }
        // `cat-file --batch` says only "missing". Run `cat-file -t` for an error that says whether
        // it is the revision or the file that does not exist.
        let name = format!("{commit}:{}", relative_paths.first().map_or("", String::as_str));
        self.git(&["cat-file", "-t", "--end-of-options", &name], "")?;
        Err(io::Error::other("it is not a file or a link to a file at that revision"))
    }
}

fn git_without_location() -> Command {
    let mut git = Command::new("git");
    LOCATING_VARIABLES.iter().for_each(|name| _ = git.env_remove(name));
    git
}

/// Runs git with `input` on standard input. Returns its standard output, or its error message.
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
