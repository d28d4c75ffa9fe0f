//! A `tokio-util` codec that reads and writes frames.

use core::marker::PhantomData;
use std::io;

use tokio_util::bytes::{Buf, Bytes, BytesMut};
use tokio_util::codec::{Decoder, Encoder};

use super::channel::{Channel, encode_to_slice, room_for};
use super::error::{FrameError, StreamError};
use super::reader::FrameReader;

/// A channel whose frames can be returned without borrowing from the reader, as a `tokio-util`
/// decoder requires.
pub trait Keep: Channel {
    /// The decoder's item: the channel's `Frame`, or a [`KeptFrame`] if `Frame` borrows.
    type Kept;

    /// Converts a frame's header and body to an item that does not borrow from `bytes`.
    fn keep(bytes: &[u8], limits: &Self::Limits) -> Result<Self::Kept, FrameError>;
}

/// An owned copy of a frame's header and body, from which the decoded frame can borrow.
#[derive(Clone, Debug)]
pub struct KeptFrame<C>(Bytes, PhantomData<C>);

impl<C: Channel> KeptFrame<C> {
    #[doc(hidden)]
    pub fn new(bytes: &[u8]) -> Self {
        Self(Bytes::copy_from_slice(bytes), PhantomData)
    }

    /// Decodes the header and body. The framing and CRC have already been checked.
    ///
    /// # Errors
    ///
    /// Fails if the header or payload is invalid, or the message id is unknown.
    pub fn decode(&self) -> Result<C::Frame<'_>, FrameError> {
        C::read(&self.0, &C::LIMITS)
    }
}

/// A `tokio-util` codec that decodes incoming frames of the channel `C`, and encodes outgoing
/// frames of the channel `Out`.
///
/// An invalid frame is returned as an `Err` item, because a decoder error would end the stream.
#[derive(Clone, Debug)]
pub struct FrameCodec<C: Channel, Out: Channel = C>(FrameReader<C>, PhantomData<fn(Out)>);

impl<C: Channel, Out: Channel> FrameCodec<C, Out> {
    /// Creates a codec that expects the start of a frame.
    pub const fn new() -> Self {
        Self(FrameReader::new(), PhantomData)
    }

    /// Returns the header and body of the last frame, as [`FrameReader::content`] does.
    pub fn content(&self) -> &[u8] {
        self.0.content()
    }

    /// Returns the number of bytes discarded from frames that were too long, as
    /// [`FrameReader::skipped`] does.
    pub fn skipped(&self) -> u64 {
        self.0.skipped()
    }

    /// Resets the decoder so that the next byte starts a frame, as [`FrameReader::finish`] does.
    ///
    /// # Errors
    ///
    /// Returns [`FrameError::CutOff`] if an incomplete frame was discarded, or
    /// [`FrameError::Skipped`] if that frame was too long.
    pub fn finish(&mut self) -> Result<(), FrameError> {
        self.0.finish()
    }
}

impl<C: Channel, Out: Channel> Default for FrameCodec<C, Out> {
    fn default() -> Self {
        Self::new()
    }
}

impl<C: Channel, Out: Channel> From<FrameReader<C>> for FrameCodec<C, Out> {
    fn from(reader: FrameReader<C>) -> Self {
        Self(reader, PhantomData)
    }
}

impl<C: Keep, Out: Channel> Decoder for FrameCodec<C, Out> {
    type Item = Result<C::Kept, FrameError>;
    type Error = io::Error;

    fn decode(&mut self, source: &mut BytesMut) -> io::Result<Option<Self::Item>> {
        let reader = &mut self.0;
        let mut unread = source.as_ref();
        let gathered = reader.gather(&mut unread);
        source.advance(source.len().wrapping_sub(unread.len()));
        Ok(gathered.map(|it| it.and_then(|()| C::keep(reader.content(), &reader.limits))))
    }

    fn decode_eof(&mut self, source: &mut BytesMut) -> io::Result<Option<Self::Item>> {
        Ok(self.decode(source)?.or_else(|| self.0.finish().err().map(Err)))
    }
}

impl<'a, C: Channel, Out: Channel> Encoder<Out::Frame<'a>> for FrameCodec<C, Out> {
    type Error = StreamError<io::Error>;

    fn encode(&mut self, frame: Out::Frame<'a>, sink: &mut BytesMut) -> Result<(), Self::Error> {
        let start = sink.len();
        sink.resize(start.saturating_add(room_for(&frame)?), 0);
        let written = encode_to_slice(&frame, sink.get_mut(start..).unwrap_or_default());
        let length = written.map(|bytes| bytes.len());
        sink.truncate(start.saturating_add(*length.as_ref().unwrap_or(&0)));
        Ok(length.map(drop)?)
    }
}
