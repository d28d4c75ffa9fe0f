//! Writes the code that lets the probe make values of types that have no `Deserialize`.
//!
//! Each such struct or enum that a payload reaches gets an impl of the probe's `Make` trait in the
//! scratch copy of its crate. The impl only builds values. What they write is then recorded from
//! the type's own `Serialize`, so a mistake here can lose a shape but cannot change one.

mod make_impl;
mod markers;

use std::collections::HashSet;

use self::markers::Markers;
use super::crate_source::ModuleScope;
use crate::probe::Edit;

/// Collects the types whose values the probe must make, starting from the payloads' types.
#[derive(Default)]
pub struct Makers<'c>(Markers<'c>);

impl<'c> Makers<'c> {
    /// Adds the Rust type `code`, as it is written in `module`. Returns the source of its marker,
    /// which selects its impl of `Make`.
    pub fn add_root(&mut self, code: &str, module: ModuleScope<'c>) -> String {
        let marker = syn::parse_str(code).map(|ty| self.0.of_root(&ty, module));
        marker.unwrap_or_default().to_source().to_string()
    }

    /// Returns the edits that add the impls of `Make`.
    pub fn into_edits(mut self) -> Vec<Edit> {
        let mut edits = Vec::new();
        let mut seen = HashSet::new();
        while let Some(found) = self.0.reached.pop() {
            if seen.insert(std::ptr::from_ref(found.def)) {
                edits.extend(make_impl::of(found, &mut self.0).map(|code| Edit {
                    file: found.def.path.clone(),
                    range: found.def.end..found.def.end,
                    text: format!(" {code}"),
                }));
            }
        }
        edits
    }
}
