//! The probe's entry point, which answers one request from the tool.

use std::error::Error;
use std::process::ExitCode;
use std::{env, fs, panic};

use super::protocol::{Hint, Request, Trace, TracedRoot};
use super::root::Root;
use super::tracer::{TracedType, Tracer};
use super::{coverage, explore, guard, write_trace};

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
            let replay = |(root, bytes): (usize, Vec<u8>)| Some(roots[root].replay?(bytes.leak()));
            postcard::to_allocvec(&messages.into_iter().filter_map(replay).collect::<Vec<_>>())
        }
    })?;
    Ok(fs::write(file, answer.map_err(|error| error.to_string())?)?)
}

fn trace(roots: &[Root], hints: Vec<Hint>) -> Trace {
    let mut tracer = Tracer::new(hints, explore::explore);
    let types: Vec<_> = roots.iter().map(|root| (root.register)(&mut tracer)).collect();
    explore::finish(&mut tracer);
    let mut written = write_trace::trace(&mut tracer);
    let traced = roots.iter().zip(&types).map(|(root, ty)| {
        let is_write_only = root.replay.is_none();
        let TracedType { node, name, .. } = tracer.types[*ty];
        let node = if is_write_only { written.node(&mut tracer.graph, name) } else { node };
        TracedRoot { node, is_write_only, samples: Vec::new(), address: root.address.clone() }
    });
    let mut traced: Vec<_> = traced.collect();

    // Writing a type with no `Deserialize` checks none of its members, so those with both traits
    // are checked as if they were whole messages.
    let members: Vec<_> = tracer.two_way.iter().map(|(ty, write)| (*ty, *write)).collect();
    for (is_write_only, members) in [(true, Vec::new()), (false, members)] {
        let chosen = (0..roots.len()).filter(|at| traced[*at].is_write_only == is_write_only);
        let chosen = chosen.filter_map(|at| Some((at, (types[at], roots[at].write?))));
        let (positions, mut writers): (Vec<_>, Vec<_>) = chosen.unzip();
        writers.extend(members);
        for (at, samples) in positions.into_iter().zip(coverage::cover(&mut tracer, &writers)) {
            traced[at].samples = samples;
        }
    }
    Trace { nodes: tracer.graph.nodes, roots: traced }
}
