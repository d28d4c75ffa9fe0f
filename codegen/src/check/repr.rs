//! Resolves an enum's `repr`: the integer value of each variant, and whether that value is its tag
//! on the wire.

use std::collections::BTreeMap;

use super::Resolver;
use crate::contract::{Body, Int, Item, Repr, Style, Tag, Variant};
use crate::json::Spanned;
use crate::model::{self, Tried};

impl Resolver<'_, '_> {
    /// Assigns values to the variants in `body` and returns the enum's `repr`. Returns `None` if
    /// `def` is not an enum with a `repr`.
    pub(super) fn repr(&mut self, item: &Item, def: &model::Type, body: &mut Body) -> Option<Repr> {
        let (Body::Enum(variants), Some(written)) = (body, &def.variants) else { return None };
        let values = written.iter().filter_map(|variant| Some(&variant.0.as_ref()?.value));
        let tag = def.tag.as_ref().filter(|tag| tag.value == model::Tag::Value);
        let Some(Spanned { value: name, span }) = &def.repr else {
            let first = tag.map(|tag| ("`\"tag\": \"value\"`", tag.span));
            if let Some((what, span)) =
                first.or(values.flatten().next().map(|it| ("a `value`", it.span)))
                && !def.object.is_faulty("repr")
            {
                let help =
                    "give the enum the integer that its values are, as in `\"repr\": \"u8\"`";
                self.faults.error(span, format!("{what} needs a `repr`")).help(help);
            }
            return None;
        };
        if written.is_empty() {
            self.faults.error(*span, format!("`{}` has a `repr`, but no variants", item.name));
        }
        let repr = Repr { int: int(*name), is_tag: tag.is_some() };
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

    fn refuse_fields(&mut self, Variant { item, fields, .. }: &Variant) {
        if fields.style != Style::Unit {
            let message =
                format!("variant `{}` has fields, so its enum can have no `repr`", item.name);
            let help = "a `repr` is for enums whose variants have no `struct` or `tuple`";
            self.faults.error(item.span, message).help(help);
        }
    }
}

fn int(repr: model::Repr) -> Int {
    use model::Repr::{I8, I16, I32, I64, U8, U16, U32, U64};
    let bits = match repr {
        U8 | I8 => 8,
        U16 | I16 => 16,
        U32 | I32 => 32,
        U64 | I64 => 64,
    };
    Int::new(matches!(repr, I8 | I16 | I32 | I64), bits)
}
