//! The cases of an enum or a result, and which of them stand for each other on the wire.

use std::collections::HashMap;

use super::fills::Holder;
use super::members::{self, Label, Member};
use super::pair::Pair;
use crate::contract::{Checked, Fields, Int, RESULT_CASES, Shape, Tag, TypeDef};

/// An enum in one format, or a result.
pub struct Sum<'c> {
    /// A result has none.
    pub def: Option<&'c TypeDef>,
    pub cases: Vec<Case<'c>>,
}

pub struct Case<'c> {
    pub name: &'c str,
    pub label: Label,
    pub tag: Tag,
    /// Its discriminant.
    pub value: i128,
    content: Content<'c>,
}

enum Content<'c> {
    Fields(&'c Fields),
    Shape(&'c Shape),
}

/// The case that each side has for one tag.
pub type Slot<'a, 'c> = Pair<Option<&'a Case<'c>>>;

impl<'c> Sum<'c> {
    pub fn of(contract: &'c Checked, shape: &'c Shape, owner: &Label, format: u16) -> Self {
        let label =
            |name: &str, span| Label { path: format!("{}::{name}", owner.path).into(), span };
        let Some(def) = shape.type_id().map(|id| &contract[id]) else {
            let cases = RESULT_CASES.into_iter().zip(shape.children()).enumerate().map(
                |(index, (name, shape))| {
                    let (label, tag) = (label(name, owner.span), Tag::index(index));
                    Case { name, label, tag, value: tag.number, content: Content::Shape(shape) }
                },
            );
            return Self { def: None, cases: cases.collect() };
        };
        let cases = def.body.variants_in(format).iter().map(|variant| Case {
            name: &variant.item.name,
            label: label(&variant.item.name, variant.item.span),
            tag: variant.tag,
            value: variant.value,
            content: Content::Fields(&variant.fields),
        });
        Self { def: Some(def), cases: cases.collect() }
    }

    /// The integer that its tags are, if those are its values.
    pub fn value_tag(&self) -> Option<Int> {
        self.def?.value_tag()
    }

    /// What a case holds, as a row whose findings go by `label`.
    pub fn row(&self, case: &Case<'c>, label: &Label, format: u16) -> Vec<Member<'c>> {
        let levels = self.def.is_some_and(|def| def.facts.recursive).into();
        match case.content {
            Content::Fields(fields) => members::of_fields(fields, &label.path, format, levels),
            Content::Shape(shape) => vec![Member::unnamed(shape, label)],
        }
    }
}

impl<'c> Case<'c> {
    pub fn holder<'a>(&self, label: &'a Label) -> Holder<'c, 'a> {
        match self.content {
            Content::Fields(fields) => Holder::Variant(&label.path, fields),
            Content::Shape(shape) => Holder::Shape(shape),
        }
    }
}

/// The new cases in order, each with any old one of the same bytes, and then the other old ones.
pub fn slots<'a, 'c>(sums: &'a Pair<Sum<'c>>) -> Vec<Slot<'a, 'c>> {
    let mut old: HashMap<_, _> =
        sums.old.cases.iter().map(|case| (case.tag.to_bytes(), case)).collect();
    let new = sums
        .new
        .cases
        .iter()
        .map(|case| Pair { old: old.remove(&case.tag.to_bytes()), new: Some(case) });
    let mut slots: Vec<_> = new.collect();
    let gone = sums.old.cases.iter().filter(|case| old.contains_key(&case.tag.to_bytes()));
    slots.extend(gone.map(|case| Pair { old: Some(case), new: None }));
    slots
}

/// The tags that the two sides' integers would write in different ways.
pub fn tags_at_odds(sums: &Pair<Sum<'_>>) -> Vec<Tag> {
    let ints = sums.as_ref().map(|sum| sum.value_tag().unwrap_or(Int::U32));
    let tags = sums.old.cases.iter().chain(&sums.new.cases).map(|case| case.tag);
    let is_at_odds = |tag: &Tag| ints.map(|int| Tag { int, ..*tag }.to_bytes()).differs();
    tags.filter(|tag| ints.differs() && is_at_odds(tag)).collect()
}
