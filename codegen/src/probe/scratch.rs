//! Writes the probe's package in a cache directory. The files are kept between runs, so that cargo
//! rebuilds only what changed.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{env, io};

use etcetera::BaseStrategy;
use include_dir::{Dir, include_dir};
use toml::{Table, Value, toml};

use super::error::{ProbeError, at};
use super::subject::{Features, Subject};
use crate::files;
use crate::source::Source;

static PROGRAM: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/probe/program");

/// The generated Cargo package that builds the probe program for one user crate. It is locked
/// against other runs of the tool while this value lives.
pub struct Scratch {
    cache: PathBuf,
    dir: PathBuf,
    _lock: Option<files::Lock>,
}

impl Scratch {
    pub fn prepare(subject: &Subject, features: &Features) -> Result<Self, ProbeError> {
        let cache = match env::var_os("CARGO_TARGET_DIR").filter(|dir| !dir.is_empty()) {
            Some(dir) => std::path::absolute(&dir).map_err(at(dir.as_ref()))?,
            None => etcetera::choose_base_strategy().map_err(|_| ProbeError::NoCache)?.cache_dir(),
        };
        let cache = cache.join("postcard-contract");
        let name = format!("probe-{:016x}", hash(&subject.dir));
        let dir = cache.join(&name);
        fs::create_dir_all(&dir).map_err(at(&dir))?;
        let scratch = Self { _lock: files::lock(&dir), cache, dir };

        let program = scratch.write_program()?;
        let manifest = manifest(&name, subject, features, &program)?;
        write(&scratch.manifest(), &manifest.to_string())?;
        write(&scratch.dir.join("src/lib.rs"), "")?;
        scratch.copy_lock_file(subject)?;
        Ok(scratch)
    }

    pub fn manifest(&self) -> PathBuf {
        self.dir.join("Cargo.toml")
    }

    pub fn target_dir(&self) -> PathBuf {
        self.cache.join("target")
    }

    /// Returns the path of the file through which the tool sends a request and the probe answers.
    pub fn exchange(&self) -> PathBuf {
        self.dir.join("exchange")
    }

    pub fn write_main(&self, types: &[String]) -> Result<(), ProbeError> {
        let roots: String =
            types.iter().map(|it| format!("        Root::of::<{it}>(),\n")).collect();
        let main = format!(
            "#![allow(warnings)]\n#![recursion_limit = \"1024\"]\n\
             use postcard_contract_probe::{{Root, serve}};\n\n\
             fn main() -> std::process::ExitCode {{\n    serve(vec![\n{roots}    ])\n}}\n"
        );
        write(&self.dir.join("src/main.rs"), &main)
    }

    /// Writes the probe's library, and returns its directory. The directory is named by a hash of
    /// the source, so all crates share it and each version of the tool has its own.
    fn write_program(&self) -> Result<PathBuf, ProbeError> {
        let manifest = toml! {
            [package]
            name = "postcard-contract-probe"
            version = "0.0.0"
            edition = "2021"

            [lib]
            path = "mod.rs"

            [dependencies]
            postcard = { version = "1", default-features = false, features = ["alloc"] }
            serde = { version = "1", features = ["derive"] }
            typeid = "1"

            [workspace]
        };
        let manifest = manifest.to_string();
        let sources = PROGRAM.files().filter_map(|it| Some((it.path(), it.contents_utf8()?)));
        let sources: Vec<_> = sources.chain([(Path::new("Cargo.toml"), &*manifest)]).collect();
        let dir = self.cache.join(format!("program-{:016x}", hash(&sources)));
        let _lock = files::lock(&self.cache);
        for (path, text) in sources {
            write(&dir.join(path), text)?;
        }
        Ok(dir)
    }

    /// Copies the crate's lock file, so that the probe uses the same dependency versions.
    ///
    /// The copy is made only when the original has changed. Cargo adds the probe's own dependencies
    /// to it, and would query the registry again after each fresh copy.
    fn copy_lock_file(&self, subject: &Subject) -> Result<(), ProbeError> {
        let theirs = subject.workspace.join("Cargo.lock");
        let text = match fs::read(&theirs) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => String::new(),
            read => Source::decode("", &read.map_err(at(&theirs))?).text,
        };
        let copied = self.dir.join("copied.lock");
        if !has_content(&copied, &text) {
            write(&self.dir.join("Cargo.lock"), &text)?;
            write(&copied, &text)?;
        }
        Ok(())
    }
}

fn manifest(
    name: &str,
    subject: &Subject,
    features: &Features,
    program: &Path,
) -> Result<Table, ProbeError> {
    let dir = subject.dir.display().to_string();
    let program = program.display().to_string();
    let named = features.named.clone();
    let with_defaults = features.with_defaults;
    let mut manifest = toml! {
        [package]
        name = name
        version = "0.0.0"
        edition = "2021"

        [workspace]

        [profile.dev]
        debug = false
        incremental = false

        [profile.dev.package.postcard-contract-probe]
        opt-level = 1
    };
    let mut dependencies = toml! { postcard-contract-probe = { path = program } };
    dependencies.insert(
        subject.name.clone(),
        toml! { path = dir features = named default-features = with_defaults }.into(),
    );
    manifest.insert("dependencies".into(), dependencies.into());

    // Cargo reads `patch` and `replace` only from the root manifest, so copy them from the crate's
    // workspace.
    let root = subject.workspace.join("Cargo.toml");
    let theirs = Source::decode("", &fs::read(&root).map_err(at(&root))?).text.parse::<Table>();
    let mut theirs = theirs.map_err(|error| at(&root)(io::Error::other(error)))?;
    for key in ["patch", "replace"] {
        if let Some(mut table) = theirs.remove(key) {
            anchor_paths(&mut table, &subject.workspace);
            manifest.insert(key.into(), table);
        }
    }
    Ok(manifest)
}

/// Makes every `path` key in `value` absolute, by joining it to `base`.
fn anchor_paths(value: &mut Value, base: &Path) {
    for (key, inner) in value.as_table_mut().into_iter().flatten() {
        match inner {
            Value::String(path) if key == "path" => *path = base.join(&path).display().to_string(),
            _ => anchor_paths(inner, base),
        }
    }
}

fn has_content(path: &Path, text: &str) -> bool {
    fs::read(path).is_ok_and(|bytes| bytes == text.as_bytes())
}

/// Writes `text` to `path`, unless the file already has it. A new modification time would make
/// cargo rebuild.
fn write(path: &Path, text: &str) -> Result<(), ProbeError> {
    if has_content(path, text) { Ok(()) } else { files::replace(path, text).map_err(at(path)) }
}

fn hash(value: &impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
