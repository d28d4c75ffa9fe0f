//! Matching the names that serde has for members with their declarations.

use std::collections::HashSet;

use crate::check::is_valid_name;
use crate::import::code::{Attributes, Member};
use crate::import::names::{cleaned, first_free, folded};
use crate::probe::report::Node;

/// A field or variant in the source.
pub type Declared<'c> = (&'c str, &'c Attributes);

/// Serde's name for each member of `node`, with the position of its declaration if that is found.
///
/// They are matched by name, so a declaration that the compiler did not see as we do is passed over.
pub fn paired(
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
        // One that is renamed in one direction alone can go only by its position.
        renamed.map_or(folded(ident) == folded(name), |it| it.is_none_or(|it| it == name))
    };
    let read: Vec<_> = (0..declared.len()).filter(|at| declared[*at].1.is_read()).collect();
    let mut claimed = HashSet::new();
    let pair = |(position, name): (usize, &&str)| {
        let mut candidates = read.get(position).into_iter().chain(&read).copied();
        let at = candidates.find(|at| is_called(&declared[*at], name));
        let ident = at.map(|at| declared[at].0);
        let legal = [Some(*name), ident].into_iter().flatten().find(|name| is_valid_name(name));
        let legal = legal.map(String::from).or_else(|| cleaned(name)).or_else(|| cleaned(ident?));
        let legal = legal.unwrap_or_else(|| format!("unnamed{position}"));
        (first_free(&legal, |name| claimed.insert(name.to_owned())), at)
    };
    Some(names.iter().enumerate().map(pair).collect())
}

pub fn declared(members: &[Member]) -> Vec<Declared<'_>> {
    members.iter().map(|member| (&*member.name, &member.attributes)).collect()
}
