//! The members of a row: the fields of a struct or variant, or the parts of a tuple or array.

use std::rc::Rc;

use super::finding::Finding;
use super::rule::Rule;
use crate::contract::{Body, Checked, Field, Fields, Form, Item, Shape, Style};
use crate::source::Span;

/// What a finding is about.
#[derive(Clone)]
pub struct Label {
    /// Such as `Node::Label.text`.
    pub path: Rc<str>,
    pub span: Span,
}

impl Label {
    /// That of a payload or type.
    pub fn of(item: &Item) -> Self {
        Self { path: item.name.as_str().into(), span: item.span }
    }

    /// `owner` is the path of the field's type, variant or payload.
    pub fn of_field(owner: &str, field: &Field) -> Self {
        Self { path: format!("{owner}.{}", field.item.name).into(), span: field.item.span }
    }

    pub fn finding(&self, rule: Rule, message: impl Into<String>) -> Finding {
        Finding::new(rule, &*self.path, self.span, message)
    }
}

#[derive(Clone)]
pub struct Member<'c> {
    pub shape: &'c Shape,
    /// Its own if it is a field, or else that of the field or payload that it is written in.
    pub label: Label,
    /// The field that gives it a name. The fields of a tuple struct give none.
    pub named_by: Option<&'c Field>,
    /// The fields that are declared with it, in every format.
    siblings: &'c [Field],
    /// How many recursive types lie between it and the place that is being compared.
    pub levels: usize,
}

impl<'c> Member<'c> {
    pub fn unnamed(shape: &'c Shape, label: &Label) -> Self {
        Self { shape, label: label.clone(), named_by: None, siblings: &[], levels: 0 }
    }

    pub fn name(&self) -> Option<&'c str> {
        self.named_by.map(|field| field.item.name.as_str())
    }

    pub fn has_sibling(&self, name: Option<&str>) -> bool {
        self.siblings.iter().any(|field| Some(field.item.name.as_str()) == name)
    }

    /// Its name, or else its shape.
    pub fn spell(&self, contract: &Checked) -> String {
        self.name().map_or_else(|| contract.spell(self.shape), String::from)
    }

    /// What tells it from the others, if anything does: its name, or a type's or alias's in its shape.
    pub fn identity(&self, contract: &Checked) -> Option<String> {
        if let Some(name) = self.name() {
            return Some(name.into());
        }
        let has_name = self.shape.named_types().next().is_some() || self.shape.has_alias();
        has_name.then(|| contract.spell_with_aliases(self.shape))
    }

    /// The members that are written inside its shape.
    pub fn holding(&self, shapes: Vec<&'c Shape>) -> Vec<Self> {
        let inner = |shape| Self { levels: self.levels, ..Self::unnamed(shape, &self.label) };
        shapes.into_iter().map(inner).collect()
    }

    /// The row inside it, if it is only a grouping and has no bytes of its own.
    pub fn row(&self, contract: &'c Checked, format: u16) -> Option<Vec<Self>> {
        match self.shape.form() {
            Form::Product(row) => Some(self.holding(row.spread())),
            Form::Named(id) => match &contract[id].body {
                Body::Record(fields) => {
                    let levels = self.levels + usize::from(contract[id].facts.recursive);
                    Some(of_fields(fields, &contract[id].item.name, format, levels))
                }
                Body::Enum(_) => None,
            },
            Form::Leaf(_) | Form::Sum(_) | Form::Repetition(..) => None,
        }
    }
}

/// The fields that `format` has.
pub fn of_fields<'c>(
    fields: &'c Fields,
    owner: &str,
    format: u16,
    levels: usize,
) -> Vec<Member<'c>> {
    let members = fields.in_format(format).map(|field| Member {
        shape: &field.shape,
        label: Label::of_field(owner, field),
        named_by: (fields.style == Style::Struct).then_some(field),
        siblings: &fields.list,
        levels,
    });
    members.collect()
}

pub fn shapes<'c>(row: &[Member<'c>]) -> Rc<[&'c Shape]> {
    row.iter().map(|member| member.shape).collect()
}
