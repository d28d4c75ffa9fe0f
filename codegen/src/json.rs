//! JSON that keeps what `serde_json::Value` drops: positions, repeated keys and exact digits.

use std::ops::Range;

use jsonc_parser::ast;
use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, ParseOptions};
use serde::de::IgnoredAny;
use serde::ser::{Error as _, Serialize, Serializer};
use serde_json::value::RawValue;

use crate::diagnostic::Diagnostic;
use crate::source::{Source, Span};

/// A value with its position in the source file.
#[derive(Clone, Debug, Default)]
pub struct Spanned<T> {
    pub value: T,
    pub span: Span,
}

impl<T> From<T> for Spanned<T> {
    fn from(value: T) -> Self {
        let span = Span::default();
        Self { value, span }
    }
}

pub type Node = Spanned<Json>;
pub type Text = Spanned<String>;

#[derive(Clone, Debug)]
pub enum Json {
    Null,
    Bool(bool),
    Number(String),
    String(String),
    Array(Vec<Node>),
    Object(Vec<(Text, Node)>),
}

const STRICT: ParseOptions = ParseOptions {
    allow_comments: false,
    allow_loose_object_property_names: false,
    allow_trailing_commas: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

pub fn parse(source: &Source) -> Result<Node, Diagnostic> {
    check_text(source)?;
    parse_part(&source.text, 0..source.text.len())
}

/// Parses a file of one or more values, such as a value on each line, and calls `visit` with each.
pub fn parse_each(
    source: &Source,
    mut visit: impl FnMut(&Node) -> Result<(), Diagnostic>,
) -> Result<(), Diagnostic> {
    check_text(source)?;
    let text = &source.text;
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>();
    let mut start = 0;
    while let Some(Ok(IgnoredAny)) = values.next() {
        visit(&parse_part(text, start..values.byte_offset())?)?;
        start = values.byte_offset();
    }
    if start > 0 && text[start..].trim().is_empty() {
        return Ok(());
    }
    // What remains is not a value. Parsing it gives the error.
    visit(&parse_part(text, start..text.len())?)
}

fn invalid(text: &str, start: usize, end: usize, cause: &str) -> Diagnostic {
    let span = text.floor_char_boundary(start)..text.ceil_char_boundary(end);
    Diagnostic::error(span.into(), format!("invalid JSON: {cause}"))
}

/// Finds the faults of a file for which the parser would not name the cause.
fn check_text(source: &Source) -> Result<(), Diagnostic> {
    let text = &source.text;
    if source.malformed || text.contains('\0') {
        let start = text.find(['\0', char::REPLACEMENT_CHARACTER]).unwrap_or(0);
        let cause = "the file is neither UTF-8 nor UTF-16 with a byte order mark";
        return Err(invalid(text, start, start + 1, cause));
    }
    // Valid JSON never has a line that starts with git's conflict marker.
    if let Some(marker) = text.split(['\n', '\r']).find(|line| is_merge_marker(line)) {
        let start = marker.as_ptr().addr() - text.as_ptr().addr();
        let mut fault = Diagnostic::error((start..start + 7).into(), "unresolved merge conflict");
        fault.help("keep one side or both, and delete the conflict markers");
        return Err(fault);
    }
    Ok(())
}

/// Parses the one value in `text[part]`. Its spans are offsets in all of `text`.
fn parse_part(text: &str, part: Range<usize>) -> Result<Node, Diagnostic> {
    let offset = part.start;
    let parsed = jsonc_parser::parse_to_ast(&text[part], &CollectOptions::default(), &STRICT);
    let parsed = parsed.map_err(|error| {
        let mut cause = error.kind().to_string();
        if let Some(initial) = cause.get_mut(..1) {
            initial.make_ascii_lowercase();
        }
        invalid(text, offset + error.range().start, offset + error.range().end, &cause)
    })?;
    let root = parsed.value.map(|value| convert(value, offset));
    root.ok_or_else(|| invalid(text, 0, 0, "the file is empty"))
}

fn is_merge_marker(line: &str) -> bool {
    let line = line.trim_start();
    ["<<<<<<<", "|||||||", "=======", ">>>>>>>"].iter().any(|marker| line.starts_with(marker))
}

fn convert(value: ast::Value<'_>, offset: usize) -> Node {
    let span = (offset + value.start()..offset + value.end()).into();
    let value = match value {
        ast::Value::NullKeyword(_) => Json::Null,
        ast::Value::BooleanLit(literal) => Json::Bool(literal.value),
        ast::Value::NumberLit(literal) => Json::Number(literal.value.into()),
        ast::Value::StringLit(literal) => Json::String(literal.value.into()),
        ast::Value::Array(array) => {
            Json::Array(array.elements.into_iter().map(|it| convert(it, offset)).collect())
        }
        ast::Value::Object(object) => {
            let members = object.properties.into_iter().map(|member| {
                let span = (offset + member.name.start()..offset + member.name.end()).into();
                let value = member.name.into_string();
                (Spanned { value, span }, convert(member.value, offset))
            });
            Json::Object(members.collect())
        }
    };
    Spanned { value, span }
}

impl Json {
    pub fn get(&self, key: &str) -> Option<&Node> {
        let Self::Object(members) = self else {
            return None;
        };
        let member = members.iter().find(|(name, _)| name.value == key);
        member.map(|(_, value)| value)
    }

    /// Returns the key and value of an object with exactly one member, or `None` for any other
    /// JSON.
    pub fn only_member(&self) -> Option<(&str, &Node)> {
        match self {
            Self::Object(members) if members.len() == 1 => {
                Some((&members[0].0.value, &members[0].1))
            }
            _ => None,
        }
    }

    /// Describes this value briefly, for the end of an "expected …, found …" message.
    pub fn describe(&self) -> String {
        match self {
            Self::Array(items) => format!("an array of {}", items.len()),
            Self::Object(_) => "an object".into(),
            Self::String(text) if text.len() > 60 => "a long string".into(),
            scalar => format!("`{scalar}`"),
        }
    }
}

impl Serialize for Json {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => serializer.serialize_unit(),
            Self::Bool(value) => serializer.serialize_bool(*value),
            Self::Number(digits) => serde_json::from_str::<&RawValue>(digits)
                .map_err(S::Error::custom)?
                .serialize(serializer),
            Self::String(text) => serializer.serialize_str(text),
            Self::Array(items) => serializer.collect_seq(items.iter().map(|item| &item.value)),
            Self::Object(members) => {
                serializer.collect_map(members.iter().map(|(key, item)| (&key.value, &item.value)))
            }
        }
    }
}

impl std::fmt::Display for Json {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let text = match self {
            Self::Number(digits) => return f.write_str(digits),
            _ => serde_json::to_string(self),
        };
        f.write_str(&text.map_err(|_| std::fmt::Error)?)
    }
}
