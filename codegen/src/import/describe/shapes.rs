//! The term for a node.

use super::describer::{Describer, Key, Place, doc_of, explain, has_own_name};
use super::remarks::Remark;
use super::written::Written;
use crate::check::limits;
use crate::check::shape_syntax::{Keyword, LengthExpr, ShapeExpr};
use crate::contract::{Int, IntKind, Scalar};
use crate::import::code::Found;
use crate::import::draft::{Body, Entry, Members, marked};
use crate::import::rust_type::RustType;
use crate::probe::report::{self, Ask, Node, NodeId};

pub fn int(report::Int { signed, bits }: report::Int) -> Int {
    Int::new(signed, bits)
}

impl<'c> Describer<'c> {
    pub fn term(&mut self, id: NodeId, place: &Place<'c>) -> ShapeExpr {
        if let Some((alias, written)) = place.written.and_then(Written::alias) {
            return self.alias(id, alias, &place.with(Some(written)));
        }
        let id = self.clearest(id);
        let node = &self.nodes[id];
        let rust = RustType(&node.rust).content();
        let visited = RustType(&node.visited).content();
        if let Some(term) = self.unreadable(id, rust, place) {
            return term;
        }
        if let Some(why) = self.obstacle(node) {
            return self.pending(Key::of_type(node), rust, &why, place);
        }
        self.warn_if_valueless(id, place);
        // Another crate's generic type is most likely a collection, and its name of no interest.
        let is_own = rust.arguments().is_empty() || self.code.is_local(rust.library());
        let is_container = node.ask == Some(Ask::Named) && rust == visited;
        if has_own_name(rust) && is_own && !is_container {
            return self.wrapper(id, rust, place);
        }
        let is_converted =
            rust.is_adapter() || rust.0.is_empty() || has_own_name(rust) && !is_container;
        let is_as_written =
            !rust.is_adapter() && !place.written.is_some_and(Written::is_generic_alias);
        let term = self.form(node, &place.with(place.written.filter(|_| is_as_written)));
        ShapeExpr { is_custom: is_converted || term.is_custom, ..term }
    }

    /// What holds such a type cannot be built either, so its `Serialize` is never run.
    fn warn_if_valueless(&mut self, id: NodeId, place: &Place<'c>) {
        let node = &self.nodes[id];
        let row = if node.ask == Some(Ask::Named) { &self.nodes[node.parts[0]] } else { node };
        let is_cause =
            row.ask != Some(Ask::Enum) && row.parts.iter().all(|it| self.nodes[*it].has_value);
        if !node.has_value && is_cause && self.valueless.insert(id) {
            let rust = RustType(&node.rust).content();
            let subject =
                if has_own_name(rust) { format!("`{}`", rust.0) } else { "a member".into() };
            let text = format!("{subject} refused every value that was tried");
            let help =
                "the contract has what it reads; nothing can check what it and its holders write";
            self.remarks.warnings.push(Remark::new(text, place.line, help));
        }
    }

    /// Why the probe has not shown all of `node`, apart from its members.
    pub fn obstacle(&self, node: &Node) -> Option<String> {
        if let Some(fault) = &node.fault {
            return Some(explain(fault));
        }
        let is_whole = match node.ask {
            None => return (!node.has_value).then(|| "fails before it reads anything".into()),
            Some(Ask::Named) => return self.obstacle(&self.nodes[*node.parts.first()?]),
            Some(Ask::Enum) => return self.obstacle_in_enum(node),
            Some(Ask::Option | Ask::Seq) => !node.parts.is_empty(),
            Some(Ask::Map) => node.parts.len() == 2,
            // The derive's members, and those of a tuple, are there whether or not they were reached.
            Some(Ask::Tuple | Ask::TupleStruct | Ask::Struct) => {
                let is_sure = node.is_derived || node.visited.starts_with(['(', '[']);
                is_sure || node.parts.len() >= node.length
            }
            Some(_) => true,
        };
        (!is_whole).then(|| "refuses every value that was tried before it has read all".into())
    }

    fn obstacle_in_enum(&self, node: &Node) -> Option<String> {
        if node.parts.is_empty() && !node.is_derived {
            return Some("takes no variant by its index".into());
        }
        node.parts.iter().find_map(|variant| self.obstacle(&self.nodes[*variant]))
    }

    fn alias(&mut self, id: NodeId, alias: Found<'c>, place: &Place<'c>) -> ShapeExpr {
        // The source may have misled us, and then one alias would stand for two types.
        let rust = RustType(&self.nodes[id].rust).content();
        if *self.aliased.entry(alias.def).or_insert(rust) != rust {
            return self.term(id, &place.with(None));
        }
        let key = Key::Def(alias.def);
        self.entry(key, |_| entry_for(alias), |this, _| Body::Alias(this.term(id, place)))
    }

    /// The number, or the constant that the source has for it.
    fn length(&mut self, length: usize, place: &Place<'c>) -> LengthExpr {
        let Some(constant) = place.written.and_then(Written::constant) else {
            return length.into();
        };
        let key = Key::Def(constant.def);
        let body = Body::Constant(length);
        let word = self.entry(key, |_| entry_for(constant), |_, _| body).head.word();
        let known = marked(&word).map(|entry| &self.draft.entries[entry].body);
        if matches!(known, Some(Body::Constant(it)) if *it == length) {
            LengthExpr::Constant(word)
        } else {
            length.into()
        }
    }

    /// A type that is read as some other is, by a conversion or by its own code.
    fn wrapper(&mut self, id: NodeId, rust: RustType<'c>, place: &Place<'c>) -> ShapeExpr {
        let node = &self.nodes[id];
        let source = self.source_of(rust);
        let key = Key::of_type(node);
        if let Some(entry) = self.known(key).filter(|entry| self.open.contains(entry)) {
            self.recursive.push(entry);
        }
        let start = |this: &Self| this.start(rust, rust.words(), Body::Record(Members::Unit));
        self.entry(key, start, |this, entry| {
            if let Some(coded) = this.coded_enum(node, source) {
                return Body::Enum(coded);
            }
            let only = source.and_then(|found| {
                found.def.attributes.serde("transparent")?;
                let mut members = found.def.members().iter().filter(|it| it.attributes.is_read());
                let member = members.next().filter(|_| members.next().is_none())?;
                Some((found, member))
            });
            let name = format!("{}Content", rust.words());
            let place = Place { name, written: None, line: place.line };
            let mut term = match only {
                Some((found, member)) => this.transparent(node, found, member, &place),
                None => this.form(node, &place),
            };
            // It takes no other length, which a contract cannot say.
            if rust.0 == "uuid::Uuid" {
                term = term.with_length(Some(16.into()));
            }
            // A transparent struct has no code of its own, so its member's type says all.
            let is_exact = only.is_some_and(|(found, member)| {
                let is_wrapped = Written::new(&member.written, found).names_a_definition();
                !member.attributes.is_adapted() && !is_wrapped
            });
            (term.is_custom, this.draft.entries[entry].is_custom) = (!is_exact, !is_exact);
            if this.recursive.contains(&entry) {
                return Body::Record(Members::Tuple(vec![term]));
            }
            Body::Alias(term)
        })
    }

    /// What `node` reads, whichever type it belongs to.
    pub fn form(&mut self, node: &'c Node, place: &Place<'c>) -> ShapeExpr {
        let visited = RustType(&node.visited).content();
        let bound = node.bound.or(visited.capacity()).filter(|bound| *bound <= limits::LENGTH);
        let mut part = |position: usize| {
            let written = place.written.and_then(|written| written.part(position));
            self.term(node.parts[position], &place.with(written))
        };
        let term = match node.ask {
            None | Some(Ask::Unit) => return ShapeExpr::of(Keyword::Unit, []),
            Some(Ask::Bool) => return ShapeExpr::scalar(Scalar::Bool),
            Some(Ask::F32) => return ShapeExpr::scalar(Scalar::F32),
            Some(Ask::F64) => return ShapeExpr::scalar(Scalar::F64),
            Some(Ask::Char) => return ShapeExpr::scalar(Scalar::Char),
            Some(Ask::Int(asked)) => return integer(int(asked), visited),
            Some(Ask::Option) => return ShapeExpr::of(Keyword::Option, [part(0)]),
            Some(Ask::Tuple) => return self.tuple(node, place),
            Some(Ask::Named) => return self.named(node.parts[0], place),
            Some(Ask::UnitStruct | Ask::TupleStruct | Ask::Struct | Ask::Enum) => {
                unreachable!("only `Named` leads to a container")
            }
            Some(Ask::Str) => ShapeExpr::of(Keyword::String, []),
            Some(Ask::Bytes) => ShapeExpr::of(Keyword::Bytes, []),
            Some(Ask::Map) => ShapeExpr::of(Keyword::Map, [part(0), part(1)]),
            Some(Ask::Seq) if is_set(visited) => ShapeExpr::of(Keyword::Set, [part(0)]),
            Some(Ask::Seq) => match part(0) {
                entry if entry.is(Keyword::Scalar(Scalar::U8)) => ShapeExpr::of(Keyword::Bytes, []),
                entry => ShapeExpr::of(Keyword::List, [entry]),
            },
        };
        term.with_length(bound.map(|bound| self.length(bound, place)))
    }

    fn named(&mut self, id: NodeId, place: &Place<'c>) -> ShapeExpr {
        let node = &self.nodes[id];
        let rust = RustType(&node.rust);
        if rust.is("PhantomData") {
            return ShapeExpr::of(Keyword::Unit, []);
        }
        if !rust.is("Result") {
            return self.container(id, place);
        }
        let cases = node.parts.iter().enumerate().map(|(position, variant)| {
            let written = place.written.and_then(|written| written.part(position));
            self.term(self.nodes[*variant].parts[0], &place.with(written))
        });
        ShapeExpr::of(Keyword::Result, cases)
    }

    fn tuple(&mut self, node: &'c Node, place: &Place<'c>) -> ShapeExpr {
        let is_uniform = node.parts.iter().all(|part| *part == node.parts[0]);
        let is_many = node.parts.len() > 1 && !node.visited.starts_with('(');
        if let Some(entry) = node.parts.first().filter(|_| is_uniform)
            && (node.visited.starts_with('[') || is_many)
        {
            let entry = self.term(*entry, &place.with(place.written.and_then(|it| it.part(0))));
            return ShapeExpr::of(Keyword::Array, [entry])
                .with_length(Some(self.length(node.length, place)));
        }
        let elements = (0..node.length).map(|position| {
            let written = place.written.and_then(|written| written.part(position));
            self.member(node, position, &place.with(written))
        });
        nested_tuple(elements.collect())
    }

    /// The member of a row at `position`, which the probe may not have got to.
    pub fn member(&mut self, row: &'c Node, position: usize, place: &Place<'c>) -> ShapeExpr {
        if let Some(part) = row.parts.get(position) {
            return self.term(*part, place);
        }
        let why = "comes after a member for which no value was found";
        let place = Place { name: format!("{}Member{position}", place.name), ..place.clone() };
        self.pending(Key::Member(row, position), RustType(""), why, &place)
    }
}

fn entry_for(found: Found<'_>) -> Entry {
    let name = found.def.name.clone();
    let doc = doc_of(found);
    Entry {
        name,
        home: found.scope.path(),
        doc,
        body: Body::Record(Members::Unit),
        is_custom: false,
    }
}

fn integer(int: Int, visited: RustType<'_>) -> ShapeExpr {
    let is_nonzero = visited.is_standard() && visited.ident().starts_with("NonZero");
    let size = ["usize", "isize"].into_iter().find(|size| {
        visited.is_standard() && visited.0.to_lowercase().trim_end_matches('>').ends_with(size)
    });
    let int = size.map_or(int, |size| Int { kind: IntKind::Size, ..Int::new(size == "isize", 64) });
    let term = ShapeExpr::scalar(Scalar::Int(int));
    if is_nonzero { ShapeExpr::of(Keyword::NonZero, [term]) } else { term }
}

/// The name of any other crate's type would only suggest that it drops repeats.
fn is_set(visited: RustType<'_>) -> bool {
    let is_known = ["heapless", "hashbrown", "indexmap"].contains(&visited.library());
    (is_known || visited.is_standard()) && visited.ident().ends_with("Set")
}

fn nested_tuple(mut elements: Vec<ShapeExpr>) -> ShapeExpr {
    while elements.len() > limits::TUPLE_LENGTH {
        let groups = elements.chunks(limits::TUPLE_LENGTH);
        elements = groups.map(|group| ShapeExpr::of(Keyword::Tuple, group.to_vec())).collect();
    }
    // An empty array does not show what it would hold.
    let nothing = ShapeExpr { is_custom: true, ..ShapeExpr::of(Keyword::Unit, []) };
    if elements.is_empty() { nothing } else { ShapeExpr::of(Keyword::Tuple, elements) }
}
