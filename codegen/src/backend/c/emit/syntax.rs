//! C's syntax: blocks, functions, literals, and the places that values lie in.

use std::fmt::{self, Write};

/// The most columns that a signature or a line of an initializer takes, where it can be broken.
const LINE_WIDTH: usize = 100;

/// The longest string literal that every C99 compiler must take.
pub const MAX_LITERAL_LEN: usize = 4095;

pub fn indent(lines: &[String]) -> String {
    let lines = lines.iter().flat_map(|text| text.split('\n'));
    let indented =
        lines.map(|line| if line.is_empty() { line.into() } else { format!("    {line}") });
    Vec::from_iter(indented).join("\n")
}

/// Returns `head`, and then `body` in braces.
pub fn block(head: &str, body: &[String]) -> String {
    let open = format!("{head} {{");
    format!("{}\n{}\n}}", open.trim_start(), indent(body))
}

pub fn typedef_struct(name: &str, members: &[String]) -> String {
    format!("typedef {} {name};", block(&format!("struct {name}"), members))
}

pub fn if_else(condition: &str, then: &[String], otherwise: &[String]) -> String {
    format!("{} {}", block(&format!("if ({condition})"), then), block("else", otherwise))
}

/// Returns a `switch`. Each of `cases` is a label's value and its statements, which must end in a
/// `break` or a `return`, as must `default`.
pub fn switch(subject: &str, cases: Vec<(String, Vec<String>)>, default: &[String]) -> String {
    let mut text = format!("switch ({subject}) {{\n");
    for (value, body) in cases {
        _ = writeln!(text, "case {value}:\n{}", indent(&body));
    }
    format!("{text}default:\n{}\n}}", indent(default))
}

/// Returns `statements`, followed by a `break`.
pub fn with_break(mut statements: Vec<String>) -> Vec<String> {
    statements.push("break;".into());
    statements
}

/// Returns a loop that counts `index` from 0 up to `count`.
pub fn count_up(index: &str, count: impl fmt::Display, body: &[String]) -> String {
    block(&format!("for (size_t {index} = 0; {index} < {count}; {index}++)"), body)
}

/// Returns the head of a function, such as `void f(int a)`. `start` has the result type and the name.
pub fn signature(start: &str, parameters: &[String]) -> String {
    let line = format!("{start}({})", parameters.join(", "));
    if line.len() < LINE_WIDTH {
        return line;
    }
    format!("{start}(\n{})", indent(&[fill(parameters)]))
}

/// Returns an initializer list of `items`.
pub fn braces(items: impl IntoIterator<Item = String>) -> String {
    let list = fill(&Vec::from_iter(items));
    if list.contains('\n') { block("", &[list]) } else { format!("{{{list}}}") }
}

/// Joins `items` with commas, with as many on each line as fit.
fn fill(items: &[String]) -> String {
    let mut text = String::new();
    let mut column = 0;
    for item in items {
        let width = if item.contains('\n') { LINE_WIDTH } else { item.len() };
        if !text.is_empty() && column + width > LINE_WIDTH - 12 {
            text += ",\n";
            column = 0;
        } else if !text.is_empty() {
            text += ", ";
        }
        text += item;
        column += width + 2;
    }
    text
}

pub fn define(name: &str, value: &str) -> String {
    format!("#define {name} {}", value.replace('\n', " \\\n"))
}

/// Returns `text` as a string literal in ASCII.
pub fn string(text: &str) -> String {
    let escape = |byte: u8| match byte {
        // Two question marks could start a trigraph.
        b'"' | b'\\' | b'?' => format!("\\{}", char::from(byte)),
        b' '..=b'~' => char::from(byte).into(),
        // Unlike a hexadecimal escape, an octal one cannot run into the next character.
        _ => format!("\\{byte:03o}"),
    };
    format!("\"{}\"", String::from_iter(text.bytes().map(escape)))
}

/// Returns an integer of up to 64 bits as a literal that has the same value on every target.
pub fn number(value: i128) -> String {
    match value {
        _ if value == i64::MIN.into() => "INT64_MIN".into(),
        _ if value > i64::MAX.into() => format!("{value}u"),
        _ => value.to_string(),
    }
}

/// An expression for where a value lies.
#[derive(Clone)]
pub struct Place {
    expression: String,
    /// Whether `expression` is a pointer to the value, and not the value itself.
    is_pointer: bool,
    /// How many loops the place is inside, so that an inner loop gets another index.
    loops: usize,
}

impl Place {
    /// The place that the pointer `pointer` points to.
    pub fn behind(pointer: &str) -> Self {
        Self { expression: pointer.into(), is_pointer: true, loops: 0 }
    }

    pub fn variable(name: &str) -> Self {
        Self { is_pointer: false, ..Self::behind(name) }
    }

    pub fn member(&self, name: &str) -> Self {
        let operator = if self.is_pointer { "->" } else { "." };
        Self {
            loops: self.loops,
            ..Self::variable(&format!("{}{operator}{name}", self.expression))
        }
    }

    /// The name of the index for a loop over this array.
    pub fn index(&self) -> String {
        ["i", "j", "k"]
            .get(self.loops)
            .map_or_else(|| format!("i{}", self.loops), |it| (*it).into())
    }

    /// The entry of this array at [`Self::index`].
    pub fn entry(&self) -> Self {
        Self { loops: self.loops + 1, ..Self::variable(&format!("{self}[{}]", self.index())) }
    }

    /// This place, for use inside a loop that has taken [`Self::index`].
    pub fn inside_a_loop(self) -> Self {
        Self { loops: self.loops + 1, ..self }
    }

    pub fn address(&self) -> String {
        format!("{}{}", if self.is_pointer { "" } else { "&" }, self.expression)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.is_pointer { "*" } else { "" }, self.expression)
    }
}
