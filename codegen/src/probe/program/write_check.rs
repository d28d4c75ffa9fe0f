//! Checks that the `Serialize` of each of the user's types writes what its `Deserialize` reads.
//! Only the types of whole messages are known to implement `Serialize`, so all other types are
//! checked as parts of those.

use std::any::type_name;
use std::mem;

use serde::{Deserialize, Serialize};

use super::feed::Feed;
use super::guard;
use super::protocol::{Fault, NodeId};
use super::run::{Frame, Run};
use super::serializer::Recorder;
use super::spellings::Spellings;
use super::tokens::{self, Log, Piece};
use super::tracer::Tracer;

/// The functions that build and serialize values of the Rust type of one whole message.
#[derive(Clone, Copy)]
pub struct WriteChecker {
    name: &'static str,
    /// Deserializes a value from made-up input, which [`Tracer::run`] controls, and serializes it
    /// again.
    write: fn(&mut Tracer, NodeId) -> Option<Written>,
    /// Reads a value from bytes with postcard, and serializes it.
    rewrite: fn(&'static [u8]) -> Option<Written>,
}

struct Written {
    pieces: Vec<Piece<&'static str>>,
    /// The value's postcard encoding, or `None` if postcard cannot write it.
    bytes: Option<Vec<u8>>,
    spellings: Spellings,
}

impl WriteChecker {
    /// Runs [`WriteChecker::check_value`] for the type `T`.
    pub fn check<T: Deserialize<'static> + Serialize>(
        tracer: &mut Tracer,
        frame: Frame,
    ) -> Option<Vec<u8>> {
        let checker = Self {
            name: type_name::<T>(),
            write: |tracer, node| written(&T::deserialize(Feed { tracer, node }).ok()?),
            rewrite: |bytes| written(&postcard::from_bytes::<T>(bytes).ok()?),
        };
        checker.check_value(tracer, frame)
    }

    /// Deserializes a value from the made-up input in `frame.script`, serializes it, and compares
    /// the output with the input. Records any faults in the tracer's graph. Returns the value's
    /// postcard encoding, or `None` if deserializing or serializing failed.
    fn check_value(self, tracer: &mut Tracer, frame: Frame) -> Option<Vec<u8>> {
        let node = tracer.types[frame.ty].node;
        tracer.run = Run { frames: vec![frame], ..Run::default() };
        tracer.log = Log::start(node);
        let written = guard::call(self.name, || (self.write)(tracer, node));
        let fed = mem::take(&mut tracer.log).into_pieces();
        let Written { pieces, bytes, spellings } = written.ok()??;
        spellings.record(&mut tracer.graph, node, &fed, &pieces);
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
    let mut recorder = Recorder(Log::start(""), Spellings::default());
    recorder.value(value).ok()?;
    Some(Written {
        pieces: recorder.0.into_pieces(),
        bytes: postcard::to_allocvec(value).ok(),
        spellings: recorder.1,
    })
}
