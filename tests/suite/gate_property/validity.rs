//! The rules of `check` that a random edit could break, so that such an edit can be tried again.
//! Some rules here are stricter than `check`, to keep the judge simple.

use std::collections::BTreeSet;

use super::model::{
    Channel, Contract, Definition, Field, Flags, Members, Payload, Shape, Variant, same_name,
};

/// The size of a shape that has an unbounded part.
const UNBOUNDED: usize = 1 << 20;

/// Bounds on the number of bytes that a value takes, in any format.
#[derive(Clone, Copy, PartialEq)]
pub struct Size {
    pub least: usize,
    pub most: usize,
}

impl Size {
    fn new(least: usize, most: usize) -> Self {
        Self { least, most: most.min(UNBOUNDED) }
    }

    fn total(parts: impl Iterator<Item = Self>) -> Self {
        let add = |sum: Self, part: Self| Self::new(sum.least + part.least, sum.most + part.most);
        parts.fold(Self::new(0, 0), add)
    }

    /// The size of a one-byte tag and one of `choices`.
    fn tagged(choices: &[Self]) -> Self {
        let least = choices.iter().map(|choice| choice.least).min().unwrap_or(0);
        let most = choices.iter().map(|choice| choice.most).max().unwrap_or(0);
        Self::new(1 + least, 1 + most)
    }
}

fn all_differ<Name: AsRef<str>>(names: impl Iterator<Item = Name>) -> bool {
    all_pairs(&names.collect::<Vec<_>>(), |first, second| {
        !same_name(first.as_ref(), second.as_ref())
    })
}

fn all_pairs<T>(items: &[T], holds: impl Fn(&T, &T) -> bool) -> bool {
    (0..items.len()).all(|last| items[..last].iter().all(|item| holds(item, &items[last])))
}

/// Whether `later` may share the name of `earlier`, as the same field in later formats.
fn is_revision(earlier: &Field, later: &Field) -> bool {
    let is_widened = earlier.shape == Shape::U8 && later.shape == Shape::U16;
    earlier.name == later.name
        && earlier.removed_in.is_some()
        && earlier.removed_in == later.added_in
        && (earlier.shape == later.shape || is_widened)
        && earlier.measure.zip(later.measure).is_none_or(|(earlier, later)| earlier == later)
}

fn are_variants(variants: &[Variant]) -> bool {
    let fallbacks = variants.iter().filter(|each| each.is_fallback).count();
    let are_plain = variants.iter().all(|each| each.members == Members::Positional(Vec::new()));
    !variants.is_empty()
        && all_differ(variants.iter().map(|each| &each.name))
        && fallbacks <= usize::from(are_plain)
}

impl Contract {
    pub fn size(&self, shape: &Shape) -> Size {
        let count = |bound: &Option<usize>| bound.unwrap_or(UNBOUNDED);
        match shape {
            Shape::Unit => Size::new(0, 0),
            Shape::Bool | Shape::U8 => Size::new(1, 1),
            Shape::U16 => Size::new(1, 3),
            Shape::Text(bound) => Size::new(1, 1 + count(bound)),
            Shape::Option(inner) => Size::new(1, 1 + self.size(inner).most),
            Shape::List(entry, bound) => {
                Size::new(1, count(bound).saturating_mul(self.size(entry).most).saturating_add(1))
            }
            Shape::Map(..) => Size::new(1, UNBOUNDED),
            Shape::Result(ok, error) => Size::tagged(&[self.size(ok), self.size(error)]),
            Shape::Tuple(elements) => Size::total(elements.iter().map(|each| self.size(each))),
            Shape::Array(entry, length) => Size::total(vec![self.size(entry); *length].into_iter()),
            Shape::Named(name) => match &self.types[name] {
                Definition::Alias(inner, _) | Definition::Preset(inner, _) => self.size(inner),
                Definition::Flags(flags) => self.size(&flags.repr),
                Definition::Record(members) => self.size_of_members(members),
                Definition::Enum(variants) => {
                    let sizes = variants.iter().map(|each| self.size_of_members(&each.members));
                    Size::tagged(&sizes.collect::<Vec<_>>())
                }
            },
        }
    }

    fn size_of_members(&self, members: &Members) -> Size {
        match members {
            Members::Positional(shapes) => Size::total(shapes.iter().map(|each| self.size(each))),
            Members::Named(fields) => Size::total(fields.iter().map(|field| {
                let size = self.size(&field.shape);
                if field.has_mark() { Size::new(0, size.most) } else { size }
            })),
        }
    }

    /// The size of the frames of each message of `channel`.
    pub fn frame_sizes(&self, channel: &Channel) -> Vec<Size> {
        let header = channel.header.as_ref();
        let header = header.map_or(Shape::Unit, |header| Shape::Named(header.type_name.clone()));
        let payloads = channel.messages.iter().filter_map(|message| self.payload(&message.payload));
        let frame = |payload: &Payload| [self.size(&header), self.size(&payload.shape)];
        payloads.map(|payload| Size::total(frame(payload).into_iter())).collect()
    }

    pub fn is_valid(&self) -> bool {
        // The later rules would not end on a recursive type.
        if self.types.keys().any(|name| self.is_recursive(name)) {
            return false;
        }
        let markable = self.types_in_envelope_alone();
        all_differ(self.types.keys())
            && all_differ(self.payloads.iter().map(|payload| &payload.name))
            && all_differ(self.channels.iter().map(|channel| &channel.name))
            && self.types.iter().all(|(name, each)| self.is_type(each, markable.contains(name)))
            && self.payloads.iter().all(|payload| self.is_payload(payload))
            && self.channels.iter().all(|channel| self.is_channel(channel))
    }

    fn is_recursive(&self, name: &str) -> bool {
        let mut inside = BTreeSet::new();
        self.types[name].shapes().into_iter().for_each(|each| self.add_types_in(each, &mut inside));
        inside.contains(name)
    }

    fn is_shape(&self, shape: &Shape) -> bool {
        let holds = match shape {
            Shape::List(entry, _) => self.size(entry).least > 0,
            Shape::Map(key, _) => {
                matches!(self.unwrapped(key), Shape::U8 | Shape::U16 | Shape::Text(_))
            }
            Shape::Tuple(elements) => (2..=12).contains(&elements.len()),
            _ => true,
        };
        holds && shape.parts().into_iter().all(|part| self.is_shape(part))
    }

    fn is_type(&self, definition: &Definition, may_have_marks: bool) -> bool {
        let is_whole = match definition {
            Definition::Enum(variants) => are_variants(variants),
            Definition::Flags(Flags { list, .. }) => {
                !list.is_empty()
                    && all_differ(list.iter().map(|flag| &flag.name))
                    && all_pairs(list, |first, second| first.bit != second.bit)
            }
            Definition::Alias(shape, measure) => measure.is_none() || self.may_have_measure(shape),
            Definition::Record(_) | Definition::Preset(..) => true,
        };
        if !is_whole {
            return false;
        }
        let can_coexist = |first: &Field, second: &Field| {
            !same_name(&first.name, &second.name) || is_revision(first, second)
        };
        let are_members = |members: &Members| match members {
            Members::Positional(_) => true,
            Members::Named(fields) => {
                all_pairs(fields, can_coexist)
                    && fields.iter().all(|field| self.is_field(field, may_have_marks))
            }
        };
        definition.members().into_iter().all(are_members)
            && definition.shapes().into_iter().all(|shape| self.is_shape(shape))
    }

    /// Whether `shape` holds only numbers, to which no alias gives a measure yet.
    fn may_have_measure(&self, shape: &Shape) -> bool {
        match shape {
            Shape::Option(inner) | Shape::List(inner, _) | Shape::Array(inner, _) => {
                self.may_have_measure(inner)
            }
            Shape::Named(name) => match &self.types[name] {
                Definition::Alias(_, Some(_)) => false,
                other => other.wrapped().is_some_and(|inner| self.may_have_measure(inner)),
            },
            _ => shape.is_integer(),
        }
    }

    fn is_field(&self, field: &Field, may_have_marks: bool) -> bool {
        if field.measure.is_some() && !self.may_have_measure(&field.shape) {
            return false;
        }
        if field.default.is_some() && !self.unwrapped(&field.shape).is_integer() {
            return false;
        }
        let Some(envelope) = self.envelope().and_then(|payload| payload.envelope) else {
            return !field.has_mark();
        };
        let is_mark = |mark: Option<u16>| {
            mark.is_none_or(|format| envelope.oldest < format && format <= envelope.current)
        };
        is_mark(field.added_in)
            && is_mark(field.removed_in)
            && (envelope.oldest..=envelope.current).any(|format| field.is_in(format))
            && (!field.has_mark() || may_have_marks && self.has_default(&field.shape))
    }

    fn has_default(&self, shape: &Shape) -> bool {
        let parts = match shape {
            Shape::Result(..) => return false,
            Shape::Tuple(_) | Shape::Array(..) => shape.parts(),
            Shape::Named(name) => match &self.types[name] {
                Definition::Enum(variants) => {
                    let empty = Members::Positional(Vec::new());
                    return variants.first().is_some_and(|first| first.members == empty);
                }
                definition => definition.shapes(),
            },
            _ => Vec::new(),
        };
        parts.into_iter().all(|part| self.has_default(part))
    }

    fn is_payload(&self, payload: &Payload) -> bool {
        self.is_shape(&payload.shape) && (payload.envelope.is_none() || self.is_envelope(payload))
    }

    fn is_envelope(&self, payload: &Payload) -> bool {
        let Shape::Named(name) = &payload.shape else { return false };
        let first = self.types[name].fields().and_then(|fields| fields.first());
        first.is_some_and(|first| *first == Field::new(&first.name, Shape::U16))
            && self.types_in_envelope_alone().contains(name)
            && self.payloads.iter().filter(|other| other.envelope.is_some()).count() == 1
    }

    fn is_channel(&self, channel: &Channel) -> bool {
        let can_select = channel.header.as_ref().map_or(channel.messages.len() == 1, |header| {
            let mut fields = self.types[&header.type_name].fields().into_iter().flatten();
            fields.any(|field| field.name == header.select && field.shape.is_integer())
        });
        can_select
            && !channel.messages.is_empty()
            && all_pairs(&channel.messages, |first, second| first.id != second.id)
            && all_differ(channel.messages.iter().map(|message| channel.name_of(message)))
            && self.frame_sizes(channel).iter().all(|size| size.least <= channel.max_frame)
    }
}
