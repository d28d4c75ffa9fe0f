//! Writing packed and opaque messages, which are not postcard and have no length prefix.

use super::encode::Encode;
use super::packed::Packed;
use super::records::Records;
use super::writer::Writer;

/// A slice of records, which encodes as a packed message.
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

/// An opaque message, which encodes as its bytes with no length prefix.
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
