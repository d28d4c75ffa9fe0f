//! The message in which two members meet.

use super::pair::Pair;
use crate::contract::{Envelope, Trailing};
use crate::value::{Codec, Described, Route};

/// One payload in one format.
#[derive(Clone, Copy)]
pub struct Setting<'c> {
    pub payload: &'c str,
    pub codecs: Pair<Codec<'c>>,
    pub format: u16,
    /// The formats that both sides read, if it is an envelope.
    pub shared: Option<Envelope>,
}

impl Setting<'_> {
    /// Which sides ignore trailing bytes, if one does and nothing follows the place of `routes`.
    pub fn open_end(self, routes: &Routes<'_>) -> Option<Pair<bool>> {
        let ignores = self.codecs.map(|codec| {
            matches!(codec.described, Described::Schema(it) if it.trailing == Trailing::Ignore)
        });
        let is_open = ignores.old || ignores.new;
        (is_open && routes.old.is_at_the_end() && routes.new.is_at_the_end()).then_some(ignores)
    }
}

/// The way to one place in each side's messages.
pub type Routes<'c> = Pair<Route<'c>>;
