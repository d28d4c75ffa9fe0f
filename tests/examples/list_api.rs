//! Prints Rust code that names each public item of a generated crate, with its type.
//!
//! The output for a release is stored as `api.rs`, and later releases must still compile it:
//! `cargo run --example list_api -- generated manifold_contract`. It needs the macros in
//! `tests/batch/promised/listing.rs`.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use syn::parse::ParseStream;
use syn::{Attribute, Fields, FnArg, Ident, ImplItem, Item, ItemImpl, Signature, Token};
use syn::{Type, UseTree, Visibility};

fn main() -> Result<(), Box<dyn Error>> {
    let [dir, library] = &env::args().skip(1).collect::<Vec<_>>()[..] else {
        return Err("usage: list_api CRATE_DIR LIBRARY_NAME".into());
    };
    let src = Path::new(dir).join("src");
    println!("// Printed by the example `list_api`.");
    for module in ["lib", "channels", "constants", "data", "views"] {
        let path = src.join(module).with_extension("rs");
        if path.exists() {
            let home =
                if module == "lib" { library.into() } else { format!("{library}::{module}") };
            let names = parse(&path)?.iter().flat_map(exported_names).collect::<Vec<_>>();
            println!("mod {module} {{ use {home}::{}; }}", quote!({ #(#names),* }));
        }
    }
    for folder in ["types", "views", "builders", "payloads", "channels"] {
        for path in files_in(&src.join(folder))? {
            let stem = path.file_stem().ok_or("no file name")?.to_string_lossy();
            // The modules in `types/` and `views/` are private, and their parent re-exports their
            // items. So name those items as `types::Item`, and not as `types::file::Item`.
            let is_private = matches!(folder, "types" | "views");
            let home = if is_private { folder.into() } else { format!("{folder}::{stem}") };
            println!("mod {folder}_{stem} {{ use {library}::{home}::*;");
            let items = parse(&path)?;
            for check in items.iter().flat_map(|item| item_checks(item, &items)) {
                println!("{}", check.to_string().replace("crate ::", &format!("{library} ::")));
            }
            println!("}}");
        }
    }
    Ok(())
}

fn parse(path: &Path) -> Result<Vec<Item>, Box<dyn Error>> {
    Ok(syn::parse_file(&fs::read_to_string(path)?)?.items)
}

/// The files of a folder in order, or none if the crate does not have the folder.
fn files_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    if !folder.exists() {
        return Ok(Vec::new());
    }
    let files = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut files = files.collect::<io::Result<Vec<_>>>()?;
    files.sort();
    Ok(files)
}

fn is_public(visibility: &Visibility) -> bool {
    matches!(visibility, Visibility::Public(_))
}

/// Whether an import or a trait's path names something that is no part of the documented API.
fn is_internal(path: &impl ToTokens) -> bool {
    let path = path.to_token_stream().to_string();
    path.split(' ').any(|word| matches!(word, "runtime" | "wire" | "Sealed" | "Scan"))
}

/// The documented names that a `pub use` or `pub const` gives to its module.
fn exported_names(item: &Item) -> Vec<Ident> {
    fn leaves(tree: &UseTree) -> Vec<Ident> {
        match tree {
            UseTree::Path(path) => leaves(&path.tree),
            UseTree::Group(group) => group.items.iter().flat_map(leaves).collect(),
            UseTree::Name(name) => vec![name.ident.clone()],
            UseTree::Rename(name) => vec![name.rename.clone()],
            UseTree::Glob(_) => Vec::new(),
        }
    }
    let names = match item {
        Item::Use(item) if is_public(&item.vis) => leaves(&item.tree),
        Item::Const(item) if is_public(&item.vis) => vec![item.ident.clone()],
        _ => Vec::new(),
    };
    names.into_iter().filter(|name| !is_internal(name)).collect()
}

/// Returns code that compiles only while `item` keeps its name and type. `file` is all the items of
/// the source file that defines it.
fn item_checks(item: &Item, file: &[Item]) -> Vec<TokenStream> {
    match item {
        Item::Use(item) if !is_internal(item) => {
            // Remove `replaced` from the `use` list, since code outside the crate cannot import it.
            // It is a private module with the conversions to and from the user's own types, which a
            // contract names with the `replace` option.
            let import = quote!(#item).to_string().replace(", replaced", "");
            import.parse().into_iter().collect()
        }
        Item::Const(syn::ItemConst { vis, ident, ty, .. }) if is_public(vis) => {
            vec![quote!(const _: #ty = #ident;)]
        }
        Item::Type(syn::ItemType { vis, ident, generics, ty, .. }) if is_public(vis) => {
            vec![quote!(check! { fn f #generics(value: #ident #generics) -> #ty { value } })]
        }
        Item::Fn(item) if is_public(&item.vis) => vec![call(&item.sig, None)],
        Item::Struct(syn::ItemStruct { vis, attrs, ident, generics, fields, .. })
            if is_public(vis) =>
        {
            let has_only_public_fields = fields.iter().all(|field| is_public(&field.vis));
            let arm = has_only_public_fields.then(|| match_arm(quote!(#ident), fields));
            type_checks(attrs, quote!(#ident #generics), arm.unwrap_or(quote!(_ => {})))
        }
        Item::Enum(syn::ItemEnum { vis, attrs, ident, generics, variants, .. })
            if is_public(vis) =>
        {
            let arms = variants.iter().map(|syn::Variant { ident: name, fields, .. }| {
                match_arm(quote!(#ident::#name), fields)
            });
            type_checks(attrs, quote!(#ident #generics), arms.collect())
        }
        Item::Impl(item) if !is_private_type(&item.self_ty, file) => impl_checks(item),
        Item::Macro(item) if item.mac.path.is_ident("build_variant") => {
            vec![item.mac.parse_body_with(build_call).expect("the macro's arguments")]
        }
        _ => Vec::new(),
    }
}

/// Whether `file` defines `ty`, and does not export it.
fn is_private_type(ty: &Type, file: &[Item]) -> bool {
    let Type::Path(ty) = ty else { return false };
    file.iter().any(|item| match item {
        Item::Struct(syn::ItemStruct { vis, ident, .. })
        | Item::Enum(syn::ItemEnum { vis, ident, .. }) => {
            *ident == ty.path.segments[0].ident && !is_public(vis)
        }
        _ => false,
    })
}

/// Returns code that compiles only while `ty` implements the traits that `attributes` derive, and
/// while `arms` is an exhaustive `match` on it.
fn type_checks(attributes: &[Attribute], ty: TokenStream, arms: TokenStream) -> Vec<TokenStream> {
    let derives = attributes.iter().filter(|attribute| attribute.path().is_ident("derive"));
    let derives = derives.filter_map(|derive| Some(&derive.meta.require_list().ok()?.tokens));
    vec![
        quote!(#(implements!(#ty: #derives);)*),
        quote!(check! { fn f<'a>(value: #ty) { match value { #arms } } }),
    ]
}

/// A `match` arm whose pattern has every field, and whose body states their types.
fn match_arm(path: TokenStream, fields: &Fields) -> TokenStream {
    let members = fields.members();
    let types = fields.iter().map(|field| &field.ty);
    let values: Vec<_> = (0..fields.len()).map(|index| format_ident!("v{index}")).collect();
    quote!(#path { #(#members: #values),* } => { let _: (#(#types,)*) = (#(#values,)*); })
}

/// For a trait `impl`, returns code that checks that the type still implements the trait. For an
/// inherent `impl`, returns a check for each public member.
fn impl_checks(item: &ItemImpl) -> Vec<TokenStream> {
    let ty = &item.self_ty;
    let generics = &item.generics;
    if let Some((name, _)) = &item.trait_ {
        // A trait bound cannot have an elided or undeclared lifetime, so replace each lifetime with
        // `'a`, which `implements!` declares.
        let bound = quote!(#name).to_string();
        let bound = bound.replace("'_", "'a").replace("'de", "'a").replace("& str", "&'a str");
        let bound = bound.parse::<TokenStream>().into_iter().filter(|_| !is_internal(name));
        return bound.map(|bound| quote!(implements!(#ty: #bound);)).collect();
    }
    let members = item.items.iter().filter_map(|member| match member {
        ImplItem::Fn(member) if is_public(&member.vis) => Some(call(&member.sig, Some(item))),
        ImplItem::Const(syn::ImplItemConst { vis, ident, ty: value_type, .. }) => {
            is_public(vis).then(|| quote!(const _: #value_type = <#ty>::#ident;))
        }
        ImplItem::Macro(member) if member.mac.path.is_ident("setter") => {
            let (name, value) = member.mac.parse_body_with(setter).expect("the macro's arguments");
            Some(quote!(
                check! { fn f #generics(it: #ty, value: #value) -> #ty { it.#name(value) } }
            ))
        }
        _ => None,
    });
    members.collect()
}

/// Parses the arguments of `setter!(with_id, id as String)` into the method's name and its value's
/// type.
fn setter(input: ParseStream) -> syn::Result<(Ident, Type)> {
    let name = input.parse()?;
    input.parse::<Token![,]>()?;
    input.parse::<Ident>()?;
    input.parse::<Token![as]>()?;
    let value = input.parse()?;
    input.parse::<TokenStream>()?;
    Ok((name, value))
}

/// Parses the arguments of `build_variant!(Node, Self::Label { … })`, and returns code that checks
/// that `Label::build` returns a `Node`.
fn build_call(input: ParseStream) -> syn::Result<TokenStream> {
    let built: Type = input.parse()?;
    input.parse::<Token![,]>()?;
    input.parse::<Token![Self]>()?;
    input.parse::<Token![::]>()?;
    let builder: Ident = input.parse()?;
    input.parse::<TokenStream>()?;
    Ok(quote!(check! { fn f(it: #builder) -> #built { it.build() } }))
}

/// Returns code that compiles only while a function keeps `signature`: a wrapper with that
/// signature, which calls the function. `owner` is its `impl` block, if it is a method.
fn call(signature: &Signature, owner: Option<&ItemImpl>) -> TokenStream {
    let Signature { ident, generics, inputs, output, .. } = signature;
    let generics = owner.iter().flat_map(|it| &it.generics.params).chain(&generics.params);
    let owner = owner.map(|owner| &owner.self_ty);
    let (names, types): (Vec<_>, Vec<_>) = inputs
        .iter()
        .map(|input| match input {
            FnArg::Receiver(receiver) => match quote!(#receiver).to_string().as_str() {
                "& self" => (quote!(this), quote!(&#owner)),
                "& mut self" => (quote!(this), quote!(&mut #owner)),
                _ => (quote!(this), quote!(#owner)),
            },
            FnArg::Typed(input) => (input.pat.to_token_stream(), input.ty.to_token_stream()),
        })
        .unzip();
    let output = quote!(#output).to_string().replace("Self", &quote!(#owner).to_string());
    let output: TokenStream = output.parse().expect("a return type");
    let owner = owner.into_iter();
    quote!(check! {
        fn f<#(#generics),*>(#(#names: #types),*) #output { #(<#owner>::)* #ident(#(#names),*) }
    })
}
