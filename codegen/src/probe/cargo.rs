//! Runs cargo on a scratch workspace, and collects what it reports.

use std::io::{self, BufReader, IsTerminal, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use cargo_metadata::{Artifact, BuildScript, Message, Metadata, MetadataCommand};

use super::error::{ProbeError, at};
use super::toolchain::{Toolchain, output_of, tool};

/// What one run of `cargo build` did.
#[derive(Default)]
pub struct Build {
    /// The program that was asked for, if it was built.
    pub program: Option<PathBuf>,
    /// Everything that was built for the program itself, and not for a build script or a macro.
    pub linked: Vec<Artifact>,
    pub macros: Vec<Artifact>,
    /// The results of the build scripts of the linked packages.
    pub scripts: Vec<BuildScript>,
    pub errors: Vec<Diagnostic>,
    /// Cargo's own messages, such as the output of a build script that failed.
    pub stderr: String,
}

impl Build {
    /// Returns the messages of the compiler and of cargo, as cargo would show them.
    pub fn messages(&self) -> String {
        let errors = self.errors.iter().filter_map(|error| error.rendered.as_deref());
        errors.chain([self.stderr.trim()]).collect()
    }
}

pub struct Cargo {
    pub toolchain: Toolchain,
    pub target_dir: PathBuf,
    /// The value of `CARGO_BIN_NAME`. Cargo does not set it for a binary that is built as a
    /// library.
    pub binary: Option<String>,
}

impl Cargo {
    fn command(&self, subcommand: &str, workspace: &Path) -> Command {
        let mut command = tool("cargo", &self.toolchain.dir);
        command.args([subcommand, "--quiet", "--manifest-path"]).arg(workspace.join("Cargo.toml"));
        // Dependencies that are not in the crate's lock file must resolve to versions that its
        // toolchain can build.
        command.env("CARGO_RESOLVER_INCOMPATIBLE_RUST_VERSIONS", "fallback");
        // The lints are off because a scratch copy has unused code, which the crate may deny.
        let flags = [&self.toolchain.flags[..], &["--cap-lints=allow".into()]].concat();
        command.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));
        // A log statement of `defmt` links only to a logger on the device, so compile them all out.
        command.env("DEFMT_LOG", "off");
        command.envs(self.binary.iter().map(|name| ("CARGO_BIN_NAME", name)));
        command
    }

    /// Returns the resolved dependency graph of the workspace in the directory `workspace`.
    pub fn resolve(&self, workspace: &Path) -> Option<Metadata> {
        let mut command = self.command("metadata", workspace);
        command.args(["--format-version=1", "--filter-platform", &self.toolchain.host.name]);
        MetadataCommand::parse(output_of(&mut command, workspace).ok()?).ok()
    }

    /// Builds the program `name`, with the features that all members of `workspace` turn on. After
    /// an error, cargo goes on with all that does not depend on the failed crate.
    pub fn build(&self, workspace: &Path, name: &str) -> Result<Build, ProbeError> {
        let host = &self.toolchain.host.name;
        let mut command = self.command("build", workspace);
        command.args(["--workspace", "--bin", name, "--keep-going", "--message-format=json"]);
        // Name the host explicitly, since a firmware crate's configuration sets its device as the
        // default target.
        command.args(["--target", host, "--target-dir"]).arg(&self.target_dir);

        // Such a configuration builds only `core`, and then the published `std` cannot be used.
        command.args(self.toolchain.builds_std.then_some("-Zbuild-std=std"));

        // Cargo puts what it builds for `--target` under a directory of that name.
        let is_linked = |path: &Path| path.iter().any(|name| name == host.as_str());
        let mut build = Build::default();
        let mut progress = Progress::default();
        let stderr = run(&mut command, workspace, |message| match message {
            Message::CompilerArtifact(artifact) => {
                progress.count(&artifact);
                if let Some(program) = &artifact.executable {
                    build.program = Some(program.into());
                } else if artifact.target.is_proc_macro() {
                    build.macros.push(artifact);
                } else if artifact.filenames.iter().any(|it| is_linked(it.as_ref())) {
                    build.linked.push(artifact);
                }
            }
            Message::BuildScriptExecuted(it) if is_linked(it.out_dir.as_ref()) => {
                build.scripts.push(it);
            }
            Message::CompilerMessage(it) if it.message.level == DiagnosticLevel::Error => {
                build.errors.push(it.message);
            }
            _ => {}
        });
        build.stderr = stderr.map_err(at(command.get_program().as_ref()))?;
        Ok(build)
    }
}

/// Runs `command`, passes each JSON message to `receive` as it arrives, and returns the standard
/// error, which is kept meanwhile in a file in `dir`.
fn run(command: &mut Command, dir: &Path, mut receive: impl FnMut(Message)) -> io::Result<String> {
    let mut stderr = tempfile::tempfile_in(dir)?;
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(stderr.try_clone()?);
    let mut child = command.spawn()?;
    if let Some(stdout) = child.stdout.take() {
        Message::parse_stream(BufReader::new(stdout)).flatten().for_each(&mut receive);
    }
    child.wait()?;
    let mut bytes = Vec::new();
    stderr.rewind()?;
    stderr.read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into())
}

/// A line on the terminal that says how far a build is. It is erased when this value is dropped.
#[derive(Default)]
struct Progress {
    compiled: usize,
}

const ERASE_LINE: &str = "\r\x1b[K";

impl Progress {
    fn count(&mut self, artifact: &Artifact) {
        if !artifact.fresh && !artifact.target.is_custom_build() && io::stderr().is_terminal() {
            self.compiled += 1;
            let name = &artifact.target.name;
            _ = write!(
                io::stderr(),
                "{ERASE_LINE}  crates compiled: {} ({name:.40})",
                self.compiled
            );
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.compiled > 0 {
            _ = write!(io::stderr(), "{ERASE_LINE}");
        }
    }
}
