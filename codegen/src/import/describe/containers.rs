//! Structs and enums: the probe gives their members, and the source what is said of each.

use heck::ToUpperCamelCase;

use super::coded::repr_for;
use super::describer::{Describer, Key, Place};
use super::fixint::fixed_width;
use super::pairing::{declared, paired};
use super::remarks::Remark;
use super::shapes::int;
use super::written::Written;
use crate::check::is_valid_name;
use crate::check::shape_syntax::ShapeExpr;
use crate::import::code::{Attributes, Found, Member};
use crate::import::draft::{Body, Enum, Field, Members, Variant};
use crate::import::rust_type::{RustType, followed_by};
use crate::probe::report::{Ask, Node, NodeId};

/// A struct, or a variant, as the source has it.
#[derive(Clone, Copy)]
struct Row<'c> {
    found: Found<'c>,
    members: &'c [Member],
    variant: Option<&'c Attributes>,
}

impl<'c> Describer<'c> {
    pub fn container(&mut self, id: NodeId, place: &Place<'c>) -> ShapeExpr {
        let node = &self.nodes[id];
        let rust = RustType(&node.rust);
        if let Some(term) = self.unreadable(id, rust, place) {
            return term;
        }
        // The fields of a hand-written impl need not be those of its type.
        let source =
            self.source_of(rust).filter(|_| node.is_derived && self.known(Key::Node(id)).is_none());
        let own = [&*node.name, rust.ident()].into_iter().find(|name| is_valid_name(name));
        let mut arguments = rust.arguments();
        // Serde reads a range as a pair.
        arguments.dedup_by(|one, other| one == other && rust.path().is_empty());
        let name = followed_by(own.unwrap_or(rust.ident()).into(), &arguments);
        if self.known(Key::Node(id)).is_none() && !self.has_names(node, source) {
            let why = "has more names than members, and its source does not show which are aliases";
            return self.pending(Key::Node(id), rust, why, place);
        }
        let start = |this: &Self| this.start(rust, name.clone(), Body::Record(Members::Unit));
        self.entry(Key::Node(id), start, |this, entry| {
            this.draft.entries[entry].is_custom = !node.is_derived;
            for (def, span) in
                source.iter().flat_map(|it| it.def.conditions.iter().map(|span| (it.def, *span)))
            {
                let text = format!("`{name}` has other members for another target or profile");
                let help = "the contract has those of a debug build for this machine";
                this.remarks.warnings.push(Remark::new(text, Some((def, span)), help));
            }
            let place = Place { name: name.clone(), written: None, line: place.line };
            if node.ask == Some(Ask::Enum) {
                return Body::Enum(this.variants(node, source, &place));
            }
            let row =
                source.map(|found| Row { found, members: found.def.members(), variant: None });
            Body::Record(this.members(node, row, &place))
        })
    }

    fn variant_names(
        node: &Node,
        source: Option<Found<'c>>,
    ) -> Option<Vec<(String, Option<usize>)>> {
        let variants = source.map_or(&[][..], |found| found.def.variants()).iter();
        let declared: Vec<_> = variants.map(|it| (&*it.name, &it.attributes)).collect();
        paired(node, node.parts.len(), &declared)
    }

    fn has_names(&self, node: &Node, source: Option<Found<'c>>) -> bool {
        let of_row = |row: &Node, members: &[Member]| {
            row.ask != Some(Ask::Struct) || paired(row, row.length, &declared(members)).is_some()
        };
        if node.ask != Some(Ask::Enum) {
            return of_row(node, source.map_or(&[], |found| found.def.members()));
        }
        Self::variant_names(node, source).is_some_and(|names| {
            names.iter().zip(&node.parts).all(|((_, at), variant)| {
                let members =
                    source.zip(*at).map(|(found, at)| &found.def.variants()[at].members[..]);
                of_row(&self.nodes[*variant], members.unwrap_or_default())
            })
        })
    }

    fn variants(&mut self, node: &'c Node, source: Option<Found<'c>>, place: &Place<'c>) -> Enum {
        let mut described = Enum { is_open: node.is_open, ..Enum::default() };
        let names = Self::variant_names(node, source).unwrap_or_default();
        for (index, ((name, at), variant)) in names.into_iter().zip(&node.parts).enumerate() {
            let declared = source.zip(at).map(|(found, at)| (found, &found.def.variants()[at]));
            if index > 0 && declared.is_some_and(|(_, it)| it.attributes.is_default) {
                described.default = Some(index);
            }
            let row = declared.map(|(found, it)| Row {
                found,
                members: &it.members,
                variant: Some(&it.attributes),
            });
            let place =
                Place { name: place.name.clone() + &name.to_upper_camel_case(), ..place.clone() };
            let members = self.members(&self.nodes[*variant], row, &place);
            let doc = declared.and_then(|(_, it)| it.attributes.doc.clone());
            described.variants.push(Variant { name, doc, value: index as i128, members });
        }

        let discriminants = node.parts.iter().map(|variant| {
            let variant = &self.nodes[*variant];
            variant.discriminant.filter(|_| node.is_derived && variant.ask == Some(Ask::UnitStruct))
        });
        let discriminants = discriminants.collect::<Option<Vec<_>>>().unwrap_or_default();
        let values: Vec<_> = discriminants.iter().map(|it| it.value).collect();
        let is_counted = values.iter().copied().eq(0..values.len() as i128);
        let stated = discriminants.first().and_then(|first| first.repr).map(int);
        described.repr = stated.or_else(|| repr_for(&values).filter(|_| !is_counted));
        for (variant, value) in described.variants.iter_mut().zip(values) {
            variant.value = value;
        }
        described
    }

    fn members(&mut self, node: &'c Node, row: Option<Row<'c>>, place: &Place<'c>) -> Members {
        let members = row.map_or(&[][..], |row| row.members);
        let mut term = |position: usize, name: &str, member: Option<&'c Member>| {
            let place =
                Place { name: place.name.clone() + &name.to_upper_camel_case(), ..place.clone() };
            let Some((Row { found, variant, .. }, member)) = row.zip(member) else {
                return self.member(node, position, &place);
            };
            let written = Written::new(&member.written, found);
            let is_adapted =
                member.attributes.is_adapted() || variant.is_some_and(Attributes::is_adapted);
            let line = Some((found.def, member.span));
            let place = Place { written: Some(written).filter(|_| !is_adapted), line, ..place };
            fixed_width(self.member(node, position, &place), found, member, variant)
        };
        match node.ask {
            Some(Ask::Struct) => {
                let names = paired(node, node.length, &declared(members)).unwrap_or_default();
                let terms = names
                    .iter()
                    .enumerate()
                    .map(|(position, (name, at))| term(position, name, at.map(|at| &members[at])));
                let terms: Vec<_> = terms.collect();
                let fields = names.into_iter().zip(terms).enumerate();
                let fields = fields.map(|(position, ((name, at), term))| {
                    let doc = at.and_then(|at| members[at].attributes.doc.clone());
                    let mut field = Field { name, term, doc, optional: false, default: None };
                    if let (Some(row), Some(at), Some(part)) = (row, at, node.parts.get(position)) {
                        self.mark_default(&mut field, *part, row.found, &members[at]);
                    }
                    field
                });
                Members::Struct(fields.collect())
            }
            Some(Ask::TupleStruct) => {
                let read: Vec<_> = members.iter().filter(|it| it.attributes.is_read()).collect();
                let member =
                    |at: usize| read.get(at).copied().filter(|_| read.len() == node.length);
                Members::Tuple((0..node.length).map(|at| term(at, "", member(at))).collect())
            }
            _ => Members::Unit,
        }
    }

    /// The content of a `#[serde(transparent)]` struct, whose one member this is.
    pub fn transparent(
        &mut self,
        node: &'c Node,
        found: Found<'c>,
        member: &'c Member,
        place: &Place<'c>,
    ) -> ShapeExpr {
        // Its parts are written there only if it is the collection itself, and not one more wrapper.
        let written = Some(Written::new(&member.written, found)).filter(|written| {
            let visited = RustType(&node.visited).content().ident();
            written.ident().is_none_or(|ident| visited.trim_end_matches("Inner") == ident)
        });
        let written = written.filter(|_| !member.attributes.is_adapted());
        fixed_width(self.form(node, &place.with(written)), found, member, None)
    }
}
