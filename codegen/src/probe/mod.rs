//! Builds and runs the probe: a small program that links to the user's crate, and calls the
//! `Deserialize` and `Serialize` impls of its types to learn their wire format.
//!
//! The probe's source is in `program`. It is built in a cache directory against a [`copy`] of the
//! crate, so nothing is written in the user's tree. The [`survey`] builds what the crate depends
//! on. [`compile`] then adds the code that names each [`root`] type, and builds the probe, if need
//! be against just a [`slice`] of the crate.

mod cargo;
mod compile;
mod copy;
mod dependency;
mod edit;
mod error;
pub mod features;
pub mod macro_items;
pub mod module_files;
mod postcard_version;
// The probe's source. It is embedded as text and built later against the user's crate. It is
// compiled here only so that lints and tests cover it.
#[cfg(test)]
#[clippy::msrv = "1.82"]
#[allow(dead_code, unused_imports, clippy::duplicate_mod)]
mod program;
#[path = "program/protocol.rs"]
pub mod protocol;
mod root;
mod scratch;
mod shares;
mod slice;
mod subject;
mod survey;
mod toolchain;

use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use cargo_metadata::{DependencyKind, Target};
use itertools::Itertools;
use serde::de::DeserializeOwned;

use self::cargo::Cargo;
use self::compile::{Compiled, Compiler};
use self::copy::{CrateCopy, Project};
pub use self::edit::Edit;
pub use self::error::ProbeError;
use self::error::at;
use self::protocol::{Hint, Replay, Request, Trace};
pub use self::root::RootType;
pub use self::scratch::PROBE_LIBRARY;
use self::scratch::Scratch;
pub use self::slice::{capitalized_names, conditions};
pub use self::subject::{Features, Subject};
pub use self::survey::Library;
use self::survey::Survey;
use self::toolchain::Toolchain;

/// A user's crate whose dependencies cargo has built, so that a probe can be built against it.
pub struct Built {
    pub subject: Subject,
    /// The package's library, which is empty if it has none, and then its binaries.
    pub crates: Vec<OwnCrate>,
    project: Project,
    survey: Survey,
}

/// The library or a binary of the user's package.
pub struct OwnCrate {
    /// The crate's index in [`Built::libraries`].
    pub library: usize,
    /// The binary's name, or `None` for the library.
    pub binary: Option<String>,
    /// The binary's `required-features` that are not turned on.
    pub missing_features: Vec<String>,
}

impl Built {
    pub fn new(subject: Subject, features: &Features) -> Result<Self, ProbeError> {
        let lock_file = subject.lock_file()?;
        postcard_version::refuse_old(&subject, &lock_file)?;
        let toolchain = Toolchain::of(&subject.dir)?;
        let device =
            toolchain.device.clone().filter(|it| it.is_bare_metal() && subject.is_no_std());
        let scratch = Scratch::prepare(&toolchain)?;
        let binary = subject.binaries().next().map(|it| it.name.clone());
        let cargo = Cargo { toolchain, target_dir: scratch.cache.join("target"), binary };
        let mut project = Project::new(&subject, features, cargo, scratch, device)?;
        let mut survey = survey::survey(&mut project, &lock_file)?;

        let libraries = &mut survey.libraries;
        let own = libraries.iter().position(|it| it.package == Some(0));
        let own = own.ok_or_else(|| ProbeError::Stopped("cargo built no library".into()))?;
        let mut crates =
            vec![OwnCrate { library: own, binary: None, missing_features: Vec::new() }];
        for Target { name, src_path, required_features, .. } in subject.binaries() {
            let library = libraries[own].clone();
            let is_missing = |it: &&String| !it.contains('/') && !library.features.contains(it);
            crates.push(OwnCrate {
                library: libraries.len(),
                binary: Some(name.clone()),
                missing_features: required_features.iter().filter(is_missing).cloned().collect(),
            });
            libraries.push(Library {
                name: name.replace('-', "_"),
                root: src_path.into(),
                ..library
            });
        }
        Ok(Self { subject, crates, project, survey })
    }

    /// The crate's library, its binaries and all of its dependencies.
    pub fn libraries(&self) -> &[Library] {
        &self.survey.libraries
    }

    /// Returns each direct dependency's name in the crate's code, with the name of its library.
    pub fn dependencies(&self) -> Vec<(String, String)> {
        let declared = self.subject.package.dependencies.iter();
        let names = declared.filter(|it| it.kind == DependencyKind::Normal).map(|dependency| {
            let copied = self.project.packages.iter().find(|it| it.package.name == dependency.name);
            let library = copied.map(|it| subject::library_name(&it.package));
            let library = library.unwrap_or_else(|| dependency.name.replace('-', "_"));
            (dependency.rename.as_ref().map_or(library.clone(), |it| it.replace('-', "_")), library)
        });
        names.filter(|(_, library)| self.libraries().iter().any(|it| it.name == *library)).collect()
    }

    /// Returns the names that the code of the editable `library` has for the dependency `package`.
    pub fn names_of_dependency(&self, library: &Library, package: &str) -> Vec<String> {
        let copy = library.package.map(|index| &self.project.packages[index]);
        let declared = copy.into_iter().flat_map(|copy| &copy.package.dependencies);
        let named = declared.filter(|it| it.kind == DependencyKind::Normal && it.name == package);
        named.map(|it| dependency::key(it).replace('-', "_")).collect()
    }

    /// Builds the probe program, which runs the serde code of `roots`, against a copy of the crate
    /// that has `edits`.
    pub fn probe(&self, roots: &[RootType], edits: &[Edit]) -> Result<Probe<'_>, ProbeError> {
        let packages = self.project.packages.iter().enumerate();
        let mut crates: Vec<_> =
            packages.map(|(index, copy)| CrateCopy::library(index, &copy.package)).collect();
        let mut labels = HashMap::new();
        for library in roots.iter().map(|root| root.library).sorted().dedup() {
            let mut binaries = self.crates[1..].iter().zip(self.subject.binaries());
            let copy = match binaries.find(|(own, _)| own.library == library) {
                Some((_, target)) => {
                    crates.push(CrateCopy::binary(target));
                    crates.len() - 1
                }
                None => self.libraries()[library].package.unwrap_or(0),
            };
            crates[copy].has_roots = true;
            labels.insert(library, crates[copy].label());
        }
        let roots = roots.iter().map(|root| (labels[&root.library].clone(), root)).collect();
        let compiler = Compiler { project: &self.project, survey: &self.survey, roots };
        let Compiled { program, is_whole } = compiler.compile(crates, edits)?;
        Ok(Probe { built: self, program, is_whole })
    }
}

/// The compiled probe: a program that links to the user's crate and runs its serde code on request.
pub struct Probe<'b> {
    built: &'b Built,
    program: PathBuf,
    /// Whether the probe has all of the crate's code, and not just what the payloads' types need.
    pub is_whole: bool,
}

impl Probe<'_> {
    pub fn trace(&self, hints: Vec<Hint>) -> Result<Trace, ProbeError> {
        self.exchange(&Request::Trace(hints), 0)
    }

    /// Makes the crate deserialize each message and serialize it again. Each message comes with the
    /// index of its type in the list that was given to [`Built::probe`]. The type must have
    /// `Deserialize`, so that each message gets an answer.
    pub fn replay(&self, messages: Vec<(usize, Vec<u8>)>) -> Result<Vec<Replay>, ProbeError> {
        let bytes = messages.iter().map(|(_, message)| message.len()).sum();
        shares::in_parallel(messages, shares::count_for(bytes), |share, number| {
            self.exchange(&Request::Replay(share), number)
        })
    }

    /// Runs the probe for one request. Runs that overlap must each have another `number`.
    fn exchange<Answer: DeserializeOwned>(
        &self,
        request: &Request,
        number: usize,
    ) -> Result<Answer, ProbeError> {
        let file = &self.built.project.scratch.exchange().with_extension(number.to_string());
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
