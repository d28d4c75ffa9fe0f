//! Checks the I/O signatures of mods, as the server would when it loads them.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use manifold_contract::registries::io_signature::DIRECTORY;
use manifold_contract::registries::{Document, Fault};
use manifold_contract::types::StartSide;
use manifold_io_signatures::{KnownKeys, Link, Signatures};

/// Check the files in each mod's data/io_signatures; exit 1 if there is a fault
#[derive(Parser)]
#[command(bin_name = "cargo xtask check-data")]
struct Arguments {
    /// The mods' folders, in load order
    #[arg(required = true, value_name = "DIR")]
    mods: Vec<PathBuf>,
    /// A RON file of the keys that exist, as (tags: […], effects: […]). Without it, any key passes
    #[arg(long, value_name = "FILE")]
    known: Option<PathBuf>,
    /// A RON file of links to check, as [(from: […], output: "…", to: […], input: "…")]
    #[arg(long, value_name = "FILE")]
    links: Option<PathBuf>,
}

fn main() -> ExitCode {
    let Arguments { mods, known, links } = Arguments::parse();
    let files = known.iter().chain(&links).filter(|file| !file.is_file());
    if let Some(missing) = mods.iter().filter(|dir| !dir.is_dir()).chain(files).next() {
        eprintln!("error: cannot find {}", missing.display());
        return ExitCode::from(2);
    }
    for folder in mods.iter().filter(|folder| !folder.join(DIRECTORY).exists()) {
        eprintln!("warning: {} has no {DIRECTORY}", folder.display());
    }
    let mut faults = Vec::new();
    let known = known.and_then(|file| {
        Document::<KnownKeys>::read(file).map_err(|fault| faults.push(fault)).ok()
    });
    let (signatures, loading) =
        Signatures::load(StartSide::Server, &mods, known.as_ref().map(Document::value));
    faults.extend(loading);
    match links.map(Document::read) {
        Some(Ok(links)) => faults.extend(check_links(&signatures, &links)),
        Some(Err(fault)) => faults.push(fault),
        None => {}
    }
    // A reader that has left, as `head` does, changes nothing about the result.
    _ = faults.iter().try_for_each(|fault| writeln!(io::stdout(), "{fault}"));
    eprintln!("signatures: {}, faults: {}", signatures.iter().len(), faults.len());
    if faults.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn check_links(signatures: &Signatures, links: &Document<Vec<Link>>) -> Vec<Fault> {
    let faults = links.value().iter().enumerate().flat_map(|(index, link)| {
        let errors = signatures.check_link(link).err().into_iter().flatten();
        errors.map(move |error| links.fault(&format!("{index}.{}", error.direction()), error))
    });
    faults.collect()
}
