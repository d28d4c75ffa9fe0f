//! Preparing a contract for Python: working out the facts that code generation needs, and reporting
//! the errors that apply only to Python.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::names;
use super::version::pep_440;
use crate::backend::clashes::Clashes;
use crate::backend::scripting::{BaseSizes, Footprints, PAYLOAD_CONSTANTS};
use crate::codec_plan::{Encoding, KeyedPlan, Primitive, ShapePlan};
use crate::contract::{Body, Checked, Form, Shape, Style, TypeDef, TypeId, Value};
use crate::diagnostic::Faults;
use crate::model;

/// The memory in bytes that each kind of CPython value takes on a 64-bit machine, rounded up.
const BASE_SIZES: BaseSizes = BaseSizes {
    small_int_bits: 8,
    number: 40,
    flags: 448,
    text: 64,
    bytes: 40,
    object: 64,
    wrapper: 160,
    keyed: 224,
    keyed_entry: 136,
};

/// The maximum nesting depth of a default value. Each level takes up to three brackets in Python
/// source, and Python's parser allows 200 nested brackets.
const DEFAULT_DEPTH: usize = 64;

#[derive(Debug)]
pub struct Lowered {
    pub contract: Arc<Checked>,
    /// The package's version, as in PEP 440.
    pub version: String,
    pub footprints: Footprints,
    /// The types whose values are keys of a `dict` or `set`, and so need a hash.
    pub hashed: BTreeSet<TypeId>,
    /// The types whose classes have a name, or an alias, that pytest would collect as a test.
    pub named_like_tests: BTreeSet<TypeId>,
    /// For each type, whether it is recursive or holds a list, set or map, so that it cannot be a
    /// `dict` key.
    unhashable: Vec<bool>,
    /// For each type, whether it becomes a Python type alias that must be written in quotes. It
    /// must if it is recursive or refers to a quoted alias, since Python evaluates an unquoted
    /// alias at import.
    quoted: Vec<bool>,
}

/// Works out what the Python generator needs to know about `contract`, and adds the errors that
/// apply only to Python to `faults`. Returns `None` early if `faults` already had an error, or if
/// two names clash in Python.
pub fn lower(contract: &Arc<Checked>, _: &model::Contract, faults: &mut Faults) -> Option<Lowered> {
    let mut clashes = Clashes { contract, language: "Python", faults };
    clashes.among_types(names::type_name);
    clashes.among_constants(names::constant, &PAYLOAD_CONSTANTS);
    clashes.among_services(names::module, names::method);
    clashes.among_modules(names::module, names::module);
    clashes.among_cases(names::type_name);
    clashes.among_flags(names::type_name);
    clashes.among_fields(|field, _| names::field_name(field));
    if faults.has_errors() {
        return None;
    }
    refuse_deep_defaults(contract, faults);
    let unhashable = contract.leading_to(&contract.groups, |id| {
        contract[id].facts.recursive
            || contract[id].body.fields().any(|it| has_a_collection(&it.shape))
    });
    let mut lowered = Lowered {
        version: python_version(contract, faults),
        footprints: Footprints::new(contract, &BASE_SIZES),
        contract: Arc::clone(contract),
        hashed: BTreeSet::new(),
        named_like_tests: named_like_tests(contract),
        unhashable,
        quoted: vec![false; contract.types.len()],
    };
    let keys =
        contract.written_shapes().flat_map(|(shape, ..)| shape.parts()).filter_map(Shape::key);
    lowered.hashed = contract.reach(keys.filter(|key| lowered.is_hashable(key))).types;
    for &id in contract.groups.iter().flatten().filter(|id| is_an_alias(&contract[**id])) {
        let def = &contract[id];
        lowered.quoted[id.0] =
            def.facts.recursive || def.body.fields().any(|it| lowered.is_quoted(&it.shape));
    }
    Some(lowered)
}

impl Lowered {
    /// Whether a map or set is held in a Python `dict` or `set`. It is a list of entries instead if
    /// its keys are not hashable, or if it is a set with a maximum length, whose insertion order a
    /// `set` would lose.
    pub fn is_native(&self, keyed: &KeyedPlan<'_>) -> bool {
        self.is_hashable(keyed.key.shape) && (keyed.value.is_some() || keyed.sorts)
    }

    /// Whether a sender could choose many keys of the shape `key` that collide in a `dict` or `set`.
    /// Python hashes text and bytes with a secret, and the other exceptions have few values.
    pub fn may_collide(&self, key: &Shape) -> bool {
        match ShapePlan::new(&self.contract, self.contract.unwrapped(key)).encoding {
            Encoding::Primitive(Primitive::Int { held, .. }) => held.bits > 8,
            Encoding::Primitive(_) => false,
            Encoding::Named(id) => !self.contract[id].is_plain_enum(),
            _ => true,
        }
    }

    fn is_hashable(&self, shape: &Shape) -> bool {
        !has_a_collection(shape) && shape.named_types().all(|id| !self.unhashable[id.0])
    }

    /// Whether a Python type alias for `shape` must be written in quotes, to delay its evaluation.
    /// It must if `shape` refers to a recursive alias, directly or through other aliases.
    pub fn is_quoted(&self, shape: &Shape) -> bool {
        shape.named_types().any(|id| self.quoted[id.0])
    }
}

/// Whether `def` becomes a Python type alias instead of a class, as tuple types and unit structs
/// do.
pub fn is_an_alias(def: &TypeDef) -> bool {
    def.flags.is_none() && matches!(&def.body, Body::Record(it) if it.style != Style::Struct)
}

fn has_a_collection(shape: &Shape) -> bool {
    shape.parts().iter().any(|part| matches!(part.form(), Form::Repetition(..)) && !part.is_bytes())
}

fn named_like_tests(contract: &Checked) -> BTreeSet<TypeId> {
    let types = contract.type_ids().map(|id| (&contract[id].item, Shape::Named(id)));
    let aliases = contract.aliases.iter().map(|alias| (&alias.item, alias.shape.clone()));
    let named = types.chain(aliases).filter(|(item, _)| names::looks_like_a_test(item));
    let class_of = |shape: &Shape| {
        let flags = shape.type_id().filter(|id| contract[*id].flags.is_some());
        flags.or_else(|| contract.unwrapped(shape).type_id())
    };
    named.filter_map(|(_, shape)| class_of(&shape)).collect()
}

fn python_version(contract: &Checked, faults: &mut Faults) -> String {
    pep_440(&contract.version).unwrap_or_else(|| {
        let message = format!(
            "the pre-release `{}` cannot be written as a Python version",
            contract.version.pre
        );
        let help = "use a word and a number, as in `dev.3`; `alpha`, `beta` and `rc` also take two numbers";
        faults.error(contract.version_span, message).help(help);
        String::new()
    })
}

fn refuse_deep_defaults(contract: &Checked, faults: &mut Faults) {
    fn is_deeper_than(value: &Value, levels: usize) -> bool {
        value.children().any(|child| levels == 0 || is_deeper_than(child, levels - 1))
    }
    for field in contract.types.iter().flat_map(|def| def.body.fields()) {
        if field.default.as_ref().is_some_and(|default| is_deeper_than(default, DEFAULT_DEPTH)) {
            let name = &field.item.name;
            let message = format!(
                "the default of `{name}` nests deeper than the {DEFAULT_DEPTH} levels that fit in Python"
            );
            faults.error(field.item.span, message);
        }
    }
}
