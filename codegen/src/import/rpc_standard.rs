//! The messages that postcard-rpc supplies, which a service does not list.

use crate::contract::{Direction, Key, RESERVED_KEYS};

/// A message of postcard-rpc's ping, logging or discovery.
pub struct StandardMessage {
    pub path: &'static str,
    pub to: Direction,
    pub key: Key,
    /// Whether every service has this message, so that no other can have its path and direction.
    pub is_in_every_service: bool,
}

pub fn standard_messages() -> impl Iterator<Item = StandardMessage> {
    let ping = Direction::BOTH.map(|to| ("postcard-rpc/ping", to, 0x917c_6cf2_24ef_ede8));
    let logging = ("postcard-rpc/logging", Direction::ToClient, 0x14c7_7a72_f049_87a3);
    let supplied = ping.into_iter().chain([logging]).map(|(path, to, digits)| StandardMessage {
        path,
        to,
        key: Key::new(digits),
        is_in_every_service: true,
    });
    let discovery = RESERVED_KEYS.iter().filter(|it| it.key != Key::ERROR);
    supplied.chain(discovery.map(|it| StandardMessage {
        path: it.path,
        to: it.to,
        key: it.key,
        is_in_every_service: false,
    }))
}
