//! Builds the guest for wasm32 and makes a component of it.

use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::{env, fs, iter};

use anyhow::{Context, Result, ensure};
use wit_component::ComponentEncoder;

const TARGET: &str = "wasm32-unknown-unknown";

#[derive(Clone, Copy)]
pub enum Codec {
    Generated,
    Postcard,
}

impl Codec {
    pub fn name(self) -> &'static str {
        match self {
            Self::Generated => "generated",
            Self::Postcard => "serde + postcard",
        }
    }
}

/// A Rust toolchain that has the target.
pub struct Toolchain {
    /// Goes first on the `PATH`.
    bin: Option<PathBuf>,
}

impl Toolchain {
    /// The one under `WASM_TOOLCHAIN`, or else the one on the `PATH`.
    pub fn find() -> Result<Self> {
        let prefix = env::var_os("WASM_TOOLCHAIN").filter(|prefix| !prefix.is_empty());
        let bin = prefix.map(path::absolute).transpose()?.map(|prefix| prefix.join("bin"));
        if let Some(bin) = &bin {
            ensure!(bin.is_dir(), "WASM_TOOLCHAIN is set, but {} is no directory", bin.display());
        }
        let toolchain = Self { bin };
        let mut rustc = toolchain.command("rustc")?;
        rustc.args(["--print", "target-libdir", "--target", TARGET]);
        let libraries = String::from_utf8(rustc.output().context("cannot run rustc")?.stdout)?;
        ensure!(
            Path::new(libraries.trim()).is_dir(),
            "the wasm32 target is missing: run `rustup target add {TARGET}`, \
             or set WASM_TOOLCHAIN to the prefix of a toolchain that has it"
        );
        Ok(toolchain)
    }

    /// The mod as it would be shipped.
    pub fn build(&self, codec: Codec, opt_level: &str) -> Result<Vec<u8>> {
        let features = match codec {
            Codec::Generated => "",
            Codec::Postcard => "postcard",
        };
        self.component(features, opt_level)
    }

    /// The mod with the exports of `wit/testing.wit`.
    pub fn build_for_testing(&self) -> Result<Vec<u8>> {
        self.component("testing", "z")
    }

    fn component(&self, features: &str, opt_level: &str) -> Result<Vec<u8>> {
        let root = Path::new(env!("CARGO_MANIFEST_DIR"));
        let target_dir = root.join("target/guests");
        let status = self
            .command("cargo")?
            .current_dir(root)
            .args(["build", "--quiet", "--release", "--package", "wasm-guest"])
            .args(["--features", features, "--target", TARGET, "--target-dir"])
            .arg(&target_dir)
            .env("CARGO_PROFILE_RELEASE_OPT_LEVEL", opt_level)
            // Flags meant for the host may not suit wasm32, and would change the sizes.
            .env("CARGO_ENCODED_RUSTFLAGS", "")
            .status()
            .context("cannot run cargo")?;
        ensure!(status.success(), "the guest does not build");
        let module = fs::read(target_dir.join(TARGET).join("release/wasm_guest.wasm"))?;
        ComponentEncoder::default().validate(true).module(&module)?.encode()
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
