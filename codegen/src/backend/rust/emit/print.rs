//! Printing a file, with the blank lines that prettyplease leaves out.

use syn::{File, Item};

use super::imports::Group;
use super::table_layout::Tables;

pub fn print(mut file: File) -> String {
    let items = std::mem::take(&mut file.items);
    let mut text = prettyplease::unparse(&file);
    file.attrs.clear();
    let mut previous = None;
    for mut item in items {
        let run = run_of(&item);
        let is_impl = matches!(item, Item::Impl(_));
        if !text.is_empty() && (run.is_none() || run != previous) {
            text.push('\n');
        }
        previous = run;
        let mut tables = Tables::take_from(&mut item);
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

/// One-line items of a kind stay together.
#[derive(PartialEq, Eq)]
enum Run {
    Imports(Group),
    Modules,
    Macros,
}

fn run_of(item: &Item) -> Option<Run> {
    match item {
        Item::Use(item) => Some(Run::Imports(Group::of(item))),
        Item::Mod(item) if item.content.is_none() => Some(Run::Modules),
        Item::Macro(_) => Some(Run::Macros),
        _ => None,
    }
}
