//! Comparing what the contract and the crate make of one message.

use super::finding::{Finding, Kind};
use super::place::{self, Place};
use super::reading::{Reading, Spot};
use crate::import::{Probed, Quirks};
use crate::probe::report::Echo;
use crate::runtime::wire::{Error, ErrorKind};
use crate::value::Codec;

pub struct Judge<'a> {
    pub contract: Codec<'a>,
    /// The crate's types as the probe traced them, if they are not just what the contract says.
    pub traced: Option<Codec<'a>>,
    pub payload: &'a Probed,
    pub quirks: &'a Quirks,
}

/// A kind of finding, where it is, and what the crate does.
type Charge = (Kind, Spot, String);

impl Judge<'_> {
    pub fn judge(&self, message: &[u8], echo: &Echo) -> Option<Finding> {
        if self.traced.is_none() && self.is_plain_agreement(message, echo) {
            return None;
        }
        let ours = Reading::of(self.contract, message);
        let traced = self.traced.map(|codec| Reading::of(codec, message));
        let (kind, spot, theirs) = match &ours.result {
            Ok(_) => self.when_read(&ours, traced.as_ref(), message, echo),
            Err(error) => self.when_refused(error, &ours, traced.as_ref(), echo),
        }?;
        Some(Finding {
            kind,
            place: self.place(&spot.path, [Kind::Checked, Kind::Normalized].contains(&kind))?,
            payload: self.payload.name.clone(),
            witness: message.into(),
            readings: [ours.describe(spot.offset), theirs],
        })
    }

    /// Nearly every message ends here, before its steps are worked out.
    fn is_plain_agreement(&self, message: &[u8], echo: &Echo) -> bool {
        match (self.contract.decode(message, None), echo) {
            (Ok(_), Echo::Read { length, written: Ok(written), .. }) => {
                *length == message.len() && written == message
            }
            (Err(_), Echo::Refused { .. }) => true,
            _ => false,
        }
    }

    /// The innermost place on `path`. The crate's own code may read on before it acts, so what
    /// `is_by_code` belongs to the outermost place that has such code.
    fn place(&self, path: &str, is_by_code: bool) -> Option<Place> {
        let contract = self.contract.contract;
        let payload = contract.payload(&self.payload.name)?;
        let mut places = place::along(contract, payload, self.contract.root()[0], path);
        let custom =
            places.iter().position(|it| is_by_code && self.quirks.custom.contains(&it.name));
        places.truncate(custom.map_or(places.len(), |position| position + 1));
        places.pop()
    }

    fn when_refused(
        &self,
        error: &Error,
        ours: &Reading<'_>,
        traced: Option<&Reading<'_>>,
        echo: &Echo,
    ) -> Option<Charge> {
        let has_shape = traced.filter(|traced| traced.result.is_ok());
        let spot = ours.parting(traced);
        let theirs = match (echo, has_shape) {
            (Echo::Read { .. }, Some(traced)) => traced.describe(spot.offset),
            (Echo::Read { length, .. }, None) => format!("reads {}", bytes(*length)),
            (Echo::Refused { is_by_type: true, .. }, Some(traced)) => {
                format!("{}, though a check of its own then fails", traced.describe(spot.offset))
            }
            (Echo::Refused { .. }, _) => return None,
        };
        let kind = match error.kind() {
            // A stand-in has no bounds, and `heapless` does not count a repeated key.
            ErrorKind::BoundExceeded { .. }
                if has_shape.is_none()
                    && (self.payload.is_stand_in || self.place(error.path(), false)?.is_keyed) =>
            {
                return None;
            }
            ErrorKind::UnknownVariant { type_name, .. }
                if has_shape.is_none() && self.quirks.open_enums.contains(type_name) =>
            {
                Kind::Lenient
            }
            _ => Kind::ContractRefuses,
        };
        Some((kind, spot, theirs))
    }

    fn when_read(
        &self,
        ours: &Reading<'_>,
        traced: Option<&Reading<'_>>,
        message: &[u8],
        echo: &Echo,
    ) -> Option<Charge> {
        let has_shape = traced.is_none_or(|traced| traced.result.is_ok());
        if let Some(traced) = traced.filter(|_| has_shape)
            && let Some((kind, spot)) = ours.first_difference(traced)
        {
            let theirs = traced.describe(spot.offset);
            return Some((kind, spot, theirs));
        }
        let before = |offset| if has_shape { ours.before(offset) } else { ours.parting(traced) };
        match echo {
            Echo::Refused { offset, why, is_by_type } => {
                let kind =
                    if *is_by_type && has_shape { Kind::Checked } else { Kind::CrateRefuses };
                let theirs = match traced.filter(|_| !has_shape) {
                    Some(traced) => traced.describe(*offset),
                    None => format!("refuses it after {}: {why}", bytes(*offset)),
                };
                Some((kind, before(*offset), theirs))
            }
            Echo::Read { length, .. } if *length < message.len() => {
                let theirs = format!("reads only {}", bytes(*length));
                Some((Kind::OtherLength, before(length + 1), theirs))
            }
            Echo::Read { written: Err(why), .. } => {
                Some((Kind::Unwritten, before(1), format!("cannot write it: {why}")))
            }
            Echo::Read { written: Ok(written), again, .. } => {
                self.when_written(ours, traced, written, again.as_deref())
            }
        }
    }

    fn when_written(
        &self,
        ours: &Reading<'_>,
        traced: Option<&Reading<'_>>,
        written: &[u8],
        again: Option<&[u8]>,
    ) -> Option<Charge> {
        // Values are compared as the bytes that a codec gives them, where a map has one order.
        let settled = |reading: &Reading<'_>| reading.result.as_ref().ok().map(|it| it.to_bytes());
        let echoed = Reading::of(self.contract, written);
        let expected = settled(ours)?;

        // One side has a set or a map where the other has a list.
        if let Some(other) = traced.and_then(settled).filter(|other| *other != expected) {
            let [ours, other] = [&expected, &other].map(|bytes| Reading::of(self.contract, bytes));
            let [written, expected] = [written, &expected].map(hex::encode);
            let theirs = format!("writes back {written}, where the contract writes {expected}");
            return Some((Kind::OtherBytes, ours.parting(Some(&other)), theirs));
        }
        if settled(&echoed).as_ref() == Some(&expected) {
            return None;
        }
        // If it then keeps what it wrote, it has only tidied the value, as `Duration` does.
        let again = again.and_then(|bytes| settled(&Reading::of(self.contract, bytes)));
        let kind = if again.is_some() && again == settled(&echoed) {
            Kind::Normalized
        } else {
            Kind::OtherBytes
        };
        let spot = ours.parting(Some(&echoed));
        let reading = echoed.describe(spot.offset);
        let written = hex::encode(written);
        Some((kind, spot, format!("writes back bytes of which the contract {reading} ({written})")))
    }
}

fn bytes(count: usize) -> String {
    format!("{count} byte{}", if count == 1 { "" } else { "s" })
}
