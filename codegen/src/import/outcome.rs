//! What an import gives.

use super::describe::Remarks;
use super::draft::Draft;
use super::merge::Merged;
use super::quirks::Quirks;
use super::roots::Roots;
use crate::diagnostic::one_line;
use crate::load::Loaded;
use crate::probe::Probe;
use crate::probe::report::Trace;

pub struct Imported<'b> {
    /// The contract, whose source is the text to write.
    pub loaded: Loaded,
    pub probe: Probe<'b>,
    pub payloads: Vec<Probed>,
    /// The schema payloads that were left alone, since they are not the crate's.
    pub foreign: Vec<String>,
    /// Each whole, as it is to be shown.
    pub warnings: Vec<String>,
    /// What the contract has lost, each as a phrase.
    pub removed: Vec<String>,
    pub quirks: Quirks,
}

pub struct Probed {
    pub name: String,
    /// The position of its type in the probe.
    pub root: usize,
    /// Whether that type was put together from the payload's shape, and so has no bounds.
    pub is_stand_in: bool,
    /// Messages that the crate wrote.
    pub samples: Vec<Vec<u8>>,
}

impl<'b> Imported<'b> {
    pub(super) fn new(
        probe: Probe<'b>,
        trace: Trace,
        roots: Roots,
        draft: &Draft,
        remarks: Remarks,
        merged: Merged,
        loaded: Loaded,
    ) -> Self {
        let payloads = roots.payloads.into_iter().map(|root| Probed {
            name: root.payload,
            root: root.whole,
            is_stand_in: root.parts.is_some_and(|parts| parts.values().all(|it| *it != root.whole)),
            samples: trace.roots[root.whole].samples.clone(),
        });
        let warnings = remarks.warnings.into_iter().filter_map(|remark| {
            let Some(part) = remark.part else { return Some(remark.shown) };
            let name = &draft.entries[part].name;
            if merged.described.contains(name) {
                let text = one_line(&remark.text);
                return Some(format!(
                    "warning: {text}\n  = help: what the contract has for it stays; only `verify` can check that"
                ));
            }
            // People have seen to one that the contract had before.
            merged.added.contains(name).then_some(remark.shown)
        });
        Self {
            payloads: payloads.collect(),
            warnings: warnings.collect(),
            quirks: Quirks::of(draft),
            foreign: roots.foreign,
            removed: merged.removed,
            loaded,
            probe,
        }
    }
}
