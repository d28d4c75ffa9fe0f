//! The syntax tree of shapes such as `map<string, list<Node>, 8>`, with its parser and printer.
//!
//! `check` resolves the names in a tree. `import` builds trees, rewrites them and prints them.

mod keyword;
mod parser;

use std::fmt;

pub use self::keyword::{CONSTRUCTORS, Keyword, built_in_words};
pub use self::parser::{Problem, SyntaxError, mentioned_names, parse};

/// A shape as it is written, with no name resolved.
///
/// Two trees are equal if they print alike: offsets and `is_custom` are ignored.
#[derive(Clone, Debug)]
pub struct ShapeExpr {
    pub head: Head,
    /// The shapes between the angle brackets.
    pub parts: Vec<ShapeExpr>,
    /// The bound or array length that follows `parts` in the brackets.
    pub length: Option<LengthExpr>,
    /// The byte offset in the parsed text at which the leading keyword or name ends.
    pub head_end: usize,
    /// The byte offset in the parsed text at which `length` ends.
    pub length_end: usize,
    /// Whether the `import` command found that hand-written serde code, and not a derive, reads
    /// this value. If so, `import` keeps an existing contract's more detailed description of the
    /// same bytes. The parser never sets it.
    pub is_custom: bool,
}

/// The keyword or name that a type expression starts with, such as `list` in `list<u8>`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Head {
    Keyword(Keyword),
    /// The name of a type or alias. A Rust path such as `std::vec::Vec` is accepted too, so that
    /// `check` can suggest what to write instead.
    Name(String),
    /// The name in `pending(NAME)`, a placeholder for a type that is not described yet.
    Pending(String),
}

/// The number in `list<u8, 4>` (a maximum length) or `array<u8, 4>` (an exact one). It is written
/// as digits or as a constant's name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LengthExpr {
    /// A number, kept as its decimal digits because it may be too large for any integer type.
    Number(String),
    Constant(String),
}

impl Head {
    /// Classifies a word with no `<` after it as a keyword or a type's name. For example, `set`
    /// alone can only be a type's name, since the keyword needs brackets.
    pub fn of_bare_word(word: &str) -> Self {
        let keyword = Keyword::named(word).filter(|keyword| keyword.signature().min_parts == 0);
        keyword.map_or_else(|| Self::Name(word.into()), Self::Keyword)
    }

    /// Returns the keyword or name as text, such as `list` or `Node`.
    pub fn word(&self) -> String {
        match self {
            Self::Keyword(keyword) => keyword.to_string(),
            Self::Name(name) | Self::Pending(name) => name.clone(),
        }
    }
}

impl From<Head> for ShapeExpr {
    fn from(head: Head) -> Self {
        Self { head, parts: Vec::new(), length: None, head_end: 0, length_end: 0, is_custom: false }
    }
}

impl PartialEq for ShapeExpr {
    fn eq(&self, other: &Self) -> bool {
        self.head == other.head && self.parts == other.parts && self.length == other.length
    }
}

impl fmt::Display for ShapeExpr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Head::Pending(name) = &self.head {
            return write!(f, "pending({name})");
        }
        let mut inner: Vec<_> = self.parts.iter().map(Self::to_string).collect();
        if let Some(LengthExpr::Number(length) | LengthExpr::Constant(length)) = &self.length {
            inner.push(length.clone());
        }
        let word = self.head.word();
        if inner.is_empty() {
            f.write_str(&word)
        } else {
            write!(f, "{word}<{}>", inner.join(", "))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn printing_a_parsed_shape_changes_only_its_spaces() {
        let shape = parse(" map<string< N >,list<pending( X ),4>, 2>", &|_| false).unwrap();
        assert_eq!(shape.to_string(), "map<string<N>, list<pending(X), 4>, 2>");
        assert_eq!((shape.parts.len(), shape.length), (2, Some(LengthExpr::Number("2".into()))));
    }

    #[test]
    fn malformed_and_deeply_nested_shapes_are_syntax_errors() {
        let deep = ["list<", "Vec<"].map(|open| open.repeat(99_999));
        for text in ["", "list<", "list<u8>>", "map<u8>", "pending(X", "a b", &deep[0], &deep[1]] {
            assert!(parse(text, &|_| false).is_err(), "{text:.20}");
        }
    }

    #[test]
    fn a_syntax_error_keeps_the_shapes_that_precede_it() {
        let error = parse("map<Key, tuple<u8, Value; 4>>", &|_| false).unwrap_err();
        let read: Vec<_> = error.read_so_far.iter().map(ShapeExpr::to_string).collect();
        assert_eq!(read, ["map<Key>", "tuple<u8, Value>"]);
        assert_eq!(error.offset, "map<Key, tuple<u8, Value".len());
    }
}
