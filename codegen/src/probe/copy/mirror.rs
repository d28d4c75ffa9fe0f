//! A scratch copy of a package's surroundings. The files that may be changed are written out, and
//! everything beside them is a symbolic link to the original, so that relative paths such as
//! `include_str!("../../README.md")` still work.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use walkdir::{DirEntry, WalkDir};

use crate::probe::error::{ProbeError, at};
use crate::probe::scratch::{has_content, write};

pub struct Mirror {
    /// The directory that stands for the root of the file system.
    pub base: PathBuf,
}

impl Mirror {
    /// Returns where the file or directory at the absolute path `original` is in the copy.
    pub fn path(&self, original: &Path) -> PathBuf {
        let names = original.components().filter(|it| matches!(it, Component::Normal(_)));
        names.fold(self.base.clone(), |path, name| path.join(name))
    }

    /// Makes the copy hold `texts`, each by the path of its original, and the files `copied` as
    /// they are. In their directories, and in those above as far as `top`, every other entry is
    /// linked.
    pub fn update(
        &self,
        texts: &BTreeMap<PathBuf, String>,
        copied: &[PathBuf],
        top: &Path,
    ) -> Result<(), ProbeError> {
        let copied: Vec<_> = copied.iter().filter(|path| !texts.contains_key(*path)).collect();
        // A path that was a link in an earlier run must not be written through. So start again
        // whenever the set of real files changes.
        let list = self.base.with_extension("files");
        let names = format!("{:?} {copied:?}", texts.keys());
        if !has_content(&list, &names) && self.base.exists() {
            write(&list, "")?;
            fs::remove_dir_all(&self.base).map_err(at(&self.base))?;
        }
        write(&list, &names)?;
        for (original, text) in texts {
            write(&self.path(original), text)?;
        }
        for original in &copied {
            copy_if_newer(original, &self.path(original)).map_err(at(original))?;
        }
        let files: Vec<_> = texts.keys().chain(copied).collect();
        let written: BTreeSet<_> = files.iter().flat_map(|path| path.ancestors()).collect();
        let parents: BTreeSet<_> = files.iter().filter_map(|path| path.parent()).collect();
        for dir in written.iter().filter(|it| it.starts_with(top) || parents.contains(*it)) {
            self.link_entries(dir, &written).map_err(at(dir))?;
        }
        Ok(())
    }

    /// Links each entry of the original directory `dir` that is not `written`, and removes the
    /// links to entries that are gone.
    fn link_entries(&self, dir: &Path, written: &BTreeSet<&Path>) -> io::Result<()> {
        let Ok(originals) = dir.read_dir() else { return Ok(()) };
        for entry in self.path(dir).read_dir()? {
            let copy = entry?.path();
            if !copy.exists() {
                fs::remove_dir_all(copy)?;
            }
        }
        for entry in originals {
            let original = entry?.path();
            // A link to a directory that holds the copy would make a loop.
            let is_loop = self.base.starts_with(&original);
            if !written.contains(&*original) && !is_loop && original.exists() {
                link(&original, &self.path(&original))?;
            }
        }
        Ok(())
    }
}

/// Returns the files in and below `dir`, apart from hidden directories, caches and other packages.
pub fn package_files(dir: &Path) -> impl Iterator<Item = PathBuf> {
    let is_apart = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let has = |file| entry.path().join(file).exists();
        let is_other = name.starts_with('.')
            || name == "node_modules"
            || has("Cargo.toml")
            || has("CACHEDIR.TAG");
        entry.depth() > 0 && entry.file_type().is_dir() && is_other
    };
    let entries =
        WalkDir::new(dir).sort_by_file_name().into_iter().filter_entry(move |it| !is_apart(it));
    entries.flatten().filter(|entry| entry.file_type().is_file()).map(DirEntry::into_path)
}

/// A copy that a build script has written to since is left alone.
fn copy_if_newer(original: &Path, copy: &Path) -> io::Result<()> {
    let modified = |path: &Path| path.metadata().and_then(|it| it.modified()).ok();
    if modified(original) >= modified(copy) {
        fs::create_dir_all(copy.with_file_name(""))?;
        // The old copy may be read-only, like its original.
        _ = fs::remove_file(copy);
        fs::copy(original, copy)?;
    }
    Ok(())
}

#[cfg(unix)]
fn link(original: &Path, copy: &Path) -> io::Result<()> {
    if copy.exists() { Ok(()) } else { std::os::unix::fs::symlink(original, copy) }
}

/// A symbolic link needs a privilege on Windows, so a directory gets a junction and a file is
/// copied.
#[cfg(windows)]
fn link(original: &Path, copy: &Path) -> io::Result<()> {
    if original.is_dir() && !copy.exists() {
        junction::create(original, copy)?;
    } else if original.is_file() {
        copy_if_newer(original, copy)?;
    }
    Ok(())
}
