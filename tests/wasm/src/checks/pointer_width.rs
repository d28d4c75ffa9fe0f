//! Checks that the codecs give the same results in the 32-bit guest as on the host.

use anyhow::{Context, Result};
use manifold_contract::{Encode, ErrorKind};
use serde_json::Value;

use super::{Check, HUGE_LENGTHS, deep_registrations};
use crate::host::Instance;
use crate::probe::Outcome;

pub const CHECKS: &[(&str, Check)] = &[
    ("every vector decodes, validates, views and encodes again", every_vector),
    ("damaged vectors get the host's answers", damaged_vectors),
    ("huge lengths get the host's errors", huge_lengths),
    ("a list that the guest has no memory for is an error", out_of_memory),
    ("100,000 nested values get the host's errors", deep),
];

/// Returns the payload name and the bytes of each recorded test vector.
fn vectors() -> Result<Vec<(String, Vec<u8>)>> {
    let parse = |line| {
        let vector: Value = serde_json::from_str(line)?;
        let text = |key| vector[key].as_str().with_context(|| format!("a vector has no `{key}`"));
        Ok((text("payload")?.to_owned(), hex::decode(text("hex")?)?))
    };
    include_str!("../../../data/vectors.jsonl").lines().map(parse).collect()
}

/// Decodes, validates and views `message` in both the guest and the host. Asserts that the two
/// agree, and returns the three outcomes.
fn probe_both(guest: &mut Instance, payload: &str, message: &[u8]) -> Result<[Outcome; 3]> {
    let outcomes = guest.probe(payload, message)?;
    assert_eq!(outcomes, crate::probe::probe(payload, message), "{payload}");
    Ok(outcomes)
}

fn assert_refused(outcomes: [Outcome; 3], kind: &ErrorKind) {
    for error in outcomes.map(Result::unwrap_err) {
        assert!(error.contains(&kind.to_string()), "{error}");
    }
}

fn every_vector(guest: &mut Instance) -> Result<()> {
    let vectors = vectors()?;
    assert_eq!(vectors.len(), 250);
    for (payload, bytes) in vectors {
        for outcome in probe_both(guest, &payload, &bytes)? {
            assert_eq!(outcome.as_ref(), Ok(&bytes), "{payload}");
        }
    }
    Ok(())
}

fn damaged_vectors(guest: &mut Instance) -> Result<()> {
    for (payload, bytes) in vectors()? {
        for at in (0..bytes.len()).step_by(bytes.len() / 8 + 1) {
            let before = &bytes[..at];
            let after = &bytes[at + 1..];
            _ = probe_both(guest, &payload, before)?;
            for number in [2, 0xff].into_iter().chain(HUGE_LENGTHS) {
                _ = probe_both(guest, &payload, &[before, &number.to_bytes(), after].concat())?;
            }
        }
    }
    Ok(())
}

fn huge_lengths(guest: &mut Instance) -> Result<()> {
    // Four payloads, each with the bytes that come before a length prefix in its message. The
    // lengths are those of a list, a string, a byte string and a map, in that order.
    let starts: [(&str, &[u8]); 4] = [
        ("txn-results", &[]),
        ("plugin-command", &[1]),
        ("ui-event", &[2, 0, 5]),
        ("reskin-transforms", &[1, 1]),
    ];
    for length in HUGE_LENGTHS {
        for (payload, start) in starts {
            let bytes = [start, &length.to_bytes(), &[1, 0]].concat();
            assert_refused(
                probe_both(guest, payload, &bytes)?,
                &ErrorKind::LengthTooLong { length },
            );
        }
    }
    Ok(())
}

fn out_of_memory(guest: &mut Instance) -> Result<()> {
    // A list of this length is within the decoder's memory limit, but does not fit in the guest's
    // memory.
    let bytes = vec![0u8; 300_000].to_bytes();
    let [decoded, _, viewed] = guest.probe("ui-registrations", &bytes)?;
    let refusal = Err(format!(": {} at byte 3", ErrorKind::TooMuchMemory));
    assert_eq!([decoded, viewed], [refusal.clone(), refusal]);
    Ok(())
}

fn deep(guest: &mut Instance) -> Result<()> {
    let value_changed = [2, 0];
    let list_of_one = [6, 1];
    let lists = [&value_changed[..], &list_of_one.repeat(100_000)].concat();
    for (payload, bytes) in [("ui-event", lists), ("ui-registrations", deep_registrations())] {
        assert_refused(probe_both(guest, payload, &bytes)?, &ErrorKind::TooDeep);
    }
    Ok(())
}
