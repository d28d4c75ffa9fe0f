//! Changes to text forms, which no message shows, but the documents that people wrote may.

use std::collections::HashMap;

use super::finding::Finding;
use super::members::Label;
use super::pair::Pair;
use super::rule::Rule;
use crate::contract::{Checked, Fields, TypeDef};

pub fn compare(Pair { old, new }: Pair<&Checked>) -> Vec<Finding> {
    let types: HashMap<_, _> = new.types.iter().map(|def| (&def.item.name, def)).collect();
    let olds = old.types.iter().filter(|def| def.has_text());
    olds.filter_map(|old| first_change(old, types.get(&old.item.name)?)).collect()
}

fn first_change(old: &TypeDef, new: &TypeDef) -> Option<Finding> {
    let change = |((_, before), (_, now)): ((_, &Fields), (_, &Fields))| {
        let before = before.text.as_ref()?;
        match &now.text {
            Some(now) if now.pieces == before.pieces || now.written == before.written => None,
            Some(now) => Some(format!("was {:?}, and is now {:?}", before.written, now.written)),
            None => Some(format!("{:?} is removed", before.written)),
        }
    };
    let change = old.body.groups().zip(new.body.groups()).find_map(change)?;
    let message = format!("its text form {change}, so a document that uses it may need an edit");
    let finding = Label::of(&new.item).finding(Rule::TextChanged, message);
    Some(Finding { breaks_rust: !new.has_text(), ..finding })
}
