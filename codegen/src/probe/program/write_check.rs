//! Checks that a root type writes what it reads. Only root types are known to implement
//! `Serialize`, so all other types are checked through them.

use std::any::type_name;
use std::mem;

use serde::{Deserialize, Serialize};

use super::feed::Feed;
use super::guard;
use super::protocol::{Fault, NodeId};
use super::run::{Frame, Run};
use super::serializer::Recorder;
use super::tokens::{self, Log, Piece};
use super::tracer::Tracer;

/// The functions that build and serialize values of one root type.
#[derive(Clone, Copy)]
pub struct WriteChecker {
    name: &'static str,
    /// Builds a value by following the tracer's current run, and serializes it.
    write: fn(&mut Tracer, NodeId) -> Option<Written>,
    /// Reads a value from bytes with postcard, and serializes it.
    rewrite: fn(&'static [u8]) -> Option<Written>,
}

struct Written {
    pieces: Vec<Piece<&'static str>>,
    /// The value's postcard encoding, or `None` if postcard cannot write it.
    bytes: Option<Vec<u8>>,
}

impl WriteChecker {
    pub fn of<T: Deserialize<'static> + Serialize>() -> Self {
        Self {
            name: type_name::<T>(),
            write: |tracer, node| written(&T::deserialize(Feed { tracer, node }).ok()?),
            rewrite: |bytes| written(&postcard::from_bytes::<T>(bytes).ok()?),
        }
    }

    /// Builds the value that `frame` describes, and compares what it writes with what it was fed.
    /// Records any faults in the graph, and returns the value's postcard encoding.
    pub fn check_value(self, tracer: &mut Tracer, frame: Frame) -> Option<Vec<u8>> {
        let node = tracer.types[frame.ty].node;
        tracer.run = Run { frames: vec![frame], ..Run::default() };
        tracer.log = Log::start(node);
        let written = guard::call(self.name, || (self.write)(tracer, node));
        let fed = mem::take(&mut tracer.log).into_pieces();
        let Written { pieces, bytes } = written.ok()??;
        let changes = tokens::compare(&mut tracer.graph, node, &fed, &pieces);
        let bytes = bytes?;
        if !changes.is_empty() {
            // A type may normalize a value, but a second round trip must then give the same result.
            let again =
                guard::call(self.name, || (self.rewrite)(bytes.clone().leak())).ok().flatten();
            let kept = again.map_or(Vec::new(), |it| {
                tokens::compare(&mut tracer.graph, node, &fed, &it.pieces)
            });
            for (node, _) in changes.into_iter().filter(|change| !kept.contains(change)) {
                tracer.graph.mark_faulty(node, Fault::Unfaithful);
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
