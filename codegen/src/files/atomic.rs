//! Atomic file writes, so that a full disk or a concurrent run never leaves a partial file.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use tempfile::{Builder, NamedTempFile, TempPath};

const TEMP_PREFIX: &str = ".postcard-contract-tmp-";

/// Writes `text` to a hidden temporary file beside `path`, for the caller to rename to `path` with
/// `TempPath::persist`. Dropping the result deletes the file.
pub fn stage(path: &Path, text: &str) -> io::Result<TempPath> {
    Ok(write_beside(path, text)?.into_temp_path())
}

/// Writes a file that must not exist yet, and must survive a crash.
pub fn create(path: &Path, text: &str) -> io::Result<()> {
    let file = write_beside(path, text)?;
    file.as_file().sync_all()?;
    file.persist_noclobber(path)?;
    Ok(())
}

/// Creates or replaces a file. It keeps its permissions, and a symbolic link is followed, not
/// replaced.
pub fn replace(path: &Path, text: &str) -> io::Result<()> {
    let Ok(path) = path.canonicalize() else { return create(path, text) };
    let file = write_beside(&path, text)?;
    file.as_file().set_permissions(path.metadata()?.permissions())?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}

fn write_beside(path: &Path, text: &str) -> io::Result<NamedTempFile> {
    let dir = path.parent().unwrap_or(path);
    fs::create_dir_all(dir)?;
    // `Builder::tempfile_in` would create the file readable only by its owner.
    let mut file =
        Builder::new().prefix(TEMP_PREFIX).make_in(dir, |path| File::create_new(path))?;
    file.as_file_mut().write_all(text.as_bytes())?;
    Ok(file)
}

/// Deletes the temporary files that a killed run left in `dir`. The caller must hold the lock
/// on the output directory.
pub fn remove_stale_temp_files(dir: &Path) {
    let entries = Path::new(".").join(dir).read_dir().into_iter().flatten().flatten();
    for entry in
        entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(TEMP_PREFIX))
    {
        _ = fs::remove_file(entry.path());
    }
}

/// Deletes `path` if it is an empty file, such as a non-atomic write leaves on a full disk.
pub fn remove_if_empty(path: &Path) {
    if path.symlink_metadata().is_ok_and(|file| file.is_file() && file.len() == 0) {
        _ = fs::remove_file(path);
    }
}
