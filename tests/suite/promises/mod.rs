//! What users wrote or stored for an earlier release keeps working: programs that use the library,
//! commands, contracts, snapshots, messages and frames.
//!
//! Each module passes on its release. Never change what one asserts: a failure means that users
//! break. `tests/batch/promised` and `tests/languages/promised` cover the generated code.

mod release_6ff17af;
mod release_d2e5acf;

use std::fs;
use std::path::Path;

use crate::support::{Sandbox, entries};

/// A sandbox with a copy of everything in `dir`.
fn sandbox_with_copy_of(dir: &Path) -> Sandbox {
    fn copy(from: &Path, to: &Path, sandbox: &Sandbox) {
        for (_, path) in entries(from) {
            let to = to.join(path.file_name().unwrap());
            if path.is_dir() {
                copy(&path, &to, sandbox);
            } else {
                sandbox.write(to.to_str().unwrap(), fs::read(path).unwrap());
            }
        }
    }
    let sandbox = Sandbox::new();
    copy(dir, Path::new(""), &sandbox);
    sandbox
}
