//! The way from the root of a message to a place in it.

use std::ops::Range;
use std::rc::Rc;

use crate::contract::{Shape, Tag};

#[derive(Clone, Default)]
pub struct Route<'c>(Option<Rc<(Route<'c>, Turn<'c>)>>);

#[derive(Clone)]
pub enum Turn<'c> {
    /// Into a case of a sum.
    Tag(Tag),
    /// Into a repetition that has one entry.
    OneEntry,
    /// Into a stretch of a row.
    Among(Rc<[&'c Shape]>, Range<usize>),
    /// Into the first entry of an array of this length.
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

    /// Goes on by the turns that lead from `start` to `end`.
    pub fn extended(&self, start: &Self, end: &Self) -> Self {
        let turns = end.turns().into_iter().skip(start.turns().len());
        turns.fold(self.clone(), |route, turn| route.then(turn.clone()))
    }

    /// The shapes that its last turn leads into.
    pub fn entered(&self) -> Vec<&'c Shape> {
        match self.0.as_deref() {
            Some((_, Turn::Among(row, entered))) => row[entered.clone()].to_vec(),
            Some((_, Turn::First(entry, _))) => vec![entry],
            Some((_, Turn::Tag(_) | Turn::OneEntry)) | None => Vec::new(),
        }
    }

    /// Whether nothing follows its place, in any message that gets there by the same members.
    pub fn is_at_the_end(&self) -> bool {
        self.turns().into_iter().all(|turn| match turn {
            Turn::Tag(_) => true,
            Turn::OneEntry => false,
            Turn::Among(row, entered) => entered.end == row.len(),
            Turn::First(_, length) => *length == 1,
        })
    }

    /// From the root on.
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
