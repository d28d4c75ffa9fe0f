//! Small pieces of Python.

use crate::backend::markdown;
use crate::backend::scripting::{self, Layout};
use crate::contract::{Formats, Int, IntKind};

pub const LAYOUT: Layout = Layout { indentation: "    ", list_width: 80 };

/// Python compiles a chain of operators by recursion, so a long union is written in groups.
const UNION_GROUP: usize = 64;

pub fn block(head: &str, body: &[String]) -> String {
    LAYOUT.under(&format!("{head}:"), body)
}

pub fn function(name: &str, parameters: &str, returns: &str, body: &[String]) -> String {
    block(&format!("def {name}({parameters}) -> {returns}"), body)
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

fn escaped(c: char) -> String {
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

/// The method of a reader or writer for `int`, and its arguments between the value and the path.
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

/// Whether the format of the reader or writer `cursor` is one of `formats`, unless all are.
pub fn in_formats(cursor: &str, formats: Formats) -> Option<String> {
    match (formats.added_in, formats.removed_in) {
        (Some(first), Some(end)) => Some(format!("{first} <= {cursor}.format < {end}")),
        (Some(first), None) => Some(format!("{cursor}.format >= {first}")),
        (None, end) => Some(format!("{cursor}.format < {}", end?)),
    }
}

/// `body`, with `at` put in front of the path of its fault. `entry` is the index that it is at.
pub fn within(body: &[String], fault: &str, entry: Option<&str>) -> String {
    let entry = entry.map(|index| format!(", {index}")).unwrap_or_default();
    let handler = [format!("fault.within(at{entry})"), "raise".into()];
    format!("{}\n{}", block("try", body), block(&format!("except {fault} as fault"), &handler))
}

/// A docstring of `paragraphs`, which may hold anything, if there are any.
pub fn docstring(paragraphs: &[impl AsRef<str>]) -> Option<String> {
    let paragraphs: Vec<_> =
        paragraphs.iter().map(|it| markdown::visible(it.as_ref().trim())).collect();
    let spelt = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        '\t' => "\\t".into(),
        // What does not print, such as a zero-width space.
        _ if !c.is_ascii() && c.escape_debug().len() > 1 => escaped(c),
        _ => c.into(),
    };
    let text: String = paragraphs.join("\n\n").chars().map(spelt).collect();
    let lines: Vec<_> = text.lines().map(str::trim_end).collect();
    let end = if lines.len() > 1 { "\n" } else { "" };
    (!lines.is_empty()).then(|| format!("\"\"\"{}{end}\"\"\"", lines.join("\n")))
}

/// `statement`, with its docstring below it.
pub fn documented(statement: String, about: &[impl AsRef<str>]) -> String {
    [statement].into_iter().chain(docstring(about)).collect::<Vec<_>>().join("\n")
}
