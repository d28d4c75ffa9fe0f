//! Resolves an enum's `repr`: the integer value of each variant, and whether that value is its tag
//! on the wire.

use std::collections::BTreeMap;

use super::Resolver;
use crate::contract::{Body, Int, Item, Repr, Style, Tag, Variant};
use crate::json::Text;
use crate::model::{self, Tried};

impl Resolver<'_, '_> {
    /// Assigns values to the variants in `body` and returns the enum's `repr`. Returns `None` if
    /// `def` is not an enum with a `repr`.
    pub(super) fn repr(&mut self, item: &Item, def: &model::Type, body: &mut Body) -> Option<Repr> {
        let (Body::Enum(variants), Some(written)) = (body, &def.variants) else { return None };
        let values = written.iter().filter_map(|variant| Some(&variant.0.as_ref()?.value));
        let tag = def.tag.as_ref().filter(|tag| tag.value == model::Tag::Value);
        let Some(name) = &def.repr else {
            let first = tag.map(|tag| ("`\"tag\": \"value\"`", tag.span));
            if let Some((what, span)) =
                first.or(values.flatten().next().map(|it| ("a `value`", it.span)))
                && !def.object.is_faulty("repr")
            {
                let help = "give the integer type of the enum's values, as in `\"repr\": \"u8\"`";
                self.faults.error(span, format!("{what} needs a `repr`")).help(help);
            }
            return None;
        };
        if written.is_empty() {
            self.faults.error(name.span, format!("`{}` has a `repr`, but no variants", item.name));
        }
        let help = "write `u8`, `u16`, `u32`, `u64`, `i8`, `i16`, `i32` or `i64`";
        let int = self.repr_int(name, enum_reprs(), "an enum", help)?;
        let repr = Repr { int, is_tag: tag.is_some() };
        // The value of a variant that states none. It is unknown after a faulty value.
        let mut next = Some(0);
        let mut taken = BTreeMap::new();
        for (variant, Tried(written)) in variants.iter_mut().zip(written) {
            self.refuse_fields(variant);
            let written = written.as_ref().filter(|it| !it.object.is_faulty("value"));
            let stated = written.and_then(|it| it.value.as_ref());
            let Some(value) = written.and(stated.map(|it| it.value).or(next)) else {
                next = None;
                continue;
            };
            let name = &variant.item.name;
            let span = stated.map_or(variant.item.span, |it| it.span);
            if !repr.int.holds(value) {
                let int = repr.int;
                let min = repr.int.min();
                let max = repr.int.max();
                let message = format!("the value {value} of `{name}` is out of range for `{int}`");
                self.faults
                    .error(span, message)
                    .help(format!("its values are from {min} to {max}"));
            } else if let Some(first) = taken.insert(value, name.clone()) {
                self.faults.error(
                    span,
                    format!("repeated value {value}: `{first}` and `{name}` both have it"),
                );
            }
            variant.value = value;
            next = Some(value.saturating_add(1));
            if repr.is_tag {
                variant.tag = Tag { int: repr.int, number: value };
            }
        }
        let mut by_value: Vec<_> = variants.iter_mut().collect();
        by_value.sort_by_key(|variant| variant.value);
        by_value.into_iter().zip(0..).for_each(|(variant, rank)| variant.case.rank = rank);
        Some(repr)
    }

    /// Finds the integer called `name` among those that are `allowed` as the `repr` of `owner`.
    pub(super) fn repr_int(
        &mut self,
        name: &Text,
        mut allowed: impl Iterator<Item = Int>,
        owner: &str,
        help: &str,
    ) -> Option<Int> {
        let int = allowed.find(|int| int.to_string() == name.value);
        if int.is_none() {
            let message = format!("`{}` cannot be the `repr` of {owner}", name.value);
            self.faults.error(name.span, message).help(help);
        }
        int
    }

    fn refuse_fields(&mut self, Variant { item, fields, .. }: &Variant) {
        if fields.style != Style::Unit {
            let message =
                format!("variant `{}` has fields, so its enum cannot have a `repr`", item.name);
            let help = "a `repr` is for enums whose variants have no `struct` or `tuple`";
            self.faults.error(item.span, message).help(help);
        }
    }
}

/// The integers that an enum's `repr` may be.
pub fn enum_reprs() -> impl Iterator<Item = Int> {
    [false, true].into_iter().flat_map(|signed| [8, 16, 32, 64].map(|bits| Int::new(signed, bits)))
}

/// The integers that the `repr` of flags may be.
pub fn flags_reprs() -> impl Iterator<Item = Int> {
    let usual = [8, 16, 32, 64, 128].map(|bits| Int::new(false, bits));
    usual.into_iter().chain(Int::with_weak_names().filter(|int| !int.signed))
}
