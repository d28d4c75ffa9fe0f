//! Frames through the codecs of `tokio-util`.

use core::marker::PhantomData;
use std::io;

use tokio_util::bytes::{Buf, Bytes, BytesMut};
use tokio_util::codec::{Decoder, Encoder};

use super::channel::{Channel, encode_to_slice, room_for};
use super::error::{FrameError, StreamError};
use super::reader::FrameReader;

/// A channel whose frames can outlive its reader, as the items of a codec must.
pub trait Keep: Channel {
    /// Its `Frame`, or a [`KeptFrame`] if that borrows.
    type Kept;

    /// Reads a header and payload.
    fn keep(bytes: &[u8], limits: &Self::Limits) -> Result<Self::Kept, FrameError>;
}

/// The bytes of a frame whose message borrows from them.
#[derive(Clone, Debug)]
pub struct KeptFrame<C>(Bytes, PhantomData<C>);

impl<C: Channel> KeptFrame<C> {
    #[doc(hidden)]
    pub fn new(bytes: &[u8]) -> Self {
        Self(Bytes::copy_from_slice(bytes), PhantomData)
    }

    /// Reads the header and payload. The framing and CRC are checked already.
    ///
    /// # Errors
    ///
    /// When either does not decode, or the id is unknown.
    pub fn decode(&self) -> Result<C::Frame<'_>, FrameError> {
        C::read(&self.0, &C::LIMITS)
    }
}

/// Decodes the frames of the channel `C`, and encodes those of `Out`.
///
/// A bad frame is an item, since an error would end the stream.
#[derive(Clone, Debug)]
pub struct FrameCodec<C: Channel, Out: Channel = C>(FrameReader<C>, PhantomData<fn(Out)>);

impl<C: Channel, Out: Channel> FrameCodec<C, Out> {
    /// A codec that is at the start of a frame.
    pub const fn new() -> Self {
        Self(FrameReader::new(), PhantomData)
    }

    /// As [`FrameReader::content`].
    pub fn content(&self) -> &[u8] {
        self.0.content()
    }

    /// As [`FrameReader::finish`].
    ///
    /// # Errors
    ///
    /// [`FrameError::CutOff`], if that drops part of a frame.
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
        let (reader, mut unread) = (&mut self.0, source.as_ref());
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
