//! The text form of a type: a way to write its values as strings, in JSON and RON.

use std::collections::BTreeSet;

use super::{Body, Checked, Pattern, PatternPiece, Shape, Style, TypeDef, TypeId};

impl TypeDef {
    pub fn patterns(&self) -> impl Iterator<Item = &Pattern> {
        self.body.groups().filter_map(|(_, fields)| fields.text.as_ref())
    }

    pub fn has_text(&self) -> bool {
        self.patterns().next().is_some()
    }

    /// Whether JSON and RON may give a value of this type as a string that matches its `text`
    /// pattern, such as `"localhost:80"` for `{host}:{port}`. Only a struct allows that, since a
    /// string already means something else for an enum or a newtype.
    pub fn is_read_from_strings(&self) -> bool {
        self.has_text() && matches!(&self.body, Body::Record(it) if it.style == Style::Struct)
    }
}

impl Checked {
    /// The punctuation in the `text` patterns of the type `id` and of the types inside it. When a
    /// text form is parsed, any of these characters ends a string field.
    pub fn punctuation_of(&self, id: TypeId) -> String {
        let types = self.reach_through([&Shape::Named(id)], |id| self[id].has_text()).types;
        let pieces = types.iter().flat_map(|id| self[*id].patterns()).flat_map(|it| &it.pieces);
        let literals = pieces.flat_map(|piece| match piece {
            PatternPiece::Literal(text) => text.chars(),
            PatternPiece::Field(_) => "".chars(),
        });
        literals.filter(|c| !c.is_alphanumeric()).collect::<BTreeSet<_>>().into_iter().collect()
    }
}
