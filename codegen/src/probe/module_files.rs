//! Finds the files that `mod` and `include!` name, by the compiler's rules.

use std::fs;
use std::path::{Component, Path, PathBuf};

use proc_macro2::{TokenStream, TokenTree};
use syn::LitStr;

use crate::source::Source;

/// The directories that the items of one module are relative to.
#[derive(Clone)]
pub struct ModuleDirs {
    /// The directory of the file that holds the items, which an `include!` is relative to.
    file: PathBuf,
    /// The directory that a `#[path]` is relative to.
    path_base: PathBuf,
    /// The directory that holds the files of submodules.
    submodules: PathBuf,
}

impl ModuleDirs {
    /// The directories of a file that keeps its submodules beside it, as `lib.rs` does.
    pub fn beside(file: &Path) -> Self {
        let dir = file.with_file_name("");
        Self { file: dir.clone(), path_base: dir.clone(), submodules: dir }
    }

    /// The directories inside `mod name { … }`, whose `#[path]` attribute is `path`.
    pub fn inline(&self, name: &str, path: Option<&str>) -> Self {
        let dir = path.map_or_else(|| self.submodules.join(name), |path| self.path_base.join(path));
        Self { file: self.file.clone(), path_base: dir.clone(), submodules: dir }
    }

    /// The file and the directories of `mod name;`, whose `#[path]` attribute is `path`.
    pub fn file(&self, name: &str, path: Option<&str>) -> Option<(PathBuf, Self)> {
        if let Some(path) = path {
            let file = without_dots(&self.path_base.join(path));
            let dirs = Self::beside(&file);
            return Some((file, dirs));
        }
        let submodules = without_dots(&self.submodules.join(name));
        let files = [submodules.with_extension("rs"), submodules.join("mod.rs")];
        let file = files.into_iter().find(|file| file.is_file())?;
        let dirs = Self { submodules, ..Self::beside(&file) };
        Some((file, dirs))
    }

    /// The file that `include!(input)` names, if it is a literal path or one under `out_dir`, where
    /// the crate's build script writes.
    pub fn included(&self, input: TokenStream, out_dir: Option<&Path>) -> Option<PathBuf> {
        match &string_literals(input)[..] {
            [path] => Some(without_dots(&self.file.join(path))),
            [variable, path @ ..] if variable == "OUT_DIR" => {
                Some(out_dir?.join(path.concat().trim_start_matches('/')))
            }
            _ => None,
        }
    }
}

/// Returns the decoded text of a source file. The offsets of an edit refer to this text.
pub fn text_of(path: &Path) -> Option<String> {
    Some(Source::decode("", &fs::read(path).ok()?).text)
}

/// Resolves each `..` in `path`, so that one file has one path.
pub fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for component in path.components() {
        match component {
            Component::ParentDir => _ = plain.pop(),
            other => plain.push(other),
        }
    }
    plain
}

/// Returns the string literals in `tokens`, at any depth.
pub fn string_literals(tokens: TokenStream) -> Vec<String> {
    let of_token = |token| match token {
        TokenTree::Group(group) => string_literals(group.stream()),
        other => syn::parse2::<LitStr>(other.into()).map(|it| it.value()).into_iter().collect(),
    };
    tokens.into_iter().flat_map(of_token).collect()
}
