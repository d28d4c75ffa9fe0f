//! Finds the options that a file tests with `cfg`.

use std::ops::Range;

use cargo_platform::Cfg;
use proc_macro2::{TokenStream, TokenTree};

use super::tokens::{identifier, is_punct, range_of};
use crate::probe::macro_items::arms;
use crate::probe::toolchain::Platform;

/// One option that a `cfg` tests, such as `unix` or `feature = "std"`.
pub struct Condition {
    pub name: String,
    cfg: Option<Cfg>,
    pub range: Range<usize>,
}

impl Condition {
    pub fn is_about_the_target(&self) -> bool {
        self.name.starts_with("target_") || self.name == "unix" || self.name == "windows"
    }

    /// Whether this holds on `platform`, if it is a test of the target.
    pub fn holds_on(&self, platform: &Platform) -> Option<bool> {
        let cfg = self.cfg.as_ref().filter(|_| self.is_about_the_target())?;
        Some(platform.cfg.contains(cfg))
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

/// Returns the options that `cfg`, `cfg!`, `cfg_attr` and `cfg_select!` test anywhere in `tokens`.
pub fn conditions(tokens: TokenStream) -> Vec<Condition> {
    let tokens: Vec<_> = tokens.into_iter().collect();
    let mut found = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        let TokenTree::Group(group) = token else { continue };
        let name = tokens[..at].iter().rfind(|it| !is_punct(Some(it), '!')).and_then(identifier);
        if name.as_deref() == Some("cfg_select") {
            let predicates =
                arms(group.stream()).into_iter().filter_map(|(predicate, _)| predicate);
            predicates.for_each(|it| add_options(&Vec::from_iter(it), &mut found));
        } else if name.is_some_and(|name| name == "cfg" || name == "cfg_attr") {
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
