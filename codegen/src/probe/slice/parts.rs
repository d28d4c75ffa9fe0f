//! Splits an item into the parts that a slice can keep or leave out one by one.

use std::ops::Range;

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{
    Ident, ImplItem, Item, ItemFn, ItemImpl, Macro, Signature, Stmt, TraitItem, Type, UseTree,
};

use super::tokens::{attributes, capitalized_names, mentions};
use crate::probe::root::ROOTS_TYPE;

pub struct Part {
    pub module: usize,
    pub file: usize,
    /// The text to delete in order to leave the part out.
    pub range: Range<usize>,
    /// What stands in the part's place if it is left out: the modules that a macro call declares.
    pub remainder: String,
    /// The part that this one lies in. It comes earlier in the list of parts.
    pub parent: Option<usize>,
    pub kind: PartKind,
    /// The name that the part defines or imports. It is empty if there is none.
    pub name: String,
    /// The names by which the part may refer to other items.
    pub mentions: Vec<String>,
    /// The range of a function's body.
    pub body: Option<Range<usize>>,
}

pub enum PartKind {
    /// The code that registers a payload's type with the probe.
    Root,
    /// Something that stays in every slice.
    Fixed,
    /// A struct, enum, union, alias or trait.
    Type,
    /// A function, constant or static, or an `extern crate` that imports no macros.
    Value,
    /// A whole `use` item, or a path in one that leads to a group in braces.
    ImportGroup,
    /// One imported name.
    Import,
    /// A glob import, or something else that any item of its module may need.
    Ambient,
    /// A `macro_rules!` definition, with the types and constants that it names.
    Macro(Vec<String>),
    /// A macro call or another item that is not taken apart, with the names that it may define or
    /// implement traits for. `Part::name` is empty, and `called` is the macro's name.
    Opaque { called: String, names: Vec<String> },
    /// An `impl` block, with the names in its trait and type, and the last name of that type.
    Impl { header: Vec<String>, target: Option<String> },
    /// A function or constant of an `impl` block that has no trait.
    InherentMember,
    /// A member of a trait or of its `impl`, which is needed whenever the whole is.
    TraitMember,
    /// One derive of a type, unless it is one of serde's traits.
    Derive,
    /// An attribute in a type that may belong to a [`PartKind::Derive`].
    DeriveHelper,
    /// An item that no type needs and that has an effect by being there, such as `global_asm!`.
    Unwanted,
}

/// Adds the parts of the items of one module in one file to a list.
pub struct Splitter<'p> {
    pub parts: &'p mut Vec<Part>,
    pub module: usize,
    pub file: usize,
}

fn name_of(ident: &Ident) -> String {
    ident.unraw().to_string()
}

fn is_root(item: &ItemImpl) -> bool {
    mentions(item.self_ty.to_token_stream()) == ["crate", ROOTS_TYPE]
}

fn registers_a_root(statement: &Stmt) -> bool {
    matches!(statement, Stmt::Item(Item::Impl(it)) if is_root(it))
}

impl Splitter<'_> {
    fn add(
        &mut self,
        code: &impl ToTokens,
        parent: Option<usize>,
        kind: PartKind,
        name: String,
    ) -> usize {
        let tokens = code.to_token_stream();
        self.add_range(tokens.span().byte_range(), parent, kind, name, mentions(tokens))
    }

    fn add_range(
        &mut self,
        range: Range<usize>,
        parent: Option<usize>,
        kind: PartKind,
        name: String,
        mentions: Vec<String>,
    ) -> usize {
        let Self { module, file, .. } = *self;
        self.parts.push(Part {
            module,
            file,
            range,
            remainder: String::new(),
            parent,
            kind,
            name,
            mentions,
            body: None,
        });
        self.parts.len() - 1
    }

    /// Adds a macro call or a like item, whose expansion is made from `input`.
    pub fn opaque(&mut self, item: &Item, called: String, input: TokenStream) {
        let kind = PartKind::Opaque { called, names: capitalized_names(input.clone()) };
        let part = self.add(item, None, kind, String::new());
        self.parts[part].mentions.extend(mentions(input));
    }

    /// Adds the call of a macro that passes on the items in its input, which are added one by one.
    /// The call is never deleted, so it needs what its name is imported from.
    pub fn passing_macro(&mut self, call: &Macro) {
        let start = call.span().byte_range().start;
        let mentions = mentions(call.path.to_token_stream());
        self.add_range(start..start, None, PartKind::Fixed, String::new(), mentions);
    }

    /// Adds any item but a module.
    pub fn item(&mut self, item: &Item) {
        let mut whole = |kind, name: &Ident| self.add(item, None, kind, name_of(name));
        match item {
            Item::Struct(syn::ItemStruct { ident, .. })
            | Item::Enum(syn::ItemEnum { ident, .. })
            | Item::Union(syn::ItemUnion { ident, .. })
            | Item::Type(syn::ItemType { ident, .. }) => {
                let parent = whole(PartKind::Type, ident);
                self.derives(item, parent);
            }
            Item::Trait(it) => {
                let parent = whole(PartKind::Type, &it.ident);
                for member in &it.items {
                    if let TraitItem::Fn(syn::TraitItemFn { default: Some(body), .. }) = member {
                        let part =
                            self.add(member, Some(parent), PartKind::TraitMember, String::new());
                        self.parts[part].body = Some(body.span().byte_range());
                    }
                }
            }
            Item::Fn(it) if it.block.stmts.iter().any(registers_a_root) => self.holder_of_root(it),
            Item::Fn(it) => {
                let part = whole(PartKind::Value, &it.sig.ident);
                self.parts[part].body = Some(it.block.span().byte_range());
            }
            Item::Static(it) => _ = whole(PartKind::Value, &it.ident),
            Item::Const(it) if it.ident != "_" => _ = whole(PartKind::Value, &it.ident),
            Item::ExternCrate(it) => {
                let has_macros =
                    attributes(item.to_token_stream()).iter().any(|it| it.name == "macro_use");
                let kind = if has_macros { PartKind::Ambient } else { PartKind::Value };
                whole(kind, it.rename.as_ref().map_or(&it.ident, |(_, rename)| rename));
            }
            Item::Macro(syn::ItemMacro { ident: Some(ident), mac, .. }) => {
                whole(PartKind::Macro(capitalized_names(mac.tokens.clone())), ident);
            }
            Item::Macro(it) => {
                let called = it.mac.path.segments.last().map(|it| name_of(&it.ident));
                match called.unwrap_or_default() {
                    called if called == "global_asm" => {
                        self.add(item, None, PartKind::Unwanted, String::new());
                    }
                    called => self.opaque(item, called, it.mac.tokens.clone()),
                }
            }
            Item::Use(it) => {
                let range = item.span().byte_range();
                let parent =
                    self.add_range(range, None, PartKind::ImportGroup, String::new(), Vec::new());
                self.imports(&it.tree, it.tree.span().byte_range(), parent, Vec::new());
            }
            Item::Impl(it) if is_root(it) => _ = self.add(it, None, PartKind::Root, String::new()),
            Item::Impl(it) => self.implementation(it),
            _ => self.opaque(item, String::new(), item.to_token_stream()),
        }
    }

    /// Adds a function in whose body a payload's type is defined. Only its name and the items in
    /// its body can be needed.
    fn holder_of_root(&mut self, function: &ItemFn) {
        let Signature { generics, inputs, output, .. } = &function.sig;
        let attributes = function.attrs.iter().filter(|it| !it.path().is_ident("cfg"));
        let mut unwanted: Vec<&dyn ToTokens> =
            vec![generics, inputs, output, &generics.where_clause];
        unwanted.extend(attributes.map(|it| it as &dyn ToTokens));
        for statement in &function.block.stmts {
            match statement {
                Stmt::Item(item) => self.item(item),
                _ => unwanted.push(statement),
            }
        }
        for code in unwanted.into_iter().map(ToTokens::to_token_stream).filter(|it| !it.is_empty())
        {
            self.add(&code, None, PartKind::Unwanted, String::new());
        }
    }

    fn derives(&mut self, item: &Item, parent: usize) {
        for entry in attributes(item.to_token_stream()) {
            // Serde's own derives and attributes decide the bytes, so they are never left out.
            let lower = entry.name.to_lowercase();
            if !lower.contains("serialize") && !lower.starts_with("serde") && lower != "doc" {
                let kind = if entry.is_derive { PartKind::Derive } else { PartKind::DeriveHelper };
                self.add_range(entry.range, Some(parent), kind, String::new(), Vec::new());
            }
        }
    }

    /// Adds the imports in `tree`, which follows the names in `path` and fills `range`.
    fn imports(
        &mut self,
        tree: &UseTree,
        range: Range<usize>,
        parent: usize,
        mut path: Vec<String>,
    ) {
        let (kind, name) = match tree {
            UseTree::Path(it) => {
                path.push(name_of(&it.ident));
                return self.imports(&it.tree, range, parent, path);
            }
            UseTree::Group(group) => {
                let kind = PartKind::ImportGroup;
                let parent = self.add_range(range, Some(parent), kind, String::new(), Vec::new());
                for pair in group.items.pairs() {
                    self.imports(pair.value(), pair.span().byte_range(), parent, path.clone());
                }
                return;
            }
            UseTree::Glob(_) => (PartKind::Ambient, String::new()),
            UseTree::Name(it) => {
                path.extend((it.ident != "self").then(|| name_of(&it.ident)));
                (PartKind::Import, path.last().cloned().unwrap_or_default())
            }
            // A crate that is imported as `_` is there for its panic handler or the like.
            UseTree::Rename(it) if it.rename == "_" && path.is_empty() => {
                (PartKind::Unwanted, String::new())
            }
            UseTree::Rename(it) => {
                path.push(name_of(&it.ident));
                (PartKind::Import, name_of(&it.rename))
            }
        };
        self.add_range(range, Some(parent), kind, name, path);
    }

    fn implementation(&mut self, item: &ItemImpl) {
        let mut header = mentions(item.self_ty.to_token_stream());
        header.extend(item.trait_.iter().flat_map(|(path, _)| mentions(path.to_token_stream())));
        let target = match &*item.self_ty {
            Type::Path(it) => it.path.segments.last().map(|it| name_of(&it.ident)),
            _ => None,
        };
        let without_members = ItemImpl { items: Vec::new(), ..item.clone() };
        let kind = PartKind::Impl { header, target };
        let parent = self.add(&without_members, None, kind, String::new());
        for member in &item.items {
            let (name, body) = match member {
                ImplItem::Fn(it) => (name_of(&it.sig.ident), Some(it.block.span().byte_range())),
                ImplItem::Const(it) => (name_of(&it.ident), None),
                _ => (String::new(), None),
            };
            let is_inherent = item.trait_.is_none() && !name.is_empty();
            let kind = if is_inherent { PartKind::InherentMember } else { PartKind::TraitMember };
            let part = self.add(member, Some(parent), kind, name);
            self.parts[part].body = body;
        }
    }
}
