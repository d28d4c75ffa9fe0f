//! Makes runs of the tool that write in one directory take turns.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use same_file::Handle;

/// The file that is locked. It exists only while a run holds the lock, or after a run was killed.
/// The directory itself cannot be locked, because Windows does not open a directory as a file.
pub const LOCK_FILE: &str = ".postcard-contract-lock";

/// An exclusive lock on a directory. Dropping it deletes the lock file, and then unlocks it.
pub struct Lock {
    path: PathBuf,
    _file: Handle,
}

impl Drop for Lock {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.path);
    }
}

/// Waits until no other run holds the lock on `dir`, and takes it.
///
/// Returns `None` if `dir` is read-only, or its file system has no locks.
#[must_use]
pub fn lock(dir: &Path) -> Option<Lock> {
    let path = dir.join(LOCK_FILE);
    while !path.is_symlink() {
        let file = open(&path).ok()?;
        if file.lock().is_err() {
            _ = fs::remove_file(&path);
            return None;
        }
        // The run that held the lock has deleted this file, and a third run may have created and
        // locked a new one. The lock counts only if the path still leads to the file that is open.
        let file = Handle::from_file(file).ok()?;
        if Handle::from_path(&path).is_ok_and(|current| current == file) {
            return Some(Lock { path, _file: file });
        }
    }
    None
}

fn open(path: &Path) -> io::Result<File> {
    // Windows denies access to a deleted file until every run that has it open has closed it.
    let mut retries = if cfg!(windows) { 200 } else { 0 };
    loop {
        match File::options().read(true).write(true).create(true).truncate(false).open(path) {
            Err(error) if error.kind() == ErrorKind::PermissionDenied && retries > 0 => {
                retries -= 1;
                thread::sleep(Duration::from_millis(10));
            }
            opened => return opened,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn holders_take_turns_and_leave_no_file_behind() {
        let dir = tempfile::tempdir().unwrap();
        let counter = dir.path().join("counter");
        fs::write(&counter, "0").unwrap();
        let count_up = || {
            for _ in 0..50 {
                let _lock = lock(dir.path()).unwrap();
                let count: u32 = fs::read_to_string(&counter).unwrap().parse().unwrap();
                thread::yield_now();
                fs::write(&counter, (count + 1).to_string()).unwrap();
            }
        };
        thread::scope(|scope| (0..8).for_each(|_| _ = scope.spawn(count_up)));
        assert_eq!(fs::read_to_string(&counter).unwrap(), "400");
        assert_eq!(dir.path().read_dir().unwrap().count(), 1);
    }
}
