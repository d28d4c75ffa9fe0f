//! Reads the files of the copied crates, and lists their modules and parts.
//!
//! `#[cfg]` is not evaluated: the compiler drops what it excludes. A file that is missing is left
//! to the compiler too.

use std::ops::Range;
use std::path::{Path, PathBuf};

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Item, ItemMod, Macro};

use super::conditions::{Condition, conditions};
use super::parts::{Part, Splitter};
use super::tokens::{attributes, mentions};
use crate::probe::copy::{CrateCopy, package_files};
use crate::probe::edit::{Edit, Edited};
use crate::probe::macro_items::{ModuleMacros, branches};
use crate::probe::module_files::{ModuleDirs, string_literals, text_of};
use crate::probe::toolchain::Platform;

/// The attributes that a module keeps in a slice. Any other may be a macro, such as `rtic::app`,
/// that needs the whole module.
const MODULE_ATTRIBUTES: [&str; 5] = ["cfg", "doc", "macro_use", "no_implicit_prelude", "path"];

/// Attributes that make an item take effect in the whole program, where it could replace a part of
/// the standard library or of the C library. `unsafe(…)` wraps the last three in newer code.
const PROGRAM_WIDE: [&str; 7] = [
    "alloc_error_handler",
    "global_allocator",
    "panic_handler",
    "unsafe",
    "export_name",
    "link_section",
    "no_mangle",
];

/// Words that suggest that a crate is written for some other machine.
const SIGNS_OF_A_DEVICE: [&str; 6] =
    ["arch", "asm", "global_asm", "no_main", "no_mangle", "no_std"];

#[derive(Default)]
pub struct Sources {
    pub files: Vec<SourceFile>,
    pub(super) modules: Vec<Module>,
    pub(super) parts: Vec<Part>,
    /// Whether the source has one of the [`SIGNS_OF_A_DEVICE`].
    pub suggests_a_device: bool,
    /// Whether a crate has `#![no_main]`. Its start-up code could replace the probe's.
    pub has_no_main: bool,
}

pub struct SourceFile {
    /// The index of the crate in the list that was read.
    pub copy: usize,
    pub path: PathBuf,
    /// The text, with the edits that were given to [`Sources::read`]. Ranges refer to this.
    pub text: String,
    pub(super) conditions: Vec<Condition>,
    /// The ranges of the attributes that are among the [`PROGRAM_WIDE`].
    program_wide: Vec<Range<usize>>,
}

impl SourceFile {
    pub(super) fn edit(&self, range: Range<usize>, text: &str) -> Edit {
        Edit { file: self.path.clone(), range, text: text.into() }
    }

    /// Returns the edits that every copy gets. They remove the [`PROGRAM_WIDE`] attributes. With a
    /// `device`, they also settle each test of the target as it would be settled there, so that a
    /// type has the members that it has in the firmware.
    pub(super) fn standard_edits(&self, device: Option<&Platform>) -> Vec<Edit> {
        let settled = self.conditions.iter().filter_map(|it| {
            Some(self.edit(it.range.clone(), if it.holds_on(device?)? { "all()" } else { "any()" }))
        });
        settled.chain(self.program_wide.iter().map(|range| self.edit(range.clone(), ""))).collect()
    }

    /// Returns the file's path and the number of the line at `offset`, as in `src/lib.rs:12`.
    pub(super) fn location(&self, offset: usize) -> String {
        let line = self.text.bytes().take(offset).filter(|byte| *byte == b'\n').count() + 1;
        format!("{}:{line}", self.path.display())
    }
}

pub struct Module {
    pub name: String,
    pub parent: Option<usize>,
    /// The file that declares the module, and the range of its attributes there.
    pub declaration: (usize, Range<usize>),
    /// The ranges of those attributes that are not among the [`MODULE_ATTRIBUTES`].
    pub macro_attributes: Vec<Range<usize>>,
}

impl Sources {
    /// Reads `crates`, with `edits(copy)` made to the files of each. `out_dir` gives the directory
    /// that a package's build script writes to.
    pub fn read(
        crates: &[CrateCopy],
        out_dir: impl Fn(usize) -> Option<PathBuf>,
        edits: impl Fn(&CrateCopy) -> Vec<Edit>,
    ) -> Self {
        let mut sources = Self::default();
        for (index, copy) in crates.iter().enumerate() {
            let module = sources.modules.len();
            sources.modules.push(Module {
                name: String::new(),
                parent: None,
                declaration: (0, 0..0),
                macro_attributes: Vec::new(),
            });
            let edits = edits(copy);
            let out_dir = out_dir(copy.package);
            let mut reader = Reader {
                sources: &mut sources,
                index,
                copy,
                out_dir,
                edits: &edits,
                module_macros: ModuleMacros::default(),
            };
            reader.file(&copy.root, module, &ModuleDirs::beside(&copy.root));
            if copy.root.exists() {
                reader.undeclared_files();
            }
        }
        sources
    }
}

/// Reads one crate.
struct Reader<'r> {
    sources: &'r mut Sources,
    index: usize,
    copy: &'r CrateCopy,
    out_dir: Option<PathBuf>,
    edits: &'r [Edit],
    module_macros: ModuleMacros,
}

/// Returns the items in the input of `call`, if the macro is taken to pass them on as they are: it
/// chooses among them by `cfg`, or one of them is a module.
fn passed_on(call: &Macro) -> Option<Vec<Item>> {
    let branches = branches(call)?;
    let has_predicate = branches.iter().any(|branch| branch.predicate.is_some());
    let items: Vec<_> = branches.into_iter().flat_map(|branch| branch.items).collect();
    (has_predicate || items.iter().any(|item| matches!(item, Item::Mod(_)))).then_some(items)
}

impl Reader<'_> {
    fn file(&mut self, path: &Path, module: usize, dirs: &ModuleDirs) -> Option<()> {
        let tokens = self.add_file(path)?;
        let sources = &mut *self.sources;
        let names = mentions(tokens.clone());
        sources.has_no_main |= names.iter().any(|name| name == "no_main");
        sources.suggests_a_device |=
            names.iter().any(|it| SIGNS_OF_A_DEVICE.contains(&it.as_str()));
        let file = sources.files.len() - 1;
        self.items(&syn::parse2::<syn::File>(tokens).ok()?.items, module, file, dirs);
        Some(())
    }

    /// Adds the other Rust files beside and below the crate's root, with no parts. A macro may
    /// declare them as modules, and then they need the edits that every file gets.
    fn undeclared_files(&mut self) {
        let dir = self.copy.root.with_file_name("");
        for path in package_files(&dir).filter(|path| path.extension().is_some_and(|it| it == "rs"))
        {
            self.add_file(&path);
        }
    }

    /// Adds the file at `path` unless it is known, and returns its tokens.
    fn add_file(&mut self, path: &Path) -> Option<TokenStream> {
        let sources = &mut *self.sources;
        if sources.files.iter().any(|file| file.copy == self.index && file.path == path) {
            return None;
        }
        let original = self.copy.files.get(path).cloned().or_else(|| text_of(path))?;
        let text = Edited::new(&original, self.edits.iter().filter(|it| it.file == path)).text;
        let tokens: TokenStream = text.parse().unwrap_or_default();
        let entries = attributes(tokens.clone()).into_iter();
        let program_wide = entries.filter(|it| PROGRAM_WIDE.contains(&it.name.as_str()));
        sources.files.push(SourceFile {
            copy: self.index,
            path: path.into(),
            text,
            conditions: conditions(tokens.clone()),
            program_wide: program_wide.map(|it| it.range).collect(),
        });
        Some(tokens)
    }

    fn items(&mut self, items: &[Item], module: usize, file: usize, dirs: &ModuleDirs) {
        for item in items {
            let out_dir = self.out_dir.as_deref();
            let included = match item {
                Item::Macro(it) if it.mac.path.is_ident("include") => {
                    dirs.included(it.mac.tokens.clone(), out_dir)
                }
                _ => None,
            };
            let mut splitter = Splitter { parts: &mut self.sources.parts, module, file };
            match (item, included) {
                (Item::Mod(it), _) => self.module(it, module, file, dirs),
                // What a build script wrote cannot be changed, so it is kept or left out whole.
                (_, Some(path)) if out_dir.is_some_and(|dir| path.starts_with(dir)) => {
                    let tokens = text_of(&path).and_then(|text| text.parse().ok());
                    splitter.opaque(item, String::new(), tokens.unwrap_or_default());
                }
                (_, Some(path)) => _ = self.file(&path, module, &ModuleDirs::beside(&path)),
                (Item::Macro(it), None) if let Some(inner) = passed_on(&it.mac) => {
                    splitter.passing_macro(&it.mac);
                    self.items(&inner, module, file, dirs);
                }
                (Item::Macro(it), None) => {
                    splitter.item(item);
                    let part = self.sources.parts.len() - 1;
                    for name in self.module_macros.visit(it) {
                        self.module_of_macro(name, part, dirs);
                    }
                }
                (_, None) => splitter.item(item),
            }
        }
    }

    /// Reads the module `name` that the macro call `part` declares, if it has a file.
    fn module_of_macro(&mut self, name: String, part: usize, dirs: &ModuleDirs) {
        let Some((path, dirs)) = dirs.file(&name, None) else { return };
        let call = &mut self.sources.parts[part];
        call.remainder += &format!("pub mod r#{name}; ");
        self.sources.modules.push(Module {
            name,
            parent: Some(call.module),
            declaration: (call.file, call.range.clone()),
            macro_attributes: Vec::new(),
        });
        self.file(&path, self.sources.modules.len() - 1, &dirs);
    }

    fn module(&mut self, item: &ItemMod, parent: usize, file: usize, dirs: &ModuleDirs) {
        let name = item.ident.unraw().to_string();
        let attrs = &item.attrs;
        let entries = attributes(quote!(#(#attrs)*));
        // With `cfg_attr`, the module's file may be any of several.
        let paths = entries.iter().filter(|it| it.name == "path");
        let paths: Vec<_> = paths.flat_map(|it| string_literals(it.arguments.clone())).collect();
        let others = entries.iter().filter(|it| !MODULE_ATTRIBUTES.contains(&it.name.as_str()));
        let start = item.to_token_stream().into_iter().next().span().byte_range().start;
        let module = self.sources.modules.len();
        self.sources.modules.push(Module {
            name: name.clone(),
            parent: Some(parent),
            declaration: (file, start..item.ident.span().byte_range().end),
            macro_attributes: others.map(|it| it.range.clone()).collect(),
        });
        if let Some((_, items)) = &item.content {
            let dirs = dirs.inline(&name, paths.first().map(String::as_str));
            return self.items(items, module, file, &dirs);
        }
        let is_fixed = attrs.iter().any(|it| it.path().is_ident("path"));
        for path in paths.iter().map(|it| Some(it.as_str())).chain((!is_fixed).then_some(None)) {
            if let Some((path, dirs)) = dirs.file(&name, path) {
                self.file(&path, module, &dirs);
            }
        }
    }
}
