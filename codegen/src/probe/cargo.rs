//! Runs cargo to build the probe (the program that runs the user's serde code), and learns from
//! cargo's output how each library was built.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use cargo_metadata::{Artifact, Message};
use cargo_platform::Cfg;

use super::error::{ProbeError, at};
use super::subject::is_library;

/// A library that cargo built, with what is needed to read its source as the compiler did.
pub struct Library {
    pub name: String,
    pub root: PathBuf,
    pub cfg: Vec<Cfg>,
    pub out_dir: Option<PathBuf>,
    /// Whether the library is a path dependency, which the user can edit, and not from a registry
    /// or git.
    pub is_local: bool,
}

pub struct Cargo {
    /// The directory of the user's crate. Cargo runs there so that the crate's toolchain file and
    /// cargo configuration apply.
    working_dir: PathBuf,
    manifest: PathBuf,
    target_dir: PathBuf,
    host: String,
    host_cfg: Vec<Cfg>,
}

fn tool(variable: &str, name: &str, dir: &Path) -> Command {
    let mut command = Command::new(env::var_os(variable).unwrap_or_else(|| name.into()));
    command.current_dir(dir);
    command
}

/// Runs `command`. The inner result is its standard output on success, and its standard error on
/// failure.
fn run(command: &mut Command) -> Result<Result<String, String>, ProbeError> {
    let output = command.output().map_err(at(command.get_program().as_ref()))?;
    let text = |bytes| String::from_utf8_lossy(bytes).trim().to_owned();
    Ok(if output.status.success() { Ok(text(&output.stdout)) } else { Err(text(&output.stderr)) })
}

impl Cargo {
    pub fn new(dir: &Path, manifest: PathBuf, target_dir: PathBuf) -> Result<Self, ProbeError> {
        let rustc = |argument| {
            let stderr = run(tool("RUSTC", "rustc", dir).arg(argument))?;
            stderr.map_err(|stderr| ProbeError::NoCrate { dir: dir.into(), stderr })
        };
        let version = rustc("-vV")?;
        let host = version.lines().find_map(|line| line.strip_prefix("host: ")).unwrap_or_default();
        let host_cfg = rustc("--print=cfg")?.lines().filter_map(|it| it.parse().ok()).collect();
        Ok(Self { working_dir: dir.into(), manifest, target_dir, host: host.into(), host_cfg })
    }

    fn build(&self, what: &str) -> Result<Result<Vec<Message>, String>, ProbeError> {
        let mut command = tool("CARGO", "cargo", &self.working_dir);
        command.args(["build", what, "--quiet", "--message-format=json-render-diagnostics"]);
        // Dependencies that are not in the crate's lock file must resolve to versions that its
        // toolchain can build.
        command.env("CARGO_RESOLVER_INCOMPATIBLE_RUST_VERSIONS", "fallback");
        // Name the host explicitly, since a firmware crate's configuration sets its device as the
        // default target.
        command.args(["--target", &self.host]);
        command
            .arg("--manifest-path")
            .arg(&self.manifest)
            .arg("--target-dir")
            .arg(&self.target_dir);
        Ok(run(&mut command)?
            .map(|json| Message::parse_stream(json.as_bytes()).flatten().collect()))
    }

    pub fn build_libraries(&self, name: &str) -> Result<Vec<Library>, ProbeError> {
        let messages = self.build("--lib")?;
        let messages = messages
            .map_err(|stderr| ProbeError::CrateDoesNotBuild { name: name.into(), stderr })?;
        let library = |message: &Message| match message {
            Message::CompilerArtifact(artifact) => self.library(artifact, &messages),
            _ => None,
        };
        Ok(messages.iter().filter_map(library).collect())
    }

    /// Describes `artifact` if it is a library that is linked into the probe. Returns `None` for
    /// those that only build scripts and macros use.
    fn library(&self, artifact: &Artifact, messages: &[Message]) -> Option<Library> {
        let is_linked =
            |path: &cargo_metadata::camino::Utf8Path| path.iter().any(|it| it == self.host);
        if !is_library(&artifact.target) || !is_linked(artifact.filenames.first()?) {
            return None;
        }
        let script = messages.iter().find_map(|message| match message {
            Message::BuildScriptExecuted(it) if it.package_id == artifact.package_id => {
                is_linked(&it.out_dir).then_some(it)
            }
            _ => None,
        });
        let features = artifact.features.iter().map(|feature| format!("feature = \"{feature}\""));
        let own = features.chain(script.iter().flat_map(|script| script.cfgs.clone()));
        Some(Library {
            name: artifact.target.name.replace('-', "_"),
            root: artifact.target.src_path.clone().into(),
            cfg: own.filter_map(|it| it.parse().ok()).chain(self.host_cfg.clone()).collect(),
            out_dir: script.map(|script| script.out_dir.clone().into()),
            is_local: artifact.package_id.repr.contains("path+file://"),
        })
    }

    pub fn build_program(&self) -> Result<PathBuf, ProbeError> {
        let messages = self.build("--bins")?.map_err(ProbeError::TypesDoNotFit)?;
        let program = messages.into_iter().find_map(|message| match message {
            Message::CompilerArtifact(artifact) => artifact.executable,
            _ => None,
        });
        program.map(Into::into).ok_or_else(|| ProbeError::Stopped("cargo built no program".into()))
    }
}
