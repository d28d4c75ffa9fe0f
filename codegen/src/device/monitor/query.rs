//! The words of a filter or a search, and whether a frame has them.

use super::entry::summary;
use crate::value::Frame;

/// How much of a value's JSON is searched.
const MAX_SEARCHED_BYTES: usize = 1 << 20;

/// A frame matches if its line in the list has each word, in any case. A word that starts with `!`
/// must not be there. Only bad frames have the word `bad`.
#[derive(Clone, Default)]
pub struct Query {
    pub text: String,
    /// Each word in lower case, with whether it must be there.
    words: Vec<(String, bool)>,
}

impl Query {
    pub fn new(text: &str) -> Self {
        let words = text.split_whitespace().map(|word| match word.strip_prefix('!') {
            Some(rest) if !rest.is_empty() => (rest.to_lowercase(), false),
            _ => (word.to_lowercase(), true),
        });
        Self { text: text.trim().into(), words: words.collect() }
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    pub fn matches(&self, frame: &Frame<'_>) -> bool {
        if self.is_empty() {
            return true;
        }
        let line = summary(frame, MAX_SEARCHED_BYTES).to_lowercase();
        let has =
            |word: &str| if word == "bad" { frame.error().is_some() } else { line.contains(word) };
        self.words.iter().all(|(word, is_wanted)| has(word) == *is_wanted)
    }
}
