//! Counting the frames of a stream by their message, and the bad ones by their kind of error.

use std::fmt;

use indexmap::IndexMap;

use super::splitter::Event;
use crate::contract::Direction;

#[derive(Default)]
pub struct Tally<'c> {
    /// The counts, in the order in which their first frames came.
    pub counts: IndexMap<Counted<'c>, u64>,
    pub frames: u64,
    pub bad: u64,
    /// The bytes that were discarded of frames that were too long.
    pub skipped: u64,
}

/// What one count is of.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Counted<'c> {
    /// The good frames of the message with this name.
    Message(&'c str, Direction),
    /// The bad frames with this kind of error.
    Error(&'static str),
}

impl<'c> Tally<'c> {
    pub fn add(&mut self, event: &Event<'_, 'c>) {
        let found = match event {
            Event::Frame(found) => found,
            Event::Skipped(skipped) => return self.skipped += skipped.bytes,
        };
        let counted = match found.frame.error() {
            Some(fault) => Counted::Error(fault.kind()),
            None => Counted::Message(found.frame.message.unwrap_or_default(), found.to),
        };
        *self.counts.entry(counted).or_default() += 1;
        self.frames += 1;
        self.bad += u64::from(counted.is_error());
    }
}

impl Counted<'_> {
    pub fn is_error(self) -> bool {
        matches!(self, Self::Error(_))
    }
}

/// A line for all frames, then one for each message, and then one for each kind of error.
impl fmt::Display for Tally<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "frames: {}", self.frames)?;
        let mut counts = Vec::from_iter(&self.counts);
        counts.sort_by_key(|(counted, _)| counted.is_error());
        counts.into_iter().try_for_each(|(counted, count)| match counted {
            Counted::Message(name, Direction::ToServer) => {
                write!(f, "\n  {name} (to server): {count}")
            }
            Counted::Message(name, _) => write!(f, "\n  {name}: {count}"),
            Counted::Error(kind) => write!(f, "\n  {kind}: {count}"),
        })
    }
}
