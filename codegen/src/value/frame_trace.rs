//! Finding where each value lies in a frame, for `capture --explain` and `monitor`.

use super::decode::Decoder;
use super::frames::{Frame, FrameCodec};
use super::rpc_frames::FrameFault;
use super::trace::{Numeric, TraceEntry, push_member};
use crate::runtime::frames::error::FrameError;
use crate::runtime::rpc_header::RpcHeader;

impl FrameCodec<'_> {
    /// Lists the parts of `content`, which was decoded as `frame`. Their paths start with `header`,
    /// `value` or `crc`. If the frame is bad, one entry has the bytes that were not read, and why.
    ///
    /// `content` is a frame without its framing, or with it if the framing is what is wrong.
    /// If `only` gives paths, other entries of the payload may be left out, which is faster.
    pub fn trace(
        &self,
        content: &[u8],
        frame: &Frame<'_>,
        only: Option<&[&str]>,
    ) -> Vec<TraceEntry> {
        let stopped =
            |bytes, why: &FrameFault| TraceEntry::new(bytes, "", format!("STOPPED: {why}"));
        let checked = content.len().checked_sub(self.layout.crc_len);
        let checked = match (frame.error(), checked) {
            (None, checked) => checked.unwrap_or_default(),
            (Some(why), Some(checked)) if !is_of_the_framing(why) => checked,
            (Some(why), _) => return vec![stopped(0..content.len(), why)],
        };
        let (body, crc) = content.split_at(checked);
        let has_good_crc = frame.error() != Some(&FrameError::BadCrc.into());

        let mut entries = Vec::new();
        if has_good_crc {
            let start = self.trace_header(body, &mut entries);
            if let Some(message) = frame.message {
                let mut own = self.trace_payload(message, &body[start..], only);
                place(&mut own, "value", start);
                entries.append(&mut own);
            }
        }
        if let Some(why) = frame.error() {
            entries.push(stopped(entries.last().map_or(0, |last| last.bytes.end)..checked, why));
        }
        if !crc.is_empty() {
            let right = || hex::encode(&self.crc_of(body)[..crc.len()]);
            let text =
                if has_good_crc { "correct".into() } else { format!("should be {}", right()) };
            entries.push(TraceEntry::new(checked..content.len(), "crc", text));
        }
        entries
    }

    /// Adds an entry for each field of the header, and returns the offset at which they end.
    fn trace_header(&self, body: &[u8], entries: &mut Vec<TraceEntry>) -> usize {
        if let Some(header) = &self.channel.header {
            _ = Decoder::new(&self.plans, body, Some(entries)).header(header.id);
        } else if self.channel.is_postcard_rpc
            && let Some((header, _)) = RpcHeader::read(body)
        {
            let key = header.key.width().bytes();
            let sequence = header.sequence_width.bytes();
            let number = header.sequence.to_string();
            entries.extend([
                TraceEntry::new(0..1, "lengths", format!("key {key}, sequence {sequence}")),
                TraceEntry::new(1..1 + key, "key", header.key.to_string()),
                TraceEntry {
                    numeric: Some(Numeric::One(header.sequence.into())),
                    ..TraceEntry::new(1 + key..1 + key + sequence, "sequence", number)
                },
            ]);
        }
        place(entries, "header", 0);
        entries.last().map_or(0, |last| last.bytes.end)
    }

    fn trace_payload(&self, name: &str, payload: &[u8], only: Option<&[&str]>) -> Vec<TraceEntry> {
        let only =
            only.map(|paths| Vec::from_iter(paths.iter().filter_map(|path| inside_payload(path))));
        let only = only.as_deref();
        let mut entries = Vec::new();
        match self.codec_of(name) {
            Some(codec) if std::ptr::eq(codec.contract, self.contract) => {
                _ = codec
                    .run(Decoder::new(&self.plans, payload, Some(&mut entries)).tracing_only(only))
            }
            Some(reserved) => _ = reserved.decode(payload, Some(&mut entries)),
            None => entries.push(TraceEntry {
                numeric: Some(Numeric::Bytes(payload.len())),
                ..TraceEntry::new(0..payload.len(), "", "opaque".into())
            }),
        }
        entries
    }
}

/// The rest of a frame's `path` after `value`, if it leads into the payload.
fn inside_payload(path: &str) -> Option<&str> {
    Some(path.strip_prefix("value")?.trim_start_matches('.'))
}

/// Whether `fault` means that the bounds of the frame's content are not known.
fn is_of_the_framing(fault: &FrameFault) -> bool {
    use FrameError::{BadFraming, CutOff, TooLong};
    matches!(fault, FrameFault::Frame(TooLong | BadFraming | CutOff))
}

/// Puts `entries` under the path `root`, and moves their bytes up by `offset`.
fn place(entries: &mut [TraceEntry], root: &str, offset: usize) {
    for TraceEntry { path, bytes, .. } in entries {
        let inner = std::mem::replace(path, root.into());
        push_member(path, &inner);
        *bytes = bytes.start + offset..bytes.end + offset;
    }
}
