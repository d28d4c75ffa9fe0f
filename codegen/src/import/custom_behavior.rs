//! Records what the crate's serde code does that a contract cannot express, such as reading an
//! unknown variant as a known one. `verify` uses this to classify and locate its findings.

use std::collections::HashSet;

use super::draft::{Draft, EntryBody, Members};
use crate::check::shape_syntax::ShapeExpr;

#[derive(Default)]
pub struct CustomBehavior {
    /// The names of the enums that read an unknown variant as a known one, in a way that a
    /// `fallback` cannot say.
    pub open_enums: HashSet<String>,
    /// The names of the enums that were seen to have a fallback.
    pub with_fallback: HashSet<String>,
    /// The names of the types and members, such as `Node::Label.text`, that hand-written serde code
    /// reads.
    pub custom: HashSet<String>,
}

impl CustomBehavior {
    pub(super) fn of(draft: &Draft) -> Self {
        let mut behavior = Self::default();
        for entry in &draft.entries {
            let name = &entry.name;
            behavior.custom.extend(entry.is_custom.then(|| name.clone()));
            match &entry.body {
                EntryBody::Record(members) => behavior.add_members(name, members),
                EntryBody::Enum(described) => {
                    let is_open = described.is_open && described.fallback.is_none();
                    behavior.open_enums.extend(is_open.then(|| name.clone()));
                    behavior.with_fallback.extend(described.fallback.map(|_| name.clone()));
                    for variant in &described.variants {
                        behavior
                            .add_members(&format!("{name}::{}", variant.name), &variant.members);
                    }
                }
                EntryBody::Alias(_) | EntryBody::Pending(_) | EntryBody::Constant(_) => {}
            }
        }
        behavior
    }

    fn add_members(&mut self, owner: &str, members: &Members) {
        let is_custom = |shape: &ShapeExpr| shape.all().iter().any(|shape| shape.is_custom);
        for (position, _) in members.shapes().into_iter().enumerate().filter(|it| is_custom(it.1)) {
            self.custom.insert(match members {
                Members::Struct(fields) => format!("{owner}.{}", fields[position].name),
                Members::Tuple(shapes) if shapes.len() > 1 => format!("{owner}.{position}"),
                Members::Tuple(_) | Members::Unit => owner.into(),
            });
        }
    }
}
