//! Writing the test that holds each type of a contract against postcard.
//!
//! All that it expects comes from the contract and the manual, and nothing from generated text. So
//! a type or a bound that the crate lacks fails the test, and cannot drop out of it.

use heck::ToUpperCamelCase;
use serde_json::Value;

/// An inherent constant wins over a trait's, so this stands in only where a type has no bound.
pub const PRELUDE: &str = "#![cfg(test)]\n#![allow(deprecated)]\n#![recursion_limit = \"1024\"]\n\
    trait Unbounded { const MAX_ENCODED_LEN: usize = usize::MAX; }\n\
    impl<T> Unbounded for T {}\n";

/// How many types a test covers.
#[derive(Default)]
pub struct Coverage {
    pub types: usize,
    /// Those that must have a `MAX_ENCODED_LEN`.
    pub bounded: usize,
}

pub fn test(library: &str, contract: &Value, coverage: &mut Coverage) -> String {
    let mut checks = String::new();
    for name in contract["types"].as_object().into_iter().flat_map(|types| types.keys()) {
        let mut payloads = contract["payloads"].as_object().unwrap().values();
        let format = payloads.find_map(|payload| {
            payload["envelope"]["current"].as_u64().filter(|_| payload["shape"] == **name)
        });
        let (is_bounded, has_values) = (is_bounded(contract, name), has_values(contract, name));
        let name = rust_name(name);
        checks += &format!(
            "    contract_oracle::subject!({library}, {name}, {format:?}).check_as_promised(\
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

/// A type's name in Rust, by the table in docs/contract-format.md.
fn rust_name(name: &str) -> String {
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

/// The manual promises a bound to a type with nothing of a varying length, and no recursion.
fn is_bounded(contract: &Value, name: &str) -> bool {
    holds_none_of(&["string", "bytes", "list", "map", "pending"], contract, name, &[])
}

/// Whether the type is sure to have values that a random search soon finds.
fn has_values(contract: &Value, name: &str) -> bool {
    holds_none_of(&["pending"], contract, name, &[])
}

/// Whether the type holds none of `words`, no enum without variants, and no recursion.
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
        shapes.flat_map(|shape| shape.as_str().unwrap().split(['<', '>', '(', ',', ' ']));
    held.all(|word| holds_none_of(words, contract, word, &holders))
}

fn list(json: &Value) -> impl Iterator<Item = &Value> {
    json.as_array().into_iter().flatten()
}
