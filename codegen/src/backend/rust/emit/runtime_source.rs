//! The runtime's source files, and the edits that a generated crate's copy of each one needs.

use std::ops::Range;

use include_dir::{Dir, include_dir};
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use syn::spanned::Spanned;
use syn::{Item, ItemMod, Meta};

use super::cfg_conditions::{Condition, rules_out};
use crate::backend::rust::meta;
use crate::backend::rust::plan::Features;

static RUNTIME: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/runtime/rust");

const IS_VALID: &str = "this crate compiles the runtime's source";

fn read(path: &str) -> String {
    let file = RUNTIME.get_file(path).expect(IS_VALID);
    // Normalize line ends, since a Git checkout on Windows may have CRLF.
    String::from_utf8_lossy(file.contents()).replace("\r\n", "\n")
}

/// Returns the modules that the `mod.rs` of `folder` declares, without those that `features` rule
/// out.
pub fn modules(folder: &str, features: &Features) -> Vec<ItemMod> {
    let file = syn::parse_file(&read(&format!("{folder}mod.rs"))).expect(IS_VALID);
    let modules = file.items.into_iter().filter_map(|item| {
        let Item::Mod(mut module) = item else { return None };
        module.attrs.retain(|attribute| !is_cfg_test(&attribute.meta));
        (!rules_out(&module.attrs, features)).then_some(module)
    });
    modules.collect()
}

/// Returns the path of the source of `module`, which the `mod.rs` of `folder` declares.
pub fn path_of(module: &ItemMod, folder: &str) -> String {
    let attribute = module.attrs.iter().find(|attribute| attribute.path().is_ident("path"));
    if let Some(shared) = attribute.and_then(|attribute| meta::text(&attribute.meta)) {
        // Every `#[path]` in the runtime starts with enough `../` to reach the runtime's root
        // folder, so the rest is a path from that root.
        return shared.trim_start_matches("../").into();
    }
    let name = format!("{folder}{}", module.ident);
    if RUNTIME.get_dir(&name).is_some() { name + "/mod.rs" } else { name + ".rs" }
}

/// Returns the text of the runtime's source file at `path`, with its `cfg` conditions simplified
/// for `features`. Comments and layout are unchanged.
pub fn copy_of(path: &str, features: &Features) -> String {
    let mut text = read(path);
    // Skip lexing if the file cannot contain an attribute that needs an edit. That is true of most
    // files, and lexing is slow in a debug build.
    if !["feature", "test", "#[path"].iter().any(|word| text.contains(word)) {
        return text;
    }
    let mut editor = Editor { text: &text, features, edits: Vec::new() };
    editor.visit(text.parse().expect(IS_VALID));
    for (range, replacement) in editor.edits.into_iter().rev() {
        text.replace_range(range, &replacement);
    }
    text
}

/// Whether `attribute` is exactly `cfg(test)`. The runtime puts that on a module that the generator
/// compiles only for its tests. The attribute is removed from a generated crate's copy of the
/// module.
fn is_cfg_test(attribute: &Meta) -> bool {
    let is_test = |list: Vec<Meta>| matches!(&list[..], [only] if only.path().is_ident("test"));
    attribute.path().is_ident("cfg") && meta::arguments(attribute).is_some_and(is_test)
}

/// Collects the text edits that adapt the attributes in one of the runtime's files to a generated
/// crate. It walks tokens, so that it also sees inside `macro_rules!`.
struct Editor<'a> {
    text: &'a str,
    features: &'a Features,
    /// Each byte range to replace and its replacement, in the order of the text.
    edits: Vec<(Range<usize>, String)>,
}

impl Editor<'_> {
    fn visit(&mut self, tokens: TokenStream) {
        let tokens: Vec<_> = tokens.into_iter().collect();
        for (index, token) in tokens.iter().enumerate() {
            let TokenTree::Group(group) = token else { continue };
            match &tokens[..index] {
                [.., TokenTree::Punct(pound)]
                    if pound.as_char() == '#' && group.delimiter() == Delimiter::Bracket =>
                {
                    self.attribute(pound.span().byte_range().start, group);
                }
                [.., TokenTree::Ident(name), TokenTree::Punct(bang)]
                    if name == "cfg" && bang.as_char() == '!' =>
                {
                    self.simplify(&syn::parse2(group.stream()).expect(IS_VALID));
                }
                _ => self.visit(group.stream()),
            }
        }
    }

    /// Records the edit that one attribute needs, if any. `start` is the attribute's byte offset in
    /// the file, and `brackets` is its `[…]` part.
    fn attribute(&mut self, start: usize, brackets: &Group) {
        // Skip an attribute that does not parse, such as `#[$attribute]` inside a `macro_rules!`
        // definition.
        let Ok(attribute) = syn::parse2::<Meta>(brackets.stream()) else { return };
        let path = attribute.path();
        let is_conditional = path.is_ident("cfg") || path.is_ident("cfg_attr");
        let condition = is_conditional.then(|| meta::arguments(&attribute)?.into_iter().next());
        let condition = condition.flatten();
        let is_true = |it: &Meta| Condition::of(it, self.features) == Condition::Known(true);
        // Remove the attributes that the copy does not need. That includes `#[path]`, because each
        // module is copied to the place where Rust looks for it by default.
        if path.is_ident("path")
            || is_cfg_test(&attribute)
            || (path.is_ident("cfg") && condition.as_ref().is_some_and(is_true))
        {
            let rest = self.text[brackets.span().byte_range().end..].trim_start();
            self.edits.push((start..self.text.len() - rest.len(), String::new()));
        } else if let Some(condition) = condition {
            self.simplify(&condition);
        }
    }

    fn simplify(&mut self, condition: &Meta) {
        let simplified = Condition::of(condition, self.features).to_string();
        self.edits.push((condition.span().byte_range(), simplified));
    }
}
