//! The `postcard-contract` binary.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Command, CommandFactory, FromArgMatches, Parser};
use clap_complete::Shell;

use super::compat::{self, Program};
use super::language::LanguageOption;
use super::outcome::{self, EXIT_STATUS, Outcome};
use super::shared::Shared;
use super::{examples, generate, init};

/// Generates postcard codecs in Rust, TypeScript, Python or C from a contract.json, finds breaking
/// changes, and talks to devices
#[derive(Parser)]
#[command(name = "postcard-contract", version, after_help = EXIT_STATUS)]
enum Binary {
    /// Write a small starter contract
    Init {
        /// Where to put contract.json
        #[arg(default_value = ".")]
        dir: PathBuf,
    },
    /// Create or update a contract from a crate's serde types, or create one from a device
    #[cfg(feature = "import")]
    Import {
        #[command(flatten)]
        options: super::import::Options,
        /// The contract.json to write. If it exists, your docs and other additions are kept. With
        /// `--port`, an existing file is only compared with the device
        #[arg(long, value_name = "CONTRACT")]
        out: PathBuf,
    },
    /// Generate Rust, TypeScript, Python or C code from the contract, or check that it is up to
    /// date
    Generate {
        /// The path of the contract.json. You may leave it out to regenerate. Inside a generated
        /// folder, that updates the folder. Anywhere else, it updates every generated folder of
        /// that language below the working directory
        #[arg(requires = "out")]
        contract: Option<PathBuf>,
        /// The directory to write the crate or package in
        #[arg(long, value_name = "DIR", requires = "contract")]
        out: Option<PathBuf>,
        /// Write nothing; show a diff of each stale file, and exit 1 if there is one
        #[arg(long)]
        check: bool,
        #[command(flatten)]
        language: LanguageOption,
    },
    /// Compare a contract with its releases, or with a newer contract; exit 1 on a breaking change,
    /// or on an unconfirmed change such as a rename
    Compat {
        /// The contract.json, or the older of two
        contract: PathBuf,
        /// The newer of two contracts to compare
        new: Option<PathBuf>,
        #[command(flatten)]
        options: compat::Options,
    },
    #[command(flatten)]
    Shared(Shared<ContractPath>),
    /// Print a script that makes a shell complete commands and flags
    Completions {
        /// The shell that will run the script
        shell: Shell,
    },
}

/// The command-line argument that gives the path of the contract.
#[derive(Args)]
struct ContractPath {
    /// The path of the contract.json
    contract: PathBuf,
}

fn command() -> Command {
    examples::add(Binary::command(), Program::Binary)
}

fn print_completions(shell: Shell) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command(), "postcard-contract", &mut script);
    // clap_complete 4.6 writes the hyphen of our name in two ways, so that Bash's cases never match.
    let script = String::from_utf8_lossy(&script);
    outcome::output(script.replace("postcard__subcmd__contract", "postcard__contract"))
}

/// Runs the `postcard-contract` binary on the process's arguments.
#[doc(hidden)]
pub fn main() -> ExitCode {
    let parse =
        || Binary::from_arg_matches(&command().get_matches()).unwrap_or_else(|it| it.exit());
    outcome::exit(|| match parse() {
        Binary::Init { dir } => init::run(&dir),
        #[cfg(feature = "import")]
        Binary::Import { options, out } => super::import::run(&out, &options),
        Binary::Generate { contract: Some(contract), out: Some(out), check, language } => {
            generate::run(&contract, &[(language.lang, &out)], check, None)
        }
        Binary::Generate { check, language, .. } => generate::again(language.lang, check),
        Binary::Compat { contract, new: Some(new), options } => {
            compat::between(&contract, &new, &options)
        }
        Binary::Compat { contract, new: None, options } => {
            compat::with_history(Program::Binary, &contract, &options)
        }
        Binary::Shared(command) => command.run(Program::Binary, |argument| argument.contract),
        Binary::Completions { shell } => print_completions(shell),
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_command_has_examples_that_parse() {
        super::examples::assert_all_parse(&super::command(), "postcard-contract ");
    }
}
