//! Compares how the contract and the crate read one message.

use super::finding::{Finding, FindingKind};
use super::location::{self, ContractLocation};
use super::reading::{MessageLocation, Reading};
use crate::import::{CustomBehavior, ProbedPayload};
use crate::probe::protocol::Replay;
use crate::runtime::wire::{Error, ErrorKind};
use crate::value::Codec;

/// Compares the contract with the crate, for the messages of one payload.
pub struct Comparer<'a> {
    pub contract: Codec<'a>,
    /// A codec for the contract that importing the crate produces, or `None` if that is the same as
    /// the user's contract.
    pub traced: Option<Codec<'a>>,
    pub payload: &'a ProbedPayload,
    pub custom_behavior: &'a CustomBehavior,
}

/// A finding's kind, its location in the message, and a description of what the crate does.
type Mismatch = (FindingKind, MessageLocation, String);

impl Comparer<'_> {
    /// Returns a finding if the crate's result for `message` disagrees with the contract.
    pub fn compare(&self, message: &[u8], replay: &Replay) -> Option<Finding> {
        if self.traced.is_none() && self.is_plain_agreement(message, replay) {
            return None;
        }
        let ours = Reading::of(self.contract, message);
        let traced = self.traced.map(|codec| Reading::of(codec, message));
        let (kind, at, theirs) = match &ours.result {
            Ok(_) => self.when_read(&ours, traced.as_ref(), message, replay),
            Err(error) => self.when_refused(error, &ours, traced.as_ref(), replay),
        }?;
        let is_fallback = match kind {
            // Import keeps a fallback that only the contract has. So the crate seems to check or
            // change the value, which would be only a warning.
            FindingKind::FailedOwnCheck | FindingKind::Normalized => {
                let name = self.location(&at.path, false)?.name;
                ours.has_fallback_at(at.offset)
                    && !self.custom_behavior.with_fallback.contains(&name)
            }
            FindingKind::ContractRefuses => traced.is_some_and(|it| it.has_fallback_at(at.offset)),
            _ => false,
        };
        let kind = if is_fallback { FindingKind::OtherFallback } else { kind };
        let is_by_code = matches!(kind, FindingKind::FailedOwnCheck | FindingKind::Normalized);
        Some(Finding {
            kind,
            location: self.location(&at.path, is_by_code)?,
            payload: self.payload.name.clone(),
            witness: message.into(),
            readings: [ours.describe(at.offset), theirs],
        })
    }

    /// Whether the contract and the crate both refuse `message`, or both read it and the crate
    /// writes it back unchanged. This is a fast path, which does not record which bytes became
    /// which value.
    fn is_plain_agreement(&self, message: &[u8], replay: &Replay) -> bool {
        match (self.contract.decode(message, None), replay) {
            (Ok(_), Replay::Read { length, written, .. }) => {
                let is_same = |written: &Result<Vec<u8>, _>| written.as_deref() == Ok(message);
                *length == message.len() && written.as_ref().is_none_or(is_same)
            }
            (Err(_), Replay::Refused { .. }) => true,
            _ => false,
        }
    }

    /// Returns the contract's type, variant or field at which to report a finding about the value
    /// at `path`. Normally that is the innermost one along the path.
    ///
    /// If `is_by_code` is set, the finding comes from hand-written serde code, which may read
    /// several members before it rejects or changes one. The outermost location with such code is
    /// then returned instead.
    pub fn location(&self, path: &str, is_by_code: bool) -> Option<ContractLocation> {
        let contract = self.contract.contract;
        let payload = contract.payload(&self.payload.name)?;
        let mut locations = location::along(contract, payload, self.contract.root()[0], path);
        let custom = locations
            .iter()
            .position(|it| is_by_code && self.custom_behavior.custom.contains(&it.name));
        locations.truncate(custom.map_or(locations.len(), |position| position + 1));
        locations.pop()
    }

    /// Checks a message that the user's contract refuses with `error`, and returns a mismatch if
    /// the crate disagrees. The message was decoded three ways: with the user's contract (`ours`),
    /// with a contract imported from the crate (`traced`), and by the crate itself (`replay`).
    fn when_refused(
        &self,
        error: &Error,
        ours: &Reading<'_>,
        traced: Option<&Reading<'_>>,
        replay: &Replay,
    ) -> Option<Mismatch> {
        let has_shape = traced.filter(|traced| traced.result.is_ok());
        let at = ours.divergence(traced);
        let theirs = match (replay, has_shape) {
            (Replay::Read { .. }, Some(traced)) => traced.describe(at.offset),
            (Replay::Read { length, .. }, None) => format!("reads {}", bytes(*length)),
            (Replay::Refused { is_by_type: true, .. }, Some(traced)) => {
                format!("{}, though a check of its own then fails", traced.describe(at.offset))
            }
            (Replay::Refused { .. }, _) => return None,
        };
        let kind = match error.kind() {
            // Two cases where the crate may rightly accept a value over the contract's length
            // limit. First, the payload's Rust type was synthesized, such as `Vec<Mode>` for
            // `list<Mode, 4>`, and so has no limit. Second, the value is a set or map, and
            // `heapless` does not count a repeated key against its capacity.
            ErrorKind::BoundExceeded { .. }
                if has_shape.is_none()
                    && (self.payload.is_synthesized
                        || self.location(error.path(), false)?.is_keyed) =>
            {
                return None;
            }
            ErrorKind::UnknownVariant { type_name, .. }
                if has_shape.is_none() && self.custom_behavior.open_enums.contains(type_name) =>
            {
                FindingKind::Lenient
            }
            _ => FindingKind::ContractRefuses,
        };
        Some((kind, at, theirs))
    }

    /// Checks a message that the user's contract accepts, and returns a mismatch if the crate
    /// disagrees. The message was decoded three ways: with the user's contract (`ours`), with a
    /// contract imported from the crate (`traced`), and by the crate itself (`replay`).
    fn when_read(
        &self,
        ours: &Reading<'_>,
        traced: Option<&Reading<'_>>,
        message: &[u8],
        replay: &Replay,
    ) -> Option<Mismatch> {
        let has_shape = traced.is_none_or(|traced| traced.result.is_ok());
        if let Some(traced) = traced.filter(|_| has_shape)
            && let Some((kind, at)) = ours.first_difference(traced)
        {
            let theirs = traced.describe(at.offset);
            return Some((kind, at, theirs));
        }
        let before = |offset| if has_shape { ours.before(offset) } else { ours.divergence(traced) };
        match replay {
            Replay::Refused { offset, why, is_by_type } => {
                let kind = if *is_by_type && has_shape {
                    FindingKind::FailedOwnCheck
                } else {
                    FindingKind::CrateRefuses
                };
                let theirs = match traced.filter(|_| !has_shape) {
                    Some(traced) => traced.describe(*offset),
                    None => format!("refuses it after {}: {why}", bytes(*offset)),
                };
                Some((kind, before(*offset), theirs))
            }
            Replay::Read { length, .. } if *length < message.len() => {
                let theirs = format!("reads only {}", bytes(*length));
                Some((FindingKind::OtherLength, before(length + 1), theirs))
            }
            Replay::Read { written: None, .. } => {
                let at = ours.first_reordering(traced?, self.contract)?;
                let theirs = traced?.describe(at.offset);
                Some((FindingKind::OtherOrder, at, theirs))
            }
            Replay::Read { written: Some(Err(why)), .. } => {
                Some((FindingKind::Unwritten, before(1), format!("cannot write it: {why}")))
            }
            Replay::Read { written: Some(Ok(written)), again, .. } => {
                self.when_written(ours, traced, written, again.as_deref())
            }
        }
    }

    /// Returns a mismatch if the bytes `written`, which the crate produced by reading a message and
    /// serializing it, are not what the contract expects. `again` is the result of a second such
    /// round trip.
    fn when_written(
        &self,
        ours: &Reading<'_>,
        traced: Option<&Reading<'_>>,
        written: &[u8],
        again: Option<&[u8]>,
    ) -> Option<Mismatch> {
        // Compare values by re-encoding them, which puts the entries of maps and sets in one order.
        let reencoded =
            |reading: &Reading<'_>| reading.result.as_ref().ok().map(|it| it.to_bytes());
        let written_back = Reading::of(self.contract, written);
        let expected = reencoded(ours)?;

        // The user's contract and the one imported from the crate re-encode the message differently
        // if one has a set or a map where the other has a list.
        if let Some(other) = traced.and_then(reencoded).filter(|other| *other != expected) {
            let [ours, other] = [&expected, &other].map(|bytes| Reading::of(self.contract, bytes));
            let [written, expected] = [written, &expected].map(hex::encode);
            let theirs = format!("writes back {written}, where the contract writes {expected}");
            return Some((FindingKind::OtherBytes, ours.divergence(Some(&other)), theirs));
        }
        if reencoded(&written_back).as_ref() == Some(&expected) {
            return None;
        }
        // If a second round trip changes nothing more, the crate only normalizes the value, as
        // `Duration` does.
        let again = again.and_then(|bytes| reencoded(&Reading::of(self.contract, bytes)));
        let kind = if again.is_some() && again == reencoded(&written_back) {
            FindingKind::Normalized
        } else {
            FindingKind::OtherBytes
        };
        let at = ours.divergence(Some(&written_back));
        let reading = written_back.describe(at.offset);
        let written = hex::encode(written);
        Some((kind, at, format!("writes back bytes of which the contract {reading} ({written})")))
    }
}

fn bytes(count: usize) -> String {
    format!("{count} byte{}", if count == 1 { "" } else { "s" })
}
