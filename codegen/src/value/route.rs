//! A route: the variants and entries to enter to get from the root of a message to one position in
//! it.

use std::rc::Rc;

use crate::contract::{FieldId, Fields, Shape, Tag};

#[derive(Clone, Default)]
pub struct Route<'c>(Option<Rc<(Route<'c>, Turn<'c>)>>);

#[derive(Clone)]
pub enum Turn<'c> {
    /// A step into the enum variant, or the case of an option or result, that has this tag.
    Tag(Tag),
    /// A step into a list, set or map, on to its only entry. The path applies only to messages in
    /// which that collection has exactly one entry.
    OneEntry,
    /// A step to one value of a sequence, such as a tuple. It holds the shapes of the whole
    /// sequence, and the index of that value.
    Among(Rc<[&'c Shape]>, usize),
    /// A step to one field of a struct or variant, in whichever format the message has.
    Field(&'c Fields, FieldId),
    /// A step into the first entry of an array. It holds the shape of the entries and the array's
    /// length.
    First(&'c Shape, usize),
}

impl<'c> Route<'c> {
    pub fn tagged(&self, tag: Tag) -> Self {
        self.then(Turn::Tag(tag))
    }

    pub fn with_one_entry(&self) -> Self {
        self.then(Turn::OneEntry)
    }

    pub fn among(&self, siblings: &Rc<[&'c Shape]>, position: usize) -> Self {
        self.then(Turn::Among(siblings.clone(), position))
    }

    pub fn to_field(&self, fields: &'c Fields, id: FieldId) -> Self {
        self.then(Turn::Field(fields, id))
    }

    pub fn with_first(&self, entry: &'c Shape, length: usize) -> Self {
        self.then(Turn::First(entry, length))
    }

    /// Returns this path, followed by the steps that `end` has beyond its prefix `start`. For
    /// example, if `start` is `a.b` and `end` is `a.b.c.d`, the path `x` becomes `x.c.d`.
    pub fn extended(&self, start: &Self, end: &Self) -> Self {
        let turns = end.turns().into_iter().skip(start.turns().len());
        turns.fold(self.clone(), |route, turn| route.then(turn.clone()))
    }

    /// This path up to the first field that `format` lacks. It leads to where that field would be.
    pub fn cut_at_absent_field(&self, format: u16) -> Self {
        let mut route = Self::default();
        for turn in self.turns() {
            route = route.then(turn.clone());
            if let Turn::Field(fields, id) = turn
                && fields.in_format(format).all(|field| field.id != *id)
            {
                break;
            }
        }
        route
    }

    /// Whether the value that this path leads to is always the last thing in a message of `format`.
    /// It is false inside a list, set or map, where another entry could follow.
    pub fn is_at_the_end(&self, format: u16) -> bool {
        let is_last = |turn: &&Turn<'c>| {
            !matches!(turn, Turn::OneEntry) && turn.shapes_after(format).is_empty()
        };
        self.turns().iter().all(is_last)
    }

    /// The steps of this path in order, starting at the root of the message.
    pub fn turns(&self) -> Vec<&Turn<'c>> {
        let links = std::iter::successors(self.0.as_deref(), |(from, _)| from.0.as_deref());
        let mut turns: Vec<_> = links.map(|(_, turn)| turn).collect();
        turns.reverse();
        turns
    }

    fn then(&self, turn: Turn<'c>) -> Self {
        Self(Some(Rc::new((self.clone(), turn))))
    }
}

impl<'c> Turn<'c> {
    /// The shapes of the values that this step passes over in a message of `format`.
    pub fn shapes_before(&self, format: u16) -> Vec<&'c Shape> {
        match self {
            Self::Tag(_) | Self::OneEntry | Self::First(..) => Vec::new(),
            Self::Among(row, position) => row[..*position].to_vec(),
            Self::Field(fields, id) => {
                fields.in_format(format).filter(|it| it.id < *id).map(|it| &it.shape).collect()
            }
        }
    }

    /// The shapes of the siblings that follow the value that this step leads to.
    pub fn shapes_after(&self, format: u16) -> Vec<&'c Shape> {
        match self {
            Self::Tag(_) | Self::OneEntry => Vec::new(),
            Self::First(entry, length) => vec![entry; length.saturating_sub(1)],
            Self::Among(row, position) => row[position + 1..].to_vec(),
            Self::Field(fields, id) => {
                fields.in_format(format).filter(|it| it.id > *id).map(|it| &it.shape).collect()
            }
        }
    }
}
