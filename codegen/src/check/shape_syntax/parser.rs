//! Parses the text of a shape into a [`ShapeExpr`].

use super::keyword::{Keyword, LengthRule, Signature};
use super::{Head, LengthExpr, ShapeExpr};
use crate::check::limits;

/// The first problem in the text of a shape.
#[derive(Debug)]
pub struct SyntaxError {
    pub problem: Problem,
    /// The byte offset in the text at which the parser stopped.
    pub offset: usize,
    /// The shapes whose `<` was still unclosed at `offset`, outermost first, each with the
    /// arguments that were parsed completely. They let `check` report unknown names that precede
    /// the error.
    pub read_so_far: Vec<ShapeExpr>,
}

/// Why the parser stopped.
#[derive(Debug)]
pub enum Problem {
    ExpectedShape,
    ExpectedMark(char),
    ExpectedLength(LengthRule),
    ExpectedEnd,
    TooDeep,
    TupleTooLong,
}

/// Parses all of `text` as a shape. `is_declared` says whether the contract has a type or alias
/// with a given name.
///
/// An undeclared name may have a Rust path and type arguments, as in `std::vec::Vec<u8>`, so that
/// `check` can say what to write instead.
pub fn parse(text: &str, is_declared: &dyn Fn(&str) -> bool) -> Result<ShapeExpr, SyntaxError> {
    let mut parser = Parser { text, rest: text, is_declared };
    let shape = parser.shape(0)?;
    if !parser.rest.trim().is_empty() {
        return Err(SyntaxError { read_so_far: vec![shape], ..parser.error(Problem::ExpectedEnd) });
    }
    Ok(shape)
}

struct Parser<'a> {
    text: &'a str,
    /// The part of the input that has not been parsed yet.
    rest: &'a str,
    is_declared: &'a dyn Fn(&str) -> bool,
}

impl<'a> Parser<'a> {
    fn shape(&mut self, depth: usize) -> Result<ShapeExpr, SyntaxError> {
        self.check_depth(depth)?;
        let word = self.word();
        if word.is_empty() {
            return Err(self.error(Problem::ExpectedShape));
        }
        if word == "pending" {
            self.expect('(')?;
            let name = self.word();
            let shape = self.node(Head::Pending(name.into()));
            return self.expect(')').map(|()| shape);
        }
        let (head, signature) = match Keyword::named(word) {
            Some(keyword) if self.is_next('<') => (Head::Keyword(keyword), keyword.signature()),
            None if !(self.is_declared)(word) => (Head::Name(self.rust_path(word)), RUST_GENERICS),
            _ => return Ok(self.node(Head::of_bare_word(word))),
        };
        let mut shape = self.node(head);
        let takes_brackets = signature.max_parts > 0 || signature.length != LengthRule::Forbidden;
        if takes_brackets
            && self.is_next('<')
            && let Err(mut error) = self.brackets(&mut shape, &signature, depth + 1)
        {
            error.read_so_far.insert(0, shape);
            return Err(error);
        }
        Ok(shape)
    }

    /// Parses the arguments in `<…>` into `shape.parts` and `shape.length`. `depth` is how many
    /// brackets enclose those arguments, including this pair.
    fn brackets(
        &mut self,
        shape: &mut ShapeExpr,
        signature: &Signature,
        depth: usize,
    ) -> Result<(), SyntaxError> {
        self.check_depth(depth)?;
        let Signature { min_parts, max_parts, length } = *signature;
        let mut mark = '<';
        while shape.parts.len() < min_parts || max_parts > min_parts && self.is_next(',') {
            if shape.parts.len() == max_parts {
                return Err(self.error(Problem::TupleTooLong));
            }
            self.expect(mark)?;
            shape.parts.push(self.shape(depth)?);
            mark = ',';
        }
        if length == LengthRule::Required
            || length == LengthRule::OptionalBound && self.is_next(mark)
        {
            self.expect(mark)?;
            shape.length = Some(match self.word() {
                "" => return Err(self.error(Problem::ExpectedLength(length))),
                word if word.bytes().all(|it| it.is_ascii_digit()) => {
                    LengthExpr::Number(word.into())
                }
                word => LengthExpr::Constant(word.into()),
            });
            shape.length_end = self.offset();
        }
        self.expect('>')
    }

    /// Reads any `::name` segments after the word `first`, and returns the whole path.
    fn rust_path(&mut self, first: &str) -> String {
        let start = self.offset() - first.len();
        while let Some(rest) = self.rest.strip_prefix("::") {
            self.rest = rest;
            self.word();
        }
        self.text[start..self.offset()].into()
    }

    fn word(&mut self) -> &'a str {
        let rest = self.rest.trim_start();
        let (word, rest) = rest.split_at(rest.find(|c| !is_in_a_word(c)).unwrap_or(rest.len()));
        self.rest = rest;
        word
    }

    fn is_next(&self, mark: char) -> bool {
        self.rest.trim_start().starts_with(mark)
    }

    fn expect(&mut self, mark: char) -> Result<(), SyntaxError> {
        let rest = self.rest.trim_start().strip_prefix(mark);
        self.rest = rest.ok_or_else(|| self.error(Problem::ExpectedMark(mark)))?;
        Ok(())
    }

    fn check_depth(&self, depth: usize) -> Result<(), SyntaxError> {
        if depth > limits::SHAPE_NESTING { Err(self.error(Problem::TooDeep)) } else { Ok(()) }
    }

    fn offset(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    /// Creates a shape with no arguments yet, for the keyword or name `head` that has just been
    /// read.
    fn node(&self, head: Head) -> ShapeExpr {
        ShapeExpr { head_end: self.offset(), ..head.into() }
    }

    fn error(&self, problem: Problem) -> SyntaxError {
        SyntaxError { problem, offset: self.offset(), read_so_far: Vec::new() }
    }
}

/// The arguments that the parser accepts after a Rust type such as `HashMap<K, V>`: one or more
/// shapes, and no length.
const RUST_GENERICS: Signature =
    Signature { min_parts: 1, max_parts: usize::MAX, length: LengthRule::Forbidden };

fn is_in_a_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '-'
}

/// Returns the words in the shape `text` that could be names of types.
///
/// Unlike [`parse`], this reads past a syntax error, so it finds `Tree` in `(u8, Tree)`.
pub fn mentioned_names(text: &str) -> Vec<&str> {
    // A stack of the unclosed brackets. Each entry is the word before the bracket, such as `map`,
    // and the number of commas seen inside it so far.
    let mut open = Vec::<(&str, usize)>::new();
    let mut names = Vec::new();
    for piece in text.split_inclusive(['<', '(', ',', '>', ')']) {
        let word = piece.trim_matches(|c| !is_in_a_word(c));
        if piece.ends_with(['<', '(']) {
            open.push((word, 0));
            continue;
        }
        let takes_no_type = open.last().is_some_and(|&(outer, commas)| {
            match Keyword::named(outer).map(Keyword::signature) {
                Some(Signature { length: LengthRule::Forbidden, .. }) => false,
                Some(Signature { max_parts, .. }) => max_parts == 0 || commas == max_parts,
                None => outer == "pending",
            }
        });
        names.extend(Some(word).filter(|_| !takes_no_type));
        match open.last_mut() {
            Some((_, commas)) if piece.ends_with(',') => *commas += 1,
            _ => _ = open.pop(),
        }
    }
    names
}
