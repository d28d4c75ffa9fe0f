//! Writing packed messages (a series of fixed-size records) and opaque messages (raw bytes that the
//! contract does not describe). They are not postcard and have no length prefix.

use super::encode::Encode;
use super::packed::Packed;
use super::records::Records;
use super::writer::Writer;

/// A slice of records, which encodes as a packed message: the fixed-size records one after another,
/// with no length prefix.
#[derive(Debug)]
pub struct EndToEnd<'v, T>(pub &'v [T]);

impl<T: Packed> Encode for EndToEnd<'_, T> {
    #[inline]
    fn encode_to_writer(&self, out: &mut Writer<'_>) {
        for record in self.0 {
            record.pack(out);
        }
    }
}

/// A message of raw bytes that the contract does not describe. It encodes as those bytes, with no
/// length prefix.
#[derive(Debug)]
pub struct Opaque<'v>(pub &'v [u8]);

impl<'v> Opaque<'v> {
    /// Wraps the bytes that remain in the iterator `records`, so that they encode unchanged as a
    /// packed message.
    #[inline]
    pub fn of_records<T>(records: &Records<'v, T>) -> Self {
        Self(records.bytes)
    }
}

impl Encode for Opaque<'_> {
    #[inline]
    fn encode_to_writer(&self, out: &mut Writer<'_>) {
        out.raw(self.0);
    }
}
