//! Gives each imported type, constant and pending part a name that is valid and unique in the
//! contract.

use std::collections::{HashMap, HashSet};

use heck::{ToShoutySnakeCase, ToUpperCamelCase};

use super::document::Document;
use super::draft::{Draft, Entry, EntryBody, placeholder_index};
use super::json_edit::members;
use crate::check::shape_syntax::{Head, LengthExpr, ShapeExpr};
use crate::check::{built_in_words, is_valid_name, limits};

/// The shapes that are not reserved words, so that an imported type of the same name would hide one.
pub const SHADOWABLE_KEYWORDS: [&str; 3] = ["unit", "usize", "isize"];

/// Returns `name` in lower case and without separators. Two names with the same result may become
/// the same identifier in some language.
pub fn normalized(name: &str) -> String {
    let mut normalized = String::new();
    for word in name.split(|c: char| !c.is_alphanumeric()) {
        // Keep a separator between digits, so that `V1_10` differs from `V11_0`.
        if normalized.ends_with(char::is_numeric) && word.starts_with(char::is_numeric) {
            normalized.push('_');
        }
        normalized += &word.to_lowercase();
    }
    normalized
}

/// Replaces the characters of `name` that a contract does not allow, and shortens it to leave room
/// for a numeric suffix. Returns `None` if no valid name remains.
pub fn sanitized(name: &str) -> Option<String> {
    let legal = |c: char| if c.is_ascii_alphanumeric() || c == '-' { c } else { '_' };
    let name: String = name.chars().map(legal).take(limits::NAME_LENGTH - 8).collect();
    is_valid_name(&name).then_some(name)
}

/// Returns the first of `name`, `name2`, `name3` and so on that `claim` accepts.
pub fn first_free(name: &str, mut claim: impl FnMut(&str) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{name}{number}"));
    [name.into()].into_iter().chain(numbered).find(|name| claim(name)).unwrap_or_default()
}

/// Maps the crate's names to the contract's where they differ only in case or separators, so that
/// an import keeps the contract's spelling.
pub struct Spellings<'n> {
    exact: HashSet<&'n str>,
    unclaimed: HashMap<String, &'n str>,
}

impl<'n> Spellings<'n> {
    pub fn new(old: impl Iterator<Item = &'n str>, new: impl Iterator<Item = &'n str>) -> Self {
        let old: Vec<_> = old.collect();
        let new: HashSet<_> = new.collect();
        let unclaimed =
            old.iter().filter(|name| !new.contains(*name)).map(|name| (normalized(name), *name));
        Self { unclaimed: unclaimed.collect(), exact: old.into_iter().collect() }
    }

    pub fn of(&mut self, name: &'n str) -> &'n str {
        if self.exact.contains(name) {
            name
        } else {
            self.unclaimed.remove(&normalized(name)).unwrap_or(name)
        }
    }
}

fn is_constant(entry: &Entry) -> bool {
    matches!(entry.body, EntryBody::Constant(_))
}

/// Returns the name of `entry`, prefixed with its innermost `depth` modules.
fn qualified(entry: &Entry, depth: usize) -> String {
    let modules = entry.module_path[entry.module_path.len().saturating_sub(depth)..].join("_");
    let name = match &entry.name {
        name if is_constant(entry) && depth > 0 => {
            format!("{}_{name}", modules.to_shouty_snake_case())
        }
        name if depth > 0 && name.starts_with(char::is_lowercase) => {
            format!("{modules}_{name}").to_upper_camel_case()
        }
        name => modules.to_upper_camel_case() + name,
    };
    sanitized(&name).unwrap_or_else(|| "Unnamed".into())
}

/// Looks for a built-in type name, such as `usize`, that the imported types use and that the
/// contract `old` also defines as a type of its own. Returns the first, since the contract's type
/// would shadow the built-in one.
pub fn shadowed_keyword(draft: &mut Draft, old: &Document<'_>) -> Option<String> {
    let shapes = draft.entries.iter_mut().flat_map(|entry| entry.body.shapes_mut());
    let shapes: Vec<&ShapeExpr> = shapes.chain(&mut draft.roots).map(|shape| &*shape).collect();
    let mut words = shapes.into_iter().flat_map(ShapeExpr::all).filter_map(ShapeExpr::name);
    words.find(|word| old.types.contains_key(&**word))
}

/// Names every type, constant and pending part in `draft`, and replaces the temporary names in its
/// shapes, such as `#3`, with the final ones.
///
/// When entries would share a name, all of them get their module names as a prefix, so the result
/// does not depend on their order. `is_taken` says whether the contract reserves a name for another
/// type.
pub fn assign(draft: &mut Draft, old: &Document<'_>, is_taken: impl Fn(&str, &Entry) -> bool) {
    let entries = &draft.entries;
    let weak = SHADOWABLE_KEYWORDS.into_iter().filter(|word| !old.types.contains_key(word));
    let is_free = |name: &str, entry| {
        !built_in_words().chain(weak.clone()).any(|word| word == name) && !is_taken(name, entry)
    };
    let key = |name: &str, entry| {
        let is_settled = old.types.contains_key(name) || old.constants.contains_key(name);
        (is_constant(entry), if is_settled { format!("={name}") } else { normalized(name) })
    };
    let mut depths = vec![0; entries.len()];
    let preferred = loop {
        let names = entries.iter().zip(&depths).map(|(entry, depth)| qualified(entry, *depth));
        let names = names.collect::<Vec<_>>();
        let mut counts = HashMap::new();
        for (name, entry) in names.iter().zip(entries) {
            let sharers: &mut HashSet<_> = counts.entry(key(name, entry)).or_default();
            sharers.insert(&entry.module_path);
        }
        let mut is_settled = true;
        for ((name, entry), depth) in names.iter().zip(entries).zip(&mut depths) {
            let clashes = counts[&key(name, entry)].len() > 1 || !is_free(name, entry);
            if clashes && *depth < entry.module_path.len() {
                *depth += 1;
                is_settled = false;
            }
        }
        if is_settled {
            break names;
        }
    };
    let mut claimed = HashSet::new();
    let names = preferred.iter().zip(entries).map(|(preferred, entry)| {
        first_free(preferred, |name| is_free(name, entry) && claimed.insert(key(name, entry)))
    });
    let names = in_contract_spelling(&names.collect::<Vec<_>>(), entries, old, is_free);

    let mut fill_in = |shape: &mut ShapeExpr| {
        let name_of = |word: &str| placeholder_index(word).map(|entry| &names[entry]);
        match &shape.head {
            Head::Name(word) if let Some(name) = name_of(word) => {
                shape.head = Head::of_bare_word(name)
            }
            Head::Pending(word) if let Some(name) = name_of(word) => {
                shape.head = Head::Pending(name.clone())
            }
            Head::Keyword(_) | Head::Name(_) | Head::Pending(_) => {}
        }
        if let Some(LengthExpr::Constant(word)) = &mut shape.length
            && let Some(name) = name_of(word)
        {
            word.clone_from(name);
        }
    };
    draft.roots.iter_mut().for_each(|shape| shape.edit_all(&mut fill_in));
    for (entry, name) in draft.entries.iter_mut().zip(&names) {
        entry.name.clone_from(name);
        entry.body.shapes_mut().into_iter().for_each(|shape| shape.edit_all(&mut fill_in));
    }
}

/// Returns `names`, each in the contract's spelling if the contract has it in another case style.
fn in_contract_spelling<'e>(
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
