//! Writing packed and opaque messages, which are not postcard and have no length in front.

use super::encode::Encode;
use super::packed::Packed;
use super::records::Records;
use super::writer::Writer;

/// Records, as a message.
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

/// Bytes that are a message as they are.
#[derive(Debug)]
pub struct Opaque<'v>(pub &'v [u8]);

impl<'v> Opaque<'v> {
    /// Those of the records that have not been iterated over.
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
