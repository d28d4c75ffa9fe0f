//! Writing back one value of a root, which alone is known to have a `Serialize`.

use std::any::type_name;
use std::mem;

use serde::{Deserialize, Serialize};

use super::feed::Feed;
use super::guard;
use super::mirror::{self, Log, Piece};
use super::record::Recorder;
use super::report::{Fault, NodeId};
use super::run::{Frame, Run};
use super::tracer::Tracer;

/// A root, with the code that needs its type.
#[derive(Clone, Copy)]
pub struct Writer {
    name: &'static str,
    /// Builds a value as the tracer's run directs.
    write: fn(&mut Tracer, NodeId) -> Option<Written>,
    /// Reads one with postcard.
    rewrite: fn(&'static [u8]) -> Option<Written>,
}

struct Written {
    pieces: Vec<Piece<&'static str>>,
    /// There are none if postcard cannot write it.
    bytes: Option<Vec<u8>>,
}

impl Writer {
    pub fn of<T: Deserialize<'static> + Serialize>() -> Self {
        Self {
            name: type_name::<T>(),
            write: |tracer, node| written(&T::deserialize(Feed { tracer, node }).ok()?),
            rewrite: |bytes| written(&postcard::from_bytes::<T>(bytes).ok()?),
        }
    }

    /// Builds the value that starts with `frame`, and holds what it writes to what it was fed.
    pub fn try_out(self, tracer: &mut Tracer, frame: Frame) -> Option<Vec<u8>> {
        let node = tracer.units[frame.unit].node;
        (tracer.run, tracer.log) =
            (Run { frames: vec![frame], ..Run::default() }, Log::start(node));
        let written = guard::call(self.name, || (self.write)(tracer, node));
        let fed = mem::take(&mut tracer.log).into_pieces();
        let Written { pieces, bytes } = written.ok()??;
        let changes = mirror::compare(&mut tracer.graph, node, &fed, &pieces);
        let bytes = bytes?;
        if !changes.is_empty() {
            // A type may tidy a value, but must then leave it so.
            let again =
                guard::call(self.name, || (self.rewrite)(bytes.clone().leak())).ok().flatten();
            let kept = again.map_or(Vec::new(), |it| {
                mirror::compare(&mut tracer.graph, node, &fed, &it.pieces)
            });
            for (node, _) in changes.into_iter().filter(|change| !kept.contains(change)) {
                tracer.graph.blame(node, Fault::Unfaithful);
            }
        }
        Some(bytes)
    }
}

fn written<T: Serialize>(value: &T) -> Option<Written> {
    let mut recorder = Recorder(Log::start(""));
    value.serialize(&mut recorder).ok()?;
    Some(Written { pieces: recorder.0.into_pieces(), bytes: postcard::to_allocvec(value).ok() })
}
