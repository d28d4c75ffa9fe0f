//! A payload of the old contract, with the payload of the new one that reads its messages.

use super::pair::{Pair, Side};
use crate::contract::{Checked, Envelope, Field, Formats, Payload, Shape, Trailing};
use crate::value::{Codec, Route};

#[derive(Clone, Copy)]
pub struct PayloadPair<'c> {
    pub contracts: Pair<&'c Checked>,
    pub payloads: Pair<&'c Payload>,
}

/// Some neighbouring values in each contract's messages of one format.
#[derive(Clone)]
pub struct Target<'c> {
    /// The route to the first of the values.
    pub routes: Pair<Route<'c>>,
    pub shapes: Pair<Vec<&'c Shape>>,
    pub format: u16,
}

impl<'c> PayloadPair<'c> {
    /// It is `None` if either payload is opaque.
    pub fn codecs(self) -> Option<Pair<Codec<'c>>> {
        Pair::from_fn(|side| Codec::of(self.contracts[side], self.payloads[side])).both()
    }

    pub fn envelopes(self) -> Pair<Option<Envelope>> {
        self.payloads.map(|payload| payload.schema()?.envelope)
    }

    /// The formats that both contracts read, if both payloads are envelopes.
    pub fn shared_formats(self) -> Option<Envelope> {
        let Pair { old, new } = self.envelopes().both()?;
        old.shared_with(new)
    }

    /// The length of the old payload's shortest message.
    pub fn shortest(self) -> usize {
        let schema = self.payloads.old.schema();
        schema.and_then(|it| self.contracts.old.min_wire_len(&it.shape)).unwrap_or(0)
    }

    pub fn is_packed(self) -> bool {
        self.payloads.old.record().is_some()
    }

    pub fn is_version_field(self, side: Side, field: &Field) -> bool {
        let version = self.codecs().and_then(|codecs| codecs[side].version_field());
        version.is_some_and(|version| version.id == field.id)
    }

    pub fn ignores_trailing_bytes(self) -> Pair<bool> {
        self.payloads.map(|it| it.schema().is_some_and(|it| it.trailing == Trailing::Ignore))
    }

    /// Which contracts ignore trailing bytes, if one does and nothing follows `target`.
    pub fn ignores_what_follows(self, target: &Target<'c>) -> Option<Pair<bool>> {
        let ignores = self.ignores_trailing_bytes();
        let is_last = |side| target.routes[side].is_at_the_end(target.format);
        ((ignores.old || ignores.new) && Side::BOTH.into_iter().all(is_last)).then_some(ignores)
    }

    /// A whole message, in `format` or else in the latest format that both contracts read.
    pub fn whole(self, format: Option<u16>) -> Target<'c> {
        Target {
            routes: Pair::default(),
            shapes: self.codecs().map(|codecs| codecs.map(Codec::root)).unwrap_or_default(),
            format: format
                .or(self.shared_formats().map(|it| it.current))
                .unwrap_or(Formats::NEWEST),
        }
    }
}
