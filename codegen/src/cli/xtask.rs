//! The command line for a repository's `cargo xtask`. It has the binary's commands, but the
//! contract's path is set in code instead of by an argument.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Arg, ArgMatches, Args, Command, CommandFactory, FromArgMatches, Parser, value_parser};

use super::compat::{self, Program};
use super::language::Language;
use super::outcome::{self, EXIT_STATUS};
use super::shared::Shared;
use super::{examples, generate};

#[derive(Parser)]
enum BuiltIn {
    /// Write the generated code and the contract's JSON Schema
    Regen {
        /// Write nothing; show a diff of each stale file, and exit 1 if there is one
        #[arg(long)]
        check: bool,
    },
    /// Compare the contract with its releases; exit 1 on a breaking change, or on an unconfirmed
    /// change such as a rename
    Compat(compat::Options),
    /// Bring the contract up to date with a crate's serde types
    #[cfg(feature = "import")]
    Import(super::import::Options),
    #[command(flatten)]
    Shared(Shared<NoContractPath>),
}

/// An empty set of arguments, used in place of the contract's path in an xtask's commands. An xtask
/// sets that path in code.
#[derive(Args)]
struct NoContractPath {}

/// A ready-made `cargo xtask` for one contract. It has `regen`, which writes the generated code,
/// and the commands of the `postcard-contract` binary, which then need no contract path.
///
/// ```no_run
/// use postcard_contract::Xtask;
///
/// fn main() -> std::process::ExitCode {
///     let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
///     Xtask::new(root.join("contract/contract.json"), root.join("generated")).run()
/// }
/// ```
#[derive(Debug)]
pub struct Xtask {
    contract: PathBuf,
    targets: Vec<(Language, PathBuf)>,
    chores: Vec<Chore>,
}

#[derive(Debug)]
struct Chore {
    name: &'static str,
    about: &'static str,
    run: fn(Vec<OsString>) -> ExitCode,
}

impl Xtask {
    /// Creates an xtask for the contract.json at `contract`, whose generated crate is in `out`.
    pub fn new(contract: impl Into<PathBuf>, out: impl Into<PathBuf>) -> Self {
        Self {
            contract: contract.into(),
            targets: vec![(Language::Rust, out.into())],
            chores: Vec::new(),
        }
    }

    /// Makes `regen` also write the contract's TypeScript package, in `out`.
    #[must_use]
    pub fn typescript(mut self, out: impl Into<PathBuf>) -> Self {
        self.targets.push((Language::Typescript, out.into()));
        self
    }

    /// Makes `regen` also write the contract's Python package, in `out`.
    #[must_use]
    pub fn python(mut self, out: impl Into<PathBuf>) -> Self {
        self.targets.push((Language::Python, out.into()));
        self
    }

    /// Makes `regen` also write the contract's C library, in `out`.
    #[must_use]
    pub fn c(mut self, out: impl Into<PathBuf>) -> Self {
        self.targets.push((Language::C, out.into()));
        self
    }

    /// Adds a command of your own. `run` gets the arguments after its name, `--help` included.
    ///
    /// The command replaces a built-in command of the same name.
    #[must_use]
    pub fn chore(
        mut self,
        name: &'static str,
        about: &'static str,
        run: fn(Vec<OsString>) -> ExitCode,
    ) -> Self {
        self.chores.push(Chore { name, about, run });
        self
    }

    fn command(&self) -> Command {
        let chores = self.chores.iter().map(|chore| {
            let rest = Arg::new("arguments").num_args(0..).allow_hyphen_values(true);
            let command = Command::new(chore.name).about(chore.about).disable_help_flag(true);
            command.arg(rest.value_parser(value_parser!(OsString)))
        });
        // A user's command replaces a built-in one of the same name, so that adding a built-in
        // command in a later release breaks no xtask.
        let is_chore = |name: &str| self.chores.iter().any(|chore| chore.name == name);
        let all = examples::add(BuiltIn::command(), Program::Xtask);
        let built_in = all.get_subcommands().filter(|command| !is_chore(command.get_name()));
        let root = Command::new("xtask")
            .bin_name("cargo xtask")
            .about("Development tasks for this repository");
        let root =
            root.after_help(EXIT_STATUS).subcommand_required(true).arg_required_else_help(true);
        root.subcommands(built_in.cloned()).subcommands(chores)
    }

    /// Runs the command that the process's arguments name.
    pub fn run(self) -> ExitCode {
        self.dispatch(&self.command().get_matches())
    }

    fn dispatch(&self, matches: &ArgMatches) -> ExitCode {
        for chore in &self.chores {
            if let Some(matches) = matches.subcommand_matches(chore.name) {
                return (chore.run)(
                    matches.get_many("arguments").into_iter().flatten().cloned().collect(),
                );
            }
        }
        let contract = relative_to_working_dir(&self.contract);
        let targets: Vec<_> = self
            .targets
            .iter()
            .map(|(language, out)| (*language, relative_to_working_dir(out)))
            .collect();
        outcome::exit(|| {
            match BuiltIn::from_arg_matches(matches).unwrap_or_else(|error| error.exit()) {
                BuiltIn::Regen { check } => {
                    generate::run(contract, &targets, check, contract.parent())
                }
                BuiltIn::Compat(options) => {
                    compat::with_history(Program::Xtask, contract, &options)
                }
                #[cfg(feature = "import")]
                BuiltIn::Import(options) => super::import::run(contract, &options),
                BuiltIn::Shared(command) => {
                    command.run(Program::Xtask, |NoContractPath {}| contract.into())
                }
            }
        })
    }
}

/// Makes `path` relative to the working directory if it is inside it, to keep messages short.
fn relative_to_working_dir(path: &Path) -> &Path {
    let here = std::env::current_dir().unwrap_or_default();
    path.strip_prefix(here).unwrap_or(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn regen_writes_and_checks_every_configured_language() {
        let dir = tempfile::tempdir().unwrap();
        let [contract, rust, web, scripts, firmware] =
            ["contract.json", "rust", "web", "scripts", "firmware"].map(|it| dir.path().join(it));
        std::fs::write(&contract, include_str!("starter.json")).unwrap();
        let xtask = Xtask::new(contract, &rust).typescript(&web).python(&scripts).c(&firmware);
        let run = |line: &str| xtask.dispatch(&xtask.command().get_matches_from(line.split(' ')));
        assert_eq!(run("xtask regen"), ExitCode::SUCCESS);
        assert!(rust.join("Cargo.toml").exists() && web.join("package.json").exists());
        assert_eq!(run("xtask regen --check"), ExitCode::SUCCESS);
        std::fs::remove_file(scripts.join("src/sensor_contract/py.typed")).unwrap();
        assert_eq!(run("xtask regen --check"), ExitCode::FAILURE);
        assert_eq!(run("xtask regen"), ExitCode::SUCCESS);
        std::fs::remove_file(firmware.join("include/sensor_contract.h")).unwrap();
        assert_eq!(run("xtask regen --check"), ExitCode::FAILURE);
    }

    #[test]
    fn regen_writes_nothing_if_one_language_would_go_into_the_directory_of_another() {
        let dir = tempfile::tempdir().unwrap();
        let [contract, first, second] =
            ["contract.json", "first", "second"].map(|it| dir.path().join(it));
        std::fs::write(&contract, include_str!("starter.json")).unwrap();
        let run = |xtask: Xtask, line: &str| {
            xtask.dispatch(&xtask.command().get_matches_from(line.split(' ')))
        };
        let shared = Xtask::new(&contract, &first).python(dir.path().join("./first/"));
        assert_eq!(run(shared, "xtask regen"), ExitCode::from(2));
        assert!(!first.exists());

        assert_eq!(run(Xtask::new(&contract, &second), "xtask regen"), ExitCode::SUCCESS);
        for line in ["xtask regen", "xtask regen --check"] {
            let mistaken = Xtask::new(&contract, &first).typescript(&second);
            assert_eq!(run(mistaken, line), ExitCode::from(2));
            assert!(!first.exists() && !second.join("package.json").exists());
        }
    }

    #[test]
    fn each_command_has_examples_that_parse() {
        examples::assert_all_parse(
            &Xtask::new("contract.json", "generated").command(),
            "cargo xtask ",
        );
    }

    #[test]
    fn a_chore_may_have_the_name_of_a_built_in_command() {
        let plain = || Xtask::new("contract.json", "generated");
        let parse =
            |xtask: Xtask| xtask.command().try_get_matches_from(["xtask", "pending", "--all"]);
        assert!(parse(plain()).is_err());
        let matches = parse(plain().chore("pending", "Ours", |_| ExitCode::SUCCESS)).unwrap();
        let arguments =
            matches.subcommand_matches("pending").unwrap().get_many::<OsString>("arguments");
        assert_eq!(arguments.unwrap().collect::<Vec<_>>(), ["--all"]);
    }
}
