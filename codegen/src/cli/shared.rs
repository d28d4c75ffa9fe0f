//! The commands that the binary and an xtask have alike. `C` gives the contract's path.

use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};

use super::language::{Choice, Language};
use super::outcome::{Outcome, note};
use super::subject::Crate;
use super::{capture, inspect, pending, release, verify};

#[derive(Subcommand)]
pub enum Shared<C: Args> {
    /// Report every fault in the contract
    Check {
        #[command(flatten)]
        contract: C,
        #[command(flatten)]
        language: Choice,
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
    /// Pass test messages through a crate's serde types; exit 1 if they disagree with the contract
    Verify {
        #[command(flatten)]
        contract: C,
        #[command(flatten)]
        subject: Crate,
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
        /// Write a frame of the channel of that name, for `{"header": …, "message": …, "value": …}`
        #[arg(long)]
        frame: bool,
    },
    /// Print a JSON line for each frame of a stream, as it arrives; exit 1 if any is bad
    Capture {
        #[command(flatten)]
        contract: C,
        #[command(flatten)]
        stream: capture::Stream,
    },
    /// Print test messages that cover every variant, as JSON lines
    Vectors {
        #[command(flatten)]
        contract: C,
        /// Print them in the frames of each channel
        #[arg(long)]
        frames: bool,
    },
}

impl<C: Args> Shared<C> {
    pub fn run(self, path: impl Fn(C) -> PathBuf) -> Outcome {
        match self {
            Self::Check { contract, language } => check(&path(contract), language.lang),
            Self::Pending { contract, deny } => pending::run(&path(contract), deny),
            Self::Release { contract } => release::run(&path(contract)),
            Self::Verify { contract, subject } => verify::run(&path(contract), &subject),
            Self::Decode { contract, input, explain } => {
                inspect::decode(&path(contract), &input, explain)
            }
            Self::Encode { contract, input, frame } => {
                inspect::encode(&path(contract), &input, frame)
            }
            Self::Capture { contract, stream } => capture::run(&path(contract), &stream),
            Self::Vectors { contract, frames } => inspect::vectors(&path(contract), frames),
        }
    }
}

fn check(path: &Path, language: Language) -> Outcome {
    let contract = language.load(path)?.loaded.checked;
    let payloads = contract.payloads.len();
    let types = contract.types.len();
    note(format_args!("{} is valid (payloads: {payloads}, types: {types})", path.display()));
    Ok(())
}
