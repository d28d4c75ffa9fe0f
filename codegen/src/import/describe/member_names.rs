//! Matches serde's names for fields and variants with their declarations in the source.

use std::collections::HashSet;

use crate::check::is_valid_name;
use crate::import::crate_source::{Attributes, FieldDef};
use crate::import::names::{first_free, normalized, sanitized};
use crate::probe::protocol::Node;

/// The name and attributes of a field or variant in the source.
pub type Declared<'c> = (&'c str, &'c Attributes);

/// Returns a contract name for each of the `count` fields or variants of `node`, with its index in
/// `declared` if it is found there. Returns `None` unless serde lists exactly `count` names once
/// each known `#[serde(alias)]` is removed.
///
/// Members are matched by name, so a declaration that was not compiled is ignored.
pub fn member_names(
    node: &Node,
    count: usize,
    declared: &[Declared<'_>],
) -> Option<Vec<(String, Option<usize>)>> {
    let mut names: Vec<&str> = node.names.iter().map(String::as_str).collect();
    for alias in declared.iter().flat_map(|(_, attributes)| attributes.serde_values("alias")) {
        if let Some(at) =
            names.iter().position(|name| *name == alias).filter(|_| names.len() > count)
        {
            names.remove(at);
        }
    }
    if names.len() != count {
        return None;
    }
    let is_called = |(ident, attributes): &Declared<'_>, name: &str| {
        let renamed = attributes.serde("rename").map(|option| option.value.as_deref());
        // A member with `rename(serialize = "…")` or the like has no single serde name. Let it
        // match any name, so that it is paired up by position.
        renamed.map_or(normalized(ident) == normalized(name), |it| it.is_none_or(|it| it == name))
    };
    let read: Vec<_> = (0..declared.len()).filter(|at| declared[*at].1.is_read()).collect();
    let mut claimed = HashSet::new();
    let pair = |(position, name): (usize, &&str)| {
        let mut candidates = read.get(position).into_iter().chain(&read).copied();
        let at = candidates.find(|at| is_called(&declared[*at], name));
        let ident = at.map(|at| declared[at].0);
        let legal = [Some(*name), ident].into_iter().flatten().find(|name| is_valid_name(name));
        let legal =
            legal.map(String::from).or_else(|| sanitized(name)).or_else(|| sanitized(ident?));
        let legal = legal.unwrap_or_else(|| format!("unnamed{position}"));
        (first_free(&legal, |name| claimed.insert(name.to_owned())), at)
    };
    Some(names.iter().enumerate().map(pair).collect())
}

pub fn declared(members: &[FieldDef]) -> Vec<Declared<'_>> {
    members.iter().map(|member| (&*member.name, &member.attributes)).collect()
}
