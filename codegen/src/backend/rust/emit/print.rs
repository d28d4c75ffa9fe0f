//! Printing a generated file, with the blank lines that prettyplease leaves out.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{File, Item, LitStr};

use super::import_order::ImportGroup;
use super::table_printing::TableCalls;

/// Returns an item that [`print()`] writes as `text`. It is for the call of a macro whose content is
/// not Rust syntax, which prettyplease cannot lay out. No path in it is rewritten.
pub fn preformatted(text: &str) -> TokenStream {
    quote!(preformatted! { #text })
}

fn preformatted_text(item: &Item) -> Option<String> {
    let Item::Macro(call) = item else { return None };
    let text = call.mac.path.is_ident("preformatted").then(|| call.mac.parse_body::<LitStr>());
    Some(text?.ok()?.value())
}

pub fn print(mut file: File) -> String {
    let items = std::mem::take(&mut file.items);
    let mut text = prettyplease::unparse(&file);
    file.attrs.clear();
    let mut previous = None;
    for mut item in items {
        let group = group_of(&item);
        let is_impl = matches!(item, Item::Impl(_));
        if !text.is_empty() && (group.is_none() || group != previous) {
            text.push('\n');
        }
        previous = group;
        if let Some(lines) = preformatted_text(&item) {
            text.push_str(&lines);
            continue;
        }
        let mut tables = TableCalls::take_from(&mut item);
        file.items = vec![item];
        let mut after_member = false;
        let mut after_table = false;
        for line in prettyplease::unparse(&file).lines() {
            let table = tables.put_back(line);
            if is_impl && after_member && line != "}" && !(after_table && table.is_some()) {
                text.push('\n');
            }
            let member = line.strip_prefix("    ").filter(|rest| !rest.starts_with([' ', '/']));
            after_member = member.is_some_and(|member| member == "}" || member.ends_with(';'));
            after_table = table.is_some();
            text.extend([table.as_deref().unwrap_or(line), "\n"]);
        }
    }
    text
}

/// A kind of one-line item. Neighbouring items of the same kind get no blank line between them.
#[derive(PartialEq, Eq)]
enum ItemGroup {
    Imports(ImportGroup),
    Modules,
    Macros,
}

fn group_of(item: &Item) -> Option<ItemGroup> {
    match item {
        Item::Use(item) => Some(ItemGroup::Imports(ImportGroup::of(item))),
        Item::Mod(item) if item.content.is_none() => Some(ItemGroup::Modules),
        Item::Macro(_) => Some(ItemGroup::Macros),
        _ => None,
    }
}
