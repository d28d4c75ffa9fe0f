//! Finds a Rust toolchain for Cortex-M, and builds the firmware with it.

use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::{env, iter};

use anyhow::{Context, Result, bail, ensure};

use crate::image::Image;

/// The target for a Cortex-M3, which has atomic compare-and-swap.
pub const WITH_ATOMICS: &str = "thumbv7m-none-eabi";
/// The target for a Cortex-M0, which lacks atomic compare-and-swap. The emulated M3 runs its code
/// too.
pub const WITHOUT_ATOMICS: &str = "thumbv6m-none-eabi";

/// A Rust toolchain that has the Cortex-M targets, or the source to build `core` for them.
pub struct Toolchain {
    /// The toolchain's `bin` directory, to put first on the `PATH`. `None` uses the `PATH` as it
    /// is.
    bin: Option<PathBuf>,
    builds_core: bool,
}

/// The directory that holds the firmware programs of one build.
pub struct Programs(PathBuf);

impl Programs {
    pub fn get(&self, name: &str) -> Result<Image> {
        Image::read(self.0.join(name))
    }
}

impl Toolchain {
    /// Returns the toolchain under `FIRMWARE_TOOLCHAIN` if that is set. Otherwise tries the
    /// toolchain on the `PATH`, and then the one that `.ci/firmware` installs.
    pub fn find() -> Result<Self> {
        let cache = env::var_os("XDG_CACHE_HOME").map(PathBuf::from);
        let cache = cache.or_else(|| Some(env::home_dir()?.join(".cache")));
        let prefixes = match env::var_os("FIRMWARE_TOOLCHAIN").filter(|it| !it.is_empty()) {
            Some(prefix) => vec![Some(path::absolute(prefix)?)],
            None => vec![None, cache.map(|cache| cache.join("postcard-contract/rust-firmware"))],
        };
        for bin in prefixes.into_iter().map(|prefix| Some(prefix?.join("bin"))) {
            if bin.as_ref().is_some_and(|bin| !bin.is_dir()) {
                continue;
            }
            let toolchain = Self { bin, builds_core: false };
            let output = toolchain.command("rustc")?.args(["--print", "sysroot"]).output();
            let sysroot = String::from_utf8(output.context("cannot run rustc")?.stdout)?;
            let has = |part| Path::new(sysroot.trim()).join("lib/rustlib").join(part).is_dir();
            let has_targets = has(WITH_ATOMICS) && has(WITHOUT_ATOMICS);
            if has_targets || has("src/rust/library") {
                return Ok(Self { builds_core: !has_targets, ..toolchain });
            }
        }
        bail!(
            "no toolchain builds for Cortex-M: run `rustup target add {WITH_ATOMICS} {WITHOUT_ATOMICS}` \
             or `.ci/firmware`, or set FIRMWARE_TOOLCHAIN to the prefix of one that has rust-src"
        )
    }

    pub fn build(&self, target: &str, opt_level: &str, programs: &[&str]) -> Result<Programs> {
        let mut cargo = self.cargo("build", target)?;
        cargo.args(programs.iter().map(|name| format!("--bin={name}")));
        cargo.args(programs.contains(&"with-serde").then_some("--features=serde"));
        let status = cargo.env("CARGO_PROFILE_RELEASE_OPT_LEVEL", opt_level).status();
        ensure!(status.context("cannot run cargo")?.success(), "the firmware does not build");
        Ok(Programs(crate::scratch().join(target).join("release")))
    }

    pub fn lint(&self) -> Result<bool> {
        let mut cargo = self.cargo("clippy", WITH_ATOMICS)?;
        cargo.args(["--all-features", "--no-deps", "--", "--deny=warnings"]);
        Ok(cargo.status().context("cannot run cargo")?.success())
    }

    fn cargo(&self, command: &str, target: &str) -> Result<Command> {
        let mut cargo = self.command("cargo")?;
        cargo.current_dir(env!("CARGO_MANIFEST_DIR"));
        cargo.args([command, "--quiet", "--release", "--package=device", "--target", target]);
        cargo.arg("--target-dir").arg(crate::scratch());
        if self.builds_core {
            cargo.arg("-Zbuild-std=core").env("RUSTC_BOOTSTRAP", "1");
        }
        // Clear the host's `RUSTFLAGS`, which may not suit the target and would change the
        // measurements.
        cargo.env("CARGO_ENCODED_RUSTFLAGS", "");
        Ok(cargo)
    }

    fn command(&self, program: &str) -> Result<Command> {
        let mut command = Command::new(program);
        if let Some(bin) = &self.bin {
            let rest = env::var_os("PATH").unwrap_or_default();
            let path = iter::once(bin.clone()).chain(env::split_paths(&rest));
            command.env("PATH", env::join_paths(path)?).env_remove("RUSTC");
        }
        Ok(command)
    }
}
