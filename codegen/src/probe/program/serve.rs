//! The probe's entry point, which answers one request from the tool.

use std::error::Error;
use std::process::ExitCode;
use std::{env, fs, panic};

use serde::{Deserialize, Serialize};

use super::protocol::{Hint, Replay, Request, Trace, TracedRoot};
use super::run::TypeIndex;
use super::tracer::Tracer;
use super::write_check::WriteChecker;
use super::{access, coverage, explore, guard, replay};

/// The Rust type of a whole message, with its type erased. Holds the functions that record its
/// deserializer calls, check its `Serialize`, and round-trip a message through it.
pub struct Root {
    register: fn(&mut Tracer) -> TypeIndex,
    checker: WriteChecker,
    replay: fn(&'static [u8]) -> Replay,
}

impl Root {
    pub fn of<T: Deserialize<'static> + Serialize>() -> Self {
        Self {
            register: access::type_index_of::<T>,
            checker: WriteChecker::of::<T>(),
            replay: replay::replay::<T>,
        }
    }
}

/// Reads the request from the file that the first argument names, and overwrites that file with the
/// answer.
///
/// The standard streams are not used for this, since the user's code may print to them.
pub fn serve(roots: Vec<Root>) -> ExitCode {
    // A panic in the user's code just means that it rejected a made-up input. There may be
    // thousands, so print nothing.
    panic::set_hook(Box::new(|_| {}));
    match answer(roots) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn answer(roots: Vec<Root>) -> Result<(), Box<dyn Error>> {
    let file = env::args_os().nth(1).ok_or("no request")?;
    let request = postcard::from_bytes(&fs::read(&file)?).map_err(|error| error.to_string())?;
    let answer = guard::watch(move || match request {
        Request::Trace(hints) => postcard::to_allocvec(&trace(&roots, hints)),
        Request::Replay(messages) => {
            let replay = |(root, bytes): (usize, Vec<u8>)| (roots[root].replay)(bytes.leak());
            postcard::to_allocvec(&messages.into_iter().map(replay).collect::<Vec<_>>())
        }
    })?;
    Ok(fs::write(file, answer.map_err(|error| error.to_string())?)?)
}

fn trace(roots: &[Root], hints: Vec<Hint>) -> Trace {
    let mut tracer = Tracer::new(hints, explore::explore);
    let roots: Vec<_> = roots.iter().map(|it| ((it.register)(&mut tracer), it.checker)).collect();
    explore::finish(&mut tracer);
    let samples = coverage::cover(&mut tracer, &roots);
    let nodes = roots.iter().map(|(ty, ..)| tracer.types[*ty].node);
    let roots = nodes.zip(samples).map(|(node, samples)| TracedRoot { node, samples }).collect();
    Trace { nodes: tracer.graph.nodes, roots }
}
