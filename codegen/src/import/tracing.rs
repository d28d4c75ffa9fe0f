//! Builds the probe for the payloads' types, and has it record their serde calls.

use super::crate_source::CrateSources;
use super::crate_types::CrateTypes;
use super::error::ImportError;
use super::one_way::Makers;
use super::rpc_tables::Row;
use super::{describe, placement};
use crate::probe::protocol::Trace;
use crate::probe::{Built, Probe};

/// Returns a probe for the Rust types `origins` and the messages of `rows`, and what it has
/// recorded.
pub fn trace<'b, 'c>(
    built: &'b Built,
    origins: &[String],
    rows: &[&Row<'c>],
    types: &CrateTypes<'c>,
    sources: &'c CrateSources<'c>,
) -> Result<(Probe<'b>, Trace), ImportError> {
    let mut makers = Makers::default();
    let (mut placed, openings) = placement::place(origins, types, &mut makers)?;
    placed.extend(placement::place_rows(rows, &mut makers));
    let impls = makers.into_edits();
    let (probe, failure) = match built.probe(&placed, &[&impls[..], &openings].concat()) {
        // The impls of `Make` follow the source, so they fail if a macro changes a type's fields.
        // Such a macro may also give the type a `Deserialize`, and then they are not needed.
        Err(failure) if !impls.is_empty() => (built.probe(&placed, &openings)?, Some(failure)),
        probe => (probe?, None),
    };
    let trace = probe.trace(describe::hints(sources))?;
    let write_only = trace.roots.iter().zip(&placed).find(|(root, _)| root.is_write_only);
    match write_only.zip(failure) {
        Some(((_, root), failure)) => {
            Err(ImportError::Unmade { origin: root.shown.clone(), failure })
        }
        None => Ok((probe, trace)),
    }
}
