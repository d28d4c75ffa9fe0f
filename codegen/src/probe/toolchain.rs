//! The Rust toolchain and the cargo configuration that apply in the directory of the user's crate.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use cargo_config2::{Config, ResolveOptions};
use cargo_platform::Cfg;

use super::error::{ProbeError, at};

/// Returns a command that runs `name` (`cargo` or `rustc`) in `dir`, as it would run if it were
/// typed there.
pub fn tool(name: &str, dir: &Path) -> Command {
    let has_toolchain_file = |dir: &Path| {
        ["rust-toolchain.toml", "rust-toolchain"].iter().any(|file| dir.join(file).is_file())
    };
    // An xtask inherits the variables in which rustup and cargo name the toolchain that built it.
    // They would take precedence over the crate's toolchain file.
    let mut command;
    if env::var_os("CARGO").is_some() && dir.ancestors().any(has_toolchain_file) {
        command = Command::new(name);
        command.env_remove("CARGO").env_remove("RUSTUP_TOOLCHAIN");
    } else {
        command = Command::new(env::var_os(name.to_uppercase()).unwrap_or_else(|| name.into()));
    }
    command.current_dir(dir);
    command
}

/// Runs `command`, which reads the crate in `dir`, and returns its standard output.
pub fn output_of(command: &mut Command, dir: &Path) -> Result<String, ProbeError> {
    let output = command.output().map_err(at(command.get_program().as_ref()))?;
    let text = |bytes| String::from_utf8_lossy(bytes).trim().to_owned();
    if output.status.success() {
        Ok(text(&output.stdout))
    } else {
        Err(ProbeError::NoCrate { dir: dir.into(), stderr: text(&output.stderr) })
    }
}

/// A target that rustc compiles for.
#[derive(Clone)]
pub struct Platform {
    pub name: String,
    /// The options that `#[cfg]` sees, with those that the user's `rustflags` set.
    pub cfg: Vec<Cfg>,
}

impl Platform {
    pub fn is_bare_metal(&self) -> bool {
        self.cfg.iter().any(|it| it.to_string() == r#"target_os = "none""#)
    }
}

pub struct Toolchain {
    /// The directory of the user's crate. Cargo runs there so that the crate's toolchain file and
    /// cargo configuration apply.
    pub dir: PathBuf,
    /// The minor version of Rust, such as 82.
    pub minor_version: u32,
    pub host: Platform,
    /// The target that the crate's configuration builds for, if that is not this machine.
    pub device: Option<Platform>,
    /// The user's `rustflags` that suit any target.
    pub flags: Vec<String>,
    /// Whether the configuration has cargo build the standard library from its source, as firmware
    /// does when no library is published for its target.
    pub builds_std: bool,
    /// The toolchain's directory, which holds that source.
    pub sysroot: PathBuf,
}

impl Toolchain {
    pub fn of(dir: &Path) -> Result<Self, ProbeError> {
        let rustc = |arguments: &[&str]| output_of(tool("rustc", dir).args(arguments), dir);
        let unreadable = |error: cargo_config2::Error| ProbeError::NoCrate {
            dir: dir.into(),
            stderr: error.to_string(),
        };
        let version = rustc(&["-vV"])?;
        let field = |name| version.lines().find_map(|line| line.strip_prefix(name)).unwrap_or("");
        let host = field("host: ");
        let minor_version = field("release: ").split('.').nth(1).and_then(|it| it.parse().ok());

        let sysroot = PathBuf::from(rustc(&["--print=sysroot"])?);
        let compiler = sysroot.join("bin/rustc");
        let options = ResolveOptions::default().rustc(cargo_config2::PathAndArgs::new(compiler));
        let config =
            Config::load_with_options(dir, options.host_triple(host)).map_err(unreadable)?;
        let targets = config.build_target_for_cli::<_, &str>([]).map_err(unreadable)?;
        let device = targets.iter().find(|it| ![host, "host-tuple"].contains(&it.as_str()));
        let flags = config.rustflags(device.map_or(host, |it| it)).map_err(unreadable)?;
        let flags = portable_flags(flags.unwrap_or_default().flags);

        let platform = |name: &str| {
            let mut command = tool("rustc", dir);
            let cfg = output_of(command.args(["--print=cfg", "--target", name]).args(&flags), dir)?;
            let cfg = cfg.lines().filter_map(|line| line.parse().ok()).collect();
            Ok::<_, ProbeError>(Platform { name: name.into(), cfg })
        };
        // This fails if the key is not set, and on a stable toolchain, which ignores the key.
        let query = ["-Zunstable-options", "config", "get", "unstable.build-std"];
        let builds_std = output_of(tool("cargo", dir).args(query), dir).is_ok();
        Ok(Self {
            dir: dir.into(),
            minor_version: minor_version.unwrap_or(u32::MAX),
            host: platform(host)?,
            device: device.map(|name| platform(name)).transpose()?,
            flags,
            builds_std,
            sysroot,
        })
    }
}

/// Keeps the flags that set a `cfg` option or add a directory of libraries. The others choose a
/// processor, a linker or a start-up routine, and may be meant for a device.
fn portable_flags(flags: Vec<String>) -> Vec<String> {
    let mut is_value = false;
    let is_portable = |flag: &String| {
        let is_kept = is_value || flag.starts_with("--cfg") || flag.starts_with("-L");
        is_value = flag == "--cfg" || flag == "-L";
        is_kept
    };
    flags.into_iter().filter(is_portable).collect()
}
