//! `Copy` and `defmt::Format` for the frame error types, which only no-alloc crates implement.

use super::frames::error::{FrameError, StreamError};

impl Copy for FrameError {}

impl<E: Copy> Copy for StreamError<E> {}

#[cfg(feature = "defmt")]
impl defmt::Format for FrameError {
    fn format(&self, f: defmt::Formatter<'_>) {
        match self {
            Self::TooLong => defmt::write!(f, "TooLong"),
            Self::BadFraming => defmt::write!(f, "BadFraming"),
            Self::CutOff => defmt::write!(f, "CutOff"),
            Self::BadCrc => defmt::write!(f, "BadCrc"),
            Self::BadHeader(error) => defmt::write!(f, "BadHeader({})", error),
            Self::UnknownId(id) => defmt::write!(f, "UnknownId({=i128})", id),
            Self::BadPayload(error) => defmt::write!(f, "BadPayload({})", error),
            Self::BufferTooSmall => defmt::write!(f, "BufferTooSmall"),
            Self::Skipped { bytes } => defmt::write!(f, "Skipped({=u64})", bytes),
        }
    }
}

#[cfg(feature = "defmt")]
impl<E: defmt::Format> defmt::Format for StreamError<E> {
    fn format(&self, f: defmt::Formatter<'_>) {
        match self {
            Self::Frame(error) => defmt::write!(f, "Frame({})", error),
            Self::Io(error) => defmt::write!(f, "Io({})", error),
        }
    }
}
