//! Prints Rust that names each public item of a generated crate, with its type.
//!
//! Run on a release, this gives the `api.rs` that later releases must still compile:
//! `cargo run --example list_api -- generated`.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

use quote::{ToTokens, format_ident, quote};
use syn::{Attribute, Fields, FnArg, ImplItem, Item, ItemImpl, Signature, Visibility};

type Tokens = proc_macro2::TokenStream;

fn main() -> Result<(), Box<dyn Error>> {
    let src = Path::new(&env::args_os().nth(1).ok_or("usage: list_api CRATE_DIR")?).join("src");
    println!("// Printed by the example `list_api`. The crate is `listed`.");
    for folder in ["types", "views", "builders", "payloads"] {
        let files = fs::read_dir(src.join(folder))?.map(|entry| Ok(entry?.path()));
        let mut files = files.collect::<std::io::Result<Vec<_>>>()?;
        files.sort();
        for path in files {
            let stem = path.file_stem().ok_or("no file name")?.to_string_lossy();
            let items = syn::parse_file(&fs::read_to_string(&path)?)?.items;
            // The files of types and views are private, and their folder exports them.
            let is_private = matches!(folder, "types" | "views");
            let home = if is_private { folder.into() } else { format!("{folder}::{stem}") };
            println!("mod {folder}_{stem} {{ use listed::{home}::*;");
            for line in items.iter().flat_map(lines) {
                println!("{}", line.to_string().replace("crate ::", "listed ::"));
            }
            println!("}}");
        }
    }
    Ok(())
}

fn lines(item: &Item) -> Vec<Tokens> {
    match item {
        Item::Use(item) if !item.to_token_stream().to_string().contains(":: wire ::") => {
            vec![quote!(#item)]
        }
        Item::Const(syn::ItemConst { ident, ty, .. }) => vec![quote!(const _: #ty = #ident;)],
        Item::Type(syn::ItemType { ident, generics, ty, .. }) => {
            vec![quote!(check! { fn f #generics(value: #ident #generics) -> #ty { value } })]
        }
        Item::Fn(item) if is_public(&item.vis) => vec![call(&item.sig, None)],
        Item::Struct(syn::ItemStruct { attrs, ident, generics, fields, .. }) => {
            let is_open = fields.iter().all(|field| is_public(&field.vis));
            let arms = is_open.then(|| arm(quote!(#ident), fields));
            definition(attrs, quote!(#ident #generics), arms.unwrap_or(quote!(_ => {})))
        }
        Item::Enum(syn::ItemEnum { attrs, ident, generics, variants, .. }) => {
            let arms = variants
                .iter()
                .map(|syn::Variant { ident: name, fields, .. }| arm(quote!(#ident::#name), fields));
            definition(attrs, quote!(#ident #generics), arms.collect())
        }
        Item::Impl(item) => members(item),
        _ => Vec::new(),
    }
}

fn is_public(visibility: &Visibility) -> bool {
    matches!(visibility, Visibility::Public(_))
}

fn definition(attributes: &[Attribute], ty: Tokens, arms: Tokens) -> Vec<Tokens> {
    let derives = attributes.iter().filter(|attribute| attribute.path().is_ident("derive"));
    let derives = derives.filter_map(|derive| Some(&derive.meta.require_list().ok()?.tokens));
    vec![
        quote!(#(implements!(#ty: #derives);)*),
        quote!(check! { fn f<'a>(value: #ty) { match value { #arms } } }),
    ]
}

/// A pattern with every field, and a body that states their types.
fn arm(path: Tokens, fields: &Fields) -> Tokens {
    let members = fields.members();
    let types = fields.iter().map(|field| &field.ty);
    let values: Vec<_> = (0..fields.len()).map(|index| format_ident!("v{index}")).collect();
    quote!(#path { #(#members: #values),* } => { let _: (#(#types,)*) = (#(#values,)*); })
}

fn members(item: &ItemImpl) -> Vec<Tokens> {
    let ty = &item.self_ty;
    if let Some((name, _)) = &item.trait_ {
        return vec![quote!(implements!(#ty: #name);)];
    }
    let members = item.items.iter().filter_map(|member| match member {
        ImplItem::Fn(member) if is_public(&member.vis) => Some(call(&member.sig, Some(ty))),
        ImplItem::Const(syn::ImplItemConst { ident, ty: of_value, .. }) => {
            Some(quote!(const _: #of_value = #ty::#ident;))
        }
        _ => None,
    });
    members.collect()
}

/// A function with the same signature, which calls this one.
fn call(signature: &Signature, owner: Option<&syn::Type>) -> Tokens {
    let Signature { ident, generics, inputs, output, .. } = signature;
    let (names, types): (Vec<_>, Vec<_>) = inputs
        .iter()
        .map(|input| match input {
            FnArg::Receiver(_) => (quote!(this), quote!(#owner)),
            FnArg::Typed(input) => (input.pat.to_token_stream(), input.ty.to_token_stream()),
        })
        .unzip();
    let output =
        if quote!(#output).to_string() == "-> Self" { quote!(-> #owner) } else { quote!(#output) };
    let owner = owner.into_iter();
    quote!(
        check! { fn f #generics(#(#names: #types),*) #output { #(#owner::)* #ident(#(#names),*) } }
    )
}
