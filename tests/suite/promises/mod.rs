//! What users wrote or stored for an earlier release keeps working: programs that use the library,
//! commands, contracts, snapshots, messages and frames.
//!
//! Each module passes on its release. Never change what one asserts: a failure means that users
//! break. `tests/batch/promised` and `tests/languages/promised` cover the generated code.

mod release_6ff17af;
mod release_d2e5acf;

use std::path::Path;

use crate::support::Sandbox;

/// A sandbox with a copy of everything in `dir`.
fn sandbox_with_copy_of(dir: &Path) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy_in(dir, ".");
    sandbox
}
