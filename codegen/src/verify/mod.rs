//! Holding a contract against a crate's own serde code.
//!
//! [`messages`] go through that code with postcard, and through two contracts: the user's, and the
//! one that an import would make of it. The second knows the crate's names, which bytes cannot show,
//! and tells a refusal for a shape from one by the crate's own checks. [`judge`] compares the three.

mod finding;
mod judge;
mod messages;
mod place;
mod reading;

use std::collections::BTreeMap;

pub use self::finding::Finding;
use self::judge::Judge;
use self::messages::Messages;
use crate::contract::{Checked, Schema, Trailing};
use crate::import::Imported;
use crate::load::Loaded;
use crate::probe::ProbeError;
use crate::probe::report::Echo;
use crate::value::{Codec, Described};

#[derive(Default)]
pub struct Verdict {
    /// One for each place, the errors first.
    pub findings: Vec<Finding>,
    pub messages: usize,
    /// The payloads that have no message, since each would hold a pending part.
    pub untried: Vec<String>,
    /// The others of which the crate read no message at all.
    pub unread: Vec<String>,
    /// Whether some places were left unperturbed, since their messages are so long.
    pub is_thinned: bool,
}

/// A payload as postcard's `take_from_bytes` sees it, where what is left over is known.
fn strict(contract: &Checked, payload: &str) -> Option<Schema> {
    let schema = contract.payload(payload)?.schema()?;
    let shape = schema.shape.clone();
    let constant = None;
    Some(Schema { shape, constant, trailing: Trailing::Refuse, ..*schema })
}

/// `is_same` says that the import has changed nothing.
pub fn verify(
    loaded: &Loaded,
    imported: &Imported<'_>,
    is_same: bool,
) -> Result<Verdict, ProbeError> {
    let contracts = [&*loaded.checked, &*imported.loaded.checked];
    let schemas = imported.payloads.iter().filter_map(|payload| {
        Some((
            payload,
            [strict(contracts[0], &payload.name)?, strict(contracts[1], &payload.name)?],
        ))
    });
    let schemas: Vec<_> = schemas.collect();
    let judges = schemas.iter().map(|(payload, schemas)| {
        let [contract, traced] = [0, 1].map(|side| Codec {
            contract: contracts[side],
            described: Described::Schema(&schemas[side]),
        });
        Judge { contract, traced: (!is_same).then_some(traced), payload, quirks: &imported.quirks }
    });
    let judges: Vec<_> = judges.collect();

    let mut maker = Messages::new(contracts);
    let messages: Vec<_> = judges.iter().map(|judge| maker.of(judge)).collect();
    let requests = judges.iter().zip(&messages).flat_map(|(judge, messages)| {
        messages.iter().map(|message| (judge.payload.root, message.clone()))
    });
    let mut echoes = imported.probe.replay(requests.collect())?.into_iter();

    let mut verdict = Verdict { is_thinned: maker.is_thinned, ..Verdict::default() };
    let mut by_place = BTreeMap::new();
    for (judge, messages) in judges.iter().zip(&messages) {
        let mut has_read = false;
        for (message, echo) in messages.iter().zip(&mut echoes) {
            has_read |= matches!(echo, Echo::Read { .. });
            let Some(finding) = judge.judge(message, &echo) else { continue };
            let key = (finding.kind.is_warning(), finding.place.span, finding.place.name.clone());
            if by_place.get(&key).is_none_or(|known| finding.is_clearer_than(known)) {
                by_place.insert(key, finding);
            }
        }
        verdict.messages += messages.len();
        let idle = if messages.is_empty() { &mut verdict.untried } else { &mut verdict.unread };
        idle.extend((!has_read).then(|| judge.payload.name.clone()));
    }
    verdict.findings = by_place.into_values().collect();
    Ok(verdict)
}
