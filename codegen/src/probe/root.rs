//! The code that registers a payload's Rust type with the probe. It is added to the scratch copy of
//! the module that can name the type, so the type need not be public.

use std::path::PathBuf;

use super::edit::Edit;
use super::scratch::{PROBE_LIBRARY, hash};

/// A type that is added to the root of each copied crate. It has one function for each payload.
pub const ROOTS_TYPE: &str = "PostcardContractRoots";

/// The Rust type of a whole message.
pub struct RootType {
    /// The type as messages show it, such as `app::net::Report`.
    pub shown: String,
    /// The type as the code at `place` must write it, such as `self::Report`.
    pub code: String,
    /// The marker that selects the type's impl of the probe's `Make` trait, as Rust source.
    pub marker: String,
    /// For a postcard-rpc message, the method calls that give the probe's `Root` its address.
    pub address: String,
    /// The index in `Built::libraries` of the crate that can name the type. It must be editable.
    pub library: usize,
    /// A file of that crate, and an offset in it at which an item can be added.
    pub place: (PathBuf, usize),
}

impl RootType {
    /// The name is made from the type alone, so the same payloads in another order give the same
    /// source, and cargo does not build it again.
    pub(super) fn function(&self) -> String {
        format!("root_{:016x}", hash(&self.shown))
    }

    pub(super) fn edit(&self) -> Edit {
        let (file, offset) = self.place.clone();
        // With `inline`, the probe's generic code is compiled in the program and not in the crate.
        let text = format!(
            "impl crate::{ROOTS_TYPE} {{ #[inline] pub fn {}() -> ::{PROBE_LIBRARY}::Root {{ \
             ::{PROBE_LIBRARY}::root!({}, {}){} }} }} ",
            self.function(),
            self.code,
            self.marker,
            self.address
        );
        Edit { file, range: offset..offset, text }
    }
}

/// Returns the items that the root module of each copied crate needs.
pub fn crate_prelude() -> String {
    format!("\nextern crate {PROBE_LIBRARY}; pub struct {ROOTS_TYPE};\n")
}

/// Returns the source of the probe program. Each root comes with the name of its crate there.
pub fn main_source<'r>(roots: impl Iterator<Item = (String, &'r RootType)>) -> String {
    let calls = roots
        .map(|(label, root)| format!("        {label}::{ROOTS_TYPE}::{}(),\n", root.function()));
    format!(
        "#![recursion_limit = \"1024\"]\n\nfn main() -> std::process::ExitCode {{\n    \
         {PROBE_LIBRARY}::serve(vec![\n{}    ])\n}}\n",
        calls.collect::<String>()
    )
}
