//! Turns a recorded deserializer call, a [`Node`], into a shape: a contract's type expression, such
//! as `list<u16>`.

use super::describer::{Describer, EntryKey, SourceContext, doc_of, explain, has_own_name};
use super::remarks::Remark;
use super::source_type::SourceType;
use crate::check::limits;
use crate::check::shape_syntax::{Keyword, LengthExpr, ShapeExpr};
use crate::contract::{Int, IntKind, Scalar};
use crate::import::crate_source::ScopedDef;
use crate::import::draft::{Entry, EntryBody, Members, placeholder_index};
use crate::import::type_name::TypeName;
use crate::probe::protocol::{self, Node, NodeId, ReadCall};

pub fn int(protocol::Int { signed, bits }: protocol::Int) -> Int {
    Int::new(signed, bits)
}

impl<'c> Describer<'c> {
    /// Returns the contract's type expression, such as `list<Mode>`, for the Rust type at
    /// `self.nodes[id]`. Also adds the definitions that it refers to, such as `Mode`, to the draft.
    pub fn shape(&mut self, id: NodeId, context: &SourceContext<'c>) -> ShapeExpr {
        if let Some((alias, source_type)) = context.source_type.and_then(SourceType::alias) {
            let context = context.with(Some(source_type));
            // A number of `fixed` gets an alias with its scale, in place of one such as `I16F16`.
            let is_fixed = alias.scope.path().first().is_some_and(|library| library == "fixed");
            return if is_fixed {
                self.shape(id, &context)
            } else {
                self.alias(id, alias, &context)
            };
        }
        let id = self.best_node(id);
        let node = &self.nodes[id];
        let rust = TypeName(&node.rust).content();
        let visited = TypeName(&node.visited).content();
        if let Some(shape) = self.pending_if_unsupported(id, rust, context) {
            return shape;
        }
        if let Some(why) = self.why_incomplete(node) {
            return self.pending(EntryKey::of_type(node), rust, &why, context);
        }
        self.warn_if_valueless(id, context);
        if let Some(shape) = self.bitflags(id, context) {
            return shape;
        }
        // A generic type from a dependency is most likely a collection, so it does not become a
        // named type in the contract.
        let is_own = rust.arguments().is_empty() || self.sources.is_local(rust.library());
        let is_container = node.call == Some(ReadCall::Named) && rust == visited;
        if has_own_name(rust) && is_own && !is_container {
            return self.wrapper(id, rust, context);
        }
        let is_converted =
            rust.is_adapter() || rust.0.is_empty() || has_own_name(rust) && !is_container;
        let matches_source =
            !rust.is_adapter() && !context.source_type.is_some_and(SourceType::is_generic_alias);
        let shape =
            self.shape_of_call(node, &context.with(context.source_type.filter(|_| matches_source)));
        ShapeExpr { is_custom: is_converted && !is_ordered_list(node) || shape.is_custom, ..shape }
    }

    /// Warns if the `Deserialize` of the type at `self.nodes[id]` rejected every input that was
    /// tried, although each of its members accepted some. With no value to serialize, the
    /// `Serialize` impls of this type and of the types that contain it go unchecked.
    fn warn_if_valueless(&mut self, id: NodeId, context: &SourceContext<'c>) {
        let node = &self.nodes[id];
        let row =
            if node.call == Some(ReadCall::Named) { &self.nodes[node.parts[0]] } else { node };
        let is_cause = row.call != Some(ReadCall::Enum)
            && row.parts.iter().all(|it| self.nodes[*it].has_value);
        if !node.has_value && is_cause && self.valueless.insert(id) {
            let rust = TypeName(&node.rust).content();
            let subject =
                if has_own_name(rust) { format!("`{}`", rust.0) } else { "a member".into() };
            let text = format!("{subject} refused every value that was tried");
            let help = "the contract has the shape that it reads; what it writes cannot be \
                        checked, nor can what is written by a type that contains it";
            self.remarks.warnings.push(Remark::new(text, context.line, help));
        }
    }

    /// Returns the reason, worded for a warning, that the recorded calls do not fully show how the
    /// type at `node` is encoded. Returns `None` if they do. Problems in the types of its fields or
    /// elements do not count.
    pub fn why_incomplete(&self, node: &Node) -> Option<String> {
        if let Some(fault) = &node.fault {
            return Some(explain(fault));
        }
        let is_complete = match node.call {
            None => return (!node.has_value).then(|| "fails before it reads anything".into()),
            Some(ReadCall::Named) => return self.why_incomplete(&self.nodes[*node.parts.first()?]),
            Some(ReadCall::Enum) => return self.why_enum_is_incomplete(node),
            Some(ReadCall::Option | ReadCall::Seq) => !node.parts.is_empty(),
            Some(ReadCall::Map) => node.parts.len() == 2,
            // A derived `Deserialize` impl, a tuple or an array always reads as many members as it
            // declares, so it counts as complete even if tracing stopped early.
            Some(ReadCall::Tuple | ReadCall::TupleStruct | ReadCall::Struct) => {
                let is_sure = node.is_derived || node.visited.starts_with(['(', '[']);
                is_sure || node.parts.len() >= node.length
            }
            Some(_) => true,
        };
        (!is_complete).then(|| "refused every test value before it had finished reading".into())
    }

    fn why_enum_is_incomplete(&self, node: &Node) -> Option<String> {
        if node.parts.is_empty() && !node.is_derived {
            return Some("does not accept any variant index".into());
        }
        node.parts.iter().find_map(|variant| self.why_incomplete(&self.nodes[*variant]))
    }

    fn alias(
        &mut self,
        id: NodeId,
        alias: ScopedDef<'c>,
        context: &SourceContext<'c>,
    ) -> ShapeExpr {
        // If the alias was already seen to stand for another type, the source was misread. Ignore
        // the alias.
        let rust = TypeName(&self.nodes[id].rust).content();
        if *self.aliased.entry(alias.def).or_insert(rust) != rust {
            return self.shape(id, &context.with(None));
        }
        let key = EntryKey::Def(alias.def);
        self.entry(
            key,
            |_| entry_for(alias),
            |this, _| {
                this.remarks.warn_of_conditions(alias.def);
                EntryBody::Alias(this.shape(id, context))
            },
        )
    }

    /// Returns the expression for an array's length or a collection's bound. If the source writes
    /// it as a constant, as in `[u8; MAX]`, adds that constant to the draft and returns its name.
    /// Otherwise returns the number `length`.
    fn length(&mut self, length: usize, context: &SourceContext<'c>) -> LengthExpr {
        let Some(constant) = context.source_type.and_then(SourceType::constant) else {
            return length.into();
        };
        let key = EntryKey::Def(constant.def);
        let body = EntryBody::Constant(length);
        let word = self
            .entry(
                key,
                |_| entry_for(constant),
                |this, _| {
                    this.remarks.warn_of_conditions(constant.def);
                    body
                },
            )
            .head
            .word();
        let known = placeholder_index(&word).map(|entry| &self.draft.entries[entry].body);
        if matches!(known, Some(EntryBody::Constant(it)) if *it == length) {
            LengthExpr::Constant(word)
        } else {
            length.into()
        }
    }

    /// Returns the shape that matches the deserializer method recorded in `node`, such as `string`
    /// for `deserialize_str`. Unlike `shape`, it adds no alias for the Rust type that made the
    /// call.
    pub fn shape_of_call(&mut self, node: &'c Node, context: &SourceContext<'c>) -> ShapeExpr {
        if let Some(other) = node.written_as {
            return self.shape(other, context);
        }
        self.measured_type(node, None).unwrap_or_else(|| self.plain_shape_of_call(node, context))
    }

    /// Like [`Self::shape_of_call`], but gives a number no alias for what it measures.
    pub fn plain_shape_of_call(
        &mut self,
        node: &'c Node,
        context: &SourceContext<'c>,
    ) -> ShapeExpr {
        let visited = TypeName(&node.visited).content();
        let mut part = |position: usize| self.shape(node.parts[position], &context.part(position));
        let mut shape = match node.call {
            None | Some(ReadCall::Unit) => return ShapeExpr::of(Keyword::Unit, []),
            Some(ReadCall::Bool) => return ShapeExpr::scalar(Scalar::Bool),
            Some(ReadCall::F32) => return ShapeExpr::scalar(Scalar::F32),
            Some(ReadCall::F64) => return ShapeExpr::scalar(Scalar::F64),
            Some(ReadCall::Char) => return ShapeExpr::scalar(Scalar::Char),
            Some(ReadCall::Int(asked)) => return integer(int(asked), visited),
            Some(ReadCall::Option) => return ShapeExpr::of(Keyword::Option, [part(0)]),
            Some(ReadCall::Tuple) => return self.tuple(node, context),
            Some(ReadCall::Named) => return self.named(node.parts[0], context),
            Some(
                ReadCall::UnitStruct | ReadCall::TupleStruct | ReadCall::Struct | ReadCall::Enum,
            ) => {
                unreachable!("only `Named` leads to a container")
            }
            Some(ReadCall::Str) => ShapeExpr::of(Keyword::String, []),
            Some(ReadCall::Bytes) => ShapeExpr::of(Keyword::Bytes, []),
            Some(ReadCall::Map) => ShapeExpr::of(Keyword::Map, [part(0), part(1)]),
            Some(ReadCall::Seq) if is_set(visited) => ShapeExpr::of(Keyword::Set, [part(0)]),
            Some(ReadCall::Seq) => match part(0) {
                entry if entry.is(Keyword::Scalar(Scalar::U8)) => ShapeExpr::of(Keyword::Bytes, []),
                entry => ShapeExpr::of(Keyword::List, [entry]),
            },
        };
        if is_ordered_list(node) {
            shape.rewrite_as_list();
        }
        shape.with_length(bound(node).map(|bound| self.length(bound, context)))
    }

    fn named(&mut self, id: NodeId, context: &SourceContext<'c>) -> ShapeExpr {
        let node = &self.nodes[id];
        let rust = TypeName(&node.rust);
        if rust.is("PhantomData") {
            return ShapeExpr::of(Keyword::Unit, []);
        }
        if !rust.is("Result") {
            return self.container(id, context);
        }
        let cases = node.parts.iter().enumerate().map(|(position, variant)| {
            self.shape(self.nodes[*variant].parts[0], &context.part(position))
        });
        ShapeExpr::of(Keyword::Result, cases)
    }

    fn tuple(&mut self, node: &'c Node, context: &SourceContext<'c>) -> ShapeExpr {
        if let Some(shape) = self.enum_map(node, context) {
            return shape;
        }
        let is_uniform = node.parts.iter().all(|part| *part == node.parts[0]);
        let is_many = node.parts.len() > 1 && !node.visited.starts_with('(');
        if let Some(entry) = node.parts.first().filter(|_| is_uniform)
            && (node.visited.starts_with('[') || is_many)
        {
            let entry = self.shape(*entry, &context.part(0));
            return ShapeExpr::of(Keyword::Array, [entry])
                .with_length(Some(self.length(node.length, context)));
        }
        let elements =
            (0..node.length).map(|position| self.member(node, position, &context.part(position)));
        nested_tuple(elements.collect())
    }

    /// Returns the shape of the field or element at `position` in the struct or tuple `row`. If
    /// deserializing always failed at an earlier member, this one's type is unknown, so returns a
    /// pending part (a placeholder) instead.
    pub fn member(
        &mut self,
        row: &'c Node,
        position: usize,
        context: &SourceContext<'c>,
    ) -> ShapeExpr {
        if let Some(part) = row.parts.get(position) {
            return self.shape(*part, context);
        }
        let why = "comes after a member for which no value was found";
        let context =
            SourceContext { name: format!("{}Member{position}", context.name), ..context.clone() };
        self.pending(EntryKey::Member(row, position), TypeName(""), why, &context)
    }
}

fn entry_for(found: ScopedDef<'_>) -> Entry {
    Entry {
        ident: Some(found.def.name.clone()),
        module_path: found.scope.path(),
        doc: doc_of(found),
        deprecated: found.def.attributes.deprecated.clone(),
        is_custom: false,
        ..Entry::new(found.def.name.clone(), EntryBody::Record(Members::Unit))
    }
}

/// The greatest length that the string or collection at `node` reads, if a contract can state it.
fn bound(node: &Node) -> Option<usize> {
    node.bound.or(TypeName(&node.visited).content().bound()).filter(|it| *it <= limits::LENGTH)
}

/// Whether the map or set at `node` must be a list to keep its order. Generated code sorts a map or
/// set, unless it has a bound.
pub fn is_ordered_list(node: &Node) -> bool {
    TypeName(&node.visited).content().keeps_insertion_order() && bound(node).is_none()
}

fn integer(int: Int, visited: TypeName<'_>) -> ShapeExpr {
    let is_nonzero = visited.is_standard() && visited.ident().starts_with("NonZero");
    let size = ["usize", "isize"].into_iter().find(|size| {
        visited.is_standard() && visited.0.to_lowercase().trim_end_matches('>').ends_with(size)
    });
    let int = size.map_or(int, |size| Int { kind: IntKind::Size, ..Int::new(size == "isize", 64) });
    let shape = ShapeExpr::scalar(Scalar::Int(int));
    if is_nonzero { ShapeExpr::of(Keyword::NonZero, [shape]) } else { shape }
}

/// Whether `visited` is a set from the standard library or a well-known crate. For other crates, a
/// name that ends in `Set` does not prove that repeats are dropped.
fn is_set(visited: TypeName<'_>) -> bool {
    let is_known = ["heapless", "hashbrown", "indexmap"].contains(&visited.library());
    (is_known || visited.is_standard()) && visited.ident().ends_with("Set")
}

/// Returns a tuple of `elements`, nested if they exceed a contract's limit on tuple length.
fn nested_tuple(mut elements: Vec<ShapeExpr>) -> ShapeExpr {
    while elements.len() > limits::TUPLE_LENGTH {
        let groups = elements.chunks(limits::TUPLE_LENGTH);
        elements = groups.map(|group| ShapeExpr::of(Keyword::Tuple, group.to_vec())).collect();
    }
    // `elements` is empty for an array such as `[T; 0]`, whose `Deserialize` does not reveal `T`.
    // Import it as `unit`, with `is_custom` set so that an existing contract may keep its own shape
    // for the array.
    let nothing = ShapeExpr { is_custom: true, ..ShapeExpr::of(Keyword::Unit, []) };
    if elements.is_empty() { nothing } else { ShapeExpr::of(Keyword::Tuple, elements) }
}
