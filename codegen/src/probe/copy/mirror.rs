//! A scratch copy of a package's surroundings. The files that may be changed are written out, and
//! everything beside them is a symbolic link to the original, so that relative paths such as
//! `include_str!("../../README.md")` still work.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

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

    /// Makes the copy hold `files`, each by the path of its original. In their directories, and in
    /// those above as far as `top`, every other entry is linked.
    pub fn update(&self, files: &BTreeMap<PathBuf, String>, top: &Path) -> Result<(), ProbeError> {
        // A path that was a link in an earlier run must not be written through. So start again
        // whenever the set of written files changes.
        let list = self.base.with_extension("files");
        let names: String = files.keys().map(|path| format!("{}\n", path.display())).collect();
        if !has_content(&list, &names) && self.base.exists() {
            write(&list, "")?;
            fs::remove_dir_all(&self.base).map_err(at(&self.base))?;
        }
        write(&list, &names)?;
        for (original, text) in files {
            write(&self.path(original), text)?;
        }
        let written: BTreeSet<_> = files.keys().flat_map(|path| path.ancestors()).collect();
        let parents: BTreeSet<_> = files.keys().filter_map(|path| path.parent()).collect();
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

#[cfg(unix)]
fn link(original: &Path, copy: &Path) -> io::Result<()> {
    if copy.exists() { Ok(()) } else { std::os::unix::fs::symlink(original, copy) }
}

/// A symbolic link needs a privilege on Windows, so a directory gets a junction and a file is
/// copied.
#[cfg(windows)]
fn link(original: &Path, copy: &Path) -> io::Result<()> {
    let modified = |path: &Path| path.metadata().and_then(|it| it.modified()).ok();
    if original.is_dir() && !copy.exists() {
        junction::create(original, copy)?;
    } else if original.is_file() && modified(original) != modified(copy) {
        fs::copy(original, copy)?;
    }
    Ok(())
}
