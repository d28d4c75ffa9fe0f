//! Builds and runs the probe: a small program that links to the user's crate, and calls the
//! `Deserialize` and `Serialize` impls of its types to learn their wire format.
//!
//! The probe's source is in `program`. It is built as a separate package in a cache directory, so
//! nothing is written in the user's crate.

mod cargo;
mod error;
// The probe's source. It is embedded as text and built later against the user's crate. It is
// compiled here only so that lints and tests cover it.
#[cfg(test)]
#[clippy::msrv = "1.82"]
#[allow(dead_code, unused_imports, clippy::duplicate_mod)]
mod program;
#[path = "program/protocol.rs"]
pub mod protocol;
mod scratch;
mod subject;

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde::de::DeserializeOwned;

use self::cargo::Cargo;
pub use self::cargo::Library;
pub use self::error::ProbeError;
use self::error::at;
use self::protocol::{Hint, Replay, Request, Trace};
use self::scratch::Scratch;
pub use self::subject::{Features, Subject};

/// A user's crate that cargo has compiled, so that a probe program can be built against it.
pub struct Built {
    pub subject: Subject,
    /// The crate's library and all of its dependencies.
    pub libraries: Vec<Library>,
    cargo: Cargo,
    scratch: Scratch,
}

impl Built {
    pub fn new(subject: Subject, features: &Features) -> Result<Self, ProbeError> {
        let scratch = Scratch::prepare(&subject, features)?;
        let cargo = Cargo::new(&subject.dir, scratch.manifest(), scratch.target_dir())?;
        let libraries = cargo.build_libraries(&subject.name)?;
        Ok(Self { subject, libraries, cargo, scratch })
    }

    /// Builds the probe program, which runs the serde code of `types`. Each is the source text of a
    /// whole message's Rust type, such as `app::net::Report`.
    pub fn probe(&self, types: &[String]) -> Result<Probe<'_>, ProbeError> {
        self.scratch.write_main(types)?;
        Ok(Probe { built: self, program: self.cargo.build_program()? })
    }
}

/// The compiled probe: a program that links to the user's crate and runs its serde code on request.
pub struct Probe<'b> {
    built: &'b Built,
    program: PathBuf,
}

impl Probe<'_> {
    pub fn trace(&self, hints: Vec<Hint>) -> Result<Trace, ProbeError> {
        self.exchange(&Request::Trace(hints))
    }

    /// Makes the crate deserialize each message and serialize it again. Each message comes with the
    /// index of its type in the list that was given to [`Built::probe`].
    pub fn replay(&self, messages: Vec<(usize, Vec<u8>)>) -> Result<Vec<Replay>, ProbeError> {
        self.exchange(&Request::Replay(messages))
    }

    fn exchange<Answer: DeserializeOwned>(&self, request: &Request) -> Result<Answer, ProbeError> {
        let file = &self.built.scratch.exchange();
        let garbled = |error: postcard::Error| ProbeError::Stopped(error.to_string());
        fs::write(file, postcard::to_stdvec(request).map_err(garbled)?).map_err(at(file))?;
        let mut command = Command::new(&self.program);
        command.arg(file).current_dir(file.with_file_name("")).stdout(Stdio::null());
        let output = command.output().map_err(at(&self.program))?;
        let answer = fs::read(file).map_err(at(file))?;
        fs::remove_file(file).map_err(at(file))?;
        if !output.status.success() {
            let stderr = String::from_utf8_lossy(&output.stderr);
            let last = stderr.lines().rev().take(5).collect::<Vec<_>>().into_iter().rev();
            let last = last.collect::<Vec<_>>().join("\n");
            return Err(ProbeError::Stopped(format!("{} ({})", last.trim(), output.status)));
        }
        postcard::from_bytes(&answer).map_err(garbled)
    }
}
