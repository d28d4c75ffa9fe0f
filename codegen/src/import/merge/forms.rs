//! Chooses between the short and the long form of a payload or variant. One that the contract has
//! keeps its form, and a new one follows its neighbours.

use crate::import::document::{Document, is_schema};
use crate::import::json_edit::{Object, as_text, items};
use crate::json::Json;

/// Whether a new payload states `key`, which it may leave out. It does if all the others do.
pub fn payloads_state(old: &Document<'_>, key: &str) -> bool {
    let schemas = old.payloads().into_iter().map(|(_, payload)| payload).filter(|it| is_schema(it));
    all_have(&schemas.collect::<Vec<_>>(), key)
}

fn all_have(items: &[&Json], key: &str) -> bool {
    !items.is_empty() && items.iter().all(|item| item.get(key).is_some())
}

/// How a new variant is written.
#[derive(Clone, Copy)]
pub struct VariantForm {
    pub has_index: bool,
    /// Whether it is just its name, if it needs no other key.
    pub is_short: bool,
}

impl VariantForm {
    /// The form of the variants of every enum in `old`. With none, it follows the payloads.
    pub fn usual_in(old: &Document<'_>) -> Self {
        let variants: Vec<_> = old.types.values().flat_map(|def| items(def, "enum")).collect();
        let is_long = payloads_state(old, "class");
        Self::of(&variants).unwrap_or(Self { has_index: is_long, is_short: !is_long })
    }

    /// The form of `variants`, unless there are none.
    pub fn of(variants: &[&Json]) -> Option<Self> {
        let could_be_short = |it: &&Json| Object::of(Some(it)).only("name").is_some();
        let has_short = variants.iter().any(|variant| as_text(variant).is_some());
        (!variants.is_empty()).then(|| Self {
            has_index: all_have(variants, "index"),
            is_short: has_short || !variants.iter().any(could_be_short),
        })
    }

    /// The form that `variant` has.
    pub fn own(variant: &Json) -> Self {
        Self { has_index: variant.get("index").is_some(), is_short: as_text(variant).is_some() }
    }
}

/// Returns just the value of `key` if `is_short` is set and `object` has no other key.
pub fn shortened(object: Object, key: &str, is_short: bool) -> Json {
    match object.only(key).filter(|_| is_short) {
        Some(value) => value.clone(),
        None => object.into(),
    }
}
