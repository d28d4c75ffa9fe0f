//! Helpers that write the parts of REFERENCE.md, such as headings, tables and links.

use super::sizes::Sizes;
use crate::backend::markdown;
use crate::contract::{Checked, Field, Form, Item, Leaf, Measure, Shape, Spelling, TypeId};

pub struct Page<'c> {
    pub contract: &'c Checked,
    pub sizes: Sizes,
    blocks: Vec<String>,
}

/// The kind of item that a heading is about. It is part of the heading, so that a type and a
/// payload of the same name get different anchors.
#[derive(Clone, Copy)]
pub enum Topic {
    Payload,
    Type,
    Pending,
    Registry,
    Channel,
    Service,
}

impl Topic {
    fn word(self) -> &'static str {
        match self {
            Self::Payload => "Payload",
            Self::Type => "Type",
            Self::Pending => "Pending",
            Self::Registry => "Registry",
            Self::Channel => "Channel",
            Self::Service => "Service",
        }
    }

    pub fn link(self, item: &Item) -> String {
        let anchor = format!("{}-{}", self.word(), item.name).replace(':', "").to_lowercase();
        format!("[`{}`](#{anchor})", item.name)
    }
}

impl<'c> Page<'c> {
    pub fn new(contract: &'c Checked) -> Self {
        Self { contract, sizes: Sizes::of(contract), blocks: Vec::new() }
    }

    pub fn finish(self) -> String {
        self.blocks.join("\n\n") + "\n"
    }

    pub fn block(&mut self, block: impl Into<String>) {
        self.blocks.extend(Some(block.into()).filter(|block| !block.is_empty()));
    }

    pub fn heading(&mut self, topic: Topic, item: &Item) {
        self.block(format!("### {} `{}`", topic.word(), item.name));
        self.block(deprecation(item).unwrap_or_default());
        self.doc(item);
    }

    pub fn doc(&mut self, item: &Item) {
        self.block(markdown::lines(item.doc.as_deref().unwrap_or_default()).join("\n"));
    }

    /// Adds a bulleted list of labelled facts, without those whose value is empty.
    pub fn facts(&mut self, facts: impl IntoIterator<Item = (&'static str, String)>) {
        let facts = facts.into_iter().filter(|(_, value)| !value.is_empty());
        let lines: Vec<_> = facts.map(|(label, value)| format!("- **{label}:** {value}")).collect();
        self.block(lines.join("\n"));
    }

    /// Adds a table, unless it has no rows. The caller must escape the cells.
    pub fn table(&mut self, header: &[&str], rows: impl IntoIterator<Item = Vec<String>>) {
        let rows: Vec<_> =
            rows.into_iter().map(|cells| format!("| {} |", cells.join(" | "))).collect();
        if !rows.is_empty() {
            self.block(format!(
                "| {} |\n|{}\n{}",
                header.join(" | "),
                "---|".repeat(header.len()),
                rows.join("\n")
            ));
        }
    }

    /// Like [`about`], with the field's units and scale.
    pub fn about_field(&self, field: &Field) -> String {
        cell(&field.item, self.contract.measure_of(field))
    }

    pub fn type_link(&self, id: TypeId) -> String {
        Topic::Type.link(&self.contract[id].item)
    }

    /// Returns Markdown that shows `shape` in the contract's syntax, with each name linked to its
    /// definition.
    pub fn shape(&self, shape: &Shape) -> String {
        let contract = self.contract;
        if !self.has_link(shape) {
            return format!("`{}`", contract.spell(shape));
        }
        let Spelling { word, shapes, length } = contract.spelling(shape);
        match shape {
            Shape::Named(id) => return self.type_link(*id),
            Shape::Alias(id, _) => return Topic::Type.link(&contract[*id].item),
            Shape::Pending(id) => {
                return format!("pending({})", Topic::Pending.link(&contract[*id].item));
            }
            Shape::Scalar(_)
            | Shape::Unit
            | Shape::Bytes
            | Shape::Option(_)
            | Shape::Result(..) => {}
            Shape::List(_) | Shape::Set(_) | Shape::Map(..) | Shape::Bounded(..) => {}
            Shape::Array(..) | Shape::Tuple(_) => {}
        }
        let length = length.map(|length| match length.constant {
            Some(id) => format!("[`{}`](#constants)", contract[id].item.name),
            None => length.value.to_string(),
        });
        let inner = joined(shapes.into_iter().map(|shape| self.shape(shape)).chain(length));
        format!("{word}\\<{inner}\\>")
    }

    /// Whether `shape` names a type, an alias, a constant or a pending part (a placeholder for
    /// something that the contract does not describe yet). Each of those needs a link to its
    /// definition in REFERENCE.md.
    fn has_link(&self, shape: &Shape) -> bool {
        let Spelling { shapes, length, .. } = self.contract.spelling(shape);
        shape.is_alias()
            || matches!(shape.form(), Form::Named(_) | Form::Leaf(Leaf::Pending(_)))
            || length.is_some_and(|length| length.constant.is_some())
            || shapes.into_iter().any(|shape| self.has_link(shape))
    }

    pub fn wire_size(&self, shape: &Shape) -> String {
        match self.sizes.of_shape(self.contract, shape) {
            (None, _) => "none, since it has no values".into(),
            (Some(least), None) => format!("{} or more", bytes(least)),
            (Some(least), Some(most)) if least == most => bytes(least),
            (Some(least), Some(most)) => format!("{least} to {}", bytes(most)),
        }
    }
}

pub fn bytes(count: usize) -> String {
    format!("{count} {}", if count == 1 { "byte" } else { "bytes" })
}

pub fn joined(items: impl IntoIterator<Item = String>) -> String {
    items.into_iter().collect::<Vec<_>>().join(", ")
}

/// Returns the doc of `item` and any deprecation as one line of Markdown, for a table cell.
pub fn about(item: &Item) -> String {
    cell(item, None)
}

fn cell(item: &Item, measure: Option<&Measure>) -> String {
    let notes = [measure.map(markdown::measure), deprecation(item)].into_iter().flatten();
    let parts = item.doc.iter().cloned().chain(notes).map(|part| markdown::one_line(&part));
    parts.collect::<Vec<_>>().join(" ")
}

fn deprecation(item: &Item) -> Option<String> {
    Some(format!("**Deprecated:** {}", markdown::one_line(item.deprecated.as_ref()?)))
}

/// Returns the table cell `default`, followed by "(**assumed**)" if the contract marks the default
/// of `field` as a guess.
pub fn marked_if_assumed(default: String, field: &Field) -> String {
    if field.is_assumed { default + " (**assumed**)" } else { default }
}
