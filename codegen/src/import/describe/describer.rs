//! The state of a description: which entries exist, and what there is to say of them.

use std::collections::{HashMap, HashSet};

use super::remarks::{Remark, Remarks};
use super::written::Written;
use crate::check::shape_syntax::{Head, ShapeExpr};
use crate::import::code::{Code, Def, Found};
use crate::import::draft::{Body, Draft, Entry, mark};
use crate::import::rust_type::RustType;
use crate::probe::report::{Ask, Fault, Node, NodeId, Trace};
use crate::source::Span;

pub struct Describer<'c> {
    pub nodes: &'c [Node],
    pub code: &'c Code<'c>,
    pub is_excused: &'c dyn Fn(&str) -> bool,
    pub draft: Draft,
    pub remarks: Remarks,
    known: HashMap<Key<'c>, usize>,
    /// Of the nodes of one type, the one that shows most.
    clearest: HashMap<Key<'c>, NodeId>,
    /// The entries whose bodies are being worked out, the outermost first.
    pub open: Vec<usize>,
    /// The aliases that were met again inside themselves.
    pub recursive: Vec<usize>,
    /// The type that each alias of the source was first seen to stand for.
    pub aliased: HashMap<*const Def, RustType<'c>>,
    pub plain_defaults: HashMap<NodeId, bool>,
    /// The nodes of which it has been said that they take no value.
    pub valueless: HashSet<NodeId>,
    /// The types whose attributes have been looked through, and the definitions that were reported.
    pub examined: HashSet<RustType<'c>>,
    pub reported: HashSet<*const Def>,
}

/// What makes two entries one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Key<'c> {
    Node(NodeId),
    /// A type, whether it stands alone, in a box or in an option. Two versions of a crate share
    /// their names, so the rest of what it asks for counts too.
    Type(RustType<'c>, Option<Ask>, &'c str, Option<NodeId>),
    Def(*const Def),
    Unreadable(RustType<'c>),
    /// A member that the probe did not get to.
    Member(*const Node, usize),
}

/// Where a value stands, as far as the source shows.
#[derive(Clone, Default)]
pub struct Place<'c> {
    /// For a pending part that has no name of its own.
    pub name: String,
    pub written: Option<Written<'c>>,
    pub line: Option<(&'c Def, Span)>,
}

impl<'c> Place<'c> {
    pub fn with(&self, written: Option<Written<'c>>) -> Self {
        Self { written, ..self.clone() }
    }
}

impl<'c> Describer<'c> {
    pub fn new(trace: &'c Trace, code: &'c Code<'c>, is_excused: &'c dyn Fn(&str) -> bool) -> Self {
        let mut clearest = HashMap::new();
        let clarity = |node: &Node| {
            let has_discriminants =
                node.codes.iter().flat_map(|it| &it.taken).any(|it| it.1.is_some());
            (node.fault.is_some(), has_discriminants)
        };
        for (id, node) in trace.nodes.iter().enumerate() {
            let best = clearest.entry(Key::of_type(node)).or_insert(id);
            if clarity(node) > clarity(&trace.nodes[*best]) {
                *best = id;
            }
        }
        Self {
            nodes: &trace.nodes,
            code,
            is_excused,
            clearest,
            draft: Draft::default(),
            remarks: Remarks::default(),
            known: HashMap::new(),
            open: Vec::new(),
            recursive: Vec::new(),
            aliased: HashMap::new(),
            plain_defaults: HashMap::new(),
            valueless: HashSet::new(),
            examined: HashSet::new(),
            reported: HashSet::new(),
        }
    }

    pub fn clearest(&self, node: NodeId) -> NodeId {
        self.clearest[&Key::of_type(&self.nodes[node])]
    }

    pub fn source_of(&self, rust: RustType<'_>) -> Option<Found<'c>> {
        has_own_name(rust).then(|| self.code.type_at(rust.path()))?
    }

    pub fn known(&self, key: Key<'c>) -> Option<usize> {
        self.known.get(&key).copied()
    }

    /// The term for the entry of `key`. If there is none yet, `start` and then `body` make it.
    pub fn entry(
        &mut self,
        key: Key<'c>,
        start: impl FnOnce(&Self) -> Entry,
        body: impl FnOnce(&mut Self, usize) -> Body,
    ) -> ShapeExpr {
        let entry = self.known(key).unwrap_or_else(|| {
            let entry = self.draft.entries.len();
            self.draft.entries.push(start(self));
            self.known.insert(key, entry);
            self.open.push(entry);
            self.draft.entries[entry].body = body(self, entry);
            self.open.pop();
            entry
        });
        match self.draft.entries[entry].body {
            Body::Pending(_) => Head::Pending(mark(entry)).into(),
            _ => Head::Name(mark(entry)).into(),
        }
    }

    /// An entry for a Rust type, with a body that is yet to be replaced.
    pub fn start(&self, rust: RustType<'_>, name: String, body: Body) -> Entry {
        let modules = rust.path().split("::").take_while(|step| !step.contains('<'));
        let mut home: Vec<_> = modules.filter(|step| *step != "_").map(String::from).collect();
        home.pop();
        let doc = self.source_of(rust).and_then(doc_of);
        Entry { name, home, doc, body, is_custom: true }
    }

    /// A pending part for a type, or else for whatever stands at `place`.
    pub fn pending(
        &mut self,
        key: Key<'c>,
        rust: RustType<'c>,
        why: &str,
        place: &Place<'c>,
    ) -> ShapeExpr {
        let is_named =
            has_own_name(rust) || rust.is_standard() && rust.0 == rust.path() && !rust.0.is_empty();
        let name =
            if is_named || place.name.is_empty() { rust.words() } else { place.name.clone() };
        let subject = if is_named { format!("`{}`", rust.0) } else { "the value".into() };
        let work = format!("a description by hand, since {subject} {why}");
        let start = |this: &Self| {
            this.start(
                if is_named { rust } else { RustType("") },
                name,
                Body::Pending(work.clone()),
            )
        };
        self.entry(key, start, |this, entry| {
            let own = this.source_of(rust).filter(|found| is_named && found.scope.is_local());
            let line = own.map(|found| (found.def, found.def.span)).or(place.line);
            this.remarks.warnings.push(Remark::pending(entry, format!("{subject} {why}"), line));
            Body::Pending(work.clone())
        })
    }
}

impl<'c> Key<'c> {
    pub fn of_type(node: &'c Node) -> Self {
        let rust = RustType(&node.rust).content();
        let first = node.parts.first().copied();
        if !has_own_name(rust) {
            return Self::Type(RustType(&node.rust), node.ask, &node.visited, first);
        }
        Self::Type(rust, node.ask, &node.visited, first.filter(|_| node.ask == Some(Ask::Named)))
    }
}

/// Whether it is more than a way to hold other values.
pub fn has_own_name(rust: RustType<'_>) -> bool {
    let is_address = rust.path().contains("::net::");
    (is_address || !rust.is_standard()) && rust.library() != "heapless" && !rust.is_adapter()
}

/// Another team's docs go on about their own API, so only their summary is taken.
pub fn doc_of(found: Found<'_>) -> Option<String> {
    let doc = found.def.attributes.doc.as_deref()?;
    Some(if found.scope.is_local() { doc } else { doc.split("\n\n").next()? }.into())
}

pub fn explain(fault: &Fault) -> String {
    match fault {
        Fault::NeedsNames(method) => format!("reads with `{method}`, which postcard does not have"),
        Fault::Varies => "reads different shapes, depending on the values that it meets".into(),
        Fault::SparseIndexes => "leaves gaps among the indexes of its variants".into(),
        Fault::Endless => "reads on without end".into(),
        Fault::Unfaithful => "does not read back the value that it has written".into(),
        Fault::Asymmetric { reads, writes } => format!("reads {reads} where it writes {writes}"),
    }
}
