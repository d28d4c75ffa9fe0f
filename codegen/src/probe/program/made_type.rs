//! What is known about a type whose values come from `Make`, and not from a `Deserialize`.

use std::collections::BTreeMap;

use super::run::{ChoiceKind, ChoicePoint, TypeIndex};

/// What the source says about a struct or enum.
#[derive(Clone, Copy)]
pub struct Definition {
    /// Whether serde's derive writes the type's own fields or variants.
    pub is_derived: bool,
    /// For an enum, the name of each variant, and whether it is written and not skipped.
    pub variants: Option<&'static [(&'static str, bool)]>,
}

/// How a field takes part in what its struct or enum writes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FieldRole {
    /// The `Serialize` of the field's type writes it.
    Plain,
    /// Hand-written code gets the field, and may write anything for it.
    Adapted,
    Skipped,
}

#[derive(Default)]
pub struct MadeType {
    /// It is `None` for a reference, a collection, or another type that is not the user's.
    pub definition: Option<Definition>,
    /// The type that is written in place of this one, because of `transparent` or `into`.
    pub written_as: Option<TypeIndex>,
    /// The members that making the type has asked for. The key is the number that was picked, such
    /// as a variant's index, and the member's position after that.
    pub members: BTreeMap<(usize, usize), (TypeIndex, FieldRole)>,
}

impl MadeType {
    /// Records the member that is asked for after the choices in `before`.
    pub fn note_member(&mut self, before: &[ChoicePoint], member: TypeIndex, role: FieldRole) {
        let picked = before.first().filter(|first| matches!(first.kind, ChoiceKind::OneOf(_)));
        let position = before.len() - usize::from(picked.is_some());
        self.members.insert((picked.map_or(0, |it| it.choice as usize), position), (member, role));
    }

    /// The role of the member at `position` in the value that `script` builds.
    pub fn role(&self, script: &[i128], position: usize) -> FieldRole {
        let picked = script.first().filter(|_| self.definition.is_some());
        let member = picked.and_then(|picked| self.members.get(&(*picked as usize, position)));
        member.map_or(FieldRole::Plain, |(_, role)| *role)
    }
}
