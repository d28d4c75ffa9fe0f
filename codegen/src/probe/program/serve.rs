//! Answering one request of the tool.

use std::error::Error;
use std::process::ExitCode;
use std::{env, fs, panic};

use serde::{Deserialize, Serialize};

use super::report::{Echo, Hint, Request, Trace, TracedRoot};
use super::run::UnitId;
use super::tracer::Tracer;
use super::writer::Writer;
use super::{access, cover, explore, guard, replay};

/// The type of a whole message.
pub struct Root {
    unit: fn(&mut Tracer) -> UnitId,
    writer: Writer,
    echo: fn(&'static [u8]) -> Echo,
}

impl Root {
    pub fn of<T: Deserialize<'static> + Serialize>() -> Self {
        Self { unit: access::unit_of::<T>, writer: Writer::of::<T>(), echo: replay::echo::<T> }
    }
}

/// Reads the request in the file that the first argument names, and puts the answer in its place.
///
/// The standard streams are left to the user's code.
pub fn serve(roots: Vec<Root>) -> ExitCode {
    // A panic is just a refusal, and there may be thousands.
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
            let echo = |(root, bytes): (usize, Vec<u8>)| (roots[root].echo)(bytes.leak());
            postcard::to_allocvec(&messages.into_iter().map(echo).collect::<Vec<_>>())
        }
    })?;
    Ok(fs::write(file, answer.map_err(|error| error.to_string())?)?)
}

fn trace(roots: &[Root], hints: Vec<Hint>) -> Trace {
    let mut tracer = Tracer::new(hints, explore::explore);
    let roots: Vec<_> = roots.iter().map(|it| ((it.unit)(&mut tracer), it.writer)).collect();
    explore::finish(&mut tracer);
    let samples = cover::cover(&mut tracer, &roots);
    let nodes = roots.iter().map(|(unit, ..)| tracer.units[*unit].node);
    let roots = nodes.zip(samples).map(|(node, samples)| TracedRoot { node, samples }).collect();
    Trace { nodes: tracer.graph.nodes, roots }
}
