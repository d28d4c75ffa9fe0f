//! Verifies a contract against the serde code of a crate.
//!
//! Each of the test [`messages`] is read three times: by the crate with postcard, by the user's
//! contract, and by the "traced" contract that an import would produce. The traced contract
//! supplies the crate's names, which bytes cannot show, and tells a wrong shape from a value that
//! the crate's own checks refuse. [`comparer`] compares the three results. [`addresses`] compares
//! the paths and keys of a postcard-rpc service.

mod addresses;
mod comparer;
mod finding;
mod location;
mod messages;
mod reading;
mod screen;
mod write_only;

use std::collections::BTreeMap;

use self::addresses::WrongAddress;
use self::comparer::Comparer;
pub use self::finding::Finding;
use self::messages::MessageMaker;
use crate::contract::{Checked, Schema, Trailing};
use crate::import::Imported;
use crate::load::Loaded;
use crate::probe::ProbeError;
use crate::probe::protocol::Replay;
use crate::value::{AllPlans, Codec, Described};

#[derive(Default)]
pub struct Verdict {
    /// The disagreements to report, errors first. Each location in the contract keeps at most one
    /// error and one warning.
    pub findings: Vec<Finding>,
    pub wrong_addresses: Vec<WrongAddress>,
    /// How many messages were tried.
    pub messages: usize,
    /// The payloads for which no test message could be made, since every message would hold a type
    /// that the contract lists as `pending`, and so has no known encoding.
    pub untried: Vec<String>,
    /// The payloads for which messages were tried, but the crate refused them all.
    pub unread: Vec<String>,
    /// Whether some values were not tried with edge cases, to limit the total size of the test
    /// messages.
    pub is_thinned: bool,
}

/// Returns the schema of `payload`, changed to refuse trailing bytes so that the end of each
/// message is known.
fn strict(contract: &Checked, payload: &str) -> Option<Schema> {
    let schema = contract.payload(payload)?.schema()?;
    let shape = schema.shape.clone();
    let constant = None;
    Some(Schema { shape, constant, trailing: Trailing::Refuse, ..*schema })
}

/// Tests the user's contract `loaded` against a crate's serde code. `imported` is the result of
/// importing that crate, and `is_same` says whether the import left the contract unchanged.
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
    let plans = contracts.map(AllPlans::new);
    let comparers = schemas.iter().map(|(payload, schemas)| {
        let [contract, traced] = [0, 1].map(|side| Codec {
            contract: contracts[side],
            described: Described::Schema(&schemas[side]),
            plans: Some(&plans[side]),
        });
        Comparer {
            contract,
            traced: (!is_same).then_some(traced),
            payload,
            custom_behavior: &imported.custom_behavior,
        }
    });
    let comparers: Vec<_> = comparers.collect();

    let mut maker = MessageMaker::new(contracts);
    let mut messages: Vec<_> = comparers.iter().map(|comparer| maker.of(comparer)).collect();
    let mut agreed = 0;
    for (comparer, messages) in comparers.iter().zip(&mut messages) {
        agreed += screen::remove_agreed(comparer, &imported.probe, messages)?;
    }
    let read = comparers.iter().zip(&messages).filter(|(it, _)| !it.payload.is_write_only);
    let requests = read.flat_map(|(comparer, messages)| {
        messages.iter().map(|message| (comparer.payload.root, message.clone()))
    });
    let mut replays = imported.probe.replay(requests.collect())?.into_iter();

    let mut verdict =
        Verdict { messages: agreed, is_thinned: maker.is_thinned, ..Verdict::default() };
    let mut by_location = BTreeMap::new();
    for (comparer, messages) in comparers.iter().zip(&messages) {
        let mut has_read = false;
        let findings = if comparer.payload.is_write_only {
            has_read = !messages.is_empty() && !comparer.payload.samples.is_empty();
            comparer.compare_write_only(messages)
        } else {
            let findings = messages.iter().zip(&mut replays).filter_map(|(message, replay)| {
                has_read |= matches!(replay, Replay::Read { .. });
                comparer.compare(message, &replay)
            });
            findings.collect()
        };
        for finding in findings {
            let key =
                (finding.kind.is_warning(), finding.location.span, finding.location.name.clone());
            if by_location.get(&key).is_none_or(|known| finding.is_clearer_than(known)) {
                by_location.insert(key, finding);
            }
        }
        verdict.messages += messages.len();
        let idle = if messages.is_empty() { &mut verdict.untried } else { &mut verdict.unread };
        idle.extend((!has_read).then(|| comparer.payload.name.clone()));
    }
    verdict.findings = by_location.into_values().collect();
    verdict.wrong_addresses = addresses::compare(contracts[0], contracts[1], &imported.services);
    Ok(verdict)
}
