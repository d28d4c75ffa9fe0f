//! Parsing text forms: the string syntax that a contract can define for a type.

#![allow(dead_code, reason = "which parts are used depends on the contract")]

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

/// The error for a string that does not match a type's text form: the string syntax that the
/// contract defines for it, such as `{x},{y}`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextError {
    type_name: String,
    offset: usize,
    expected: String,
}

impl TextError {
    /// Returns the byte offset in the string at which parsing failed.
    pub fn offset(&self) -> usize {
        self.offset
    }
}

impl fmt::Display for TextError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { type_name, offset, expected } = self;
        write!(f, "invalid {type_name}: expected {expected} at byte {offset} of the string")
    }
}

impl core::error::Error for TextError {}

/// A type that can be parsed from its text form: the string syntax that the contract defines for
/// it.
pub trait Scan: Sized {
    /// Parses a value at the scanner's position, or returns `None` if the text does not match.
    fn scan(text: &mut Scanner<'_>) -> Option<Self>;
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Expected<'t> {
    Literal(&'t str),
    Other(&'static str),
}

/// A cursor for parsing one string. A method that fails returns `None`, and may leave the cursor at
/// any position.
pub struct Scanner<'t> {
    rest: &'t str,
    punctuation: &'t str,
    /// The parse failure that got farthest into the string, for the error message: the number of
    /// bytes left at that point, and everything that would have been accepted there.
    farthest: (usize, Vec<Expected<'t>>),
}

impl<'t> Scanner<'t> {
    /// Parses all of `text` with `scan`, and names `type_name` in any error. `punctuation` lists
    /// the characters, besides white space, at which `word` stops.
    pub fn run<T>(
        type_name: &str,
        text: &'t str,
        punctuation: &'t str,
        scan: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Result<T, TextError> {
        let mut scanner = Self { rest: text, punctuation, farthest: (text.len(), Vec::new()) };
        let value = scan(&mut scanner).and_then(|value| {
            scanner.take(0, scanner.rest.is_empty().then_some(value), Expected::Other("the end"))
        });
        value.ok_or_else(|| {
            let (unread, expected) = scanner.farthest;
            let expected = expected.into_iter().map(|expected| match expected {
                Expected::Literal(text) => format!("`{text}`"),
                Expected::Other(text) => text.to_string(),
            });
            let expected = expected.collect::<Vec<_>>().join(" or ");
            TextError { type_name: type_name.into(), offset: text.len() - unread, expected }
        })
    }

    /// Returns `value`. If it is `Some`, advances by `length` bytes. Otherwise records what was
    /// `expected`, for the error message.
    fn take<T>(&mut self, length: usize, value: Option<T>, expected: Expected<'t>) -> Option<T> {
        let (unread, all) = &mut self.farthest;
        if value.is_some() {
            self.rest = &self.rest[length..];
        } else if self.rest.len() < *unread {
            self.farthest = (self.rest.len(), Vec::from([expected]));
        } else if self.rest.len() == *unread && !all.contains(&expected) {
            all.push(expected);
        }
        value
    }

    /// Parses a `T` at the cursor, in the string syntax that the contract defines for `T`.
    pub fn value<T: Scan>(&mut self) -> Option<T> {
        T::scan(self)
    }

    /// Consumes `text`, or fails if the input does not continue with exactly that.
    #[inline]
    pub fn literal(&mut self, text: &'t str) -> Option<()> {
        self.take(text.len(), self.rest.starts_with(text).then_some(()), Expected::Literal(text))
    }

    /// Reads a word of at least one character, which ends at white space or punctuation.
    #[inline]
    pub fn word(&mut self) -> Option<String> {
        let ends = |c: char| c.is_whitespace() || self.punctuation.contains(c);
        let word = self.rest.split(ends).next().unwrap_or_default();
        self.take(word.len(), (!word.is_empty()).then(|| word.into()), Expected::Other("a name"))
    }

    /// Reads a decimal integer.
    pub fn number<T: FromStr>(&mut self) -> Option<T> {
        self.number_by(|digits| digits.parse().ok())
    }

    pub(crate) fn number_by<T>(&mut self, parse: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        let digits = self.rest.strip_prefix('-').unwrap_or(self.rest);
        let after = digits.trim_start_matches(|c: char| c.is_ascii_digit());
        let length = self.rest.len() - after.len();
        let expected = if after.len() < digits.len() { "a number in range" } else { "a number" };
        self.take(length, parse(&self.rest[..length]), Expected::Other(expected))
    }

    /// Parses an optional value. If `scan` fails or consumes nothing, restores the position and
    /// returns `None`.
    pub fn maybe<T>(&mut self, scan: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.rest;
        let value = scan(self).filter(|_| self.rest.len() < start.len());
        if value.is_none() {
            self.rest = start;
        }
        value
    }

    /// Parses values with `scan` until it stops matching.
    pub fn repeated<T>(&mut self, mut scan: impl FnMut(&mut Self) -> Option<T>) -> Vec<T> {
        core::iter::from_fn(|| self.maybe(&mut scan)).collect()
    }

    /// Tries `count` alternatives from the same position, by calling `scan` with each index. Keeps
    /// the one that consumed the most input, or the first of those if there is a tie.
    pub fn longest<T>(
        &mut self,
        count: usize,
        mut scan: impl FnMut(&mut Self, usize) -> Option<T>,
    ) -> Option<T> {
        let start = self.rest;
        let tried = (0..count).filter_map(|index| {
            self.rest = start;
            scan(self, index).map(|value| (value, self.rest))
        });
        let (value, rest) = tried.min_by_key(|(_, rest)| rest.len())?;
        self.rest = rest;
        Some(value)
    }
}
