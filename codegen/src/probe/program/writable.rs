//! A value that has `Serialize`, with its type erased.

use serde::Serialize;

use super::discriminant;
use super::protocol::Discriminant;
use super::run::BuildError;
use super::shape_recorder::ShapeRecorder;

/// The maximum length of a sample message. A hand-written impl may loop as often as a made-up
/// number says.
const MAX_BYTES: usize = 1 << 20;

pub trait Writable {
    fn record(&self, recorder: ShapeRecorder<'_, '_>) -> Result<(), BuildError>;
    fn discriminant(&self) -> Discriminant;
    fn to_bytes(&self) -> Option<Vec<u8>>;
}

impl<T: Serialize> Writable for T {
    fn record(&self, recorder: ShapeRecorder<'_, '_>) -> Result<(), BuildError> {
        self.serialize(recorder)
    }

    fn discriminant(&self) -> Discriminant {
        discriminant::of(self)
    }

    fn to_bytes(&self) -> Option<Vec<u8>> {
        postcard::to_slice(self, &mut vec![0; MAX_BYTES]).ok().map(|bytes| bytes.to_vec())
    }
}
