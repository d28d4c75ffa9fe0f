//! Building a [`program`] against a user's crate, and asking it about that crate's types.
//!
//! It is a package of its own in a cache directory, so nothing is written in the crate.

mod cargo;
mod error;
// The tool carries it as text. It is compiled here for the lints, and for its own tests.
#[cfg(test)]
#[clippy::msrv = "1.82"]
#[allow(dead_code, unused_imports, clippy::duplicate_mod)]
mod program;
#[path = "program/report.rs"]
pub mod report;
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
use self::report::{Echo, Hint, Request, Trace};
use self::scratch::Scratch;
pub use self::subject::{Features, Subject};

/// A crate that builds.
pub struct Built {
    pub subject: Subject,
    /// It and all that it depends on.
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

    /// Builds the probe for messages of these Rust types.
    pub fn probe(&self, types: &[String]) -> Result<Probe<'_>, ProbeError> {
        self.scratch.write_main(types)?;
        Ok(Probe { built: self, program: self.cargo.build_program()? })
    }
}

pub struct Probe<'b> {
    built: &'b Built,
    program: PathBuf,
}

impl Probe<'_> {
    pub fn trace(&self, hints: Vec<Hint>) -> Result<Trace, ProbeError> {
        self.ask(&Request::Trace(hints))
    }

    /// Each message comes with the position of its type.
    pub fn replay(&self, messages: Vec<(usize, Vec<u8>)>) -> Result<Vec<Echo>, ProbeError> {
        self.ask(&Request::Replay(messages))
    }

    fn ask<Answer: DeserializeOwned>(&self, request: &Request) -> Result<Answer, ProbeError> {
        let file = &self.built.scratch.exchange();
        let garbled = |error: postcard::Error| ProbeError::Stopped(error.to_string());
        fs::write(file, postcard::to_stdvec(request).map_err(garbled)?).map_err(at(file))?;
        let mut command = Command::new(&self.program);
        command.arg(file).current_dir(file.with_file_name("")).stdout(Stdio::null());
        let output = command.output().map_err(at(&self.program))?;
        let answer = fs::read(file).map_err(at(file))?;
        fs::remove_file(file).map_err(at(file))?;
        if !output.status.success() {
            let said = String::from_utf8_lossy(&output.stderr);
            let last = said.lines().rev().take(5).collect::<Vec<_>>().into_iter().rev();
            let last = last.collect::<Vec<_>>().join("\n");
            return Err(ProbeError::Stopped(format!("{} ({})", last.trim(), output.status)));
        }
        postcard::from_bytes(&answer).map_err(garbled)
    }
}
