//! What each contract makes of one message, and how that differs within a stretch of it.

use std::collections::BTreeSet;

use serde_json::value::RawValue;

use super::pair::{Pair, Side};
use crate::runtime::wire::Error;
use crate::value::{Codec, Extent, TraceEntry};

/// How many values are shown of each side.
const MOST_SHOWN: usize = 4;

pub struct Readings {
    pub bytes: Vec<u8>,
    pub writer: Side,
    pub json: Pair<Result<Box<RawValue>, Error>>,
    steps: Pair<Vec<TraceEntry>>,
}

/// How two readings differ, the most telling first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Difference {
    Values,
    Refusal,
    /// The same values, under other names. Equal values would hide a swap.
    Names {
        repeated_values: usize,
    },
    /// Unnamed members of like types have swapped, which JSON does not show.
    Meaning {
        repeated_values: usize,
    },
}

impl Readings {
    /// A message that its own writer refuses shows nothing.
    pub fn of(bytes: Vec<u8>, writer: Side, codecs: Pair<Codec<'_>>) -> Option<Self> {
        let mut steps = Pair::<Vec<TraceEntry>>::default();
        let json = Pair::from_fn(|side| {
            codecs[side].decode(&bytes, Some(&mut steps[side])).map(|message| message.to_json())
        });
        json[writer].is_ok().then_some(Self { bytes, writer, json, steps })
    }

    pub fn difference(&self, stretches: Pair<Extent>) -> Difference {
        let Pair { old, new } = self.within(stretches);
        let repeated_values = values(old).count() - values(old).collect::<BTreeSet<_>>().len();
        if self.is_refused_for(stretches) {
            Difference::Refusal
        } else if values(old).ne(values(new)) {
            Difference::Values
        } else if old.iter().map(named).ne(new.iter().map(named)) {
            Difference::Names { repeated_values }
        } else {
            Difference::Meaning { repeated_values }
        }
    }

    /// Whether another change shows too. After stretches of unequal length, none can be told.
    pub fn differ_elsewhere(&self, stretches: Pair<Extent>) -> bool {
        let is_in_step = !stretches.map(|stretch| stretch.end).differs();
        let outside = |side: Side| {
            let (steps, Extent { start, end }) = (&self.steps[side], stretches[side]);
            let is_after = move |step: &TraceEntry| is_in_step && Some(step.bytes.start) >= end;
            values(steps.iter().filter(move |step| step.bytes.end <= start || is_after(step)))
        };
        outside(Side::Old).zip(outside(Side::New)).any(|(old, new)| old != new)
            || (is_in_step && self.json[self.writer.other()].is_err())
    }

    /// What each side reads that the other does not, such as `reads pos.x = 7`.
    pub fn describe(&self, stretches: Pair<Extent>) -> Pair<String> {
        let steps = self.within(stretches);
        let differing = steps.differing(|steps| !steps.map(named).differs());
        Pair::from_fn(|side| {
            let own = &steps[side][differing[side].clone()];
            let own = if own.is_empty() { steps[side] } else { own };
            let mut shown: Vec<_> = own
                .iter()
                .take(MOST_SHOWN)
                .map(|step| match named(step) {
                    ("", text) => text.to_owned(),
                    (path, text) => format!("{path} = {text}"),
                })
                .collect();
            shown.extend((own.len() > MOST_SHOWN).then(|| "…".into()));
            match &self.json[side] {
                Err(error) if self.is_refused_for(stretches) => format!("refuses: {error}"),
                _ if own.is_empty() => "reads nothing there".into(),
                _ => format!("reads {}", shown.join(", ")),
            }
        })
    }

    /// Whether the reader fails in the stretch, or because it leaves it at another byte.
    fn is_refused_for(&self, stretches: Pair<Extent>) -> bool {
        self.json[self.writer.other()].is_err() && stretches.map(|stretch| stretch.end).differs()
    }

    fn within(&self, stretches: Pair<Extent>) -> Pair<&[TraceEntry]> {
        Pair::from_fn(|side| {
            let (steps, Extent { start, end }) = (&self.steps[side], stretches[side]);
            let at = |offset| steps.partition_point(|step| step.bytes.start < offset);
            &steps[at(start)..end.map_or(steps.len(), at)]
        })
    }
}

fn values<'s>(steps: impl IntoIterator<Item = &'s TraceEntry>) -> impl Iterator<Item = &'s String> {
    steps.into_iter().filter(|step| !step.is_name).map(|step| &step.text)
}

fn named(step: &TraceEntry) -> (&str, &str) {
    (&step.path, &step.text)
}
