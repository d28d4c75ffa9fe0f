//! The result of an import.

use super::custom_behavior::CustomBehavior;
use super::describe::{Remark, Remarks};
use super::draft::Draft;
use super::error::ImportError;
use super::merge::Merged;
use super::roots::Roots;
use super::rpc_pins::ServiceRemarks;
use crate::diagnostic::one_line;
use crate::load::Loaded;
use crate::probe::Probe;
use crate::probe::protocol::Trace;

pub struct Imported<'b> {
    /// The imported contract. Its `source` holds the text to write to contract.json.
    pub loaded: Loaded,
    pub probe: Probe<'b>,
    pub payloads: Vec<ProbedPayload>,
    /// The postcard payloads that were skipped because their `origin` names another crate.
    pub foreign: Vec<String>,
    /// The postcard payloads that were skipped although the contract does not say that they are
    /// another crate's.
    pub unchecked: Vec<String>,
    /// The payloads whose `origin` names another crate, and whose types this one has by name.
    pub shared: Vec<String>,
    /// The postcard-rpc services that were imported from the crate's tables.
    pub services: Vec<String>,
    /// The services that were skipped, since they have no `origin` in this crate.
    pub other_services: Vec<String>,
    /// The skipped services that may describe tables of this crate which no other service has.
    pub unchecked_services: Vec<String>,
    /// Warnings about the tables that no service is imported from, fully formatted for display.
    pub table_warnings: Vec<String>,
    /// A message about each topic that was left out because nothing gives its direction.
    pub undirected: Vec<String>,
    /// What to say about the services when the contract is written.
    pub notes: Vec<String>,
    /// Warnings about the crate's types, fully formatted for display.
    pub warnings: Vec<String>,
    /// What the import removed from the contract, as phrases such as "the default of `count`".
    pub removed: Vec<String>,
    pub custom_behavior: CustomBehavior,
}

/// A payload of the contract whose Rust type was found in the crate and imported.
pub struct ProbedPayload {
    pub name: String,
    /// The index of the payload's Rust type among the probe's. Requests to `Probe::replay` identify
    /// the type by this index.
    pub root: usize,
    /// Whether the payload's Rust type was made up from its shape, such as `Vec<Mode>` for
    /// `list<Mode, 4>`. Such a type does not enforce the shape's bounds.
    pub is_synthesized: bool,
    /// Whether the payload's Rust type has `Serialize` and no `Deserialize`.
    pub is_write_only: bool,
    /// Sample messages that the crate's own `Serialize` wrote.
    pub samples: Vec<Vec<u8>>,
}

impl<'b> Imported<'b> {
    /// Fails if a payload, service or topic was skipped that may be this crate's.
    pub fn require_all_checked(&self) -> Result<(), ImportError> {
        if !self.unchecked.is_empty() {
            return Err(ImportError::Unchecked(self.unchecked.clone()));
        }
        if !self.unchecked_services.is_empty() {
            return Err(ImportError::UncheckedServices(self.unchecked_services.clone()));
        }
        if self.undirected.is_empty() { Ok(()) } else { Err(ImportError::Undirected) }
    }

    pub(super) fn with_service_remarks(mut self, remarks: ServiceRemarks) -> Self {
        self.notes = remarks.notes;
        self.warnings.extend(remarks.warnings);
        self.removed.splice(..0, remarks.removed);
        self
    }

    pub(super) fn new(
        probe: Probe<'b>,
        trace: Trace,
        roots: Roots,
        draft: &Draft,
        remarks: Remarks,
        merged: Merged,
        loaded: Loaded,
    ) -> Self {
        // A service's header is no payload of the contract.
        let payloads =
            roots.payloads.into_iter().filter(|it| loaded.checked.payload(&it.payload).is_some());
        let payloads = payloads.map(|root| ProbedPayload {
            name: root.payload,
            root: root.whole,
            is_synthesized: root
                .parts
                .is_some_and(|parts| parts.values().all(|it| *it != root.whole)),
            is_write_only: trace.roots[root.whole].is_write_only,
            samples: trace.roots[root.whole].samples.clone(),
        });
        let warnings = remarks.warnings.into_iter().filter_map(|remark| {
            if let Some(entry) = remark.lacks_default {
                let mut types = loaded.checked.types.iter();
                let def = types.find(|def| def.item.name == draft.entries[entry].name);
                return def
                    .and_then(|def| def.stated_tuple_default())
                    .is_none()
                    .then_some(remark.shown);
            }
            let Some(part) = remark.part else { return Some(remark.shown) };
            let name = &draft.entries[part].name;
            if merged.described.contains(name) {
                let text = one_line(&remark.text);
                return Some(format!(
                    "warning: {text}\n  = help: the contract's existing description is kept; only \
                     `verify` can check it"
                ));
            }
            // This warning is about a type that could not be imported, and is listed under
            // `pending`. Show it only if the old contract did not list that type already.
            merged.added.contains(name).then_some(remark.shown)
        });
        let bounds = merged.own_bounds.iter().map(|shape| {
            let text = format!("the contract has a bound in `{shape}` that the crate lacks");
            Remark::new(text, None, "the bound is kept; delete it if longer values are now allowed")
                .shown
        });
        Self {
            payloads: payloads.collect(),
            warnings: warnings.chain(bounds).collect(),
            custom_behavior: CustomBehavior::of(draft),
            foreign: roots.foreign,
            unchecked: roots.unchecked,
            shared: roots.shared,
            services: roots.services.into_iter().map(|(name, _)| name).collect(),
            other_services: roots.other_services,
            unchecked_services: roots.unchecked_services,
            table_warnings: roots.table_warnings,
            undirected: roots.undirected,
            notes: Vec::new(),
            removed: merged.removed,
            loaded,
            probe,
        }
    }
}
