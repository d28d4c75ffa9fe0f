//! The state for turning the recorded deserializer calls of a crate's types into a [`Draft`] of a
//! contract: the definitions built so far, and the warnings about them.

use std::collections::{HashMap, HashSet};

use super::remarks::{Remark, Remarks};
use super::source_type::SourceType;
use crate::check::shape_syntax::{Head, ShapeExpr};
use crate::import::crate_source::{CrateSources, Def, ScopedDef};
use crate::import::draft::{Draft, Entry, EntryBody, placeholder};
use crate::import::type_name::TypeName;
use crate::probe::protocol::{Fault, Node, NodeId, ReadCall, Trace};
use crate::source::Span;

pub struct Describer<'c> {
    pub nodes: &'c [Node],
    pub sources: &'c CrateSources<'c>,
    pub is_listed_as_pending: &'c dyn Fn(&str) -> bool,
    pub draft: Draft,
    pub remarks: Remarks,
    /// The index in `draft.entries` of each type, constant or pending part that has been added,
    /// even if it is not complete yet.
    known: HashMap<EntryKey<'c>, usize>,
    /// The [`Node`] (recorded deserializer call) from which to describe each Rust type. Tracing a
    /// type's `Deserialize` impl can record several nodes, such as one for `T` and one for the
    /// content of `Option<T>`. A node with a fault is preferred, then one that knows the enum
    /// discriminants of the integers that it accepts, then one that knows more of its bits, and
    /// then the earliest.
    best_node: HashMap<EntryKey<'c>, NodeId>,
    /// The indexes in `draft.entries` of the types that are still being described, outermost first.
    pub open: Vec<usize>,
    /// The indexes in `draft.entries` of the types that deserialize through another type, as with
    /// `#[serde(from)]`, and turned out to contain themselves. An alias cannot be recursive, so
    /// each becomes a tuple struct with one field instead.
    pub recursive: Vec<usize>,
    /// For each type alias in the source, the Rust type that it was first seen to stand for.
    pub aliased: HashMap<*const Def, TypeName<'c>>,
    /// Caches `has_plain_default`: whether the `Default` of the Rust type at each index of `nodes`
    /// equals the default that a contract gives that type.
    pub plain_defaults: HashMap<NodeId, bool>,
    /// The indexes in `nodes` of the types whose `Deserialize` rejected every input that was tried,
    /// and that have been warned about. This prevents a second warning.
    pub valueless: HashSet<NodeId>,
    /// The types whose bits, keys or scale could not be worked out, and that have been warned
    /// about.
    pub unnamed: HashSet<TypeName<'c>>,
    /// A number for the name of each alias that states a measure, to use in its [`EntryKey`].
    pub measures: HashMap<String, usize>,
    /// The types that have been searched for unsupported serde attributes.
    pub examined: HashSet<TypeName<'c>>,
    /// The definitions whose unsupported serde attributes have been reported.
    pub reported: HashSet<*const Def>,
}

/// Identifies the Rust item that an [`Entry`] of the draft describes, so that no item is described
/// twice.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum EntryKey<'c> {
    Node(NodeId),
    /// A Rust type, without wrappers such as `Box`. The name alone is not unique if two versions of
    /// a crate are linked. So the other fields hold the deserializer call that the type makes, the
    /// visitor or the type that it returns, and its first child in the probe's trace.
    Type(TypeName<'c>, Option<ReadCall>, &'c str, Option<NodeId>),
    Def(*const Def),
    Measure(usize),
    Unreadable(TypeName<'c>),
    /// A field or element whose type is unknown, because deserializing always failed at an earlier
    /// one. Holds the node of its struct or tuple, and its index there.
    Member(*const Node, usize),
}

/// What the source shows about the field or element that is being described.
#[derive(Clone, Default)]
pub struct SourceContext<'c> {
    /// A name made from the enclosing type and field, such as `ReportId`. If the member's encoding
    /// cannot be imported and its type has no usable name, its placeholder in the contract's
    /// `pending` gets this name.
    pub name: String,
    /// The type as the source writes it, if known.
    pub source_type: Option<SourceType<'c>>,
    /// The definition and span that warnings should point to.
    pub line: Option<(&'c Def, Span)>,
}

impl<'c> SourceContext<'c> {
    pub fn with(&self, source_type: Option<SourceType<'c>>) -> Self {
        Self { source_type, ..self.clone() }
    }

    /// Returns a copy of this context whose `source_type` is narrowed to the element or type
    /// argument at `position`, such as `T` in `Vec<T>`.
    pub fn part(&self, position: usize) -> Self {
        self.with(self.source_type.and_then(|whole| whole.part(position)))
    }
}

impl<'c> Describer<'c> {
    pub fn new(
        trace: &'c Trace,
        sources: &'c CrateSources<'c>,
        is_listed_as_pending: &'c dyn Fn(&str) -> bool,
    ) -> Self {
        let mut best_node = HashMap::new();
        let detail = |node: &Node| {
            let has_discriminants =
                node.accepted.iter().flat_map(|it| &it.taken).any(|it| it.1.is_some());
            (node.fault.is_some(), has_discriminants, node.bits.len())
        };
        for (id, node) in trace.nodes.iter().enumerate() {
            let best = best_node.entry(EntryKey::of_type(node)).or_insert(id);
            if detail(node) > detail(&trace.nodes[*best]) {
                *best = id;
            }
        }
        Self {
            nodes: &trace.nodes,
            sources,
            is_listed_as_pending,
            best_node,
            draft: Draft::default(),
            remarks: Remarks::default(),
            known: HashMap::new(),
            open: Vec::new(),
            recursive: Vec::new(),
            aliased: HashMap::new(),
            plain_defaults: HashMap::new(),
            valueless: HashSet::new(),
            unnamed: HashSet::new(),
            measures: HashMap::new(),
            examined: HashSet::new(),
            reported: HashSet::new(),
        }
    }

    pub fn best_node(&self, node: NodeId) -> NodeId {
        // The adapters of a struct's fields all have one name, although each has its own code.
        let is_adapter = TypeName(&self.nodes[node].rust).is_adapter();
        if is_adapter && self.nodes[node].fault.is_none() {
            return node;
        }
        self.best_node[&EntryKey::of_type(&self.nodes[node])]
    }

    pub fn source_of(&self, rust: TypeName<'_>) -> Option<ScopedDef<'c>> {
        has_own_name(rust).then(|| self.sources.type_at(rust.path()))?
    }

    pub fn known(&self, key: EntryKey<'c>) -> Option<usize> {
        self.known.get(&key).copied()
    }

    /// Adds an [`Entry`] for the Rust item `key` to the draft, unless there is one, and returns a
    /// shape that refers to it by name. `start` creates the entry. `body` then gets the entry's
    /// index and builds its definition, which may refer to the entry itself.
    pub fn entry(
        &mut self,
        key: EntryKey<'c>,
        start: impl FnOnce(&Self) -> Entry,
        body: impl FnOnce(&mut Self, usize) -> EntryBody,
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
            EntryBody::Pending(_) => Head::Pending(placeholder(entry)).into(),
            _ => Head::Name(placeholder(entry)).into(),
        }
    }

    /// Creates the draft's [`Entry`] for the type `rust`, with its module path and doc comment.
    /// `body` is a placeholder until the real definition is built.
    pub fn start(&self, rust: TypeName<'_>, name: String, body: EntryBody) -> Entry {
        let modules = rust.path().split("::").take_while(|segment| !segment.contains('<'));
        let mut module_path: Vec<_> =
            modules.filter(|segment| *segment != "_").map(String::from).collect();
        module_path.pop();
        let source = self.source_of(rust);
        let doc = source.and_then(doc_of);
        let deprecated = source.and_then(|found| found.def.attributes.deprecated.clone());
        let ident = Some(rust.ident().into());
        Entry { ident, module_path, doc, deprecated, ..Entry::new(name, body) }
    }

    /// Adds a pending part (a placeholder for a type whose encoding is unknown) to the draft, with
    /// a warning that gives the reason `why`. Returns a shape that refers to it. The part is named
    /// after the type `rust` if that name is meaningful, and otherwise gets `context.name`.
    pub fn pending(
        &mut self,
        key: EntryKey<'c>,
        rust: TypeName<'c>,
        why: &str,
        context: &SourceContext<'c>,
    ) -> ShapeExpr {
        let is_named =
            has_own_name(rust) || rust.is_standard() && rust.0 == rust.path() && !rust.0.is_empty();
        let name = if is_named || context.name.is_empty() {
            rust.contract_name()
        } else {
            context.name.clone()
        };
        let subject = if is_named { format!("`{}`", rust.0) } else { "the value".into() };
        let work = format!("a description by hand, since {subject} {why}");
        let start = |this: &Self| {
            this.start(
                if is_named { rust } else { TypeName("") },
                name,
                EntryBody::Pending(work.clone()),
            )
        };
        self.entry(key, start, |this, entry| {
            let own = this.source_of(rust).filter(|found| is_named && found.scope.is_local());
            let line = own.map(|found| (found.def, found.def.span)).or(context.line);
            this.remarks.warnings.push(Remark::pending(entry, format!("{subject} {why}"), line));
            EntryBody::Pending(work.clone())
        })
    }
}

impl<'c> EntryKey<'c> {
    pub fn of_type(node: &'c Node) -> Self {
        let rust = TypeName(&node.rust).content();
        let first = node.parts.first().copied();
        // Two adapters may read one type from the same integer, in different units.
        let is_integer = matches!(node.call, Some(ReadCall::Int(_)));
        let reader =
            if is_integer && !node.visitor.is_empty() { &node.visitor } else { &node.visited };
        if !has_own_name(rust) {
            return Self::Type(TypeName(&node.rust), node.call, reader, first);
        }
        Self::Type(rust, node.call, reader, first.filter(|_| node.call == Some(ReadCall::Named)))
    }
}

/// Whether the type's name is worth keeping in a contract. That excludes `heapless` types, the
/// helper types behind `#[serde(with)]`, and standard types other than network addresses.
pub fn has_own_name(rust: TypeName<'_>) -> bool {
    let is_address = rust.path().contains("::net::");
    (is_address || !rust.is_standard()) && rust.library() != "heapless" && !rust.is_adapter()
}

/// Returns the doc comment of a definition. For a crate that the user cannot edit, only the first
/// paragraph is kept, since the rest is usually about that crate's API.
pub fn doc_of(found: ScopedDef<'_>) -> Option<String> {
    let doc = found.def.attributes.doc.as_deref()?;
    Some(if found.scope.is_local() { doc } else { doc.split("\n\n").next()? }.into())
}

/// Returns the text that explains `fault` in a warning, worded to follow the name of the type that
/// has the fault.
pub fn explain(fault: &Fault) -> String {
    match fault {
        Fault::NeedsNames(method) => format!("reads with `{method}`, which postcard does not have"),
        Fault::Varies => "reads different shapes, depending on the values that it has read".into(),
        Fault::SparseIndexes => "leaves gaps among the indexes of its variants".into(),
        Fault::Endless => "never stops reading".into(),
        Fault::Unfaithful => "does not read back the value that it has written".into(),
        Fault::Asymmetric { reads, writes } => format!("reads {reads} where it writes {writes}"),
        Fault::WritesVary => "writes different shapes, depending on its value".into(),
        Fault::NoLength => {
            "writes a collection without its length, which postcard cannot do".into()
        }
        Fault::Unmade(cause) => format!("is only written, and no value of `{cause}` could be made"),
        Fault::NeverWritten(why) => format!("could not be written: {why}"),
        Fault::PartlyWritten => "did not show all of its shape for the values tried".into(),
        Fault::UnknownVariants => "writes an enum that may have more variants".into(),
        Fault::SharedName => "has the same name as a type in another version of its crate".into(),
    }
}
