//! Collects the names that postcard leaves out, but that a type writes for a human-readable format:
//! those of `bitflags` bits, and of the keys of an `EnumMap`.

use std::cell::Cell;

use super::graph::Graph;
use super::protocol::NodeId;
use super::tokens::{Piece, Token};

/// The names that the serializer has found in one value.
#[derive(Default)]
pub struct Spellings {
    /// Whether the serializer claims to be a human-readable one.
    pub is_readable: bool,
    /// Whether the member that is being serialized has asked if the format is human-readable.
    pub was_asked: Cell<bool>,
    /// In a human-readable run, the variants and scalars that were written.
    pub words: Vec<String>,
    /// In a human-readable run, the text that `bitflags` wrote, such as `HEAT | FAN`.
    pub flags: Option<String>,
    /// The type name of each map that was written in a human-readable run, with its keys in order.
    pub maps: Vec<(&'static str, Vec<String>)>,
    /// The text that `bitflags` gives the whole value and then each member, in depth-first order.
    pub flags_by_member: Vec<Option<String>>,
}

impl Spellings {
    pub fn readable() -> Self {
        Self { is_readable: true, ..Self::default() }
    }

    pub fn push_word(&mut self, word: impl ToString) {
        if self.is_readable {
            self.words.push(word.to_string());
        }
    }

    pub fn push_token(&mut self, token: Token) {
        match token {
            Token::Bool(value) => self.push_word(value),
            Token::Int(_, value) => self.push_word(value),
            Token::Present(false) => self.push_word("none"),
            _ => {}
        }
    }

    /// Stores the names in `graph`. The value was deserialized from `fed` by the type at `root`,
    /// and serializing it gave `written`.
    pub fn record(
        self,
        graph: &mut Graph,
        root: NodeId,
        fed: &[Piece<NodeId>],
        written: &[Piece<&str>],
    ) {
        for (map, keys) in self.maps {
            let nodes = graph.nodes.iter_mut().filter(|node| node.visited == map);
            nodes.for_each(|node| node.keys.clone_from(&keys));
        }
        if self.flags_by_member.iter().all(Option::is_none) {
            return;
        }
        let mut texts = self.flags_by_member.iter();
        let written = with_owners(written, texts.next(), &mut |_| texts.next());
        let fed = with_owners(fed, root, &mut |node| *node);
        for ((fed, node), (written, text)) in fed.into_iter().zip(written) {
            match (fed, written, text) {
                (Token::Int(_, fed), Token::Int(_, written), Some(Some(text))) => {
                    // A type may drop a bit that has no name, in which case it writes no text for
                    // it.
                    let bits = &mut graph[node].bits;
                    if let Some(bit) = only_bit(fed) {
                        bits.entry(bit).or_default();
                    }
                    if let Some(bit) = only_bit(written).filter(|_| !text.starts_with("0x")) {
                        bits.insert(bit, Some(text.clone()));
                    }
                }
                // After a different length or variant, the tokens cannot be paired up.
                _ if fed != written && fed.decides_what_follows() => return,
                _ => {}
            }
        }
    }
}

fn only_bit(number: i128) -> Option<u32> {
    (number.count_ones() == 1).then_some(number.trailing_zeros())
}

/// Flattens `pieces`, and pairs each token with a label for the innermost member that holds it.
/// `label` is called for each member in depth-first order, and `outer` is the label of the whole.
fn with_owners<Owner, Label: Copy>(
    pieces: &[Piece<Owner>],
    outer: Label,
    label: &mut impl FnMut(&Owner) -> Label,
) -> Vec<(Token, Label)> {
    let mut tokens = Vec::new();
    for piece in pieces {
        match piece {
            Piece::Token(token) => tokens.push((*token, outer)),
            Piece::Part(owner, inner) => tokens.extend(with_owners(inner, label(owner), label)),
        }
    }
    tokens
}
