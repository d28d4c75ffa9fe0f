//! Matching each entry of the option `rust.types` to the type, alias, variant or field that it
//! names.

use std::collections::BTreeMap;

use crate::contract::{AliasId, Checked, Field, Fields, Item, TypeId};
use crate::diagnostic::Faults;
use crate::json::Text;
use crate::model::{self, RustField, RustType, RustVariant, Table};

#[derive(Default)]
pub struct TypeOptions<'m> {
    pub types: Vec<(TypeId, &'m RustType)>,
    pub aliases: Vec<(AliasId, &'m RustType)>,
    /// The options of each variant, with the variant's enum and its index in that enum.
    pub variants: Vec<(TypeId, usize, &'m RustVariant)>,
    pub fields: Vec<(FieldLocation, &'m RustField)>,
}

/// The location of a field in a contract.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct FieldLocation {
    pub holder: TypeId,
    /// The index of the field's variant, or zero for a field of a struct or tuple type.
    pub group: usize,
    pub position: usize,
}

impl FieldLocation {
    pub fn find(self, contract: &Checked) -> &Field {
        &contract[self.holder].body.group(self.group).list[self.position]
    }

    pub fn find_mut(self, contract: &mut Checked) -> &mut Field {
        &mut contract[self.holder].body.groups_mut().swap_remove(self.group).list[self.position]
    }
}

impl<'m> TypeOptions<'m> {
    pub fn read(contract: &Checked, rust: Option<&'m model::Rust>, faults: &mut Faults) -> Self {
        let mut type_options = Self::default();
        let Some(rust) = rust else { return type_options };
        for (position, name, written) in matched(&rust.types, "type", contract.type_items(), faults)
        {
            match position.checked_sub(contract.types.len()) {
                None => type_options.add_type(contract, TypeId(position), written, faults),
                Some(alias) => {
                    refuse_options_invalid_on_alias(name, written, faults);
                    type_options.aliases.push((AliasId(alias), written));
                }
            }
        }
        type_options
    }

    fn add_type(
        &mut self,
        contract: &Checked,
        id: TypeId,
        rust: &'m RustType,
        faults: &mut Faults,
    ) {
        self.types.push((id, rust));
        let body = &contract[id].body;
        let items = body.variants().iter().map(|variant| &variant.item);
        for (index, _, variant) in matched(&rust.variants, "variant", items, faults) {
            self.variants.push((id, index, variant));
            self.add_fields((id, index), body.group(index), &variant.fields, faults);
        }
        if contract[id].flags.is_some() {
            if let Some((name, _)) = Table::entries(&rust.fields).first() {
                faults.error(name.span, "flags have no fields");
            }
        } else if !body.is_enum() {
            self.add_fields((id, 0), body.group(0), &rust.fields, faults);
        } else if let Some((name, _)) = Table::entries(&rust.fields).first() {
            faults.error(name.span, "an enum's fields go under their variant, in `variants`");
        }
    }

    fn add_fields(
        &mut self,
        (holder, group): (TypeId, usize),
        fields: &Fields,
        table: &'m Option<Table<RustField>>,
        faults: &mut Faults,
    ) {
        let found = matched(table, "field", fields.list.iter().map(|field| &field.item), faults);
        let found = found.into_iter();
        self.fields
            .extend(found.map(|(position, _, it)| (FieldLocation { holder, group, position }, it)));
    }
}

/// Returns each entry of `table`, with the position in `items` of the item that it names. An entry
/// that names no item is reported as an unknown `noun`.
fn matched<'m, 'c, T>(
    table: &'m Option<Table<T>>,
    noun: &str,
    items: impl Iterator<Item = &'c Item>,
    faults: &mut Faults,
) -> Vec<(usize, &'m Text, &'m T)> {
    let positions: BTreeMap<_, _> = items.map(|item| &*item.name).zip(0..).collect();
    let entries = Table::entries(table).iter().filter_map(|(name, written)| {
        let position = positions.get(&*name.value);
        if position.is_none() {
            faults.unknown(name.span, noun, &name.value, positions.keys().copied());
        }
        Some((*position?, name, written.as_ref()?))
    });
    entries.collect()
}

fn refuse_options_invalid_on_alias(name: &Text, rust: &RustType, faults: &mut Faults) {
    let RustType { derives, attributes, new, from_str, omit, fields, variants, .. } = rust;
    let has_extras = derives.is_some() || attributes.is_some() || omit.is_some();
    if has_extras || new.is_some() || from_str.is_some() || fields.is_some() || variants.is_some() {
        let message =
            format!("`{}` is an alias, which cannot have derives or attributes", name.value);
        faults
            .error(name.span, message)
            .help("an alias takes only `name`, `replace`, `convert` and `implements`");
    }
}
