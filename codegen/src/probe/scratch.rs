//! The cache directory in which the probe for one crate is built. Its files are kept between runs,
//! so that cargo rebuilds only what changed.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs};

use etcetera::BaseStrategy;
use include_dir::{Dir, include_dir};
use toml::toml;

use super::error::{ProbeError, at};
use super::toolchain::Toolchain;
use crate::files;

static PROGRAM: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/probe/program");

/// The name of the package that holds the probe's own code.
pub const PROBE_PACKAGE: &str = "postcard-contract-probe";

/// The name of that package's library in Rust code.
pub const PROBE_LIBRARY: &str = "postcard_contract_probe";

/// The first minor version of Rust whose cargo can choose versions that the compiler supports.
const FIRST_WITH_VERSION_FALLBACK: u32 = 84;

/// The directory is locked against other runs of the tool while this value lives.
pub struct Scratch {
    /// The directory that the probes for all crates share.
    pub cache: PathBuf,
    pub dir: PathBuf,
    /// A name that no other crate's probe has.
    pub name: String,
    /// The directory of the package that holds the probe's own code.
    pub program: PathBuf,
    _lock: Option<files::Lock>,
}

impl Scratch {
    pub fn prepare(toolchain: &Toolchain) -> Result<Self, ProbeError> {
        let cache = match env::var_os("CARGO_TARGET_DIR").filter(|dir| !dir.is_empty()) {
            Some(dir) => PathBuf::from(dir),
            None => etcetera::choose_base_strategy().map_err(|_| ProbeError::NoCache)?.cache_dir(),
        };
        let cache = cache.join("postcard-contract");
        let name = format!("probe-{:016x}", hash(&toolchain.dir));
        fs::create_dir_all(cache.join(&name)).map_err(at(&cache))?;
        let cache = dunce::canonicalize(&cache).map_err(at(&cache))?;
        // This marks the directory as a cache, which is not copied if it lies in the user's
        // package.
        write(&cache.join("CACHEDIR.TAG"), "Signature: 8a477f597d28d172789f06886806bc55\n")?;
        let dir = cache.join(&name);
        let lock = files::lock(&dir);
        Ok(Self { program: write_program(&cache, toolchain)?, cache, dir, name, _lock: lock })
    }

    /// Returns the path of the file through which the tool sends a request and the probe answers.
    pub fn exchange(&self) -> PathBuf {
        self.dir.join("exchange")
    }
}

/// Writes the probe's library, and returns its directory. The directory is named by a hash of the
/// source, so all crates share it and each version of the tool has its own.
fn write_program(cache: &Path, toolchain: &Toolchain) -> Result<PathBuf, ProbeError> {
    // postcard 1.2 needs Rust 1.88.
    let postcard =
        if toolchain.minor_version < FIRST_WITH_VERSION_FALLBACK { ">=1, <1.2" } else { "1" };
    let manifest = toml! {
        [package]
        name = PROBE_PACKAGE
        version = "0.0.0"
        edition = "2021"

        [lib]
        path = "mod.rs"

        [dependencies]
        postcard = { version = postcard, default-features = false, features = ["alloc"] }
        serde = { version = "1", features = ["derive"] }
        typeid = "1"

        [workspace]
    };
    let manifest = manifest.to_string();
    let sources = PROGRAM.files().filter_map(|it| Some((it.path(), it.contents_utf8()?)));
    let sources: Vec<_> = sources.chain([(Path::new("Cargo.toml"), &*manifest)]).collect();
    let dir = cache.join(format!("program-{:016x}", hash(&sources)));
    let _lock = files::lock(cache);
    for (path, text) in sources {
        write(&dir.join(path), text)?;
    }
    Ok(dir)
}

pub fn has_content(path: &Path, text: &str) -> bool {
    fs::read(path).is_ok_and(|bytes| bytes == text.as_bytes())
}

/// Writes `text` to `path`, unless the file already has it. A new modification time would make
/// cargo rebuild.
pub fn write(path: &Path, text: &str) -> Result<(), ProbeError> {
    if has_content(path, text) {
        return Ok(());
    }
    let written = fs::create_dir_all(path.with_file_name("")).and_then(|()| fs::write(path, text));
    written.map_err(at(path))
}

pub fn hash(value: &impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
