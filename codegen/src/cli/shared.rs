//! The commands that are the same in the binary and in an xtask.

use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};

use super::compat::Program;
use super::frame_source::DirectionOption;
use super::language::{Language, LanguageOption};
use super::outcome::{Outcome, note};
use super::{capture, inspect, pending, release};

// The subcommands that the binary and an xtask share. `C` is the argument that names the contract:
// a path in the binary, and nothing in an xtask.
#[derive(Subcommand)]
pub enum Shared<C: Args> {
    /// Report every error in the contract
    Check {
        #[command(flatten)]
        contract: C,
        #[command(flatten)]
        language: LanguageOption,
    },
    /// List the pending parts (types with no shape yet), and the payloads that contain them
    Pending {
        #[command(flatten)]
        contract: C,
        /// Exit 1 if any part is pending
        #[arg(long)]
        deny: bool,
    },
    /// Save a snapshot of this version of the contract, in the `released/` directory beside it
    Release {
        #[command(flatten)]
        contract: C,
    },
    /// Pass test messages through a crate's serde types; exit 1 if they disagree with the contract
    #[cfg(feature = "import")]
    Verify {
        #[command(flatten)]
        contract: C,
        #[command(flatten)]
        user_crate: super::user_crate::UserCrate,
    },
    /// Print a message as JSON
    Decode {
        #[command(flatten)]
        contract: C,
        #[command(flatten)]
        input: inspect::Input,
        /// Print the offset, bytes, path and value of each field, up to the first bad byte
        #[arg(long)]
        explain: bool,
    },
    /// Encode a JSON or RON value as a message
    #[command(mut_arg("to", |to| to.requires("frame")))]
    Encode {
        #[command(flatten)]
        contract: C,
        #[command(flatten)]
        input: inspect::Input,
        /// Treat PAYLOAD as the name of a channel or service, and write a frame for each JSON
        /// object of the form `{"header": …, "message": …, "value": …}`
        #[arg(long)]
        frame: bool,
        #[command(flatten)]
        direction: DirectionOption,
        /// Read RON instead of JSON [default: if FILE ends in `.ron`]
        #[arg(long, conflicts_with = "frame")]
        ron: bool,
    },
    /// Print the frames from a port, a file or a `--record` file, as JSON or CSV; exit 1 if any
    /// frame is bad
    Capture {
        #[command(flatten)]
        contract: C,
        #[command(flatten)]
        options: capture::Options,
    },
    /// Make one call to a device, or follow a topic; with no NAME, list the calls and topics
    #[cfg(feature = "device")]
    Call {
        #[command(flatten)]
        contract: C,
        #[command(flatten)]
        options: super::call::Options,
    },
    /// Simulate a device, which answers with sample values or with replies from a file
    #[cfg(feature = "device")]
    Mock {
        #[command(flatten)]
        contract: C,
        #[command(flatten)]
        options: super::mock::Options,
    },
    /// Watch a port or a recording in the terminal: frames, fields, rates, plots and calls
    #[cfg(feature = "device")]
    Monitor {
        #[command(flatten)]
        contract: C,
        #[command(flatten)]
        options: super::monitor::Options,
    },
    /// Print test messages that cover every variant, as JSON lines
    #[command(mut_arg("to", |to| to.requires("frames")))]
    Vectors {
        #[command(flatten)]
        contract: C,
        /// With `--frames`: the one channel or service to print
        #[arg(requires = "frames")]
        name: Option<String>,
        /// Print the test messages as frames of each channel and service
        #[arg(long)]
        frames: bool,
        #[command(flatten)]
        direction: DirectionOption,
    },
    #[cfg(not(all(feature = "device", feature = "import")))]
    #[command(flatten)]
    Disabled(super::disabled::Disabled),
}

impl<C: Args> Shared<C> {
    pub fn run(self, program: Program, path: impl Fn(C) -> PathBuf) -> Outcome {
        match self {
            Self::Check { contract, language } => check(&path(contract), language.lang),
            Self::Pending { contract, deny } => pending::run(&path(contract), deny),
            Self::Release { contract } => release::run(program, &path(contract)),
            #[cfg(feature = "import")]
            Self::Verify { contract, user_crate } => {
                super::verify::run(&path(contract), &user_crate)
            }
            Self::Decode { contract, input, explain } => {
                inspect::decode(&path(contract), &input, explain)
            }
            Self::Encode { contract, input, frame: true, direction, .. } => {
                inspect::encode_frames(&path(contract), &input, direction.to)
            }
            Self::Encode { contract, input, ron, .. } => {
                inspect::encode(&path(contract), &input, ron)
            }
            Self::Capture { contract, options } => capture::run(&path(contract), &options),
            #[cfg(feature = "device")]
            Self::Call { contract, options } => super::call::run(&path(contract), &options),
            #[cfg(feature = "device")]
            Self::Mock { contract, options } => super::mock::run(&path(contract), &options),
            #[cfg(feature = "device")]
            Self::Monitor { contract, options } => super::monitor::run(&path(contract), &options),
            Self::Vectors { contract, name, frames: true, direction } => {
                inspect::frame_vectors(&path(contract), name.as_deref(), direction.to)
            }
            Self::Vectors { contract, .. } => inspect::vectors(&path(contract)),
            #[cfg(not(all(feature = "device", feature = "import")))]
            Self::Disabled(command) => command.run(),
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
