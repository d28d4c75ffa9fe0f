//! What an edit has left alone. None of that is compared, in any payload or format.

use std::collections::{BTreeSet, HashMap};

use super::matching::shared_formats;
use super::pair::{Pair, Side};
use crate::contract::{Checked, Envelope, Field, Fields, Payload, Shape, TypeDef, Variant};

pub struct Unchanged<'c> {
    contracts: Pair<&'c Checked>,
    /// For each old type, whether it is edited, or holds one that is.
    is_touched: Vec<bool>,
}

/// A record or variant on each side, unless one side lacks it.
pub type Group<'c> = Pair<Option<(Option<&'c Variant>, &'c Fields)>>;

impl<'c> Unchanged<'c> {
    pub fn of(contracts: Pair<&'c Checked>, payloads: &[Pair<Option<&'c Payload>>]) -> Self {
        let Pair { old, new } = contracts;
        let ids: HashMap<_, _> = new.type_ids().map(|id| (&new[id].item.name, id)).collect();
        let mut unchanged = Self { contracts, is_touched: Vec::new() };

        // A type with marks belongs to one envelope, and only formats that both sides read count.
        let mut formats = Pair::<HashMap<_, _>>::default();
        for payloads in payloads.iter().filter_map(|pair| pair.both()) {
            let Some(shared) = shared_formats(payloads) else { continue };
            for side in Side::BOTH {
                let root = payloads[side].schema().map(|schema| &schema.shape);
                let types = contracts[side].marked_types(root).into_iter();
                formats[side].extend(types.map(|id| (id, shared)));
            }
        }
        // How deep a recursive type may go depends on the recursion around it.
        let recursive = contracts.map(|contract| {
            let types = contract.types.iter().filter(|def| def.facts.recursive);
            types.map(|def| &def.item.name).collect::<BTreeSet<_>>()
        });
        let has_other_recursion = recursive.differs();
        unchanged.is_touched = old.leading_to(&old.groups, |id| {
            let Some(&namesake) = ids.get(&old[id].item.name) else { return true };
            let shared = formats.old.get(&id).or(formats.new.get(&namesake));
            let (defs, shared) =
                (Pair { old: &old[id], new: &new[namesake] }, *shared.unwrap_or(&Envelope::ALL));
            (has_other_recursion && defs.map(|def| def.facts.recursive) != Pair::default())
                || defs.map(|def| (def.body.is_enum(), def.repr)).differs()
                || !groups(defs, shared).all(|group| unchanged.is_unedited(defs, group, shared))
        });
        unchanged
    }

    /// Whether the shapes are written alike, and so is all that they hold.
    pub fn covers(&self, shapes: Pair<&Shape>) -> bool {
        !shapes.old.named_types().any(|id| self.is_touched[id.0]) && self.are_spelled_alike(shapes)
    }

    fn is_unedited(&self, defs: Pair<&TypeDef>, group: Group<'c>, shared: Envelope) -> bool {
        let heads = group.map(|group| {
            let (variant, fields) = group?;
            Some((
                variant.map(|it| (&it.item.name, it.value, shared.having(it.formats))),
                fields.style,
            ))
        });
        let rows = fields_of(group, shared);
        !heads.differs()
            && !rows.as_ref().map(Vec::len).differs()
            && rows.zip().all(|fields| self.are_alike(defs, fields, shared))
    }

    /// As they are written. The types that they name may still differ.
    pub fn are_alike(&self, defs: Pair<&TypeDef>, fields: Pair<&Field>, shared: Envelope) -> bool {
        let written = Pair::from_fn(|side| {
            let Field { item, optional, formats, default, .. } = fields[side];
            let default = match shared.having(*formats) {
                // That of a version field is the current format, which has a rule of its own.
                _ if defs[side].is_version(fields[side]) => None,
                Some(formats) if formats == shared => default.clone(),
                _ => self.contracts[side].default_of_field(fields[side]),
            };
            (&item.name, optional, shared.having(*formats), default, fields[side].default.is_some())
        });
        // What such a field is read as rests on its other revisions too.
        let has_revisions = fields.map(Field::is_one_of_several_revisions) != Pair::default();
        !has_revisions
            && !written.differs()
            && self.are_spelled_alike(fields.map(|field| &field.shape))
    }

    fn are_spelled_alike(&self, shapes: Pair<&Shape>) -> bool {
        let spelled = |side| {
            let (contract, shape): (&Checked, &Shape) = (self.contracts[side], shapes[side]);
            // One side may have a type of its own by the name of a shape, such as `usize`.
            let types = shape.named_types().count();
            (
                contract.spell(shape),
                shape.has_alias().then(|| contract.spell_with_aliases(shape)),
                types,
            )
        };
        !Pair::from_fn(spelled).differs()
    }
}

/// The record, or each variant, as far as the `shared` formats have them.
pub fn groups(defs: Pair<&TypeDef>, shared: Envelope) -> impl Iterator<Item = Group<'_>> {
    let mut groups = defs.map(|def| {
        let groups = def.body.groups();
        groups.filter(move |(variant, _)| {
            variant.is_none_or(|it| shared.having(it.formats).is_some())
        })
    });
    std::iter::from_fn(move || {
        let next = Pair { old: groups.old.next(), new: groups.new.next() };
        next.old.or(next.new).map(|_| next)
    })
}

pub fn fields_of(group: Group<'_>, shared: Envelope) -> Pair<Vec<&Field>> {
    group.map(|group| {
        let fields = group.into_iter().flat_map(|(_, fields)| fields.revisions());
        fields.filter(|field| shared.having(field.formats).is_some()).collect()
    })
}
