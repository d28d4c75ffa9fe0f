//! The changes that every scratch copy gets, so that it can be a library in a program for this
//! machine.

use std::ops::Range;

use cargo_platform::Cfg;
use proc_macro2::{TokenStream, TokenTree};

use super::sources::SourceFile;
use super::tokens::{identifier, is_punct, range_of};
use crate::probe::edit::Edit;
use crate::probe::toolchain::Platform;

/// Attributes that register something of which a program has only one. The probe has the standard
/// library's.
pub const SINGLETONS: [&str; 3] = ["alloc_error_handler", "global_allocator", "panic_handler"];

/// One option that a `cfg` tests, such as `unix` or `feature = "std"`.
pub struct Condition {
    pub name: String,
    cfg: Option<Cfg>,
    pub range: Range<usize>,
}

impl Condition {
    fn is_about_the_target(&self) -> bool {
        self.name.starts_with("target_") || self.name == "unix" || self.name == "windows"
    }

    /// Whether cargo and rustc decide this option, so that no build script is needed to know it.
    pub fn is_standard(&self) -> bool {
        const STANDARD: [&str; 9] = [
            "clippy",
            "debug_assertions",
            "doc",
            "docsrs",
            "doctest",
            "feature",
            "miri",
            "panic",
            "test",
        ];
        self.is_about_the_target() || STANDARD.contains(&self.name.as_str())
    }
}

/// Returns the options that `cfg`, `cfg!` and `cfg_attr` test anywhere in `tokens`.
pub fn conditions(tokens: TokenStream) -> Vec<Condition> {
    let tokens: Vec<_> = tokens.into_iter().collect();
    let mut found = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        let TokenTree::Group(group) = token else { continue };
        let name = tokens[..at].iter().rfind(|it| !is_punct(Some(it), '!')).and_then(identifier);
        if name.is_some_and(|name| name == "cfg" || name == "cfg_attr") {
            let predicate = group.stream().into_iter().take_while(|it| !is_punct(Some(it), ','));
            add_options(&predicate.collect::<Vec<_>>(), &mut found);
        }
        found.extend(conditions(group.stream()));
    }
    found
}

fn add_options(predicates: &[TokenTree], found: &mut Vec<Condition>) {
    for predicate in predicates.split(|it| is_punct(Some(it), ',')) {
        if let [_, TokenTree::Group(operands)] = predicate {
            add_options(&Vec::from_iter(operands.stream()), found);
        } else if let Some(name) = predicate.first().and_then(identifier) {
            let cfg = TokenStream::from_iter(predicate.iter().cloned()).to_string().parse().ok();
            found.push(Condition { name, cfg, range: range_of(predicate) });
        }
    }
}

/// Removes the [`SINGLETONS`] from `file`. With a `device`, also settles each test of the target as
/// it would be settled there, so that a type has the members that it has in the firmware.
pub fn edits(file: &SourceFile, device: Option<&Platform>) -> Vec<Edit> {
    let settled = file.conditions.iter().filter(|it| it.is_about_the_target()).filter_map(|it| {
        let holds = device?.cfg.contains(it.cfg.as_ref()?);
        Some(file.edit(it.range.clone(), if holds { "all()" } else { "any()" }))
    });
    settled.chain(file.singletons.iter().map(|range| file.edit(range.clone(), ""))).collect()
}
