//! Checks the name, doc and `since` version that types, fields, payloads and the other items of a
//! contract have in common.

use std::collections::HashSet;

use super::{Resolver, limits};
use crate::contract::{Checked, Item};
use crate::diagnostic::Faults;
use crate::json::Text;
use crate::model::{Object, Tried};
use crate::source::Span;

/// Builds the [`Item`] (name and documentation) of a type, field or other definition, without
/// checking that the name is valid.
pub fn unchecked(name: &Text, doc: &Option<String>) -> Item {
    Item {
        name: name.value.clone(),
        span: name.span,
        doc: doc.clone().filter(|doc| !doc.trim().is_empty()),
        ..Item::default()
    }
}

/// Returns a placeholder for the field or variant at `position`. No valid name is the same as its.
pub fn unnamed(position: usize, span: Span) -> Item {
    Item { name: format!("#{position}"), span, ..Item::default() }
}

/// Whether a contract may use `name`. A valid name can be converted to an identifier in any
/// language.
pub fn is_valid_name(name: &str) -> bool {
    name.len() <= limits::NAME_LENGTH
        && name.bytes().any(|byte| byte.is_ascii_alphanumeric())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte))
}

pub fn version(text: &Text, faults: &mut Faults) -> Option<semver::Version> {
    let parsed = text.value.parse().map_err(|error| {
        let message = format!("invalid version `{}`: {error}", text.value);
        let help = "write a semantic version, such as `1.2.0`";
        faults.error(text.span, message).help(help);
    });
    parsed.ok()
}

/// Returns the text of `key`, unless it is blank or is not one line, which is an error.
pub fn one_line(key: &str, text: &Text, faults: &mut Faults) -> Option<String> {
    let line = text.value.trim();
    let is_a_break = |c: char| c.is_control() || ['\u{2028}', '\u{2029}'].contains(&c);
    if line.is_empty() || line.contains(is_a_break) {
        faults.error(text.span, format!("`{key}` must be one line of text"));
        return None;
    }
    Some(line.into())
}

/// Returns a span and a warning for each item whose `since` is later than the contract's version.
pub fn later_than_the_version(contract: &Checked) -> impl Iterator<Item = (Span, String)> {
    let version = &contract.version;
    // A pre-release such as 1.2.0-rc.1 may already have the items of 1.2.0.
    let release = |version: &semver::Version| (version.major, version.minor, version.patch);
    contract.items().filter_map(move |Item { name, span, since, .. }| {
        let since: semver::Version = since.as_ref()?.parse().ok()?;
        let is_later = since.cmp_precedence(version).is_gt()
            && (!since.pre.is_empty() || release(&since) != release(version));
        let message =
            || format!("`{name}` has `since` {since}, later than the contract's version {version}");
        is_later.then(|| (*span, message()))
    })
}

impl Resolver<'_, '_> {
    pub(super) fn item(&mut self, name: &Text, doc: &Option<String>, since: &Option<Text>) -> Item {
        if !is_valid_name(&name.value) {
            let shown = &name.value[..name.value.floor_char_boundary(limits::NAME_LENGTH)];
            self.faults.error(name.span, format!("invalid name `{shown}`")).help(format!(
                "a name is ASCII letters and digits, with `_` or `-`, up to a limit of {}",
                limits::NAME_LENGTH
            ));
        }
        let since = since.as_ref().and_then(|since| version(since, self.faults));
        Item { since: since.map(|version| version.to_string()), ..unchecked(name, doc) }
    }

    /// Returns `item` with the reason that its `deprecated` key gives, if it has one.
    pub(super) fn deprecated(&mut self, item: Item, reason: &Option<Text>) -> Item {
        let deprecated = reason.as_ref().and_then(|it| one_line("deprecated", it, self.faults));
        Item { deprecated, ..item }
    }

    /// Like [`Self::item`], for the field, variant or flag that is `object`. If its name is faulty, the
    /// item is named after its `position`, as in `#2`.
    pub(super) fn member_item(
        &mut self,
        Tried(name): &Tried<Text>,
        object: &Object,
        position: usize,
        doc: &Option<String>,
        since: &Option<Text>,
    ) -> Item {
        let has_valid_name = name.as_ref().is_some_and(|name| is_valid_name(&name.value));
        self.placeholders += usize::from(object.has_faulty_key() || !has_valid_name);
        match name {
            Some(name) => self.item(name, doc, since),
            None => {
                since.iter().for_each(|since| _ = version(since, self.faults));
                unnamed(position, object.brace())
            }
        }
    }

    pub(super) fn refuse_repeats<'i>(&mut self, noun: &str, items: impl Iterator<Item = &'i Item>) {
        let mut seen = HashSet::new();
        for item in items.filter(|item| !seen.insert(&item.name)) {
            self.faults.error(item.span, format!("repeated {noun} `{}`", item.name));
        }
    }
}
