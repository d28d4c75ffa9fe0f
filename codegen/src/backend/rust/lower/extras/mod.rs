//! Collecting the derives and attributes that the contract's Rust options add to types, variants
//! and fields. Each one is called an extra.

pub mod check_on_members;
pub mod check_on_types;
mod parse;

use std::collections::{BTreeSet, HashMap, HashSet};

use quote::ToTokens;

pub use self::parse::{Extra, safe_to_parse};
use super::type_options::TypeOptions;
use crate::backend::rust::plan::{Features, ForeignDerive};
use crate::contract::{Checked, Item, TypeId};
use crate::diagnostic::Faults;
use crate::json::Text;
use crate::model::{self, Table};
use crate::source::Span;

#[derive(Default)]
pub struct Extras {
    for_all: Vec<Extra>,
    for_type: HashMap<TypeId, Vec<Extra>>,
    /// The attributes that the contract's options add to each variant and field, with the type that
    /// it belongs to. The key is the span of the variant's or field's name.
    for_member: HashMap<Span, (TypeId, Vec<Extra>)>,
}

impl Extras {
    pub fn read(
        contract: &Checked,
        rust: Option<&model::Rust>,
        type_options: &TypeOptions<'_>,
        faults: &mut Faults,
    ) -> Self {
        let Some(rust) = rust else { return Self::default() };
        let for_all = list(&rust.derives, &rust.attributes, faults);
        let types = type_options.types.iter();
        let for_type =
            types.map(|(id, it)| (*id, list(&it.derives, &it.attributes, faults))).collect();
        let variants = type_options.variants.iter().map(|(id, index, variant)| {
            (*id, &contract[*id].body.variants()[*index].item, &variant.attributes)
        });
        let fields = type_options.fields.iter();
        let fields = fields
            .map(|(location, it)| (location.holder, &location.find(contract).item, &it.attributes));
        let members = variants.chain(fields);
        let for_member =
            members.map(|(id, item, it)| (item.span, (id, list(&None, it, faults)))).collect();
        Self { for_all, for_type, for_member }
    }

    /// Returns every attribute that the contract's options add to a variant or field, with the type
    /// that the variant or field belongs to.
    pub fn of_members(&self) -> impl Iterator<Item = (TypeId, &Extra)> {
        self.for_member.values().flat_map(|(id, extras)| extras.iter().map(|extra| (*id, extra)))
    }

    pub fn of_member(&self, member: &Item) -> Vec<&Extra> {
        self.for_member.get(&member.span).into_iter().flat_map(|(_, extras)| extras).collect()
    }

    /// Whether the type `id` has a derive or attribute macro from another crate, which may define
    /// helper attributes.
    pub fn has_macro(&self, id: TypeId) -> bool {
        self.of(id).into_iter().any(|extra| {
            extra.derive().is_some_and(|derive| !parse::is_standard(derive))
                || extra.attribute().is_some_and(|meta| meta.path().segments.len() > 1)
        })
    }

    /// Returns the derives of other crates that every type gets. It leaves out serde's and defmt's,
    /// which the runtime implements itself.
    pub fn derives_of_every_type(&self) -> Vec<ForeignDerive> {
        let derives = self.for_all.iter().filter_map(|extra| {
            let conditions = extra.conditions.iter().map(|it| it.to_token_stream().to_string());
            Some(ForeignDerive { path: extra.derive()?.into(), conditions: conditions.collect() })
        });
        let is_foreign = |derive: &ForeignDerive| {
            !parse::is_standard(&derive.path)
                && !["Serialize", "Deserialize", "Format"].contains(&derive.name())
        };
        derives.filter(is_foreign).collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// Drops the `#[serde(…)]` attributes that the contract's options add, if no serde derive would
    /// accept them: the `serde` feature is off, and the options add no such derive.
    pub fn drop_unread_serde(&mut self, features: &Features) {
        let is_serde =
            |derive: &str| derive.ends_with("Serialize") || derive.ends_with("Deserialize");
        if !features.may_be_on("serde") && !self.all().filter_map(Extra::derive).any(is_serde) {
            let of_members = self.for_member.values_mut().map(|(_, extras)| extras);
            let lists = of_members.chain(self.for_type.values_mut()).chain([&mut self.for_all]);
            lists.for_each(|list| list.retain(|extra| !extra.is("serde")));
        }
    }

    /// Returns every derive and attribute that the contract's options add to a type, as opposed to
    /// a variant or field.
    pub fn all(&self) -> impl Iterator<Item = &Extra> {
        self.for_all.iter().chain(self.for_type.values().flatten())
    }

    /// Returns the derives and attributes that the contract's options add to the type `id`, without
    /// duplicates. If an attribute such as `must_use` is given both for this type and for all
    /// types, only this type's is returned.
    pub fn of(&self, id: TypeId) -> Vec<&Extra> {
        let own = self.for_type.get(&id).map_or(&[][..], Vec::as_slice);
        let set: HashSet<_> = own.iter().filter_map(Extra::setting).collect();
        let general = self
            .for_all
            .iter()
            .filter(|it| set.is_empty() || it.setting().is_none_or(|it| !set.contains(&it)));
        let mut texts = HashSet::new();
        general.chain(own).filter(|extra| texts.insert(extra.spell(&Features::default()))).collect()
    }
}

fn list(
    derives: &Option<Vec<Text>>,
    attributes: &Option<Vec<Text>>,
    faults: &mut Faults,
) -> Vec<Extra> {
    let mut extras: Vec<_> =
        derives.iter().flatten().filter_map(|it| parse::derive(it, faults)).collect();
    extras.extend(attributes.iter().flatten().flat_map(|text| parse::attribute(text, faults)));
    extras
}

/// Whether the Rust options make the enum `name` `#[non_exhaustive]`, so that a new variant breaks
/// no `match` on it.
pub fn is_non_exhaustive(rust: Option<&model::Rust>, name: &str) -> bool {
    let Some(rust) = rust else { return false };
    let own = Table::entries(&rust.types).iter().filter(|(key, _)| key.value == name);
    let own = own.filter_map(|(_, extras)| Some(&extras.as_ref()?.attributes));
    let written = own.chain([&rust.attributes]).flatten().flatten();
    let mut extras = written.flat_map(|text| parse::attribute(text, &mut Faults::default()));
    extras.any(|extra| extra.is("non_exhaustive") && extra.conditions.is_empty())
}
