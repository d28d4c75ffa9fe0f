//! The `check-data` command. It checks the files in which game mods declare their components'
//! inputs and outputs (I/O signatures), as the server would when it loads them.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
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
    let files = known.iter().chain(&links).map(|file| (file, false));
    if let Some(error) = mods.iter().map(|dir| (dir, true)).chain(files).find_map(wrong_argument) {
        eprintln!("error: {error}");
        return ExitCode::from(2);
    }
    let loaded: Vec<_> =
        mods.iter().flat_map(|folder| folder.join(DIRECTORY).canonicalize()).collect();
    let mut misplaced = Vec::new();
    for folder in mods.iter().filter(|folder| !folder.join(DIRECTORY).exists()) {
        match lookalike(folder, &loaded) {
            Some(found) => misplaced.push(format!(
                "{}:1:1: nothing here is loaded; a mod's signatures belong in its `{DIRECTORY}`",
                found.display()
            )),
            None => eprintln!("warning: {} has no {DIRECTORY}", folder.display()),
        }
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
    let faults: Vec<_> = misplaced.into_iter().chain(faults.iter().map(Fault::to_string)).collect();
    // Ignore write errors: a closed pipe, as with `| head`, must not change the exit status.
    _ = faults.iter().try_for_each(|fault| writeln!(io::stdout(), "{fault}"));
    eprintln!("signatures: {}, faults: {}", signatures.iter().len(), faults.len());
    if faults.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn wrong_argument((path, wants_folder): (&PathBuf, bool)) -> Option<String> {
    let shown = path.display();
    match (path.exists(), path.is_dir(), wants_folder) {
        (false, ..) => Some(format!("cannot find {shown}")),
        (_, false, true) => {
            Some(format!("{shown} is a file; give the mod's folder, which holds `{DIRECTORY}`"))
        }
        (_, true, false) => Some(format!("{shown} is a folder; give a RON file")),
        _ => None,
    }
}

/// Searches `folder` and three levels below it for a folder that looks like a misspelt or misplaced
/// [`DIRECTORY`]. Folders in `loaded` are skipped.
fn lookalike(folder: &Path, loaded: &[PathBuf]) -> Option<PathBuf> {
    let wanted = DIRECTORY.rsplit('/').next()?;
    let is_alike = |dir: &PathBuf| {
        let whole = dir.canonicalize().unwrap_or_default();
        let mut parts = whole.iter().rev().map(|part| part.to_string_lossy().to_lowercase());
        let name = parts.next().unwrap_or_default();
        let parent = parts.next().unwrap_or_default();
        !loaded.contains(&whole)
            && [format!("{parent}_{name}"), name].iter().any(|name| {
                strsim::osa_distance(name, wanted) <= wanted.len() / 3 || name.starts_with("io_sig")
            })
    };
    let inside = |dirs: &Vec<PathBuf>| {
        let entries = dirs.iter().flat_map(|dir| dir.read_dir().into_iter().flatten().flatten());
        Some(entries.map(|entry| entry.path()).filter(|path| path.is_dir()).collect())
    };
    let mut levels = std::iter::successors(Some(vec![folder.into()]), inside).take(4);
    levels.find_map(|dirs| dirs.into_iter().filter(is_alike).min())
}

fn check_links(signatures: &Signatures, links: &Document<Vec<Link>>) -> Vec<Fault> {
    let faults = links.value().iter().enumerate().flat_map(|(index, link)| {
        let errors = signatures.check_link(link).err().into_iter().flatten();
        errors.map(move |error| links.fault(&format!("{index}.{}", error.direction()), error))
    });
    faults.collect()
}
