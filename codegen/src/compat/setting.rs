//! The message in which two members meet.

use super::pair::Pair;
use crate::contract::Envelope;
use crate::value::{Codec, Route};

/// One payload in one format.
#[derive(Clone, Copy)]
pub struct Setting<'c> {
    pub payload: &'c str,
    pub codecs: Pair<Codec<'c>>,
    pub format: u16,
    /// The formats that both sides read, if it is an envelope.
    pub shared: Option<Envelope>,
}

/// The way to one place in each side's messages.
pub type Routes<'c> = Pair<Route<'c>>;
