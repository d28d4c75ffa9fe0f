//! Choosing each type's convenience constructors: `From<&str>` and `new`.

use super::extras::Extras;
use super::type_options::TypeOptions;
use crate::backend::rust::plan::Constructors;
use crate::backend::rust::substitutes::Substitutes;
use crate::contract::{Body, Checked, FieldId, Style, TypeId};
use crate::diagnostic::Faults;
use crate::json::{Spanned, Text};

pub struct ConstructorChooser<'a> {
    pub contract: &'a Checked,
    pub substitutes: &'a Substitutes,
    pub extras: &'a Extras,
    /// Whether types get convenience constructors automatically, without an option on the type that
    /// asks for them.
    pub has_builders: bool,
}

impl ConstructorChooser<'_> {
    /// Returns the constructors of each type, in the order of the types.
    pub fn choose(&self, type_options: &TypeOptions<'_>, faults: &mut Faults) -> Vec<Constructors> {
        let contract = self.contract;
        let count = self.contract.types.len();
        let mut from_str = vec![Vec::new(); count];
        let mut new = vec![None; count];
        for (id, rust) in &type_options.types {
            new[id.0] = rust.new.as_ref().and_then(|names| self.given_to_new(*id, names, faults));
            match &rust.from_str {
                Some(key) if contract[*id].body.is_enum() => {
                    faults.error(key.span, "an enum's `from_str` goes on a variant, in `variants`");
                }
                key => from_str[id.0].extend(key.as_ref().map(|key| (0, key))),
            }
        }
        for (id, index, rust) in &type_options.variants {
            from_str[id.0].extend(rust.from_str.as_ref().map(|key| (*index, key)));
        }
        let of_type = |(id, new): (TypeId, _)| {
            let from_str = self.made_from_strings(id, &from_str[id.0], faults);
            Constructors { from_str, new }
        };
        contract.type_ids().zip(new).map(of_type).collect()
    }

    /// Returns the index of the variant that `From<&str>` builds, or zero for a tuple type, or
    /// `None` if the type gets no such impl. `keys` are the type's `from_str` options, each with
    /// the index of its variant.
    fn made_from_strings(
        &self,
        id: TypeId,
        keys: &[(usize, &Spanned<bool>)],
        faults: &mut Faults,
    ) -> Option<usize> {
        let body = &self.contract[id].body;
        let is_string = |index: &usize| {
            body.group(*index)
                .newtype()
                .is_some_and(|it| self.substitutes.is_plain_string(&it.shape))
        };
        let mut chosen = None;
        for (index, key) in keys {
            if !is_string(index) {
                faults.error(
                    key.span,
                    "`from_str` is for a tuple of one `string`, with no bound or `replace`",
                );
            } else if key.value && chosen.replace(*index).is_some() {
                faults.error(key.span, "another variant already has `from_str`");
            }
        }
        // Add no automatic `From<&str>` to a type that has another crate's derive or attribute
        // macro. The macro may implement `From<&str>` itself, or a `TryFrom` that would clash with
        // it.
        let is_automatic = self.has_builders && keys.is_empty() && !self.extras.has_macro(id);
        let strings: Vec<_> = (0..body.groups().count()).filter(is_string).collect();
        chosen.or(strings.first().copied().filter(|_| is_automatic && strings.len() == 1))
    }

    fn given_to_new(
        &self,
        id: TypeId,
        names: &Spanned<Vec<Text>>,
        faults: &mut Faults,
    ) -> Option<Vec<FieldId>> {
        let fields = match &self.contract[id].body {
            Body::Record(fields) if fields.style == Style::Struct => &fields.list,
            _ => {
                faults.error(names.span, "only a struct has a `new`");
                return None;
            }
        };
        let mut given = Vec::new();
        for Text { value, span } in &names.value {
            match fields.iter().find(|field| field.item.name == *value) {
                Some(field) if given.last().is_some_and(|last| *last >= field.id) => {
                    faults.error(*span, "`new` lists each field once, in the struct's order");
                }
                Some(field) => given.push(field.id),
                None => {
                    faults.unknown(*span, "field", value, fields.iter().map(|it| &*it.item.name));
                    return None;
                }
            }
        }
        let mut others =
            fields.iter().filter(|it| names.value.iter().all(|name| name.value != it.item.name));
        if let Some(field) = others.find(|field| self.contract.default_of_field(field).is_none()) {
            faults.error(
                names.span,
                format!("`new` needs `{}`, which has no default", field.item.name),
            );
        }
        Some(given)
    }
}
