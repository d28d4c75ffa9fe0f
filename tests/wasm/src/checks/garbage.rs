//! Checks that the host refuses a malformed message from the mod, and can keep using the mod
//! afterwards.

use std::fmt::Debug;

use anyhow::Result;
use manifold_contract::types::{ModDeclarations, StartSide};
use manifold_contract::{Encode, Error, ErrorKind};

use super::{Check, HUGE_LENGTHS, deep_registrations, exchange};
use crate::host::Instance;

pub const CHECKS: &[(&str, Check)] = &[
    ("messages cut at every byte", truncated),
    ("trailing bytes", trailing),
    ("invalid UTF-8", bad_text),
    ("huge lengths", huge_lengths),
    ("100,000 nested nodes", deep),
    ("declarations in a newer format", newer_declarations),
    ("a request for a newer start context", newer_start_context),
];

/// Makes the mod answer `call` with `bytes`, and returns the kind of codec error that the host
/// gets. Fails on any other error, such as a trap.
fn host_error<T: Debug>(
    guest: &mut Instance,
    call: fn(&mut Instance) -> Result<T>,
    bytes: &[u8],
) -> Result<ErrorKind> {
    guest.forge_next(bytes)?;
    Ok(call(guest).unwrap_err().downcast::<Error>()?.kind().clone())
}

fn still_works(guest: &mut Instance) -> Result<()> {
    exchange::declarations(guest)?;
    exchange::results_reach_the_ui(guest)
}

fn truncated(guest: &mut Instance) -> Result<()> {
    let declarations = guest.declarations()?.to_bytes();
    let uis = guest.ui_manifest()?.to_bytes();
    let is_cut = |kind| matches!(kind, ErrorKind::UnexpectedEnd | ErrorKind::LengthTooLong { .. });
    for end in 0..declarations.len() {
        assert!(is_cut(host_error(guest, Instance::declarations, &declarations[..end])?));
    }
    for end in 0..uis.len() {
        assert!(is_cut(host_error(guest, Instance::ui_manifest, &uis[..end])?));
    }
    still_works(guest)
}

fn trailing(guest: &mut Instance) -> Result<()> {
    let kind = host_error(guest, Instance::ui_manifest, &[0; 4])?;
    assert_eq!(kind, ErrorKind::TrailingBytes { count: 3 });
    still_works(guest)
}

fn bad_text(guest: &mut Instance) -> Result<()> {
    let mut bytes = guest.declarations()?.to_bytes();
    let name = bytes.windows(6).position(|window| window == b"quarry").unwrap();
    bytes[name] = 0xff;
    assert_eq!(host_error(guest, Instance::declarations, &bytes)?, ErrorKind::BadUtf8);
    still_works(guest)
}

fn huge_lengths(guest: &mut Instance) -> Result<()> {
    for length in HUGE_LENGTHS {
        let kind = host_error(guest, Instance::ui_manifest, &length.to_bytes())?;
        assert_eq!(kind, ErrorKind::LengthTooLong { length });
    }
    still_works(guest)
}

fn deep(guest: &mut Instance) -> Result<()> {
    assert_eq!(
        host_error(guest, Instance::ui_manifest, &deep_registrations())?,
        ErrorKind::TooDeep
    );
    still_works(guest)
}

fn newer_declarations(guest: &mut Instance) -> Result<()> {
    let kind = host_error(guest, Instance::declarations, &999u16.to_bytes())?;
    assert!(matches!(kind, ErrorKind::UnsupportedFormat { found: 999, .. }), "{kind}");
    still_works(guest)
}

fn newer_start_context(guest: &mut Instance) -> Result<()> {
    let declarations = ModDeclarations { start_context_version: 999, ..Default::default() };
    let start = |guest: &mut Instance| guest.start(StartSide::Server, Vec::new());
    let kind = host_error(guest, start, &declarations.to_bytes())?;
    assert!(matches!(kind, ErrorKind::UnsupportedFormat { found: 999, .. }), "{kind}");
    still_works(guest)
}
