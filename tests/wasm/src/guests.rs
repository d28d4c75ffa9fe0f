//! Builds the guests for wasm32: the mod as a component, and the benchmark as a module.

use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::{env, fs, iter};

use anyhow::{Context, Result, ensure};
use wit_component::ComponentEncoder;

const TARGET: &str = "wasm32-unknown-unknown";

#[derive(Clone, Copy)]
pub enum Codec {
    Generated,
    /// The guest uses the generated crate with its `compact` feature on.
    Compact,
    Postcard,
}

impl Codec {
    pub fn name(self) -> &'static str {
        match self {
            Self::Generated => "generated",
            Self::Compact => "compact",
            Self::Postcard => "serde + postcard",
        }
    }

    /// Returns the guest's Cargo feature that selects this codec.
    fn feature(self) -> &'static str {
        match self {
            Self::Generated => "",
            Self::Compact => "compact",
            Self::Postcard => "postcard",
        }
    }
}

/// A Rust toolchain that has the wasm32 target.
pub struct Toolchain {
    /// The toolchain's `bin` directory, to put first on the `PATH`. `None` uses the `PATH` as it
    /// is.
    bin: Option<PathBuf>,
}

impl Toolchain {
    /// Returns the toolchain under `WASM_TOOLCHAIN` if that is set, and otherwise the one on the
    /// `PATH`.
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

    /// Builds the mod as a component, without the exports for tests.
    pub fn build(&self, codec: Codec, opt_level: &str) -> Result<Vec<u8>> {
        self.component(codec.feature(), opt_level)
    }

    /// Builds the mod as a component, with the extra exports of `wit/testing.wit`.
    pub fn build_for_testing(&self, codec: Codec) -> Result<Vec<u8>> {
        self.component(&format!("testing {}", codec.feature()), "z")
    }

    /// Builds the benchmark as a wasm module with cargo's default release profile, and returns its
    /// path.
    pub fn build_benchmark(&self, features: &str) -> Result<PathBuf> {
        Ok(self
            .cargo_build("../bench", "--example=guest", features, "3")?
            .join("examples/guest.wasm"))
    }

    fn component(&self, features: &str, opt_level: &str) -> Result<Vec<u8>> {
        let module = fs::read(
            self.cargo_build(".", "--package=wasm-guest", features, opt_level)?
                .join("wasm_guest.wasm"),
        )?;
        ComponentEncoder::default().validate(true).module(&module)?.encode()
    }

    /// Runs `cargo build` for wasm32 with the flag `selection`, such as `--example=guest`. Returns
    /// the output directory.
    fn cargo_build(
        &self,
        workspace: &str,
        selection: &str,
        features: &str,
        opt_level: &str,
    ) -> Result<PathBuf> {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join(workspace);
        let target_dir = root.join("target/guests");
        let status = self
            .command("cargo")?
            .current_dir(root)
            .args(["build", "--quiet", "--release", selection])
            .args(["--features", features, "--target", TARGET, "--target-dir"])
            .arg(&target_dir)
            .env("CARGO_PROFILE_RELEASE_OPT_LEVEL", opt_level)
            // Clear the host's `RUSTFLAGS`, which may not suit wasm32 and would change the
            // measurements.
            .env("CARGO_ENCODED_RUSTFLAGS", "")
            .status()
            .context("cannot run cargo")?;
        ensure!(status.success(), "`cargo build {selection}` failed");
        Ok(target_dir.join(TARGET).join("release"))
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
