//! Parsing shapes such as `map<string, list<Node>>`, and resolving the names in them.

use std::collections::BTreeMap;

use super::limits;
use crate::contract::{PendingId, Scalar, Shape, TypeId};
use crate::diagnostic::Faults;
use crate::json::Text;
use crate::source::Span;

pub const CONSTRUCTORS: [&str; 7] = ["bytes", "option", "list", "map", "array", "tuple", "pending"];

/// What to tell someone who is porting Rust types.
const RUST_SPELLINGS: [(&[&str], &str); 6] = [
    (&["Vec", "VecDeque", "HashSet", "BTreeSet", "set"], "write `list<T>`"),
    (&["HashMap", "BTreeMap"], "write `map<K, V>`"),
    (&["Box", "Rc", "Arc"], "write the inner shape alone; recursive types are boxed for you"),
    (&["usize"], "write `u64`, which has the same bytes"),
    (&["isize"], "write `i64`, which has the same bytes"),
    (&["str"], "write `string`"),
];

/// The words that have a meaning of their own in a shape.
pub fn built_in_words<'a>() -> impl Iterator<Item = &'a str> {
    let scalars = Scalar::NAMED.into_iter().map(|(name, _)| name);
    scalars.chain(CONSTRUCTORS)
}

/// The names that a shape may use.
#[derive(Default)]
pub struct Scope<'m> {
    pub types: BTreeMap<&'m str, TypeId>,
    pub pending: BTreeMap<&'m str, PendingId>,
}

/// Returns `None` after reporting each fault in `text`.
pub fn parse(text: &Text, scope: &Scope<'_>, faults: &mut Faults) -> Option<Shape> {
    let mut parser = Parser { text, rest: &text.value, scope, faults, resolved: true };
    let shape = parser.shape(0)?;
    if !parser.rest.trim().is_empty() {
        return parser.expected("the end");
    }
    parser.resolved.then_some(shape)
}

struct Parser<'a> {
    text: &'a Text,
    rest: &'a str,
    scope: &'a Scope<'a>,
    faults: &'a mut Faults,
    /// An unknown name does not stop the parser, since more may follow.
    resolved: bool,
}

impl<'a> Parser<'a> {
    fn shape(&mut self, depth: usize) -> Option<Shape> {
        if depth > limits::SHAPE_NESTING {
            return self.too_much("a shape's nesting", limits::SHAPE_NESTING);
        }
        let inner = |parser: &mut Self, before| {
            parser.punctuation(before)?;
            parser.shape(depth + 1).map(Box::new)
        };
        let shape = match self.word() {
            "" if self.rest.starts_with(['[', '(']) => {
                return self.expected("`array<T, N>` or `tuple<A, B>`");
            }
            "" => return self.expected("a shape"),
            "bytes" => return Some(Shape::Bytes),
            "pending" => return self.pending(),
            "option" => Shape::Option(inner(self, '<')?),
            "list" => Shape::List(inner(self, '<')?),
            "map" => Shape::Map(inner(self, '<')?, inner(self, ',')?),
            "array" => Shape::Array(inner(self, '<')?, self.array_length()?),
            "tuple" => {
                let mut elements = vec![*inner(self, '<')?];
                while self.rest.trim_start().starts_with(',') {
                    if elements.len() == limits::TUPLE_LENGTH {
                        return self.too_much("a tuple's length", limits::TUPLE_LENGTH);
                    }
                    elements.push(*inner(self, ',')?);
                }
                Shape::Tuple(elements)
            }
            name => return self.named(name),
        };
        self.punctuation('>')?;
        Some(shape)
    }

    fn named(&mut self, name: &str) -> Option<Shape> {
        if let Some((_, scalar)) = Scalar::NAMED.iter().find(|(known, _)| *known == name) {
            return Some(Shape::Scalar(*scalar));
        }
        if let Some(id) = self.scope.types.get(name) {
            return Some(Shape::Named(*id));
        }
        let known = self.scope.types.keys().copied().chain(built_in_words());
        let span = self.span_of_last(name);
        let fault = self.faults.unknown(span, "type", name, known);
        if self.scope.pending.contains_key(name) {
            fault.help(format!("write a pending part as `pending({name})`"));
        } else if let Some((_, ours)) = RUST_SPELLINGS.iter().find(|(rust, _)| rust.contains(&name))
        {
            fault.help(*ours);
        }
        self.resolved = false;
        (!self.rest.trim_start().starts_with('<')).then_some(Shape::BYTE.clone())
    }

    fn pending(&mut self) -> Option<Shape> {
        self.punctuation('(')?;
        let name = self.word();
        let span = self.span_of_last(name);
        self.punctuation(')')?;
        if let Some(id) = self.scope.pending.get(name) {
            return Some(Shape::Pending(*id));
        }
        let known = self.scope.pending.keys().copied();
        let fault = self.faults.unknown(span, "pending part", name, known);
        if self.scope.types.contains_key(name) {
            fault.help(format!("`{name}` is a type: write it without `pending()`"));
        } else if fault.help.is_none() {
            fault.help(
                "declare it under `pending`, and say in its `work` what is to supply its shape",
            );
        }
        self.resolved = false;
        Some(Shape::BYTE.clone())
    }

    fn array_length(&mut self) -> Option<usize> {
        self.punctuation(',')?;
        let digits = self.word();
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return self.expected("the array's length");
        }
        match digits.parse() {
            Ok(length) if length <= limits::ARRAY_LENGTH => Some(length),
            _ => self.too_much("an array's length", limits::ARRAY_LENGTH),
        }
    }

    fn word(&mut self) -> &'a str {
        let rest = self.rest.trim_start();
        let end = rest.find(|c: char| !c.is_alphanumeric() && c != '_' && c != '-');
        let (word, rest) = rest.split_at(end.unwrap_or(rest.len()));
        self.rest = rest;
        word
    }

    fn punctuation(&mut self, mark: char) -> Option<()> {
        match self.rest.trim_start().strip_prefix(mark) {
            Some(rest) => self.rest = rest,
            None => return self.expected(&format!("`{mark}`")),
        }
        Some(())
    }

    /// Where the word that was just read stands in the file.
    fn span_of_last(&self, word: &str) -> Span {
        let Text { value, span } = self.text;
        let has_escapes = span.end - span.start != value.len() + 2;
        if has_escapes {
            return *span;
        }
        let end = span.end - 1 - self.rest.len();
        (end - word.len()..end).into()
    }

    fn expected<T>(&mut self, what: &str) -> Option<T> {
        let text = &self.text.value;
        let shown = &text[..text.floor_char_boundary(200)];
        let message = format!("malformed shape `{shown}`: expected {what}");
        self.faults.error(self.span_of_last(""), message);
        None
    }

    fn too_much<T>(&mut self, what: &str, limit: usize) -> Option<T> {
        let message = format!("{what} exceeds the limit of {limit}");
        self.faults.error(self.text.span, message);
        None
    }
}
