//! What one contract makes of a message, step by step.

use super::finding::Kind;
use crate::import::folded;
use crate::runtime::wire::Error;
use crate::value::{Codec, Message, TraceEntry};

/// How long a value's JSON may be to be shown whole.
const SHORT: usize = 90;

/// A place in a message.
#[derive(Default)]
pub struct Spot {
    pub path: String,
    pub offset: usize,
}

impl Spot {
    fn of(step: &TraceEntry) -> Self {
        Self { path: step.path.clone(), offset: step.bytes.start }
    }
}

pub struct Reading<'c> {
    pub result: Result<Message<'c>, Error>,
    steps: Vec<TraceEntry>,
}

/// The names on the way to a step. Positions, and the style of a name, are nothing to disagree about.
fn names(step: &TraceEntry) -> Vec<String> {
    let is_name = |step: &&str| !step.ends_with(']') && !step.bytes().all(|it| it.is_ascii_digit());
    let steps = step.path.split(['.', '[']).filter(is_name);
    steps.chain(step.is_name.then_some(&*step.text)).map(folded).collect()
}

/// One side may group the same members in more structs than the other.
fn agree(ours: &[String], theirs: &[String]) -> bool {
    let (short, long) = if ours.len() < theirs.len() { (ours, theirs) } else { (theirs, ours) };
    let mut long = long.iter();
    short.iter().all(|name| long.any(|other| other == name))
}

fn difference(ours: &TraceEntry, theirs: &TraceEntry) -> Option<Kind> {
    if !(ours.path == theirs.path && ours.text == theirs.text
        || agree(&names(ours), &names(theirs)))
    {
        return Some(Kind::OtherName);
    }
    (!ours.is_name && !theirs.is_name && ours.text != theirs.text).then_some(Kind::OtherValue)
}

impl<'c> Reading<'c> {
    pub fn of(codec: Codec<'c>, bytes: &[u8]) -> Self {
        let mut steps = Vec::new();
        Self { result: codec.decode(bytes, Some(&mut steps)), steps }
    }

    /// The whole value if it is short, and else its part at `offset`.
    pub fn describe(&self, offset: usize) -> String {
        let whole = match &self.result {
            Ok(message) => message.to_json().to_string(),
            Err(error) => return format!("refuses it: {error}"),
        };
        match self.steps.iter().find(|step| step.bytes.end > offset) {
            Some(TraceEntry { path, text, .. }) if whole.len() > SHORT && !path.is_empty() => {
                format!("reads {text} at `{path}`")
            }
            _ => format!("reads {whole}"),
        }
    }

    /// The first bytes that both take as one step, but not as the same.
    pub fn first_difference(&self, other: &Self) -> Option<(Kind, Spot)> {
        let mut theirs = other.steps.iter().peekable();
        self.steps.iter().find_map(|ours| {
            while theirs.next_if(|step| step.bytes.start < ours.bytes.start).is_some() {}
            let theirs = theirs.peek().filter(|step| step.bytes == ours.bytes)?;
            Some((difference(ours, theirs)?, Spot::of(ours)))
        })
    }

    /// Where this first goes another way than `other`, or else where it ends.
    pub fn parting(&self, other: Option<&Self>) -> Spot {
        let is_apart = |(at, ours): &(usize, &TraceEntry)| {
            let is_alike =
                |it: &TraceEntry| it.bytes == ours.bytes && difference(ours, it).is_none();
            other.is_some_and(|other| !other.steps.get(*at).is_some_and(is_alike))
        };
        match (self.steps.iter().enumerate().find(is_apart), &self.result) {
            (Some((_, step)), _) => Spot::of(step),
            (None, Err(error)) => Spot { path: error.path().into(), offset: error.offset() },
            (None, Ok(_)) => self.before(usize::MAX),
        }
    }

    /// The step that holds the byte before `offset`.
    pub fn before(&self, offset: usize) -> Spot {
        self.steps.iter().rfind(|step| step.bytes.start < offset).map(Spot::of).unwrap_or_default()
    }
}
