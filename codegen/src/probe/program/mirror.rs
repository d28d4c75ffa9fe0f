//! Comparing what a value writes with what it was fed.

use super::graph::Graph;
use super::report::{Fault, Int, NodeId};

/// One thing on the wire.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Token {
    Bool(bool),
    Int(Int, i128),
    F32(u32),
    F64(u64),
    Text,
    Present(bool),
    Length(usize),
    /// Postcard cannot write a collection that does not know its length.
    NoLength,
    Variant(u32),
}

impl Token {
    /// Its kind, whatever its value.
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

    fn decides_what_follows(self) -> bool {
        matches!(self, Self::Present(_) | Self::Length(_) | Self::Variant(_))
    }
}

/// `Owner` is a node for what is fed, and the name of a type for what is written.
pub enum Piece<Owner> {
    Token(Token),
    Part(Owner, Vec<Piece<Owner>>),
}

/// Gathers pieces, once it is started.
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

    /// Bytes are the same on the wire as a sequence of them.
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

/// A type that wrote the right kinds of thing, but these, and not the values that it was fed.
pub type Change = (NodeId, Vec<Token>);

/// Blames the innermost types that write other kinds of thing than they read, and gives the changes.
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
            graph.blame(node, fault);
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
    // It is this type that has put one member in another's place, or changed a standard type.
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
        // Another length or variant is only another value, as when a set drops a repeat.
        if fed.is_some_and(|token| token.decides_what_follows()) {
            break;
        }
    }
    None
}
