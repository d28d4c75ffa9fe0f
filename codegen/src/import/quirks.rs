//! What the crate's types do that a contract has no way to say.

use std::collections::HashSet;

use super::draft::{Body, Draft, Members};
use crate::check::shape_syntax::ShapeExpr;

#[derive(Default)]
pub struct Quirks {
    /// The enums that read an unknown variant as a known one.
    pub open_enums: HashSet<String>,
    /// The types and members, such as `Node::Label.text`, that the crate's own code reads.
    pub custom: HashSet<String>,
}

impl Quirks {
    pub(super) fn of(draft: &Draft) -> Self {
        let mut quirks = Self::default();
        for entry in &draft.entries {
            let name = &entry.name;
            quirks.custom.extend(entry.is_custom.then(|| name.clone()));
            match &entry.body {
                Body::Record(members) => quirks.add_members(name, members),
                Body::Enum(described) => {
                    quirks.open_enums.extend(described.is_open.then(|| name.clone()));
                    for variant in &described.variants {
                        quirks.add_members(&format!("{name}::{}", variant.name), &variant.members);
                    }
                }
                Body::Alias(_) | Body::Pending(_) | Body::Constant(_) => {}
            }
        }
        quirks
    }

    fn add_members(&mut self, owner: &str, members: &Members) {
        let is_custom = |term: &ShapeExpr| term.all().iter().any(|term| term.is_custom);
        for (position, _) in members.terms().into_iter().enumerate().filter(|it| is_custom(it.1)) {
            self.custom.insert(match members {
                Members::Struct(fields) => format!("{owner}.{}", fields[position].name),
                Members::Tuple(terms) if terms.len() > 1 => format!("{owner}.{position}"),
                Members::Tuple(_) | Members::Unit => owner.into(),
            });
        }
    }
}
