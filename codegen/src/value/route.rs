//! A route: the variants and entries to enter to get from the root of a message to one position in
//! it.

use std::ops::Range;
use std::rc::Rc;

use crate::contract::{Shape, Tag};

#[derive(Clone, Default)]
pub struct Route<'c>(Option<Rc<(Route<'c>, Turn<'c>)>>);

#[derive(Clone)]
pub enum Turn<'c> {
    /// A step into the enum variant, or the case of an option or result, that has this tag.
    Tag(Tag),
    /// A step into a list, set or map, on to its only entry. The path applies only to messages in
    /// which that collection has exactly one entry.
    OneEntry,
    /// A step to a range of values within a sequence, such as some of a struct's fields. It holds
    /// the shapes of the whole sequence, and the range of indexes that the step selects.
    Among(Rc<[&'c Shape]>, Range<usize>),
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
        self.across(siblings, position..position + 1)
    }

    pub fn across(&self, siblings: &Rc<[&'c Shape]>, positions: Range<usize>) -> Self {
        self.then(Turn::Among(siblings.clone(), positions))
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

    /// The shapes of the values that this path's last step selects. The result is empty unless that
    /// step is a [`Turn::Among`] or a [`Turn::First`].
    pub fn entered(&self) -> Vec<&'c Shape> {
        match self.0.as_deref() {
            Some((_, Turn::Among(row, entered))) => row[entered.clone()].to_vec(),
            Some((_, Turn::First(entry, _))) => vec![entry],
            Some((_, Turn::Tag(_) | Turn::OneEntry)) | None => Vec::new(),
        }
    }

    /// Whether the value that this path leads to is always the last thing in the message. It is
    /// false inside a list, set or map, where another entry could follow.
    pub fn is_at_the_end(&self) -> bool {
        self.turns().into_iter().all(|turn| match turn {
            Turn::Tag(_) => true,
            Turn::OneEntry => false,
            Turn::Among(row, entered) => entered.end == row.len(),
            Turn::First(_, length) => *length == 1,
        })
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
