//! Checks a generated channel's reader and writer against each other, and against the frames that
//! the command-line tool writes and accepts.

use crate::Outcome;

/// The result of reading one frame from a channel.
#[derive(Debug, PartialEq, Eq)]
pub struct Read {
    /// The decoded frame's `Debug` form, or the error message.
    pub frame: Outcome<String>,
    /// The bytes of the frame's header and payload. Empty if the framing or CRC is wrong, or if the
    /// channel has no framing.
    pub content: Vec<u8>,
    /// The decoded frame, encoded again. `None` if decoding or encoding failed. Encoding can fail
    /// because it writes the payload's current format version, which may be too long for the
    /// channel even though the older version that was read fitted.
    pub again: Option<Vec<u8>>,
}

/// All that a reader reports of one stream.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Reads {
    /// One entry for each frame, good or bad.
    pub frames: Vec<Read>,
    /// The reader's `skipped()` at the end of the stream.
    pub skipped: u64,
    /// The bytes in the `Skipped` error of `finish`, if the stream ends inside a frame that is too
    /// long.
    pub skipped_of_unfinished: Option<u64>,
}

/// A generated channel under test. Build one with [`stream!`](crate::stream) or
/// [`datagrams!`](crate::datagrams).
pub struct Channel {
    /// The channel's name in the contract.
    pub name: &'static str,
    /// Reads every frame of a stream that arrives as the given chunks of bytes. If the channel has
    /// no framing, each chunk is one frame.
    pub read: fn(&[&[u8]]) -> Reads,
}

/// Builds the [`Channel`] for a generated `channels::*` module that has a stream `Reader`.
#[macro_export]
macro_rules! stream {
    ($root:ident::channels::$module:ident) => {{
        use $root::channels::{FrameError, $module as channel};
        $crate::Channel {
            name: channel::NAME,
            read: |pieces| {
                let mut reader = channel::Reader::new();
                let mut all = $crate::Reads::default();
                for mut piece in pieces.iter().copied() {
                    while let Some(read) =
                        reader.feed(&mut piece).map(|it| $crate::read!(channel, it))
                    {
                        all.frames.push($crate::Read { content: reader.content().into(), ..read });
                    }
                    assert!(piece.is_empty(), "{} leaves bytes unread", channel::NAME);
                }
                match reader.finish() {
                    Ok(()) => {}
                    Err(FrameError::Skipped { bytes }) => all.skipped_of_unfinished = Some(bytes),
                    Err(error) => all.frames.push($crate::read!(channel, Err(error))),
                }
                all.skipped = reader.skipped();
                all
            },
        }
    }};
}

/// Builds the [`Channel`] for a generated `channels::*` module whose framing is `none`.
#[macro_export]
macro_rules! datagrams {
    ($($module:ident)::+) => {{
        use $($module)::+ as channel;
        $crate::Channel {
            name: channel::NAME,
            read: |frames| $crate::Reads {
                frames: frames.iter().map(|it| $crate::read!(channel, channel::decode(it))).collect(),
                ..Default::default()
            },
        }
    }};
}

#[doc(hidden)]
#[macro_export]
macro_rules! read {
    ($channel:ident, $outcome:expr) => {{
        let outcome: Result<$channel::Frame, _> = $outcome;
        let again = outcome.as_ref().ok().and_then(|frame| {
            let mut buffer = vec![0; $channel::MAX_ENCODED_LEN];
            let written = $channel::encode_to_slice(frame, &mut buffer).map(|it| it.to_vec());
            assert_eq!(written, $channel::encode(frame), "{}", $channel::NAME);
            written.ok()
        });
        let frame = outcome.map(|it| format!("{it:?}")).map_err(|it| it.to_string());
        $crate::Read { frame, content: Vec::new(), again }
    }};
}

impl Channel {
    /// Checks that `stream` gives the same frames whole as in pieces of `length` bytes, and that
    /// each frame survives a round trip. Returns what was read.
    pub fn check_stream(&self, stream: &[u8], length: usize) -> Reads {
        let whole = (self.read)(&[stream]);
        let pieces: Vec<_> = stream.chunks(length).collect();
        assert_eq!((self.read)(&pieces), whole, "{}: {stream:02x?} by {length}", self.name);
        whole.frames.iter().for_each(|read| self.check_reads_back(read));
        whole
    }

    /// Checks that the re-encoded bytes of `read` are stable: decoding and encoding them once more
    /// gives the same bytes.
    pub fn check_reads_back(&self, read: &Read) {
        if let Some(again) = &read.again {
            let back: Vec<_> =
                (self.read)(&[again]).frames.into_iter().map(|it| it.again).collect();
            assert_eq!(back, [Some(again.clone())], "{}: {read:?}", self.name);
        }
    }

    /// Checks that the generated reader decodes each frame in `vectors`, which the command-line
    /// tool wrote. A frame's `bool` is false if its payload is in an older format version. If it is
    /// true, the frame must also re-encode to the same bytes.
    pub fn check_vectors(&self, vectors: &[(&[u8], bool)]) {
        for (bytes, is_current) in vectors {
            let reads = (self.read)(&[bytes]).frames;
            let [read @ Read { frame: Ok(_), again, .. }] = &reads[..] else {
                panic!("{}: {bytes:02x?} gives {reads:?}", self.name)
            };
            assert!(!is_current || again.as_deref() == Some(bytes), "{}: {read:?}", self.name);
            self.check_reads_back(read);
        }
    }

    /// Checks that the generated reader accepts the same frames in the stream `pieces` as the
    /// command-line tool did. `are_good` says, for each frame, whether the tool accepted it, and
    /// `skipped` is the number of bytes that the tool skipped.
    pub fn check_verdicts(&self, pieces: &[&[u8]], are_good: &[bool], skipped: u64) {
        let reads = (self.read)(pieces);
        let ours: Vec<_> = reads.frames.iter().map(|read| read.frame.is_ok()).collect();
        assert_eq!((&*ours, reads.skipped), (are_good, skipped), "{}: {reads:?}", self.name);
    }
}
