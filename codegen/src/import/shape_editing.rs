//! The methods with which `import` builds, walks and rewrites a [`ShapeExpr`].

use crate::check::shape_syntax::{self, Head, Keyword, LengthExpr, ShapeExpr};
use crate::contract::Scalar;

impl ShapeExpr {
    /// Parses a shape, without checking that the names in it are declared. Returns `None` if `text`
    /// is malformed.
    pub fn parse(text: &str) -> Option<Self> {
        shape_syntax::parse(text, &|_| false).ok()
    }

    pub fn of(keyword: Keyword, parts: impl IntoIterator<Item = Self>) -> Self {
        Self { parts: parts.into_iter().collect(), ..Head::Keyword(keyword).into() }
    }

    pub fn scalar(scalar: Scalar) -> Self {
        Self::of(Keyword::Scalar(scalar), [])
    }

    pub fn with_length(self, length: Option<LengthExpr>) -> Self {
        Self { length, ..self }
    }

    pub fn is(&self, keyword: Keyword) -> bool {
        self.head == Head::Keyword(keyword)
    }

    pub fn is_pending(&self) -> bool {
        matches!(self.head, Head::Pending(_))
    }

    /// Returns the shape's text if it is a single word that may name a type, such as `Mode` but not
    /// `list<Mode>`. That includes a keyword such as `usize`, which a contract's type may shadow.
    pub fn name(&self) -> Option<String> {
        let is_bare = !self.is_pending() && self.parts.is_empty() && self.length.is_none();
        is_bare.then(|| self.head.word())
    }

    /// Rewrites `set<T>` as `list<T>`, and `map<K, V>` as `list<tuple<K, V>>`, which have the same
    /// bytes. Any other shape stays as it is.
    pub fn rewrite_as_list(&mut self) {
        if self.is(Keyword::Map) {
            self.parts = vec![Self::of(Keyword::Tuple, std::mem::take(&mut self.parts))];
        }
        if self.is(Keyword::Map) || self.is(Keyword::Set) {
            self.head = Head::Keyword(Keyword::List);
        }
    }

    /// Whether this is a list, set, map or `bytes`, whose bound is a number of entries.
    pub fn is_collection(&self) -> bool {
        [Keyword::Bytes, Keyword::List, Keyword::Set, Keyword::Map]
            .into_iter()
            .any(|it| self.is(it))
    }

    /// Returns this shape and every shape inside it, each before its parts.
    pub fn all(&self) -> Vec<&Self> {
        [self].into_iter().chain(self.parts.iter().flat_map(Self::all)).collect()
    }

    /// Calls `edit` on this shape and every shape inside it, each after its parts.
    pub fn edit_all(&mut self, edit: &mut impl FnMut(&mut Self)) {
        self.parts.iter_mut().for_each(|part| part.edit_all(edit));
        edit(self);
    }
}

impl From<usize> for LengthExpr {
    fn from(length: usize) -> Self {
        Self::Number(length.to_string())
    }
}
