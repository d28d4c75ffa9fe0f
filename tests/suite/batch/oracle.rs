//! Writes the test that compares each type of a generated crate with the postcard crate.
//!
//! The test's expectations come from the contract and the manual, never from generated text. A type
//! or bound that the crate lacks therefore fails the test, and cannot silently drop out of it.

use heck::ToUpperCamelCase;
use serde_json::Value;

use crate::support::has_heap;

/// The first lines of the generated test file. They define the trait `Unbounded`, which gives every
/// type a fallback `MAX_ENCODED_LEN`. If a type has its own inherent constant, Rust uses that one.
pub const PRELUDE: &str = "#![cfg(test)]\n#![allow(deprecated)]\n#![recursion_limit = \"1024\"]\n\
    trait Unbounded { const MAX_ENCODED_LEN: usize = usize::MAX; }\n\
    impl<T> Unbounded for T {}\n";

/// How many types the tests cover.
#[derive(Default)]
pub struct Coverage {
    pub types: usize,
    /// How many of the types must have a `MAX_ENCODED_LEN`.
    pub bounded: usize,
}

/// Returns the source of the test for the crate `library`, and adds its types to `coverage`.
pub fn test(library: &str, contract: &Value, coverage: &mut Coverage) -> String {
    let mut checks = String::new();
    let subject = if has_heap(contract) { "subject" } else { "no_alloc_subject" };
    let types = contract["types"].as_object().into_iter().flatten();
    for (name, _) in types.filter(|(_, def)| def.get("alias").is_none()) {
        let mut payloads = contract["payloads"].as_object().into_iter().flat_map(|it| it.values());
        let format = payloads.find_map(|payload| {
            payload["envelope"]["current"].as_u64().filter(|_| payload["shape"] == **name)
        });
        let is_bounded = is_bounded(contract, name);
        let has_values = has_values(contract, name);
        let name = rust_name(name);
        checks += &format!(
            "    contract_oracle::{subject}!({library}, {name}, {format:?}).check_as_promised(\
             {has_values}, {is_bounded}, <{library}::types::{name}>::MAX_ENCODED_LEN);\n"
        );
        coverage.types += 1;
        coverage.bounded += usize::from(is_bounded);
    }
    if checks.is_empty() {
        return checks;
    }
    format!("#[test]\nfn {library}() {{ contract_oracle::on_large_stack(|| {{\n{checks}}}) }}\n")
}

/// A type's name in Rust, by the rules in docs/reference/rust.md.
pub fn rust_name(name: &str) -> String {
    match name {
        "Self" | "self" => "Self_".into(),
        "_5g" | "V1_2" => name.into(),
        _ if name.starts_with(|c: char| c.is_ascii_digit()) => format!("_{name}"),
        _ if name.starts_with(char::is_lowercase) || name.contains(['_', '-']) => {
            name.to_upper_camel_case()
        }
        _ => name.into(),
    }
}

/// Whether the manual promises the type a `MAX_ENCODED_LEN`: it holds nothing of unbounded length,
/// and is not recursive.
fn is_bounded(contract: &Value, name: &str) -> bool {
    holds_none_of(&["string", "bytes", "list", "set", "map", "pending"], contract, name, &[])
}

/// Whether random values of the type `name` are sure to be easy to generate. This is false for a
/// type that is recursive, or holds a pending type or an enum without variants.
fn has_values(contract: &Value, name: &str) -> bool {
    holds_none_of(&["pending"], contract, name, &[])
}

/// Whether the type `name` holds no shape named in `words`, no enum without variants, and no
/// recursion. `holders` are the types on the path to it.
fn holds_none_of(words: &[&str], contract: &Value, name: &str, holders: &[&str]) -> bool {
    let Some(def) = contract["types"].get(name) else { return !words.contains(&name) };
    if holders.contains(&name) || def["enum"].as_array().is_some_and(Vec::is_empty) {
        return false;
    }
    let holders = [holders, &[name]].concat();
    let shapes = [def].into_iter().chain(list(&def["enum"])).flat_map(|group| {
        list(&group["struct"]).map(|field| &field["type"]).chain(list(&group["tuple"]))
    });
    let mut held =
        shapes.chain(def.get("alias")).flat_map(|shape| unbounded_words(shape.as_str().unwrap()));
    held.all(|word| holds_none_of(words, contract, word, &holders))
}

/// The names in a shape, without its lengths and its bounded collections. For example,
/// `list<option<Key>, 4>` gives `Key` and `option`.
fn unbounded_words(shape: &str) -> Vec<&str> {
    let mut open = Vec::new();
    let mut words = Vec::new();
    for piece in shape.split_inclusive(['<', ',', '>', '(']) {
        let word = piece.trim_matches(['<', ',', '>', '(', ')', ' ']);
        if piece.ends_with('<') {
            open.push((word, 0));
            continue;
        }
        let is_length = matches!(
            open.last(),
            Some(("string" | "bytes", 0) | ("list" | "set" | "array", 1) | ("map", 2))
        );
        words.extend(Some(word).filter(|_| !is_length));
        if piece.ends_with(',') {
            open.last_mut().unwrap().1 += 1;
        } else if piece.ends_with('>') {
            words.extend(open.pop().map(|(word, _)| word).filter(|_| !is_length));
        }
    }
    words
}

fn list(json: &Value) -> impl Iterator<Item = &Value> {
    json.as_array().into_iter().flatten()
}
