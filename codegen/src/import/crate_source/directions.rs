//! Finds out which of serde's two traits each struct and enum has. For a type with only one, drops
//! the serde options that matter only for the other.

use syn::{ItemImpl, Type};

use super::attributes::Attributes;
use super::items::{Def, DefKind, Meaning, Module, SerdeTraits, path_segments};

/// The options that matter only for `Deserialize`, and those that matter only for `Serialize`.
const READING: [&str; 7] =
    ["alias", "default", "deserialize_with", "from", "other", "skip_deserializing", "try_from"];
const WRITING: [&str; 4] = ["into", "serialize_with", "skip_serializing", "skip_serializing_if"];

/// A hand-written impl of `Serialize` or `Deserialize`.
pub struct SerdeImpl {
    module: usize,
    /// The last segment of the type's path.
    target: String,
    is_deserialize: bool,
}

impl SerdeImpl {
    pub fn of(item: &ItemImpl, module: usize) -> Option<Self> {
        let implemented = &item.trait_.as_ref()?.0.segments.last()?.ident;
        let Type::Path(target) = &*item.self_ty else { return None };
        let target = path_segments(&target.path).pop()?;
        let is_deserialize = implemented == "Deserialize";
        (is_deserialize || implemented == "Serialize").then_some(Self {
            module,
            target,
            is_deserialize,
        })
    }
}

/// Sets [`Def::traits`] throughout the `modules` of a library.
pub fn assign(modules: &mut [Module], impls: &[SerdeImpl]) {
    // An impl is taken to be for every type of its name, unless its own module defines one.
    let defines_target = |it: &SerdeImpl| {
        let mut meanings = modules[it.module].names.get(&it.target).into_iter().flatten();
        meanings.any(|binding| matches!(binding.meaning, Meaning::Def(_)))
    };
    let impls: Vec<_> = impls.iter().map(|it| (it, defines_target(it))).collect();
    for (position, module) in modules.iter_mut().enumerate() {
        for binding in module.names.values_mut().flatten() {
            let Meaning::Def(def) = &mut binding.meaning else { continue };
            let own = impls.iter().filter(|(it, is_beside_its_type)| {
                it.target == def.name && (it.module == position || !is_beside_its_type)
            });
            def.traits = SerdeTraits {
                reads: def.attributes.derives_any("Deserialize")
                    || own.clone().any(|(it, _)| it.is_deserialize),
                writes: def.attributes.derives_any("Serialize")
                    || own.clone().any(|(it, _)| !it.is_deserialize),
            };
            if def.traits.is_one_way() {
                keep_one_direction(def);
            }
        }
    }
}

/// Rewrites the options of a one-way type as those of a type that is alike in both directions.
fn keep_one_direction(def: &mut Def) {
    let reads = def.traits.reads;
    let rewrite = |attributes: &mut Attributes| {
        if reads {
            attributes.drop_options(&WRITING);
            attributes.rename_option("skip_deserializing", "skip");
        } else {
            attributes.drop_options(&READING);
            attributes.rename_option("skip_serializing", "skip");
            attributes.rename_option("serialize_with", "with");
        }
    };
    rewrite(&mut def.attributes);
    match &mut def.kind {
        DefKind::Struct(fields) => fields.iter_mut().for_each(|it| rewrite(&mut it.attributes)),
        DefKind::Enum(variants) => {
            for variant in variants {
                rewrite(&mut variant.attributes);
                variant.members.iter_mut().for_each(|it| rewrite(&mut it.attributes));
            }
        }
        DefKind::Alias(_) | DefKind::Constant(_) | DefKind::Function(_) | DefKind::Trait => {}
    }
}
