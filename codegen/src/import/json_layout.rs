//! Formats a contract's JSON as a person would, with one line per field and variant, so that diffs
//! are small.

use crate::json::{Json, Node, Text};

const WIDTH: usize = 120;
const TABLES: [&str; 8] =
    ["crates", "payloads", "constants", "types", "pending", "registries", "channels", "services"];
/// The keys whose arrays get one line per item.
const ROWS: [&str; 7] = ["struct", "enum", "flags", "record", "messages", "calls", "topics"];

type Members = [(Text, Node)];

pub fn lay_out(contract: &Json) -> String {
    let member = |key: &str, value: &Json| match value {
        Json::Object(entries) if TABLES.contains(&key) && !entries.is_empty() => {
            spread(entries, 1, &|name, entry| {
                table_entry(name, entry, ["payloads", "channels", "services"].contains(&key), 2)
            })
        }
        _ => fitted(key, value, 1),
    };
    match contract {
        Json::Object(members) => spread(members, 0, &member) + "\n",
        other => other.to_string(),
    }
}

/// Formats each member as `"key": value`.
fn keyed(members: &Members, value: impl Fn(&str, &Json) -> String) -> impl Iterator<Item = String> {
    members.iter().map(move |(key, node)| {
        format!("{}: {}", Json::from(&*key.value), value(&key.value, &node.value))
    })
}

fn lines(open: char, items: impl Iterator<Item = String>, close: char, depth: usize) -> String {
    let indent = "  ".repeat(depth);
    let items: Vec<_> = items.map(|item| format!("{indent}  {item}")).collect();
    format!("{open}\n{}\n{indent}{close}", items.join(",\n"))
}

/// Formats an object with one line per key.
fn spread(members: &Members, depth: usize, value: &dyn Fn(&str, &Json) -> String) -> String {
    lines('{', keyed(members, value), '}', depth)
}

fn fits(key: &str, value: &str, depth: usize) -> bool {
    2 * depth + key.len() + value.lines().next().map_or(0, str::len) + "\"\": ,".len() <= WIDTH
}

/// Formats `value` on one line if it fits after `key`, and otherwise with one line per member or
/// item.
fn fitted(key: &str, value: &Json, depth: usize) -> String {
    match (value, inline(value)) {
        (_, line) if fits(key, &line, depth) => line,
        (Json::Object(members), _) => spread(members, depth, &|key, it| fitted(key, it, depth + 1)),
        (Json::Array(items), _) => lines('[', items.iter().map(|it| inline(&it.value)), ']', depth),
        (_, line) => line,
    }
}

/// Formats one entry of a top-level object such as `types`. It gets one line per key if `is_spread`
/// is set, if it has a `doc`, or if it is too long.
fn table_entry(name: &str, entry: &Json, is_spread: bool, depth: usize) -> String {
    match (entry, hanging(entry, depth)) {
        (Json::Object(members), text)
            if is_spread || entry.get("doc").is_some() || !fits(name, &text, depth) =>
        {
            let value = |key: &str, value: &Json| {
                rows(key, value, depth + 1).unwrap_or_else(|| fitted(key, value, depth + 1))
            };
            spread(members, depth, &value)
        }
        (_, text) => text,
    }
}

fn rows(key: &str, value: &Json, depth: usize) -> Option<String> {
    let Json::Array(rows) = value else { return None };
    let each = rows.iter().map(|row| hanging(&row.value, depth + 1));
    (ROWS.contains(&key) && !rows.is_empty()).then(|| lines('[', each, ']', depth))
}

/// Formats `value` on one line, except that each field or variant in it gets a line of its own.
fn hanging(value: &Json, depth: usize) -> String {
    let Json::Object(members) = value else { return inline(value) };
    braced(members, |key, value| rows(key, value, depth).unwrap_or_else(|| inline(value)))
}

fn inline(value: &Json) -> String {
    match value {
        Json::Object(members) => braced(members, |_, value| inline(value)),
        Json::Array(items) => {
            format!("[{}]", items.iter().map(|it| inline(&it.value)).collect::<Vec<_>>().join(", "))
        }
        scalar => scalar.to_string(),
    }
}

fn braced(members: &Members, value: impl Fn(&str, &Json) -> String) -> String {
    let members: Vec<_> = keyed(members, value).collect();
    if members.is_empty() { "{}".into() } else { format!("{{ {} }}", members.join(", ")) }
}
