//! Reads the type definitions from the generated crate's source, and writes copies of them with
//! other libraries' derives.

mod syntax;

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::{Data, DeriveInput, Ident, Item, Type, Visibility, parse_quote};

/// A generated crate's type definitions without their impls, and each payload's module name and
/// type.
pub struct Mirror {
    types: Vec<DeriveInput>,
    payloads: Vec<(Ident, Type)>,
}

impl Mirror {
    /// Reads the generated crate whose source is in `src`.
    pub fn read(src: &Path) -> Result<Self> {
        let mut mirror = Self { types: Vec::new(), payloads: Vec::new() };
        for (_, item) in items_in(&src.join("types"))? {
            match item {
                Item::Struct(item) if matches!(item.vis, Visibility::Public(_)) => {
                    mirror.types.push(item.into());
                }
                Item::Enum(item) => mirror.types.push(item.into()),
                _ => {}
            }
        }
        // A pending type is a placeholder for a part that the contract does not describe yet, and
        // has no values. Some derives refuse such a type, so replace each with a unit struct. No
        // benchmark message contains one.
        let pending = src.join("pending.rs");
        for item in if pending.exists() { items(&pending)? } else { Vec::new() } {
            if let Item::Struct(syn::ItemStruct { attrs, ident, .. }) = item {
                mirror.types.push(parse_quote!(#(#attrs)* pub struct #ident;));
            }
        }
        mirror.types.iter_mut().for_each(syntax::strip);
        for (module, item) in items_in(&src.join("payloads"))? {
            if let Item::Type(alias) = item
                && alias.ident == "Value"
            {
                mirror.payloads.push((module, *alias.ty));
            }
        }
        Ok(mirror)
    }

    /// Returns the name of each copied type.
    pub fn names(&self) -> impl Iterator<Item = &Ident> {
        self.types.iter().map(|ty| &ty.ident)
    }

    /// Returns the module name of each payload that has a `Value` type.
    pub fn payloads(&self) -> impl Iterator<Item = &Ident> {
        self.payloads.iter().map(|(module, _)| module)
    }

    /// Removes the recursive types, and every type and payload that contains one.
    pub fn without_recursion(mut self) -> Self {
        let mut maybe_recursive: BTreeSet<_> =
            self.types.iter().map(|ty| ty.ident.clone()).collect();
        while let Some(finite) = self.types.iter().find(|ty| {
            maybe_recursive.contains(&ty.ident)
                && syntax::names_in_data(&ty.data).is_disjoint(&maybe_recursive)
        }) {
            maybe_recursive.remove(&finite.ident);
        }
        self.types.retain(|ty| !maybe_recursive.contains(&ty.ident));
        self.payloads.retain(|(_, ty)| syntax::names_in_type(ty).is_disjoint(&maybe_recursive));
        self
    }

    /// Returns the source of a module with every type, and an alias `payloads::<name>::Value` for
    /// each payload. Each type gets `attributes`, and each enum also gets `enum_attributes`.
    pub fn emit(&self, attributes: TokenStream, enum_attributes: TokenStream) -> TokenStream {
        let types = self.types.iter().map(|ty| {
            let extra = matches!(ty.data, Data::Enum(_)).then_some(&enum_attributes);
            quote!(#attributes #extra #ty)
        });
        let payloads = self.payloads.iter().map(
            |(module, ty)| quote!(pub mod #module { use super::super::*; pub type Value = #ty; }),
        );
        quote! {
            use std::collections::BTreeMap;
            #[allow(unused_imports, reason = "no part may be pending")]
            mod pending { pub use super::*; }
            #(#types)*
            pub mod payloads { #(#payloads)* }
        }
    }
}

/// Returns the items of every file in `dir`, each with the name of its module.
fn items_in(dir: &Path) -> Result<Vec<(Ident, Item)>> {
    let entries = fs::read_dir(dir).with_context(|| format!("cannot read {}", dir.display()))?;
    let paths: BTreeSet<_> = entries.map(|entry| Ok(entry?.path())).collect::<Result<_>>()?;
    let mut all = Vec::new();
    for path in paths {
        let stem = path.file_stem().and_then(|stem| stem.to_str()).context("not a module")?;
        all.extend(items(&path)?.into_iter().map(|item| (format_ident!("{stem}"), item)));
    }
    Ok(all)
}

fn items(path: &Path) -> Result<Vec<Item>> {
    let read = || anyhow::Ok(syn::parse_file(&fs::read_to_string(path)?)?.items);
    read().with_context(|| format!("cannot read {}", path.display()))
}
