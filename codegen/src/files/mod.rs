//! Generated files, and writing or comparing them. Nothing else touches an output directory.

mod atomic;
mod error;
mod layouts;
mod lock;
mod marker;
mod origin;

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fmt, fs, io};

use similar::TextDiff;
use walkdir::{DirEntry, WalkDir};

pub use self::atomic::{create, remove_if_empty, replace};
pub use self::error::OutputError;
use self::error::io_error_at;
pub use self::layouts::layouts_in;
use self::layouts::{LAYOUTS, Layout};
use self::lock::LOCK_FILE;
pub use self::lock::{Lock, lock};
use self::marker::{CONFLICT_MARKER, is_generated};
pub use self::marker::{MARKER, has_generated_header};
pub use self::origin::{ORIGIN_FILE, contract_of};

/// Generated files, in memory.
#[derive(Clone, Debug, Default)]
pub struct Files {
    texts: BTreeMap<String, String>,
    sources: Option<Sources>,
    /// The path of the contract that the files were generated from.
    contract: Option<PathBuf>,
}

/// Where a backend puts its source files. Used to find files left over from an earlier run.
#[derive(Clone, Copy, Debug)]
pub struct Sources {
    /// The folders of the source files, relative to the output directory.
    pub folders: &'static [&'static str],
    pub extensions: &'static [&'static str],
    /// File names, such as `Cargo.toml`, that mark a subdirectory as another package or module.
    pub roots: &'static [&'static str],
}

impl Files {
    pub(crate) fn with_sources(sources: Sources) -> Self {
        Self { texts: BTreeMap::new(), sources: Some(sources), contract: None }
    }

    /// Makes [`Self::write`] record in the output directory that its contract is at `contract`.
    pub(crate) fn generated_from(self, contract: &Path) -> Self {
        Self { contract: std::path::absolute(contract).ok(), ..self }
    }

    pub(crate) fn insert(&mut self, path: &str, text: String) {
        self.texts.insert(path.into(), text);
    }

    /// Iterates over each file's path and text, sorted by path. Paths are relative, and separated
    /// by `/`.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.texts.iter().map(|(path, text)| (path.as_str(), text.as_str()))
    }

    /// Finds how `dir` differs from these files, and writes nothing.
    ///
    /// # Errors
    ///
    /// When `dir` holds generated code of another language, or a file cannot be read.
    pub fn compare(&self, dir: impl AsRef<Path>) -> Result<Drift, OutputError> {
        let dir = dir.as_ref();
        if let Some(own) = self.layout()
            && let Some(other) = layouts_in(dir).find(|other| other.language != own.language)
        {
            let path = dir.join(other.root_file);
            return Err(OutputError::OtherLanguage { path, language: other.language });
        }
        let mut changes = Vec::new();
        let mut has_generated_file = false;
        for (name, new) in &self.texts {
            let path = dir.join(name);
            let old = read(&path)?;
            has_generated_file |= old.as_deref().is_some_and(has_generated_header);
            if old.as_ref() != Some(new) {
                let new = Some(new.clone());
                changes.push(Change { link: first_link(dir, name), path, old, new });
            }
        }
        let mut foreign_files = Vec::new();
        for path in self.unlisted_files(dir)? {
            match read(&path)? {
                Some(old) if has_generated_header(&old) => {
                    changes.push(Change { path, old: Some(old), new: None, link: None });
                }
                Some(_) if self.is_source(&path) => foreign_files.push(path),
                _ => {}
            }
        }
        Ok(Drift { changes, foreign_files, has_generated_file })
    }

    /// Brings `dir` up to date, touching only the files that differ, and returns the differences.
    ///
    /// # Errors
    ///
    /// When `dir` holds generated code of another language, when a file that was not generated is
    /// in the way, or when a file cannot be read or written.
    pub fn write(&self, dir: impl AsRef<Path>) -> Result<Drift, OutputError> {
        let dir = dir.as_ref();
        // Taking the lock creates a file, which would wake a program that watches `dir`. So take it
        // only if there is something to write, or if another run may be at work or was killed.
        if let Ok(drift) = self.compare(dir)
            && drift.is_empty()
            && self.new_origin(dir).is_none()
            && !dir.join(LOCK_FILE).exists()
        {
            return Ok(drift);
        }
        fs::create_dir_all(dir).map_err(io_error_at(dir))?;
        let dir_lock = lock(dir);
        let drift = self.compare(dir)?;
        drift.refuse_files_in_the_way()?;
        if dir_lock.is_some() {
            let own = self.texts.keys().filter(|name| first_link(dir, name).is_none());
            let folders: HashSet<_> = own.filter_map(|name| Path::new(name).parent()).collect();
            folders
                .into_iter()
                .for_each(|folder| atomic::remove_stale_temp_files(&dir.join(folder)));
        }
        // Write every temporary file before renaming any, so that a full disk leaves the old output
        // intact.
        let staged = drift.changes.iter().map(|Change { path, new, .. }| {
            let staged =
                new.as_ref().map(|text| atomic::stage(path, text).map_err(io_error_at(path)));
            Ok((path, staged.transpose()?))
        });
        for (path, staged) in staged.collect::<Result<Vec<_>, OutputError>>()? {
            match staged {
                Some(staged) => {
                    staged.persist(path).map_err(|failed| io_error_at(path)(failed.error))?
                }
                None => remove(path, dir).map_err(io_error_at(path))?,
            }
        }
        if let Some(text) = self.new_origin(dir) {
            let path = dir.join(ORIGIN_FILE);
            // The code is up to date by now, so a read-only directory is no reason to fail.
            _ = atomic::stage(&path, &text).map(|staged| staged.persist(&path));
        }
        Ok(drift)
    }

    /// Returns the text to write to the [`ORIGIN_FILE`] of `dir`, unless that file is right
    /// already, or is the user's.
    fn new_origin(&self, dir: &Path) -> Option<String> {
        let new = origin::text(self.contract.as_ref()?, dir)?;
        let old = read(&dir.join(ORIGIN_FILE)).ok()?;
        old.is_none_or(|old| old != new && has_generated_header(&old)).then_some(new)
    }

    fn layout(&self) -> Option<&'static Layout> {
        LAYOUTS.iter().find(|layout| self.texts.contains_key(layout.root_file))
    }

    fn is_source(&self, path: &Path) -> bool {
        let extensions = self.sources.map_or(&[][..], |sources| sources.extensions);
        path.extension().is_some_and(|end| extensions.iter().any(|it| end == *it))
    }

    /// Returns the files under `dir` that an earlier run may have generated, and that are not among
    /// these files. That run may have had another layout, such as a crate in place of a module.
    fn unlisted_files(&self, dir: &Path) -> Result<Vec<PathBuf>, OutputError> {
        let Some(Sources { folders, roots, .. }) = self.sources else {
            return Ok(Vec::new());
        };
        let files: Vec<_> = self.texts.keys().map(|name| dir.join(name)).collect();
        let listed: HashSet<_> = files.iter().flat_map(|path| path.ancestors()).collect();
        // Skip a subdirectory that is a separate package or module, unless some generated files go
        // in it. A generated `py.typed` marks this package under the contract's earlier name.
        let is_another_root = |entry: &DirEntry| {
            let holds = |name: &&str| {
                let path = entry.path().join(name);
                path.exists() && !(*name == "py.typed" && is_generated(&path))
            };
            entry.file_type().is_dir()
                && !listed.contains(entry.path())
                && ((entry.depth() > 0 && entry.file_name() == "src") || roots.iter().any(holds))
        };
        // A copy such as `lib.rs.orig` has the generated header too, but is the user's.
        let inner_names: HashSet<_> =
            self.texts.keys().filter_map(|name| Some(name.rsplit_once('/')?.1)).collect();
        let may_be_generated = |entry: &DirEntry| {
            self.is_source(entry.path())
                || entry.file_name().to_str().is_some_and(|name| inner_names.contains(name))
        };
        let earlier: Vec<_> =
            layouts_in(dir).filter(|it| !self.texts.contains_key(it.root_file)).collect();
        let others = earlier.iter().flat_map(|layout| layout.other_files).map(|it| dir.join(it));
        let mut sources: BTreeSet<_> = others.filter(|path| !files.contains(path)).collect();
        for folder in earlier.iter().map(|layout| layout.sources).chain(folders.iter().copied()) {
            let src = if folder.is_empty() { dir.to_owned() } else { dir.join(folder) };
            if !src.is_dir() {
                continue;
            }
            let walk = WalkDir::new(&src).follow_root_links(folder.is_empty()).into_iter();
            for entry in walk.filter_entry(|entry| !is_another_root(entry)) {
                let entry = entry.map_err(|error| io_error_at(&src)(error.into()))?;
                if entry.file_type().is_file()
                    && may_be_generated(&entry)
                    && !listed.contains(entry.path())
                {
                    sources.insert(entry.into_path());
                }
            }
        }
        // An earlier layout's root file is deleted last, so that a run that is killed part way
        // leaves the sign by which the next run finds the rest.
        let root_files: Vec<_> = earlier.iter().map(|layout| dir.join(layout.root_file)).collect();
        sources.retain(|path| !root_files.contains(path));
        Ok(sources.into_iter().chain(root_files).collect())
    }
}

/// Returns the outermost symbolic link on the path from `dir` to its file `name`, if there is one.
fn first_link(dir: &Path, name: &str) -> Option<PathBuf> {
    let steps = Path::new(name).ancestors().filter(|step| *step != Path::new(""));
    steps.map(|step| dir.join(step)).filter(|path| path.is_symlink()).last()
}

/// Deletes a generated file, and each directory inside `dir` that this leaves empty.
fn remove(path: &Path, dir: &Path) -> io::Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
        _ => remove_python_bytecode(path),
    }
    // `remove_dir` fails harmlessly unless the directory is empty.
    _ = path.ancestors().skip(1).take_while(|parent| *parent != dir).try_for_each(fs::remove_dir);
    Ok(())
}

/// Deletes what Python has cached of the module at `path`. The cache would keep the directory of a
/// deleted package in place, and Python would import that directory as an empty package.
fn remove_python_bytecode(path: &Path) {
    let cache = path.with_file_name("__pycache__");
    if path.extension().is_none_or(|end| end != "py") || cache.is_symlink() {
        return;
    }
    for cached in cache.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()) {
        if cached.file_prefix() == path.file_stem()
            && cached.extension().is_some_and(|end| end == "pyc")
        {
            _ = fs::remove_file(cached);
        }
    }
    _ = fs::remove_dir(cache);
}

fn read(path: &Path) -> Result<Option<String>, OutputError> {
    marker::read_text(path).map_err(io_error_at(path))
}

/// The differences between an output directory and the files that would be generated into it.
/// Displaying it shows a diff of each file.
#[derive(Clone, Debug)]
pub struct Drift {
    changes: Vec<Change>,
    foreign_files: Vec<PathBuf>,
    has_generated_file: bool,
}

#[derive(Clone, Debug)]
struct Change {
    path: PathBuf,
    old: Option<String>,
    new: Option<String>,
    /// The symbolic link that a write would go through: the file itself or a parent directory.
    link: Option<PathBuf>,
}

impl Drift {
    /// Whether the directory is up to date.
    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }

    /// The files that are changed, missing or left over.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.changes.iter().map(|change| change.path.as_path())
    }

    pub(crate) fn left_over(&self) -> impl Iterator<Item = &Path> {
        self.changes
            .iter()
            .filter(|change| change.new.is_none())
            .map(|change| change.path.as_path())
    }

    /// Returns the source files in the output directory that were not generated. They are left
    /// alone, and do not make the directory out of date.
    pub(crate) fn foreign_files(&self) -> &[PathBuf] {
        &self.foreign_files
    }

    /// Fails if bringing the directory up to date would overwrite a file that was not generated, or
    /// write through a link.
    pub(crate) fn refuse_files_in_the_way(&self) -> Result<(), OutputError> {
        let in_the_way = self.changes.iter().filter(|change| !self.may_replace(change));
        let paths = in_the_way.map(|change| change.link.as_ref().unwrap_or(&change.path));
        let paths: BTreeSet<_> = paths.cloned().collect();
        if paths.is_empty() { Ok(()) } else { Err(OutputError::InTheWay(Vec::from_iter(paths))) }
    }

    fn may_replace(&self, change: &Change) -> bool {
        let is_generated = |old: &str| {
            // An interrupted write leaves a prefix of the new text, which is safe to overwrite.
            let is_truncated = change.new.as_ref().is_some_and(|new| new.starts_with(old.trim()));
            // A merge conflict may have moved the `@generated` comment away from the top. So if the
            // directory has other generated files, treat a file that starts with a conflict marker
            // as generated.
            let is_conflicted = self.has_generated_file && old.starts_with(CONFLICT_MARKER);
            has_generated_header(old) || is_truncated || is_conflicted
        };
        change.link.is_none() && change.old.as_deref().is_none_or(is_generated)
    }
}

impl fmt::Display for Drift {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for change in &self.changes {
            let old = change.old.as_deref();
            let new = change.new.as_deref();
            let state = match (old, new) {
                _ if change.link.is_some() => "behind a link, which must be deleted first",
                (None, _) => "missing",
                (_, None) => "left over",
                _ if self.may_replace(change) => "changed",
                _ => "changed, and must be deleted first since it has no generated header",
            };
            let path = change.path.display().to_string();
            let diff = diff(&path, old.unwrap_or_default(), new.unwrap_or_default());
            writeln!(f, "{state}: {path}\n{diff}")?;
        }
        Ok(())
    }
}

/// Returns the unified diff from `old` to `new`, with `path` as the file name in its header.
pub fn diff(path: &str, old: &str, new: &str) -> String {
    let diff = TextDiff::configure().timeout(Duration::from_secs(1)).diff_lines(old, new);
    diff.unified_diff().header(path, path).to_string()
}
