//! The result of decoding a message with one contract, with a trace of which bytes became which
//! value.

use super::finding::FindingKind;
use crate::import::normalized;
use crate::runtime::wire::Error;
use crate::value::{Codec, Message, TraceEntry};

/// The maximum length of a value's JSON that is shown in full.
const SHORT: usize = 90;

/// A location in a message: the path of a value, and the offset of its first byte.
#[derive(Default)]
pub struct MessageLocation {
    pub path: String,
    pub offset: usize,
}

impl MessageLocation {
    fn of(entry: &TraceEntry) -> Self {
        Self { path: entry.path.clone(), offset: entry.bytes.start }
    }
}

pub struct Reading<'c> {
    pub result: Result<Message<'c>, Error>,
    entries: Vec<TraceEntry>,
}

/// Returns the field and variant names on the path to `entry`, in lower case and without separators
/// or indexes. This lets two paths be compared while ignoring indexes and case style.
fn names(entry: &TraceEntry) -> Vec<String> {
    let is_name = |part: &&str| !part.ends_with(']') && !part.bytes().all(|it| it.is_ascii_digit());
    let names = entry.path.split(['.', '[']).filter(is_name);
    names.chain(entry.is_name.then_some(&*entry.text)).map(normalized).collect()
}

/// Whether two paths of field and variant names match, which they do if the shorter is a
/// subsequence of the longer. The contract and the crate may nest the same fields in different
/// numbers of structs.
fn agree(ours: &[String], theirs: &[String]) -> bool {
    let (short, long) = if ours.len() < theirs.len() { (ours, theirs) } else { (theirs, ours) };
    let mut long = long.iter();
    short.iter().all(|name| long.any(|other| other == name))
}

fn difference(ours: &TraceEntry, theirs: &TraceEntry) -> Option<FindingKind> {
    if !(ours.path == theirs.path && ours.text == theirs.text
        || agree(&names(ours), &names(theirs)))
    {
        return Some(FindingKind::OtherName);
    }
    // The same number has another note if its bits have other names.
    let notes = [ours, theirs].map(|entry| &entry.note);
    if ours.text == theirs.text
        && !ours.is_name
        && !notes.contains(&&String::new())
        && notes[0] != notes[1]
    {
        return Some(FindingKind::OtherName);
    }
    (!ours.is_name && !theirs.is_name && ours.text != theirs.text)
        .then_some(FindingKind::OtherValue)
}

impl<'c> Reading<'c> {
    pub fn of(codec: Codec<'c>, bytes: &[u8]) -> Self {
        let mut entries = Vec::new();
        Self { result: codec.decode(bytes, Some(&mut entries)), entries }
    }

    /// Describes the result of decoding, for `verify` to print: the error, the whole value if it is
    /// short, or else the part at the byte `offset`.
    pub fn describe(&self, offset: usize) -> String {
        self.describe_as("reads", offset)
    }

    /// Is like [`Reading::describe`], with `verb` in front of the value.
    pub fn describe_as(&self, verb: &str, offset: usize) -> String {
        let whole = match &self.result {
            Ok(message) => message.to_json().to_string(),
            Err(error) => return format!("refuses it: {error}"),
        };
        match self.entries.iter().find(|entry| entry.bytes.end > offset) {
            Some(TraceEntry { path, text, note, .. })
                if whole.len() > SHORT && !path.is_empty() =>
            {
                let value = format!("{text} {note}");
                format!("{verb} {} at `{path}`", value.trim_end())
            }
            _ => format!("{verb} {whole}"),
        }
    }

    /// Whether the value at the byte `offset` is an unknown tag, which was read as its fallback.
    pub fn has_fallback_at(&self, offset: usize) -> bool {
        let mut entries = self.entries.iter().filter(|entry| entry.bytes.contains(&offset));
        entries.any(|entry| entry.is_name && !entry.note.is_empty())
    }

    /// Finds the first range of bytes that `self` and `other` both decoded as one value, but with a
    /// different field name, variant name or value.
    pub fn first_difference(&self, other: &Self) -> Option<(FindingKind, MessageLocation)> {
        let mut theirs = other.entries.iter().peekable();
        self.entries.iter().find_map(|ours| {
            while theirs.next_if(|entry| entry.bytes.start < ours.bytes.start).is_some() {}
            let theirs = theirs.peek().filter(|entry| entry.bytes == ours.bytes)?;
            Some((difference(ours, theirs)?, MessageLocation::of(ours)))
        })
    }

    /// If `self` and `other` encode their values differently, returns where `codec` reads the two
    /// encodings apart. That happens if one has a set or a map where the other has a list.
    pub fn first_reordering(&self, other: &Self, codec: Codec<'c>) -> Option<MessageLocation> {
        let ours = self.result.as_ref().ok()?.to_bytes();
        let theirs = other.result.as_ref().ok()?.to_bytes();
        (ours != theirs).then(|| Self::of(codec, &ours).divergence(Some(&Self::of(codec, &theirs))))
    }

    /// Returns the location of the first value that `self` decoded differently from `other`. If
    /// there is none, returns the location of the error in `self`, or else of its last value.
    pub fn divergence(&self, other: Option<&Self>) -> MessageLocation {
        let is_apart = |(at, ours): &(usize, &TraceEntry)| {
            let is_alike =
                |it: &TraceEntry| it.bytes == ours.bytes && difference(ours, it).is_none();
            other.is_some_and(|other| !other.entries.get(*at).is_some_and(is_alike))
        };
        match (self.entries.iter().enumerate().find(is_apart), &self.result) {
            (Some((_, entry)), _) => MessageLocation::of(entry),
            (None, Err(error)) => {
                MessageLocation { path: error.path().into(), offset: error.offset() }
            }
            (None, Ok(_)) => self.before(usize::MAX),
        }
    }

    /// Returns the location of the last decoded value that starts before the byte `offset`.
    pub fn before(&self, offset: usize) -> MessageLocation {
        self.entries
            .iter()
            .rfind(|entry| entry.bytes.start < offset)
            .map(MessageLocation::of)
            .unwrap_or_default()
    }
}
