//! The commands, which the binary and every xtask share.

mod compat;
mod generate;
mod init;
mod inspect;
mod outcome;
mod pending;
mod release;
mod xtask;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};

use self::outcome::{Outcome, load, note};
pub use self::xtask::Xtask;

const EXIT_STATUS: &str = "Exit status: 0 fine; 1 a finding (drift, a bad contract, a breaking \
                           change, bad bytes); 2 the command could not run.";

/// Turns a contract.json into a Rust crate that speaks postcard, and keeps the two honest
#[derive(Parser)]
#[command(name = "postcard-contract", version, after_help = EXIT_STATUS)]
enum Binary {
    /// Write a small starter contract
    Init {
        /// Where to put contract.json
        #[arg(default_value = ".")]
        dir: PathBuf,
    },
    /// Write the contract's Rust crate, or check that it is up to date
    Generate {
        #[command(flatten)]
        contract: Named,
        /// The crate's directory
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
        /// Write nothing; show a diff of each stale file, and exit 1 if there is one
        #[arg(long)]
        check: bool,
    },
    /// Compare two contracts, or one with its track's releases; exit 1 on a breaking change
    Compat {
        /// The contract.json, or the older of two
        contract: PathBuf,
        /// The newer contract
        new: Option<PathBuf>,
        #[command(flatten)]
        options: compat::Options,
    },
    #[command(flatten)]
    Shared(Shared<Named>),
}

/// The contract as an argument. An xtask knows its own, and takes none.
#[derive(Args)]
struct Named {
    /// The contract.json
    contract: PathBuf,
}

#[derive(Subcommand)]
enum Shared<C: Args> {
    /// Report every fault in the contract
    Check {
        #[command(flatten)]
        contract: C,
    },
    /// List the parts that are not described yet, and the payloads that they limit
    Pending {
        #[command(flatten)]
        contract: C,
        /// Exit 1 if there are any
        #[arg(long)]
        deny: bool,
    },
    /// Freeze this version of the contract in `released/` beside it
    Release {
        #[command(flatten)]
        contract: C,
    },
    /// Print a message as JSON
    Decode {
        #[command(flatten)]
        contract: C,
        #[command(flatten)]
        input: inspect::Input,
        /// Print the offset, bytes, path and value of each field, as far as the bytes are good
        #[arg(long)]
        explain: bool,
    },
    /// Write the message for a JSON value
    Encode {
        #[command(flatten)]
        contract: C,
        #[command(flatten)]
        input: inspect::Input,
    },
    /// Print test messages that cover every variant, as JSON lines
    Vectors {
        #[command(flatten)]
        contract: C,
    },
}

impl<C: Args> Shared<C> {
    fn run(self, path: impl Fn(C) -> PathBuf) -> Outcome {
        match self {
            Self::Check { contract } => check(&path(contract)),
            Self::Pending { contract, deny } => pending::run(&path(contract), deny),
            Self::Release { contract } => release::run(&path(contract)),
            Self::Decode { contract, input, explain } => {
                inspect::decode(&path(contract), &input, explain)
            }
            Self::Encode { contract, input } => inspect::encode(&path(contract), &input),
            Self::Vectors { contract } => inspect::vectors(&path(contract)),
        }
    }
}

fn check(path: &Path) -> Outcome {
    let contract = load(path)?.checked;
    let (payloads, types) = (contract.payloads.len(), contract.types.len());
    note(format_args!("{} is valid (payloads: {payloads}, types: {types})", path.display()));
    Ok(())
}

/// Runs the `postcard-contract` binary on the process's arguments.
#[doc(hidden)]
pub fn main() -> ExitCode {
    outcome::exit(match Binary::parse() {
        Binary::Init { dir } => init::run(&dir),
        Binary::Generate { contract, out, check } => {
            generate::run(&contract.contract, &out, check, None)
        }
        Binary::Compat { contract, new: Some(new), options } => {
            compat::between(&contract, &new, &options)
        }
        Binary::Compat { contract, new: None, options } => {
            compat::with_history(&contract, &options)
        }
        Binary::Shared(command) => command.run(|named| named.contract),
    })
}
