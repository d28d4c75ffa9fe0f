//! How the frames of one service are laid out, and writing them.
//!
//! A message's **address** is its postcard-rpc key, or the low 64 bits of its id.

#![deny(clippy::arithmetic_side_effects, clippy::indexing_slicing)]

use super::frames::channel::Channel;
use super::frames::error::FrameError;
use super::frames::layout::{Framing, Layout};
use super::own_header::OwnHeader;
use super::rpc_header::{Key, RpcHeader, Width};
use super::wire::Encode;

/// The header, CRC and framing of a service's frames.
#[derive(Clone, Copy, Debug)]
pub struct FrameFormat {
    /// The framing, CRC length and size limit.
    pub layout: Layout,
    /// Returns the CRC in the front of an array that holds the longest one.
    pub crc: fn(&[u8]) -> [u8; 16],
    /// What each frame starts with.
    pub protocol: Protocol,
}

/// What each frame of a service starts with.
#[derive(Clone, Copy, Debug)]
pub enum Protocol {
    /// postcard-rpc's header.
    PostcardRpc {
        /// The least length at which all of the service's keys differ, with that of its errors.
        shortest_key: Width,
    },
    /// A header that the contract describes.
    Own(OwnHeader),
}

impl FrameFormat {
    /// Returns the format for a packet transport, on which postcard-rpc has no framing.
    #[inline(always)]
    pub const fn in_packets(mut self) -> Self {
        if let Protocol::PostcardRpc { .. } = self.protocol {
            self.layout.framing = Framing::Transport;
        }
        self
    }

    /// Whether the framing marks where each frame ends.
    #[inline(always)]
    pub const fn is_a_stream(self) -> bool {
        !matches!(self.layout.framing, Framing::Transport)
    }

    /// Writes a header with a whole key, as far as it fits in `buffer`. Returns its length.
    #[inline(always)]
    pub fn write_header(self, address: u64, sequence: u32, buffer: &mut [u8]) -> usize {
        match self.protocol {
            Protocol::Own(header) => (header.write)(address, sequence.into(), buffer),
            Protocol::PostcardRpc { .. } => {
                let key = Key::new(address);
                write_rpc_header(RpcHeader { key, sequence, sequence_width: Width::Four }, buffer)
            }
        }
    }

    /// Adds the CRC and framing to the header and body in `buffer[..length]`, and returns the
    /// frame.
    #[inline(always)]
    pub fn seal(self, buffer: &mut [u8], length: usize) -> Result<&mut [u8], FrameError> {
        self.layout.seal(buffer, length, self.crc)
    }
}

/// Writes `header`, as far as it fits in `buffer`. Returns its length.
pub fn write_rpc_header(header: RpcHeader, buffer: &mut [u8]) -> usize {
    let mut length = 0usize;
    for byte in header.bytes() {
        if let Some(slot) = buffer.get_mut(length) {
            *slot = byte;
        }
        length = length.wrapping_add(1);
    }
    length
}

/// Writes `value`, as far as it fits in `buffer`. Returns its length.
#[inline]
pub fn write_value<T: Encode + ?Sized>(value: &T, buffer: &mut [u8]) -> usize {
    value.encode_to_slice(buffer).map_or_else(|_| value.encoded_len(), |written| written.len())
}

/// The `crc` of a service that has none.
pub fn no_crc(_: &[u8]) -> [u8; 16] {
    [0; 16]
}

/// The `crc` of a service whose frames are those of the channel `C`.
#[inline]
pub fn crc_of<C: Channel>(bytes: &[u8]) -> [u8; 16] {
    let mut padded = [0; 16];
    padded.iter_mut().zip(C::crc(bytes).as_ref()).for_each(|(slot, byte)| *slot = *byte);
    padded
}
