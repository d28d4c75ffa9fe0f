//! Reading the `include` option, which names hand-written files to copy into the generated crate.

mod syntax;

use std::io;
use std::path::{Path, PathBuf};

use crate::backend::casing;
use crate::backend::rust::names;
use crate::backend::rust::plan::IncludedFile;
use crate::check::{is_valid_name, limits};
use crate::diagnostic::Faults;
use crate::json::Text;
use crate::source::{self, Source};
use crate::{files, model};

/// The names that the root of a generated crate uses or keeps for later, and the file names that
/// mean something to Cargo. They are refused in every contract, so that adding a channel, say,
/// never breaks an `include`.
const RESERVED_MODULES: &str = "alloc builders channels constants core data heapless lib main \
    payloads pending registries replaced runtime services std types views wire";

/// Returns each valid entry of `include`, with the name of its module. It reads no file.
pub fn modules<'m>(rust: Option<&'m model::Rust>, faults: &mut Faults) -> Vec<(&'m Text, String)> {
    let mut modules = Vec::<(&Text, String)>::new();
    for entry in rust.iter().flat_map(|rust| &rust.include).flatten() {
        match module_of(&entry.value) {
            Ok(module) if let Some((first, _)) = modules.iter().find(|it| it.1 == module) => {
                let [first, second] = [&first.value, &entry.value];
                let message = format!("`{first}` and `{second}` are both the module `{module}`");
                faults.error(entry.span, message);
            }
            Ok(module) => modules.push((entry, module)),
            Err(help) => {
                faults.error(entry.span, format!("cannot include `{}`", entry.value)).help(help);
            }
        }
    }
    modules
}

/// Returns the name of the module for the file at `path`, or else help text.
fn module_of(path: &str) -> Result<String, String> {
    let is_plain = |step: &str| {
        !["", ".."].contains(&step)
            && !step.contains(|c: char| c.is_control() || "\\:`".contains(c))
    };
    if !path.split('/').all(is_plain) {
        return Err("write a path inside the contract's folder, with `/` between folders".into());
    }
    let file_name = path.rsplit('/').next().unwrap_or_default();
    let Some(stem) = file_name.strip_suffix(".rs").filter(|stem| is_valid_name(stem)) else {
        return Err(
            "name a file such as `methods.rs`, in ASCII letters, digits, `_` and `-`".into()
        );
    };
    let module = names::snake(stem);
    let is_reserved = RESERVED_MODULES.split(' ').any(|reserved| reserved == module);
    if is_reserved || names::is_keyword(&module) || casing::is_a_device(&module) {
        return Err(format!(
            "the generated code reserves the module name `{module}`, so rename the file"
        ));
    }
    Ok(module)
}

/// Reads and checks the files that `rust` includes. `contract` is the path of the contract's file.
pub fn read(contract: &Path, rust: Option<&model::Rust>, faults: &mut Faults) -> Vec<IncludedFile> {
    // Lowering reports the invalid entries.
    let entries = modules(rust, &mut Faults::default()).into_iter();
    let files = entries.filter_map(|(Text { value, span }, module)| {
        let file = read_file(contract, value, module);
        file.map_err(|message| _ = faults.error(*span, message)).ok()
    });
    files.collect()
}

fn read_file(contract: &Path, written: &str, module: String) -> Result<IncludedFile, String> {
    let path = source::beside(contract, written);
    let bytes = bytes_of(contract, &path);
    let bytes = bytes.map_err(|error| format!("cannot read {}: {error}", path.display()))?;
    let source = Source::decode(written, &bytes);
    if source.malformed {
        return Err(format!("{} is not valid UTF-8", path.display()));
    }
    if files::has_generated_header(&source.text) {
        return Err(format!("{} is generated; include the file that you wrote", path.display()));
    }
    let lines = source.text.lines().map(|line| line.trim_end_matches('\r'));
    let text: String = lines.flat_map(|line| [line, "\n"]).collect();
    let has_exports =
        syntax::check(&text).map_err(|fault| format!("{}:{fault}", path.display()))?;
    Ok(IncludedFile { written: written.into(), path, module, text, has_exports })
}

fn bytes_of(contract: &Path, path: &Path) -> io::Result<Vec<u8>> {
    let target = path.canonicalize()?;
    // The contract may be a link itself, so the folder of its target counts too.
    let folder = Path::new(".").join(contract).with_file_name("").canonicalize()?;
    let folders: [PathBuf; 2] = [folder, contract.canonicalize()?.with_file_name("")];
    if !folders.iter().any(|folder| target.starts_with(folder)) {
        return Err(io::Error::other("a link leads out of the contract's folder"));
    }
    if !target.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    let bytes = source::read_bounded(&target, limits::FILE_SIZE)?;
    if bytes.len() > limits::FILE_SIZE {
        let limit = limits::FILE_SIZE >> 20;
        return Err(io::Error::other(format!("it exceeds the size limit of {limit} MiB")));
    }
    Ok(bytes)
}
