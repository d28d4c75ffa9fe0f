//! Giving each entry of a draft a name that a contract can take, and no other has.

use std::collections::{HashMap, HashSet};

use heck::{ToShoutySnakeCase, ToUpperCamelCase};

use super::document::Document;
use super::draft::{Body, Draft, Entry, marked};
use super::object::members;
use crate::check::shape_syntax::{Head, LengthExpr, ShapeExpr};
use crate::check::{built_in_words, is_valid_name, limits};

/// A name without its style. Two with the same may become one in some language.
pub fn folded(name: &str) -> String {
    let mut folded = String::new();
    for word in name.split(|c: char| !c.is_alphanumeric()) {
        // `V1_10` is not `V11_0`.
        if folded.ends_with(char::is_numeric) && word.starts_with(char::is_numeric) {
            folded.push('_');
        }
        folded += &word.to_lowercase();
    }
    folded
}

/// `name` with only what a contract takes, and room for a number. It may be left with nothing.
pub fn cleaned(name: &str) -> Option<String> {
    let legal = |c: char| if c.is_ascii_alphanumeric() || c == '-' { c } else { '_' };
    let name: String = name.chars().map(legal).take(limits::NAME_LENGTH - 8).collect();
    is_valid_name(&name).then_some(name)
}

/// `name`, with a number after it if need be.
pub fn first_free(name: &str, mut claim: impl FnMut(&str) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{name}{number}"));
    [name.into()].into_iter().chain(numbered).find(|name| claim(name)).unwrap_or_default()
}

/// The contract's spelling of the names that the crate has only in another style.
pub struct Spellings<'n> {
    exact: HashSet<&'n str>,
    unclaimed: HashMap<String, &'n str>,
}

impl<'n> Spellings<'n> {
    pub fn new(old: impl Iterator<Item = &'n str>, new: impl Iterator<Item = &'n str>) -> Self {
        let (old, new): (Vec<_>, HashSet<_>) = (old.collect(), new.collect());
        let unclaimed =
            old.iter().filter(|name| !new.contains(*name)).map(|name| (folded(name), *name));
        Self { unclaimed: unclaimed.collect(), exact: old.into_iter().collect() }
    }

    pub fn of(&mut self, name: &'n str) -> &'n str {
        if self.exact.contains(name) {
            name
        } else {
            self.unclaimed.remove(&folded(name)).unwrap_or(name)
        }
    }
}

fn is_constant(entry: &Entry) -> bool {
    matches!(entry.body, Body::Constant(_))
}

/// Its name, after as many of its modules as `depth`.
fn qualified(entry: &Entry, depth: usize) -> String {
    let modules = entry.home[entry.home.len().saturating_sub(depth)..].join("_");
    let name = match &entry.name {
        name if is_constant(entry) && depth > 0 => {
            format!("{}_{name}", modules.to_shouty_snake_case())
        }
        name if depth > 0 && name.starts_with(char::is_lowercase) => {
            format!("{modules}_{name}").to_upper_camel_case()
        }
        name => modules.to_upper_camel_case() + name,
    };
    cleaned(&name).unwrap_or_else(|| "Unnamed".into())
}

/// A shape such as `usize` that the draft needs, and that a type of the contract would hide.
pub fn hidden_shape(draft: &mut Draft, old: &Document<'_>) -> Option<String> {
    let terms = draft.entries.iter_mut().flat_map(|entry| entry.body.terms_mut());
    let terms: Vec<&ShapeExpr> = terms.chain(&mut draft.roots).map(|term| &*term).collect();
    let mut words = terms.into_iter().flat_map(ShapeExpr::all).filter_map(ShapeExpr::name);
    words.find(|word| old.types.contains_key(&**word))
}

/// All that would share a name get the names of their modules in front, so that the order in which
/// they are met decides nothing. `is_taken` says whether an entry must leave a name to the contract.
pub fn assign(draft: &mut Draft, old: &Document<'_>, is_taken: impl Fn(&str, &Entry) -> bool) {
    let entries = &draft.entries;
    let weak = ["unit", "usize", "isize"].into_iter().filter(|word| !old.types.contains_key(word));
    let is_free = |name: &str, entry| {
        !built_in_words().chain(weak.clone()).any(|word| word == name) && !is_taken(name, entry)
    };
    let key = |name: &str, entry| {
        let is_settled = old.types.contains_key(name) || old.constants.contains_key(name);
        (is_constant(entry), if is_settled { format!("={name}") } else { folded(name) })
    };
    let mut depths = vec![0; entries.len()];
    let wishes = loop {
        let names = entries.iter().zip(&depths).map(|(entry, depth)| qualified(entry, *depth));
        let names = names.collect::<Vec<_>>();
        let mut counts = HashMap::new();
        for (name, entry) in names.iter().zip(entries) {
            let sharers: &mut HashSet<_> = counts.entry(key(name, entry)).or_default();
            sharers.insert(&entry.home);
        }
        let mut is_settled = true;
        for ((name, entry), depth) in names.iter().zip(entries).zip(&mut depths) {
            let clashes = counts[&key(name, entry)].len() > 1 || !is_free(name, entry);
            if clashes && *depth < entry.home.len() {
                (*depth, is_settled) = (*depth + 1, false);
            }
        }
        if is_settled {
            break names;
        }
    };
    let mut claimed = HashSet::new();
    let names = wishes.iter().zip(entries).map(|(wish, entry)| {
        first_free(wish, |name| is_free(name, entry) && claimed.insert(key(name, entry)))
    });
    let names = respelt(&names.collect::<Vec<_>>(), entries, old, is_free);

    let mut fill_in = |term: &mut ShapeExpr| {
        let name_of = |word: &str| marked(word).map(|entry| &names[entry]);
        match &term.head {
            Head::Name(word) if let Some(name) = name_of(word) => {
                term.head = Head::of_bare_word(name)
            }
            Head::Pending(word) if let Some(name) = name_of(word) => {
                term.head = Head::Pending(name.clone())
            }
            Head::Keyword(_) | Head::Name(_) | Head::Pending(_) => {}
        }
        if let Some(LengthExpr::Constant(word)) = &mut term.length
            && let Some(name) = name_of(word)
        {
            word.clone_from(name);
        }
    };
    draft.roots.iter_mut().for_each(|term| term.edit_all(&mut fill_in));
    for (entry, name) in draft.entries.iter_mut().zip(&names) {
        entry.name.clone_from(name);
        entry.body.terms_mut().into_iter().for_each(|term| term.edit_all(&mut fill_in));
    }
}

fn respelt<'e>(
    names: &[String],
    entries: &'e [Entry],
    old: &Document<'_>,
    is_free: impl Fn(&str, &'e Entry) -> bool,
) -> Vec<String> {
    let [mut types, mut constants] = [(&["types", "pending"][..], false), (&["constants"], true)]
        .map(|(tables, wanted)| {
            let old =
                tables.iter().flat_map(|table| members(old.json, table)).map(|(name, _)| name);
            let new = names.iter().zip(entries).filter(|(_, entry)| is_constant(entry) == wanted);
            Spellings::new(old, new.map(|(name, _)| &**name))
        });
    let names = names.iter().zip(entries).map(|(name, entry)| {
        let spellings = if is_constant(entry) { &mut constants } else { &mut types };
        Some(spellings.of(name)).filter(|name| is_free(name, entry)).unwrap_or(name).into()
    });
    names.collect()
}
