//! Holds a generated channel's reader and writer against each other, and against the tool.

use crate::Outcome;

/// What a reader makes of one frame.
#[derive(Debug, PartialEq, Eq)]
pub struct Read {
    /// Its `Debug` form.
    pub frame: Outcome<String>,
    /// Its header and payload, if its framing and CRC are right and it came from a stream.
    pub content: Vec<u8>,
    /// The frame as it is written again. One in an older format may have outgrown its channel.
    pub again: Option<Vec<u8>>,
}

/// One generated channel. [`stream!`](crate::stream) or [`datagrams!`](crate::datagrams) fills it in.
pub struct Channel {
    /// `NAME`.
    pub name: &'static str,
    /// Reads a whole stream that comes in these pieces. With no framing, each piece is a frame.
    pub read: fn(&[&[u8]]) -> Vec<Read>,
}

/// The [`Channel`] for a module of `channels` that has a reader.
#[macro_export]
macro_rules! stream {
    ($($module:ident)::+) => {{
        use $($module)::+ as channel;
        $crate::Channel {
            name: channel::NAME,
            read: |pieces| {
                let mut reader = channel::Reader::new();
                let mut all = Vec::new();
                for mut piece in pieces.iter().copied() {
                    while let Some(read) = reader.feed(&mut piece).map(|it| $crate::read!(channel, it)) {
                        all.push($crate::Read { content: reader.content().into(), ..read });
                    }
                    assert!(piece.is_empty(), "{} leaves bytes unread", channel::NAME);
                }
                all.extend(reader.finish().err().map(|error| $crate::read!(channel, Err(error))));
                all
            },
        }
    }};
}

/// The same for one whose framing is `none`.
#[macro_export]
macro_rules! datagrams {
    ($($module:ident)::+) => {{
        use $($module)::+ as channel;
        $crate::Channel {
            name: channel::NAME,
            read: |frames| frames.iter().map(|it| $crate::read!(channel, channel::decode(it))).collect(),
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
    /// Checks that a stream reads the same whole and in pieces of `length`, and that each frame in
    /// it is written so that it reads back.
    pub fn check_stream(&self, stream: &[u8], length: usize) -> Vec<Read> {
        let whole = (self.read)(&[stream]);
        let pieces: Vec<_> = stream.chunks(length).collect();
        assert_eq!((self.read)(&pieces), whole, "{}: {stream:02x?} by {length}", self.name);
        whole.iter().for_each(|read| self.check_reads_back(read));
        whole
    }

    /// Checks that the frame that was written for `read` is written the same once it is read.
    pub fn check_reads_back(&self, read: &Read) {
        if let Some(again) = &read.again {
            let back: Vec<_> = (self.read)(&[again]).into_iter().map(|it| it.again).collect();
            assert_eq!(back, [Some(again.clone())], "{}: {read:?}", self.name);
        }
    }

    /// Checks frames that the tool wrote. Each says whether it is in its payload's current format.
    pub fn check_vectors(&self, vectors: &[(&[u8], bool)]) {
        for (bytes, is_current) in vectors {
            let reads = (self.read)(&[bytes]);
            let [read @ Read { frame: Ok(_), again, .. }] = &reads[..] else {
                panic!("{}: {bytes:02x?} gives {reads:?}", self.name)
            };
            assert!(!is_current || again.as_deref() == Some(bytes), "{}: {read:?}", self.name);
            self.check_reads_back(read);
        }
    }

    /// Checks that of the frames in `pieces`, just those are good that the tool found good.
    pub fn check_verdicts(&self, pieces: &[&[u8]], are_good: &[bool]) {
        let reads = (self.read)(pieces);
        let ours: Vec<_> = reads.iter().map(|read| read.frame.is_ok()).collect();
        assert_eq!(ours, are_good, "{}: {reads:?}", self.name);
    }
}
