//! A shape as it is spelt, with no name resolved. The contract that is imported into may lack some.

use std::fmt;

use crate::check::limits;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Term {
    pub word: String,
    pub parts: Vec<Term>,
    /// A number or a constant.
    pub length: Option<String>,
    /// Whether `word` is the name of a pending part.
    pub is_pending: bool,
    /// Whether the crate's own code gives these bytes, so that people may know better what they mean.
    pub is_custom: bool,
}

impl Term {
    pub fn word(word: impl Into<String>) -> Self {
        Self::of(word, [])
    }

    pub fn of(word: impl Into<String>, parts: impl IntoIterator<Item = Self>) -> Self {
        Self { word: word.into(), parts: parts.into_iter().collect(), ..Self::default() }
    }

    pub fn pending(name: impl Into<String>) -> Self {
        Self { is_pending: true, ..Self::word(name) }
    }

    pub fn with_length(self, length: Option<impl ToString>) -> Self {
        Self { length: length.map(|length| length.to_string()), ..self }
    }

    /// The name that this is, if it may be that of a type.
    pub fn name(&self) -> Option<&str> {
        (!self.is_pending && self.parts.is_empty() && self.length.is_none()).then_some(&self.word)
    }

    /// This and every term inside it.
    pub fn all(&self) -> Vec<&Self> {
        [self].into_iter().chain(self.parts.iter().flat_map(Self::all)).collect()
    }

    pub fn edit_all(&mut self, edit: &mut impl FnMut(&mut Self)) {
        self.parts.iter_mut().for_each(|part| part.edit_all(edit));
        edit(self);
    }

    /// There is none for text that `check` would call malformed.
    pub fn parse(mut text: &str) -> Option<Self> {
        Self::take(&mut text, 0).filter(|_| text.trim().is_empty())
    }

    fn take(text: &mut &str, depth: usize) -> Option<Self> {
        let skip = |text: &mut &str, mark: char| {
            text.trim_start().strip_prefix(mark).map(|rest| *text = rest)
        };
        let rest = text.trim_start();
        let end = rest.find(|c: char| c.is_whitespace() || "<>(),".contains(c));
        let (word, rest) = rest.split_at(end.unwrap_or(rest.len()));
        *text = rest;
        if word.is_empty() || depth > limits::SHAPE_NESTING + 1 {
            return None;
        }
        if word == "pending" {
            skip(text, '(')?;
            let name = Self::take(text, depth + 1)?.word;
            return skip(text, ')').map(|()| Self::pending(name));
        }
        let mut term = Self::word(word);
        if skip(text, '<').is_some() {
            term.parts.push(Self::take(text, depth + 1)?);
            while skip(text, ',').is_some() {
                term.parts.push(Self::take(text, depth + 1)?);
            }
            skip(text, '>')?;
        }
        let has_length = matches!(
            (word, term.parts.len()),
            ("string" | "bytes", 1) | ("list" | "set" | "array", 2) | ("map", 3)
        );
        term.length = term.parts.pop_if(|_| has_length).map(|length| length.word);
        Some(term)
    }
}

/// The length of an integer such as `u32le`.
pub fn fixed_bytes(word: &str) -> Option<usize> {
    let bits = word.strip_prefix(['u', 'i'])?;
    let bits = bits.strip_suffix("le").or_else(|| bits.strip_suffix("be"))?;
    bits.parse::<u8>().ok().map(|bits| usize::from(bits) / 8)
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let inner: Vec<_> =
            self.parts.iter().map(Self::to_string).chain(self.length.clone()).collect();
        match &self.word {
            name if self.is_pending => write!(f, "pending({name})"),
            word if inner.is_empty() => f.write_str(word),
            word => write!(f, "{word}<{}>", inner.join(", ")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_term_is_spelt_as_it_was_read_but_for_its_spaces() {
        let term = Term::parse(" map<string< N >,list<pending( X ),4>, 2>").unwrap();
        assert_eq!(term.to_string(), "map<string<N>, list<pending(X), 4>, 2>");
        assert_eq!((term.parts.len(), term.length.as_deref()), (2, Some("2")));
        for malformed in ["", "list<", "list<u8>>", "pending(X", "a b", &"list<".repeat(99_999)] {
            assert_eq!(Term::parse(malformed), None);
        }
    }
}
