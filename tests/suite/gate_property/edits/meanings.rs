//! Edits to what values mean: flags, units and scale, fallbacks, a type's default and deprecation.

use super::places::{pick, swap_two, take};
use super::{Edit, allowed, other};
use crate::gate_property::model::{Contract, Definition, Flag, Flags, Measure, Shape, Variant};
use crate::gate_property::random::Draft;

const FLAG_NAMES: &[&str] = &["Heat", "Fan", "pump-on", "Lo", "Get"];

/// Edits that state something for the first time. A contract gets some before it is released.
pub const STATING: &[Edit] = &[
    allowed("name the bits of an integer", |draft| {
        let name = draft.fresh("Bits");
        let repr =
            std::mem::replace(draft.pick_shape(Shape::is_integer)?, Shape::Named(name.clone()));
        let flags = flags(draft, repr, None);
        draft.define(name, flags);
        Some(())
    }),
    allowed("name the bits of an alias or newtype", |draft| {
        let name = draft.pick_type(|each| each.wrapped().is_some_and(Shape::is_integer))?;
        let (repr, default) = match draft.contract.types[&name].clone() {
            Definition::Alias(_, Some(_)) => return None,
            Definition::Preset(repr, default) => (repr, Some(default)),
            wrapper => (wrapper.wrapped()?.clone(), None),
        };
        let flags = flags(draft, repr, default);
        draft.define(name, flags);
        Some(())
    }),
    allowed("state a field's measure", |draft| {
        let measure = measure(draft);
        let fields = draft.contract.field_lists().flatten();
        pick(&mut draft.rng, fields.filter(|field| field.measure.is_none()))?.measure = measure;
        Some(())
    }),
    allowed("state an alias's measure", |draft| {
        let measure = measure(draft);
        *pick(&mut draft.rng, draft.contract.alias_measures().filter(|each| each.is_none()))? =
            measure;
        Some(())
    }),
    allowed("wrap a number in an alias with a measure", |draft| {
        let name = draft.fresh("Measured");
        let number =
            std::mem::replace(draft.pick_shape(Shape::is_integer)?, Shape::Named(name.clone()));
        let measure = measure(draft);
        draft.define(name, Definition::Alias(number, measure));
        Some(())
    }),
    allowed("add a fallback", |Draft { contract, rng, .. }| {
        let variants = pick(rng, contract.variant_lists().filter(|each| !has_fallback(each)))?;
        pick(rng, variants)?.is_fallback = true;
        Some(())
    }),
    other("wrap an integer in a newtype with a default", |draft| {
        let name = draft.fresh("Preset");
        let number =
            std::mem::replace(draft.pick_shape(Shape::is_integer)?, Shape::Named(name.clone()));
        let default = draft.rng.u8(..4);
        draft.define(name, Definition::Preset(number, default));
        Some(())
    }),
];

pub const EDITS: &[Edit] = &[
    allowed("name a further bit", |draft| {
        let flag = Flag { name: draft.fresh("Further"), bit: draft.rng.u8(..8) };
        pick(&mut draft.rng, draft.contract.flag_types())?.list.push(flag);
        Some(())
    }),
    allowed("reorder flags", |Draft { contract, rng, .. }| {
        pick(rng, contract.flag_types())?.list.rotate_left(1);
        Some(())
    }),
    allowed("respell a flag", |Draft { contract, rng, .. }| {
        let flag = pick(rng, contract.flags())?;
        flag.name = flag.name.replace('-', "_").to_uppercase();
        Some(())
    }),
    allowed("add units to a scale", |Draft { contract, rng, .. }| {
        let measures = contract.measures().into_iter().flatten();
        pick(rng, measures.filter(|measure| measure.units.is_none()))?.units = Some("V");
        Some(())
    }),
    allowed("move a measure from a field to a fresh alias", |draft| {
        let name = draft.fresh("Measured");
        let fields = draft.contract.field_lists().flatten();
        let field = pick(&mut draft.rng, fields.filter(|field| field.measure.is_some()))?;
        let shape = std::mem::replace(&mut field.shape, Shape::Named(name.clone()));
        let alias = Definition::Alias(shape, field.measure.take());
        draft.define(name, alias);
        Some(())
    }),
    allowed("move a measure from an alias to its fields", |draft| {
        let name = draft.pick_type(|each| matches!(each, Definition::Alias(_, Some(_))))?;
        let contract = &mut draft.contract;
        let Definition::Alias(_, measure) = contract.types.get_mut(&name)? else { return None };
        let measure = measure.take();
        let alias = Shape::Named(name);
        let uses = contract.shapes_where(|shape| *shape == alias).len();
        let fields = contract.field_lists().flatten().filter(|field| field.shape == alias);
        (fields.map(|field| field.measure = measure).count() == uses).then_some(())
    }),
    allowed("deprecate a field", |Draft { contract, rng, .. }| {
        pick(rng, contract.field_lists().flatten())?.is_deprecated = true;
        Some(())
    }),
    allowed("switch between the short and the long forms", |draft| {
        draft.contract.has_short_forms ^= true;
        Some(())
    }),
    other("move a flag to another bit", |Draft { contract, rng, .. }| {
        pick(rng, contract.flags())?.bit = rng.u8(..8);
        Some(())
    }),
    other("swap the bits of two flags", |Draft { contract, rng, .. }| {
        swap_two(rng, contract.flags().map(|flag| &mut flag.bit))
    }),
    other("rename a flag", |draft| {
        let name = draft.name(FLAG_NAMES);
        pick(&mut draft.rng, draft.contract.flags())?.name = name;
        Some(())
    }),
    other("remove a flag", |Draft { contract, rng, .. }| {
        let flags = pick(rng, contract.flag_types())?;
        take(rng, &mut flags.list).map(drop)
    }),
    other("change the integer of flags", |Draft { contract, rng, .. }| {
        let repr = &mut pick(rng, contract.flag_types())?.repr;
        *repr = if *repr == Shape::U8 { Shape::U16 } else { Shape::U8 };
        Some(())
    }),
    other("change a measure", |draft| {
        let measure = measure(draft);
        let stated = draft.contract.measures().into_iter().filter(|each| each.is_some());
        *pick(&mut draft.rng, stated)? = measure;
        Some(())
    }),
    other("drop a measure", |Draft { contract, rng, .. }| {
        pick(rng, contract.measures().into_iter().filter(|each| each.is_some()))?.take().map(drop)
    }),
    other("swap two measures", |Draft { contract, rng, .. }| swap_two(rng, contract.measures())),
    other("change or remove a fallback", |Draft { contract, rng, .. }| {
        let variants = pick(rng, contract.variant_lists().filter(|each| has_fallback(each)))?;
        let chosen = rng.usize(..=variants.len());
        variants.iter_mut().enumerate().for_each(|(at, each)| each.is_fallback = at == chosen);
        Some(())
    }),
    other("remove the last variant beside a fallback", |Draft { contract, rng, .. }| {
        let variants = pick(rng, contract.variant_lists().filter(|each| has_fallback(each)))?;
        variants.pop_if(|last| !last.is_fallback).map(drop)
    }),
    other("change a type's default", |Draft { contract, rng, .. }| {
        let has_one =
            |each: &&mut Definition| matches!(each, Definition::Preset(..) | Definition::Flags(_));
        match pick(rng, contract.types.values_mut().filter(has_one))? {
            Definition::Preset(_, default) => *default = rng.u8(..4),
            Definition::Flags(flags) => flags.default = rng.bool().then(|| rng.u8(..4)),
            _ => return None,
        }
        Some(())
    }),
];

fn flags(draft: &mut Draft, repr: Shape, default: Option<u8>) -> Definition {
    let count = draft.rng.usize(1..=3);
    let names = draft.names(FLAG_NAMES, count).into_iter();
    let list = names.zip(draft.rng.u8(..3)..).map(|(name, bit)| Flag { name, bit }).collect();
    Definition::Flags(Flags { repr, list, default })
}

fn measure(draft: &mut Draft) -> Option<Measure> {
    let choices = [(Some("V"), None), (Some("A"), None), (Some("V"), Some(10)), (None, Some(10))];
    draft.rng.choice(choices).map(|(units, scale)| Measure { units, scale })
}

fn has_fallback(variants: &[Variant]) -> bool {
    variants.iter().any(|variant| variant.is_fallback)
}

impl Contract {
    fn flag_types(&mut self) -> impl Iterator<Item = &mut Flags> {
        self.types.values_mut().filter_map(|definition| match definition {
            Definition::Flags(flags) => Some(flags),
            _ => None,
        })
    }

    fn flags(&mut self) -> impl Iterator<Item = &mut Flag> {
        self.flag_types().flat_map(|flags| &mut flags.list)
    }

    fn alias_measures(&mut self) -> impl Iterator<Item = &mut Option<Measure>> {
        self.types.values_mut().filter_map(|definition| match definition {
            Definition::Alias(_, measure) => Some(measure),
            _ => None,
        })
    }

    /// The measure of every field and alias, stated or not.
    fn measures(&mut self) -> Vec<&mut Option<Measure>> {
        let mut all = Vec::new();
        for definition in self.types.values_mut() {
            match definition {
                Definition::Alias(_, measure) => all.push(measure),
                _ => all.extend(definition.field_lists().flatten().map(|field| &mut field.measure)),
            }
        }
        all
    }
}
