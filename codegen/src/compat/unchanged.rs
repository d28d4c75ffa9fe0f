//! What an edit has left alone. None of that is compared, in any payload or format.

use std::collections::{BTreeSet, HashMap};

use super::matching::shared_formats;
use super::pair::{Pair, Side};
use crate::contract::{
    Checked, Envelope, Field, Fields, Formats, Payload, Shape, Style, TypeDef, TypeId, Variant,
};

pub struct Unchanged<'c> {
    contracts: Pair<&'c Checked>,
    /// For each old type, the new one of its name.
    namesakes: Vec<Option<TypeId>>,
    /// For each old type, whether it is edited, or holds one that is.
    is_touched: Vec<bool>,
}

/// A record or variant on each side, unless one side lacks it.
type Group<'c> = Pair<Option<(Option<&'c Variant>, &'c Fields)>>;

impl<'c> Unchanged<'c> {
    pub fn of(contracts: Pair<&'c Checked>, payloads: &[Pair<Option<&'c Payload>>]) -> Self {
        let Pair { old, new } = contracts;
        let ids: HashMap<_, _> = new.type_ids().map(|id| (&new[id].item.name, id)).collect();
        let namesakes = old.types.iter().map(|def| ids.get(&def.item.name).copied()).collect();
        let mut unchanged = Self { contracts, namesakes, is_touched: Vec::new() };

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
            let Some(namesake) = unchanged.namesakes[id.0] else { return true };
            let shared = formats.old.get(&id).or(formats.new.get(&namesake));
            let (defs, shared) =
                (Pair { old: &old[id], new: &new[namesake] }, *shared.unwrap_or(&Envelope::ALL));
            (has_other_recursion && defs.map(|def| def.facts.recursive) != Pair::default())
                || defs.map(|def| def.body.is_enum()).differs()
                || !groups(defs, shared).all(|group| unchanged.is_unedited(defs, group, shared))
        });
        unchanged
    }

    /// Whether the shapes are written alike, and so is all that they hold.
    pub fn covers(&self, shapes: Pair<&Shape>) -> bool {
        !self.holds_an_edit(shapes.old) && self.are_spelled_alike(shapes)
    }

    /// The first of the `shared` formats, and each other one at which a change may show.
    pub fn formats_to_compare(&self, roots: Pair<&'c Shape>, shared: Envelope) -> BTreeSet<u16> {
        let Pair { old, new } = self.contracts;
        let mut suspects = Suspects::default();
        if !self.are_spelled_alike(roots) {
            suspects.shapes = roots.map(|root| vec![root]);
        }
        let has_marks = |id: TypeId| {
            old[id].facts.has_marks
                || self.namesakes[id.0].is_some_and(|id| new[id].facts.has_marks)
        };
        for id in old.reach_through([roots.old], |id| self.is_touched[id.0] && has_marks(id)).types
        {
            let Some(namesake) = self.namesakes[id.0] else { continue };
            let defs = Pair { old: &old[id], new: &new[namesake] };
            groups(defs, shared)
                .for_each(|group| self.add_suspects(defs, group, shared, &mut suspects));
        }
        for side in Side::BOTH {
            let contract = self.contracts[side];
            for id in contract.marked_types(suspects.shapes[side].iter().copied()) {
                suspects.formats.extend(contract[id].body.marked().map(|(_, formats)| formats));
            }
        }
        let marks = suspects.formats.into_iter().flat_map(Formats::marks);
        marks.chain([shared.oldest]).filter(|format| shared.has(*format)).collect()
    }

    fn add_suspects(
        &self,
        defs: Pair<&TypeDef>,
        group: Group<'c>,
        shared: Envelope,
        suspects: &mut Suspects<'c>,
    ) {
        let (rows, is_unedited) = (fields_of(group, shared), self.is_unedited(defs, group, shared));
        let is_kept = |fields: Pair<&&Field>| {
            !self.holds_an_edit(&fields.old.shape)
                && self.are_alike(defs, fields.map(|it| *it), shared)
        };
        let edited = rows.as_ref().map(Vec::as_slice).differing(is_kept);
        if is_unedited && edited.old.is_empty() {
            return;
        }
        for side in Side::BOTH {
            let Some((variant, fields)) = group[side] else { continue };
            suspects.formats.extend(variant.map(|variant| variant.formats));
            for field in &rows[side][edited[side].clone()] {
                // No value passes between named fields that stay, so each stands for itself.
                if !is_unedited || fields.style != Style::Struct {
                    suspects.shapes[side].push(&field.shape);
                }
                if !is_unedited || (side == Side::Old && self.holds_an_edit(&field.shape)) {
                    suspects.formats.push(field.formats);
                }
            }
        }
    }

    fn is_unedited(&self, defs: Pair<&TypeDef>, group: Group<'c>, shared: Envelope) -> bool {
        let heads = group.map(|group| {
            let (variant, fields) = group?;
            Some((variant.map(|it| (&it.item.name, shared.having(it.formats))), fields.style))
        });
        let rows = fields_of(group, shared);
        !heads.differs()
            && !rows.as_ref().map(Vec::len).differs()
            && rows.zip().all(|fields| self.are_alike(defs, fields, shared))
    }

    /// As they are written. The types that they name may still differ.
    fn are_alike(&self, defs: Pair<&TypeDef>, fields: Pair<&Field>, shared: Envelope) -> bool {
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
        !written.differs() && self.are_spelled_alike(fields.map(|field| &field.shape))
    }

    fn are_spelled_alike(&self, shapes: Pair<&Shape>) -> bool {
        !Pair::from_fn(|side| self.contracts[side].spell(shapes[side])).differs()
    }

    fn holds_an_edit(&self, old: &Shape) -> bool {
        old.named_types().any(|id| self.is_touched[id.0])
    }
}

/// What lies in or beside an edit, so that its coming and going may matter.
#[derive(Default)]
struct Suspects<'c> {
    formats: Vec<Formats>,
    /// With all that they hold.
    shapes: Pair<Vec<&'c Shape>>,
}

fn groups(defs: Pair<&TypeDef>, shared: Envelope) -> impl Iterator<Item = Group<'_>> {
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

fn fields_of(group: Group<'_>, shared: Envelope) -> Pair<Vec<&Field>> {
    group.map(|group| {
        let fields = group.into_iter().flat_map(|(_, fields)| &fields.list);
        fields.filter(|field| shared.having(field.formats).is_some()).collect()
    })
}
