//! Helpers that print small pieces of Python syntax.

use std::iter;

use crate::backend::scripting::{self, CodeLayout};
use crate::codec_plan::Slot;
use crate::contract::{Formats, Int, IntKind};

pub const LAYOUT: CodeLayout = CodeLayout { indentation: "    ", list_width: 80 };

/// The maximum number of members in one Python union written as `A | B | C`. Python compiles such a
/// chain recursively, so a longer union is split into groups.
const UNION_GROUP: usize = 64;

/// The source of one top-level item in a generated Python module. Definitions have two blank lines
/// around them, and statements have one.
#[derive(Clone)]
pub enum TopLevel {
    /// The source of a Python function or class.
    Definition(String),
    Statement(String),
}

impl From<String> for TopLevel {
    fn from(statement: String) -> Self {
        Self::Statement(statement)
    }
}

pub fn block(head: &str, body: &[String]) -> String {
    LAYOUT.under(&format!("{head}:"), body)
}

pub fn if_else(condition: &str, then: &[String], otherwise: &[String]) -> String {
    if_chain(&[(condition.into(), then.into())], otherwise)
}

/// Returns the Python statement that runs the first of `branches` whose condition holds, or else
/// `otherwise`.
pub fn if_chain(branches: &[(String, Vec<String>)], otherwise: &[String]) -> String {
    if branches.is_empty() {
        return otherwise.join("\n");
    }
    let keywords = ["if"].into_iter().chain(iter::repeat("elif"));
    let branches = keywords
        .zip(branches)
        .map(|(keyword, (condition, body))| block(&format!("{keyword} {condition}"), body));
    branches.chain([block("else", otherwise)]).collect::<Vec<_>>().join("\n")
}

pub fn function(name: &str, parameters: &str, returns: &str, body: &[String]) -> TopLevel {
    TopLevel::Definition(block(&format!("def {name}({parameters}) -> {returns}"), body))
}

pub fn call(function: &str, arguments: impl IntoIterator<Item = String>) -> String {
    LAYOUT.list(&format!("{function}("), arguments, ")")
}

pub fn list(items: impl IntoIterator<Item = String>) -> String {
    LAYOUT.list("[", items, "]")
}

pub fn braces(items: impl IntoIterator<Item = String>) -> String {
    LAYOUT.list("{", items, "}")
}

pub fn tuple(items: impl IntoIterator<Item = String>) -> String {
    let items: Vec<_> = items.into_iter().collect();
    let close = if items.len() == 1 { ",)" } else { ")" };
    LAYOUT.list("(", items, close)
}

pub fn union(members: &[String]) -> String {
    if members.len() > UNION_GROUP {
        return union(&members.chunks(UNION_GROUP).map(union).collect::<Vec<_>>());
    }
    match members.join(" | ") {
        line if line.len() <= LAYOUT.list_width => line,
        _ => LAYOUT.under("(", &[members.join("\n| ")]) + "\n)",
    }
}

pub fn escaped(c: char) -> String {
    if c > '\u{ffff}' {
        format!("\\U{:08x}", u32::from(c))
    } else {
        format!("\\u{:04x}", u32::from(c))
    }
}

pub fn string(text: &str) -> String {
    scripting::quoted(text, escaped)
}

pub fn bytes(bytes: &[u8]) -> String {
    format!("b\"{}\"", bytes.iter().map(|byte| format!("\\x{byte:02x}")).collect::<String>())
}

pub fn boolean(value: bool) -> &'static str {
    if value { "True" } else { "False" }
}

/// Returns the name of the Python runtime's method that reads or writes `int`, and the arguments
/// that describe the integer, each followed by a comma. For a `u32`, that is
/// `("unsigned", "32, ")`.
pub fn int_method(int: Int) -> (&'static str, String) {
    let Int { signed, bits, kind, .. } = int;
    if int.is_varint() {
        return (if signed { "signed" } else { "unsigned" }, format!("{bits}, "));
    }
    if bits == 8 && !signed {
        return ("u8", String::new());
    }
    let order = if kind == IntKind::BigEndian { "big" } else { "little" };
    ("fixed", format!("{bits}, {}, \"{order}\", ", boolean(signed)))
}

/// Returns the Python condition that the message's format version is in the range `formats`, such
/// as `r.format >= 2`. Returns `None` if the range covers every version. `cursor` is the variable
/// that holds the reader or writer.
pub fn in_formats(cursor: &str, formats: Formats) -> Option<String> {
    match (formats.added_in, formats.removed_in) {
        (Some(first), Some(end)) => Some(format!("{first} <= {cursor}.format < {end}")),
        (Some(first), None) => Some(format!("{cursor}.format >= {first}")),
        (None, end) => Some(format!("{cursor}.format < {}", end?)),
    }
}

/// Returns the Python condition that the message has `slot`, or `None` if every format has it.
pub fn has_slot(cursor: &str, slot: &Slot<'_>) -> Option<String> {
    let condition = in_formats(cursor, slot.formats)?;
    Some(if slot.is_removed() {
        format!("{condition} or {cursor}.with_removed")
    } else {
        condition
    })
}

/// Wraps `body` in a Python `try` that catches the exception class `fault`, prefixes the error's
/// path with the generated function's parameter `at`, and raises it again. If `body` loops over
/// entries, `entry` is the expression for the current index, which is added to the path too.
pub fn within(body: &[String], fault: &str, entry: Option<&str>) -> String {
    let entry = entry.map(|index| format!(", {index}")).unwrap_or_default();
    let handler = [format!("fault.within(at{entry})"), "raise".into()];
    format!("{}\n{}", block("try", body), block(&format!("except {fault} as fault"), &handler))
}
