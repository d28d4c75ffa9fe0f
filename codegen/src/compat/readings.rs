//! What each contract makes of one message, and how that differs within one part of it.

use std::collections::BTreeSet;

use serde_json::value::RawValue;

use super::pair::{Pair, Side};
use crate::runtime::wire::Error;
use crate::value::{Codec, Extent, TraceEntry};

/// How many values a report shows for each contract.
const MOST_SHOWN: usize = 4;

pub struct Readings {
    pub bytes: Vec<u8>,
    pub writer: Side,
    pub json: Pair<Result<Box<RawValue>, Error>>,
    traces: Pair<Vec<TraceEntry>>,
}

/// How two readings of the same bytes differ. The clearest kind is first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Difference {
    Values,
    Refusal,
    /// The same values, under other names. Equal values would hide a swap.
    Names {
        repeated_values: usize,
    },
    /// The same values under the same field names. Only their types differ, which JSON hides.
    Types {
        repeated_values: usize,
    },
}

impl Readings {
    /// Returns `None` if the contract that wrote the message refuses it.
    pub fn of(bytes: Vec<u8>, writer: Side, codecs: Pair<Codec<'_>>) -> Option<Self> {
        let mut traces = Pair::<Vec<TraceEntry>>::default();
        let json = Pair::from_fn(|side| {
            codecs[side].decode(&bytes, Some(&mut traces[side])).map(|message| message.to_json())
        });
        json[writer].is_ok().then_some(Self { bytes, writer, json, traces })
    }

    pub fn difference(&self, extents: Pair<Extent>) -> Difference {
        let Pair { old, new } = self.within(extents);
        let repeated_values = values(old).count() - values(old).collect::<BTreeSet<_>>().len();
        if self.is_refused_for(extents) {
            Difference::Refusal
        } else if values(old).ne(values(new)) {
            Difference::Values
        } else if old.iter().map(named).ne(new.iter().map(named)) {
            Difference::Names { repeated_values }
        } else {
            Difference::Types { repeated_values }
        }
    }

    /// Whether another change shows outside `extents`. If they end at different bytes, all that
    /// follows them is shifted, so only what comes before them counts.
    pub fn differ_elsewhere(&self, extents: Pair<Extent>) -> bool {
        let ends_alike = !extents.map(|extent| extent.end).differs();
        let outside = |side: Side| {
            let (traces, Extent { start, end }) = (&self.traces[side], extents[side]);
            let is_after = move |entry: &TraceEntry| ends_alike && Some(entry.bytes.start) >= end;
            values(traces.iter().filter(move |entry| entry.bytes.end <= start || is_after(entry)))
        };
        outside(Side::Old).zip(outside(Side::New)).any(|(old, new)| old != new)
            || (ends_alike && self.json[self.writer.other()].is_err())
    }

    /// What each side reads that the other does not, such as `reads pos.x = 7`.
    pub fn describe(&self, extents: Pair<Extent>) -> Pair<String> {
        let traces = self.within(extents);
        let is_alike = |entries: &Pair<&TraceEntry>| !entries.map(named).differs();
        let start = traces.zip().take_while(is_alike).count();
        let end = traces.map(|it| it[start..].iter().rev()).zip().take_while(is_alike).count();
        Pair::from_fn(|side| {
            let own = &traces[side][start..traces[side].len() - end];
            let own = if own.is_empty() { traces[side] } else { own };
            let mut shown: Vec<_> = own.iter().take(MOST_SHOWN).map(describe_entry).collect();
            shown.extend((own.len() > MOST_SHOWN).then(|| "…".into()));
            match &self.json[side] {
                Err(error) if self.is_refused_for(extents) => format!("refuses: {error}"),
                _ if own.is_empty() => "reads nothing there".into(),
                _ => format!("reads {}", shown.join(", ")),
            }
        })
    }

    /// Whether the reader fails inside its extent, or because that ends at another byte.
    fn is_refused_for(&self, extents: Pair<Extent>) -> bool {
        self.json[self.writer.other()].is_err() && extents.map(|extent| extent.end).differs()
    }

    fn within(&self, extents: Pair<Extent>) -> Pair<&[TraceEntry]> {
        Pair::from_fn(|side| {
            let (traces, Extent { start, end }) = (&self.traces[side], extents[side]);
            let traces = &traces[traces.partition_point(|entry| entry.bytes.end <= start)..];
            &traces[..traces.partition_point(|entry| end.is_none_or(|end| entry.bytes.start < end))]
        })
    }
}

fn values<'s>(
    traces: impl IntoIterator<Item = &'s TraceEntry>,
) -> impl Iterator<Item = &'s String> {
    traces.into_iter().filter(|entry| !entry.is_name).map(|entry| &entry.text)
}

/// Such as `pos.x = 7`. A variant's note says that it is the fallback for another tag.
fn describe_entry(TraceEntry { path, text, note, is_name, .. }: &TraceEntry) -> String {
    let value = if *is_name && !note.is_empty() { &format!("{text} {note}") } else { text };
    if path.is_empty() { value.clone() } else { format!("{path} = {value}") }
}

fn named(entry: &TraceEntry) -> (&str, &str) {
    (&entry.path, &entry.text)
}
