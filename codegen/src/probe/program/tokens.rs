//! Logs the primitives, such as integers and lengths, that a value was deserialized from and those
//! that it serializes to, and compares the two logs.

use super::graph::Graph;
use super::protocol::{Fault, Int, NodeId};

/// One primitive item on the wire.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Token {
    Bool(bool),
    Int(Int, i128),
    F32(u32),
    F64(u64),
    Text,
    Present(bool),
    Length(usize),
    /// The start of a collection of unknown length, which postcard cannot write.
    NoLength,
    Variant(u32),
}

impl Token {
    /// Names the kind of token, without its value, for an error message.
    fn describe(self) -> String {
        match self {
            Self::Bool(_) => "a `bool`".into(),
            Self::Int(Int { signed: true, bits }, _) => format!("an `i{bits}`"),
            Self::Int(Int { signed: false, bits }, _) => format!("a `u{bits}`"),
            Self::F32(_) => "an `f32`".into(),
            Self::F64(_) => "an `f64`".into(),
            Self::Text => "a string".into(),
            Self::Present(_) => "an option".into(),
            Self::Length(_) => "a length".into(),
            Self::NoLength => "entries with no length".into(),
            Self::Variant(_) => "a variant".into(),
        }
    }

    pub fn decides_what_follows(self) -> bool {
        matches!(self, Self::Present(_) | Self::Length(_) | Self::Variant(_))
    }
}

/// One item of a [`Log`]: a primitive, or the nested items of one field or element. `Owner`
/// identifies that member: by its graph node in a log of what was read, and by its type's name in a
/// log of what was written.
pub enum Piece<Owner> {
    Token(Token),
    Part(Owner, Vec<Piece<Owner>>),
}

/// A record of the primitives that a value reads or writes, nested by member. The vector is a stack
/// of the members in progress. A log that was not made by [`Log::start`] ignores everything.
pub struct Log<Owner = NodeId>(Vec<(Owner, Vec<Piece<Owner>>)>);

impl<Owner> Default for Log<Owner> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<Owner> Log<Owner> {
    pub fn start(owner: Owner) -> Self {
        Self(vec![(owner, Vec::new())])
    }

    pub fn push(&mut self, token: Token) {
        if let Some((_, pieces)) = self.0.last_mut() {
            pieces.push(Piece::Token(token));
        }
    }

    /// Logs a byte string as a length and then each byte, since a sequence of `u8` has the same
    /// encoding.
    pub fn push_bytes(&mut self, bytes: &[u8]) {
        self.push(Token::Length(bytes.len()));
        let int = Int { signed: false, bits: 8 };
        bytes.iter().for_each(|byte| self.push(Token::Int(int, (*byte).into())));
    }

    pub fn open(&mut self, owner: Owner) {
        if !self.0.is_empty() {
            self.0.push((owner, Vec::new()));
        }
    }

    pub fn close(&mut self) {
        if let (Some((owner, pieces)), Some((_, outer))) = (self.0.pop(), self.0.last_mut()) {
            outer.push(Piece::Part(owner, pieces));
        }
    }

    pub fn into_pieces(self) -> Vec<Piece<Owner>> {
        self.0.into_iter().next().map_or(Vec::new(), |(_, pieces)| pieces)
    }
}

/// A type whose round trip changed a value: its `Serialize` wrote the same kinds of [`Token`] that
/// its `Deserialize` read, but with different values. Holds the type's node in the graph, and the
/// tokens that it wrote.
pub type Change = (NodeId, Vec<Token>);

/// Compares the input that the type at `node` was deserialized from (`fed`) with the output of
/// serializing the result (`written`). Where the kinds of [`Token`] differ, such as a string for an
/// integer, marks the innermost such type as faulty. Returns the types for which only the values
/// differ.
pub fn compare(
    graph: &mut Graph,
    node: NodeId,
    fed: &[Piece<NodeId>],
    written: &[Piece<&str>],
) -> Vec<Change> {
    let matches = |pair: (&Piece<NodeId>, &Piece<&str>)| match pair {
        (Piece::Token(fed), Piece::Token(written)) => fed == written,
        (Piece::Part(part, _), Piece::Part(name, _)) => is_same_type(&graph[*part].rust, name),
        _ => false,
    };
    if fed.len() != written.len() || !fed.iter().zip(written).all(matches) {
        let fed = flat(fed);
        let written = flat(written);
        if let Some(fault) = difference(&fed, &written) {
            graph.mark_faulty(node, fault);
        } else if fed != written {
            return vec![(node, written)];
        }
        return Vec::new();
    }
    let mut changes = Vec::new();
    let mut changed_parts = Vec::new();
    for pair in fed.iter().zip(written) {
        if let (Piece::Part(part, fed), Piece::Part(_, written)) = pair {
            let own = compare(graph, *part, fed, written);
            changed_parts.extend((!own.is_empty()).then(|| (*part, flat(fed), flat(written))));
            changes.extend(own);
        }
    }
    // Report the change for the enclosing type `node`, and not for its members, in two cases:
    // values moved between members, as when two fields are swapped, or the changed member has a
    // standard type such as `u32`, whose own serde code is not the cause.
    let has_moved = |(part, _, written): &(_, _, _)| {
        changed_parts.iter().any(|(other, fed, _)| other == part && fed == written)
    };
    if changed_parts.iter().any(has_moved)
        || changes.iter().any(|it| is_standard(&graph[it.0].rust))
    {
        return vec![(node, flat(written))];
    }
    changes
}

fn is_standard(name: &str) -> bool {
    let starts = ["core::", "alloc::", "std::", "heapless::", "(", "["];
    !name.contains("::") || starts.iter().any(|start| name.starts_with(start))
}

fn is_same_type(read: &str, written: &str) -> bool {
    let is_adapted = read.contains("::__DeserializeWith") && written.contains("::__SerializeWith");
    is_adapted || read.trim_start_matches('&') == written.trim_start_matches('&')
}

fn flat<Owner>(pieces: &[Piece<Owner>]) -> Vec<Token> {
    let tokens = |piece: &Piece<Owner>| match piece {
        Piece::Token(token) => vec![*token],
        Piece::Part(_, pieces) => flat(pieces),
    };
    pieces.iter().flat_map(tokens).collect()
}

/// Returns a fault if the two logs differ in the kind of a token, and not just in values.
fn difference(fed: &[Token], written: &[Token]) -> Option<Fault> {
    for position in 0..fed.len().max(written.len()) {
        let fed = fed.get(position);
        let written = written.get(position);
        if fed == written {
            continue;
        }
        let [reads, writes] =
            [fed, written].map(|it| it.map_or("nothing".into(), |it| it.describe()));
        if reads != writes {
            return Some(Fault::Asymmetric { reads, writes });
        }
        // After a different length or variant, the remaining tokens cannot be paired up. Treat that
        // as a changed value and not as a fault, as when a set drops a duplicate.
        if fed.is_some_and(|token| token.decides_what_follows()) {
            break;
        }
    }
    None
}
