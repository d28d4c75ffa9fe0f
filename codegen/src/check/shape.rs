//! Parsing shapes such as `map<string, list<Node>>`, and resolving the names in them.

use super::scope::{Definition, Expansion, Scope};
use super::{hints, limits};
use crate::contract::{Int, Length, Scalar, Shape};
use crate::diagnostic::Faults;
use crate::json::Text;
use crate::source::Span;

pub const CONSTRUCTORS: [&str; 7] = ["bytes", "option", "list", "map", "array", "tuple", "pending"];

/// The words that have a meaning of their own in a shape, and so can name nothing else.
pub fn built_in_words<'a>() -> impl Iterator<Item = &'a str> {
    let scalars = Scalar::NAMED.into_iter().map(|(name, _)| name);
    scalars.chain(CONSTRUCTORS)
}

/// The words that give way to a contract's own type of that name, apart from integers.
const WEAK_WORDS: [&str; 4] = ["unit", "set", "result", "nonzero"];

pub fn is_in_a_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '-'
}

/// Returns `None` after reporting each fault in `text`, or if it names what is faulty.
pub fn parse(text: &Text, scope: &Scope<'_>, faults: &mut Faults) -> Option<Shape> {
    Some(expand(text, scope, faults)?.shape)
}

/// The same, with how deep the shape is.
pub fn expand(text: &Text, scope: &Scope<'_>, faults: &mut Faults) -> Option<Expansion> {
    let mut parser = Parser { text, rest: &text.value, scope, faults, resolved: true, deepest: 0 };
    let shape = parser.shape(0)?;
    if !parser.rest.trim().is_empty() {
        return parser.expected("the end");
    }
    parser.resolved.then_some(Expansion { shape, depth: parser.deepest })
}

struct Parser<'a> {
    text: &'a Text,
    rest: &'a str,
    scope: &'a Scope<'a>,
    faults: &'a mut Faults,
    /// An unknown name does not stop the parser, since more may follow.
    resolved: bool,
    deepest: usize,
}

impl<'a> Parser<'a> {
    fn shape(&mut self, depth: usize) -> Option<Shape> {
        self.reach(depth)?;
        let inner = |parser: &mut Self, before| {
            parser.punctuation(before)?;
            parser.shape(depth + 1).map(Box::new)
        };
        let word = self.word();
        let has_brackets = self.is_next('<');
        let shape = match word {
            "" => return self.expected(hints::of_punctuation(self.rest)),
            "bytes" | "string" => {
                let shape = if word == "bytes" { Shape::Bytes } else { Shape::STRING.clone() };
                if !has_brackets {
                    return Some(shape);
                }
                self.reach(depth + 1)?;
                Shape::Bounded(Box::new(shape), self.length('<', "a bound")?)
            }
            "pending" => return self.pending(),
            name if !has_brackets && self.scope.has_type_or_alias(name) => {
                return self.named(name, depth);
            }
            "option" => Shape::Option(inner(self, '<')?),
            "result" => Shape::Result(inner(self, '<')?, inner(self, ',')?),
            "nonzero" => inner(self, '<').and_then(|int| self.nonzero(&int))?,
            "list" => inner(self, '<').and_then(|entry| self.with_any_bound(Shape::List(entry)))?,
            "set" => inner(self, '<').and_then(|entry| self.with_any_bound(Shape::Set(entry)))?,
            "map" => {
                let map = Shape::Map(inner(self, '<')?, inner(self, ',')?);
                self.with_any_bound(map)?
            }
            "array" => Shape::Array(inner(self, '<')?, self.length(',', "an array's length")?),
            "tuple" => {
                let mut elements = vec![*inner(self, '<')?];
                while self.is_next(',') {
                    if elements.len() == limits::TUPLE_LENGTH {
                        return self.too_much("a tuple's length", limits::TUPLE_LENGTH);
                    }
                    elements.push(*inner(self, ',')?);
                }
                Shape::Tuple(elements)
            }
            name => return self.named(name, depth),
        };
        self.punctuation('>')?;
        Some(shape)
    }

    fn reach(&mut self, depth: usize) -> Option<()> {
        if depth > limits::SHAPE_NESTING {
            return self.too_much("a shape's nesting", limits::SHAPE_NESTING);
        }
        self.deepest = self.deepest.max(depth);
        Some(())
    }

    fn named(&mut self, name: &'a str, depth: usize) -> Option<Shape> {
        if let Some((_, scalar)) = Scalar::NAMED.iter().find(|(known, _)| *known == name) {
            return Some(Shape::Scalar(*scalar));
        }
        if let Some(id) = self.scope.types.get(name) {
            return Some(Shape::Named(*id));
        }
        match self.scope.aliases.get(name).map(Definition::look_up) {
            Some(Some(alias)) => {
                return self.reach(depth + alias.depth).map(|()| alias.shape.clone());
            }
            Some(None) => {}
            None if name == "unit" => return Some(Shape::Unit),
            None => match Int::with_weak_names().find(|int| int.to_string() == name) {
                Some(int) => return Some(Shape::Scalar(Scalar::Int(int))),
                None => self.report_unknown(name),
            },
        }
        self.resolved = false;
        (!self.is_next('<')).then_some(Shape::BYTE.clone())
    }

    fn report_unknown(&mut self, mut name: &'a str) {
        // Of a Rust path, the last step says most.
        while let Some(rest) = self.rest.strip_prefix("::") {
            self.rest = rest;
            name = self.word();
        }
        let ints: Vec<_> = Int::with_weak_names().map(|int| int.to_string()).collect();
        let own = self.scope.types.keys().chain(self.scope.aliases.keys()).copied();
        let known = own.chain(built_in_words()).chain(WEAK_WORDS);
        let span = self.span_of_last(name);
        let fault =
            self.faults.unknown(span, "type", name, known.chain(ints.iter().map(|it| &**it)));
        if self.scope.pending.contains_key(name) {
            fault.help(format!("write a pending part as `pending({name})`"));
        } else if self.scope.constants.contains_key(name) {
            fault.help(format!("`{name}` is a constant, and stands only where a length does"));
        } else if let Some(hint) = hints::of_name(name) {
            fault.help(hint);
        }
    }

    fn nonzero(&mut self, inner: &Shape) -> Option<Shape> {
        let Some(int) = inner.int().filter(|int| !int.nonzero) else {
            self.faults.error(self.text.span, "`nonzero` takes an integer, as in `nonzero<u8>`");
            return None;
        };
        Some(Shape::Scalar(Scalar::Int(Int { nonzero: true, ..int })))
    }

    fn with_any_bound(&mut self, shape: Shape) -> Option<Shape> {
        if !self.is_next(',') {
            return Some(shape);
        }
        Some(Shape::Bounded(Box::new(shape), self.length(',', "a bound")?))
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
        if self.scope.has_type_or_alias(name) {
            fault.help(format!("`{name}` is a type: write it without `pending()`"));
        } else if fault.help.is_none() {
            fault.help(
                "declare it under `pending`, and say in its `work` what is to supply its shape",
            );
        }
        self.resolved = false;
        Some(Shape::BYTE.clone())
    }

    /// A number or a constant, which follows the mark `before`.
    fn length(&mut self, before: char, what: &str) -> Option<Length> {
        self.punctuation(before)?;
        let word = self.word();
        let length = if word.is_empty() || word.starts_with('-') && !self.is_constant(word) {
            return self.expected(what);
        } else if word.bytes().all(|byte| byte.is_ascii_digit()) {
            Length { value: word.parse().unwrap_or(usize::MAX), constant: None }
        } else if self.is_constant(word) {
            *self.scope.constants[word].look_up()?
        } else {
            let known = self.scope.constants.keys().copied();
            let fault = self.faults.unknown(self.span_of_last(word), "constant", word, known);
            fault.help.get_or_insert(format!("{what} is a number, or a name from `constants`"));
            return None;
        };
        if length.value > limits::LENGTH {
            return self.too_much(what, limits::LENGTH);
        }
        Some(length)
    }

    fn is_constant(&self, word: &str) -> bool {
        self.scope.constants.contains_key(word)
    }

    fn is_next(&self, mark: char) -> bool {
        self.rest.trim_start().starts_with(mark)
    }

    fn word(&mut self) -> &'a str {
        let rest = self.rest.trim_start();
        let end = rest.find(|c| !is_in_a_word(c));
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
