//! Resolves the names in a parsed shape, and reports its syntax errors.

use super::scope::{Definition, Expansion, Scope};
use super::shape_syntax::{
    self, Head, Keyword, LengthExpr, Problem, ShapeExpr, SyntaxError, built_in_words,
};
use super::{hints, limits};
use crate::contract::{Int, Length, Scalar, Shape};
use crate::diagnostic::Faults;
use crate::json::Text;
use crate::source::Span;

/// Parses and resolves `text`. Returns `None` after reporting its errors, or if it names an alias
/// or a constant whose own error has been reported.
pub fn resolve(text: &Text, scope: &Scope<'_>, faults: &mut Faults) -> Option<Shape> {
    Some(resolve_with_depth(text, scope, faults)?.shape)
}

/// Like [`resolve`], but also returns how deeply the shape nests.
pub fn resolve_with_depth(
    text: &Text,
    scope: &Scope<'_>,
    faults: &mut Faults,
) -> Option<Expansion> {
    let mut resolver = ShapeResolver { text, scope, faults, is_resolved: true, deepest: 0 };
    let shape = match shape_syntax::parse(&text.value, &|name| scope.has_type_or_alias(name)) {
        Ok(expr) => resolver.shape(&expr, 0)?,
        Err(error) => return resolver.report_syntax_error(&error),
    };
    resolver.is_resolved.then_some(Expansion { shape, depth: resolver.deepest })
}

/// Resolves the names in one parsed shape, from left to right. Its methods return `None` after an
/// error that makes it pointless to go on.
struct ShapeResolver<'a> {
    text: &'a Text,
    scope: &'a Scope<'a>,
    faults: &'a mut Faults,
    /// Whether every name in the shape so far was known. Resolving continues after an unknown name,
    /// so that later errors are reported too.
    is_resolved: bool,
    /// The greatest depth of brackets seen so far in the shape, with aliases expanded.
    deepest: usize,
}

impl ShapeResolver<'_> {
    fn shape(&mut self, expr: &ShapeExpr, depth: usize) -> Option<Shape> {
        self.note_depth(depth)?;
        match &expr.head {
            Head::Keyword(keyword) if !self.is_shadowed(expr) => {
                self.built_in(*keyword, expr, depth)
            }
            Head::Keyword(_) | Head::Name(_) => self.named(&expr.head.word(), expr.head_end, depth),
            Head::Pending(name) => Some(self.pending(name, expr.head_end)),
        }
    }

    /// Whether `expr` is a keyword such as `usize` that the contract overrides with a type of the
    /// same name.
    fn is_shadowed(&self, expr: &ShapeExpr) -> bool {
        let word = expr.head.word();
        self.scope.has_type_or_alias(&word)
            && matches!(Head::of_bare_word(&word), Head::Keyword(_))
            && Keyword::unreserved_words().any(|unreserved| unreserved == word)
    }

    fn built_in(&mut self, keyword: Keyword, expr: &ShapeExpr, depth: usize) -> Option<Shape> {
        let parts = expr.parts.iter().map(|part| self.shape(part, depth + 1));
        let mut parts = parts.collect::<Option<Vec<_>>>()?.into_iter();
        let length = match &expr.length {
            Some(length) => {
                self.note_depth(depth + 1)?;
                Some(self.length(length, expr.length_end, keyword.signature().length.noun())?)
            }
            None => None,
        };
        // `part` yields the next type argument. One can be missing only after a syntax error, when
        // the result is discarded, so `u8` stands in for it.
        let mut part = || Box::new(parts.next().unwrap_or(Shape::BYTE.clone()));
        let shape = match keyword {
            Keyword::Scalar(scalar) => Shape::Scalar(scalar),
            Keyword::String => Shape::STRING.clone(),
            Keyword::Bytes => Shape::Bytes,
            Keyword::Unit => Shape::Unit,
            Keyword::Option => Shape::Option(part()),
            Keyword::Result => Shape::Result(part(), part()),
            Keyword::NonZero => self.nonzero(&part())?,
            Keyword::List => Shape::List(part()),
            Keyword::Set => Shape::Set(part()),
            Keyword::Map => Shape::Map(part(), part()),
            Keyword::Array => {
                let length = length.unwrap_or(Length { value: 0, constant: None });
                return Some(Shape::Array(part(), length));
            }
            Keyword::Tuple => Shape::Tuple(parts.collect()),
        };
        Some(match length {
            Some(bound) => Shape::Bounded(Box::new(shape), bound),
            None => shape,
        })
    }

    fn note_depth(&mut self, depth: usize) -> Option<()> {
        if depth > limits::SHAPE_NESTING {
            return self.too_deep();
        }
        self.deepest = self.deepest.max(depth);
        Some(())
    }

    /// Resolves the name of a type or alias, and reports it if it is unknown. `end` is the offset
    /// in the text at which the name ends, and `depth` is how many brackets enclose it.
    fn named(&mut self, name: &str, end: usize, depth: usize) -> Option<Shape> {
        if let Some((_, last_segment)) = name.rsplit_once("::") {
            self.report_unknown(last_segment.trim_start(), end);
        } else if let Some(id) = self.scope.types.get(name) {
            return Some(Shape::Named(*id));
        } else {
            match self.scope.aliases.get(name).map(Definition::look_up) {
                Some(Some(alias)) => {
                    return self.note_depth(depth + alias.depth).map(|()| alias.shape.clone());
                }
                Some(None) => {}
                None if Keyword::named(name).is_some() => return self.expected("`<`", end),
                None if self.scope.lacks_types => {}
                None => self.report_unknown(name, end),
            }
        }
        self.is_resolved = false;
        // Stop if the unknown name has type arguments, as in `Vec<String>`, since they would only
        // add more errors. Otherwise go on with `u8` in place of the name.
        (!self.text.value[end..].trim_start().starts_with('<')).then_some(Shape::BYTE.clone())
    }

    fn report_unknown(&mut self, name: &str, end: usize) {
        let own = self.scope.types.keys().chain(self.scope.aliases.keys()).copied();
        let known = own.chain(built_in_words()).chain(Keyword::unreserved_words());
        let fault = self.faults.unknown(self.span_of(name, end), "type", name, known);
        if self.scope.pending.contains_key(name) {
            fault.help(format!("write a pending part as `pending({name})`"));
        } else if self.scope.constants.contains_key(name) {
            fault.help(format!("`{name}` is a constant, which can be used only as a length"));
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

    fn pending(&mut self, name: &str, end: usize) -> Shape {
        if let Some(id) = self.scope.pending.get(name) {
            return Shape::Pending(*id);
        }
        self.is_resolved = false;
        if self.scope.lacks_pending {
            return Shape::BYTE.clone();
        }
        let known = self.scope.pending.keys().copied();
        let fault = self.faults.unknown(self.span_of(name, end), "pending part", name, known);
        if self.scope.has_type_or_alias(name) {
            fault.help(format!("`{name}` is a type: write it without `pending()`"));
        } else if fault.help.is_none() {
            fault.help(
                "declare it under `pending`, and name the task that will describe it in `work`",
            );
        }
        Shape::BYTE.clone()
    }

    /// Resolves a bound or array length, whose text ends at the offset `end`. `noun` is the word
    /// for it in error messages.
    fn length(&mut self, length: &LengthExpr, end: usize, noun: &str) -> Option<Length> {
        let length = match length {
            LengthExpr::Number(digits) => {
                Length { value: digits.parse().unwrap_or(usize::MAX), constant: None }
            }
            LengthExpr::Constant(name) => match self.scope.constants.get(&**name) {
                Some(constant) => *constant.look_up()?,
                None if name.starts_with('-') => return self.expected(noun, end),
                None if self.scope.lacks_constants => return None,
                None => {
                    let known = self.scope.constants.keys().copied();
                    let fault =
                        self.faults.unknown(self.span_of(name, end), "constant", name, known);
                    fault
                        .help
                        .get_or_insert(format!("{noun} is a number, or a name from `constants`"));
                    return None;
                }
            },
        };
        if length.value > limits::LENGTH {
            return self.exceeds(noun, limits::LENGTH);
        }
        Some(length)
    }

    /// Reports any errors, such as unknown names, in the text before the syntax error. Then reports
    /// `error` itself, unless one of those errors stopped the resolver. Always returns `None`.
    fn report_syntax_error<T>(&mut self, error: &SyntaxError) -> Option<T> {
        for (depth, expr) in error.read_so_far.iter().enumerate() {
            self.shape(expr, depth)?;
        }
        let offset = error.offset;
        match error.problem {
            Problem::ExpectedShape => {
                self.expected(hints::of_punctuation(&self.text.value[offset..]), offset)
            }
            Problem::ExpectedMark(mark) => self.expected(&format!("`{mark}`"), offset),
            Problem::ExpectedLength(rule) => self.expected(rule.noun(), offset),
            Problem::ExpectedEnd => self.expected("the end", offset),
            Problem::TooDeep => self.too_deep(),
            Problem::TupleTooLong => self.exceeds("a tuple's length", limits::TUPLE_LENGTH),
        }
    }

    /// Returns the span in contract.json of `word`, which ends at the offset `end` in `self.text`.
    /// If that JSON string has escapes, its offsets do not match the file's, so this returns the
    /// span of the whole string.
    fn span_of(&self, word: &str, end: usize) -> Span {
        let Text { value, span } = self.text;
        let has_escapes = span.end - span.start != value.len() + 2;
        if has_escapes {
            return *span;
        }
        let end = span.start + 1 + end;
        (end - word.len()..end).into()
    }

    fn expected<T>(&mut self, what: &str, offset: usize) -> Option<T> {
        let text = &self.text.value;
        let shown = &text[..text.floor_char_boundary(200)];
        let message = format!("malformed shape `{shown}`: expected {what}");
        self.faults.error(self.span_of("", offset), message);
        None
    }

    fn too_deep<T>(&mut self) -> Option<T> {
        self.exceeds("a shape's nesting", limits::SHAPE_NESTING)
    }

    fn exceeds<T>(&mut self, what: &str, limit: usize) -> Option<T> {
        let message = format!("{what} exceeds the limit of {limit}");
        self.faults.error(self.text.span, message);
        None
    }
}
