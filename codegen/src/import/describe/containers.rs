//! Builds the contract definitions of Rust structs and enums. Their fields and variants come from
//! the recorded deserializer calls, and their docs and attributes from the crate's source.

use heck::ToUpperCamelCase;

use super::describer::{Describer, EntryKey, SourceContext};
use super::fixint::fixed_width;
use super::member_names::{declared, member_names};
use super::numbered_enums::repr_for;
use super::shapes::int;
use super::source_type::SourceType;
use crate::check::is_valid_name;
use crate::check::shape_syntax::ShapeExpr;
use crate::import::crate_source::{Attributes, FieldDef, ScopedDef};
use crate::import::draft::{DraftEnum, DraftField, DraftVariant, EntryBody, Members};
use crate::import::type_name::{TypeName, followed_by};
use crate::probe::protocol::{Node, NodeId, ReadCall};

/// The fields of a struct or variant, as the source declares them.
#[derive(Clone, Copy)]
struct DeclaredFields<'c> {
    found: ScopedDef<'c>,
    members: &'c [FieldDef],
    /// The attributes of the variant, or `None` for a struct.
    variant: Option<&'c Attributes>,
}

impl<'c> Describer<'c> {
    pub fn container(&mut self, id: NodeId, context: &SourceContext<'c>) -> ShapeExpr {
        let node = &self.nodes[id];
        let rust = TypeName(&node.rust);
        if let Some(shape) = self.pending_if_unsupported(id, rust, context) {
            return shape;
        }
        if let Some(shape) = self.bitflags(id, context) {
            return shape;
        }
        self.warn_if_unscaled(node, context);
        // Use the source only if `Deserialize` is derived. A hand-written impl may read other
        // fields than the type declares.
        let source = self
            .source_of(rust)
            .filter(|_| node.is_derived && self.known(EntryKey::Node(id)).is_none());
        let own = [&*node.name, rust.ident()].into_iter().find(|name| is_valid_name(name));
        let mut arguments = rust.arguments();
        // Serde's visitor for a range yields a pair `(T, T)`. Name it `RangeT` and not `RangeTT`.
        arguments.dedup_by(|one, other| one == other && rust.path().is_empty());
        let name = followed_by(own.unwrap_or(rust.ident()).into(), &arguments);
        if self.known(EntryKey::Node(id)).is_none() && !self.has_names(node, source) {
            let why = "has more names than members, and its source does not show which are aliases";
            return self.pending(EntryKey::Node(id), rust, why, context);
        }
        let start = |this: &Self| this.start(rust, name.clone(), EntryBody::Record(Members::Unit));
        self.entry(EntryKey::Node(id), start, |this, entry| {
            this.draft.entries[entry].is_custom = !node.is_derived;
            source.iter().for_each(|found| this.remarks.warn_of_conditions(found.def));
            let context =
                SourceContext { name: name.clone(), source_type: None, line: context.line };
            if node.call == Some(ReadCall::Enum) {
                return EntryBody::Enum(this.variants(node, source, &context));
            }
            if let Some(found) = source.filter(|_| node.call == Some(ReadCall::TupleStruct)) {
                this.import_tuple_default(entry, found, &this.primitive_members(node));
            }
            let row = source.map(|found| DeclaredFields {
                found,
                members: found.def.members(),
                variant: None,
            });
            EntryBody::Record(this.members(node, row, &context))
        })
    }

    fn variant_names(
        node: &Node,
        source: Option<ScopedDef<'c>>,
    ) -> Option<Vec<(String, Option<usize>)>> {
        let variants = source.map_or(&[][..], |found| found.def.variants()).iter();
        let declared: Vec<_> = variants.map(|it| (&*it.name, &it.attributes)).collect();
        member_names(node, node.parts.len(), &declared)
    }

    /// Whether each field and variant of the struct or enum at `node` can be given its name. Serde
    /// lists `#[serde(alias)]` names together with the real ones, so this is false if there are
    /// aliases that the type's definition, `source`, does not reveal.
    fn has_names(&self, node: &Node, source: Option<ScopedDef<'c>>) -> bool {
        let of_row = |row: &Node, members: &[FieldDef]| {
            row.call != Some(ReadCall::Struct)
                || member_names(row, row.length, &declared(members)).is_some()
        };
        if node.call != Some(ReadCall::Enum) {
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

    fn variants(
        &mut self,
        node: &'c Node,
        source: Option<ScopedDef<'c>>,
        context: &SourceContext<'c>,
    ) -> DraftEnum {
        let mut described = DraftEnum {
            is_open: node.other.is_some(),
            fallback: self.fallback(node),
            ..DraftEnum::default()
        };
        let names = Self::variant_names(node, source).unwrap_or_default();
        for (index, ((name, at), variant)) in names.into_iter().zip(&node.parts).enumerate() {
            let declared = source.zip(at).map(|(found, at)| (found, &found.def.variants()[at]));
            if index > 0 && declared.is_some_and(|(_, it)| it.attributes.is_default) {
                described.default = Some(index);
            }
            let row = declared.map(|(found, it)| DeclaredFields {
                found,
                members: &it.members,
                variant: Some(&it.attributes),
            });
            let context = SourceContext {
                name: context.name.clone() + &name.to_upper_camel_case(),
                ..context.clone()
            };
            let members = self.members(&self.nodes[*variant], row, &context);
            let doc = declared.and_then(|(_, it)| it.attributes.doc.clone());
            let deprecated = declared.and_then(|(_, it)| it.attributes.deprecated.clone());
            described.variants.push(DraftVariant {
                name,
                ident: declared.map(|(_, it)| it.name.clone()),
                doc,
                deprecated,
                value: index as i128,
                members,
            });
        }

        let discriminants = node.parts.iter().map(|variant| {
            let variant = &self.nodes[*variant];
            variant
                .discriminant
                .filter(|_| node.is_derived && variant.call == Some(ReadCall::UnitStruct))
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

    /// The index of the variant that the enum at `node` gave for every unknown index that was
    /// tried. A contract can say that only if no variant has fields.
    fn fallback(&self, node: &Node) -> Option<usize> {
        let [Some(discriminant)] = node.unknown_indexes[..] else { return None };
        let variants = || node.parts.iter().map(|variant| &self.nodes[*variant]);
        let mut all = variants().chain([&self.nodes[node.other?]]);
        let are_plain = all.all(|variant| variant.call == Some(ReadCall::UnitStruct));
        let is_it = |variant: &Node| variant.discriminant == Some(discriminant);
        let is_certain = are_plain && variants().filter(|it| is_it(it)).count() == 1;
        variants().position(is_it).filter(|_| is_certain)
    }

    fn members(
        &mut self,
        node: &'c Node,
        row: Option<DeclaredFields<'c>>,
        context: &SourceContext<'c>,
    ) -> Members {
        let members = row.map_or(&[][..], |row| row.members);
        let mut shape = |position: usize, name: &str, member: Option<&'c FieldDef>| {
            let context = SourceContext {
                name: context.name.clone() + &name.to_upper_camel_case(),
                ..context.clone()
            };
            let Some((DeclaredFields { found, variant, .. }, member)) = row.zip(member) else {
                return self.member(node, position, &context);
            };
            let source_type = SourceType::new(&member.ty, found);
            let is_adapted =
                member.attributes.is_adapted() || variant.is_some_and(Attributes::is_adapted);
            let line = Some((found.def, member.span));
            let context = SourceContext {
                source_type: Some(source_type).filter(|_| !is_adapted),
                line,
                ..context
            };
            let shape = fixed_width(self.member(node, position, &context), found, member, variant);
            self.measured_member(shape, found, member, variant)
        };
        match node.call {
            Some(ReadCall::Struct) => {
                let names = member_names(node, node.length, &declared(members)).unwrap_or_default();
                let shapes = names
                    .iter()
                    .enumerate()
                    .map(|(position, (name, at))| shape(position, name, at.map(|at| &members[at])));
                let shapes: Vec<_> = shapes.collect();
                let fields = names.into_iter().zip(shapes).enumerate();
                let fields = fields.map(|(position, ((name, at), shape))| {
                    let doc = at.and_then(|at| members[at].attributes.doc.clone());
                    let deprecated = at.and_then(|at| members[at].attributes.deprecated.clone());
                    let ident = at.map(|at| members[at].name.clone());
                    let mut field =
                        DraftField { ident, doc, deprecated, ..DraftField::new(name, shape) };
                    if let (Some(row), Some(at), Some(part)) = (row, at, node.parts.get(position)) {
                        self.mark_default(&mut field, *part, row.found, &members[at]);
                    }
                    field
                });
                Members::Struct(fields.collect())
            }
            Some(ReadCall::TupleStruct) => {
                let read: Vec<_> = members.iter().filter(|it| it.attributes.is_read()).collect();
                let member =
                    |at: usize| read.get(at).copied().filter(|_| read.len() == node.length);
                Members::Tuple((0..node.length).map(|at| shape(at, "", member(at))).collect())
            }
            _ => Members::Unit,
        }
    }

    /// Returns the shape of a `#[serde(transparent)]` struct whose only field is `member`.
    pub fn transparent(
        &mut self,
        node: &'c Node,
        found: ScopedDef<'c>,
        member: &'c FieldDef,
        context: &SourceContext<'c>,
    ) -> ShapeExpr {
        let declared = Some(SourceType::new(&member.ty, found));
        if let Some(shape) =
            self.measured_type(node, declared.filter(|_| !member.attributes.is_adapted()))
        {
            return shape;
        }
        // The field's declared type can supply aliases and constants, such as `MAX` in
        // `Vec<u8, MAX>`. Use it only if it is the collection that serde read. If it is a wrapper
        // around that collection, its type arguments may be unrelated.
        let source_type = declared.filter(|source_type| {
            let visited = TypeName(&node.visited).content().ident();
            source_type.ident().is_none_or(|ident| visited.trim_end_matches("Inner") == ident)
        });
        let source_type = source_type.filter(|_| !member.attributes.is_adapted());
        let shape = self.shape_of_call(node, &context.with(source_type));
        self.measured_member(fixed_width(shape, found, member, None), found, member, None)
    }
}
