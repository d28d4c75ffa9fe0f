//! Naming the codec functions of one generated file, and tracking which are still to be written. A
//! function is written once, and only if something calls it.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap, HashSet};

use crate::codec_plan::{Encoding, ShapePlan};
use crate::contract::{Checked, Class, Item, Shape, Spelling, TypeId, Value};

/// The maximum number of words from a shape that go into its generated function's name. For
/// example, `read_list_Node` has two: `list` and `Node`.
const WORDS: usize = 6;
/// If a type's default consists of more values than this, counting nested ones, a generated
/// function builds it. A smaller default is written out at each use.
const INLINE_DEFAULT: usize = 8;

/// What a generated function reads, writes, sorts or builds.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum FunctionTarget<'c> {
    Type(TypeId),
    /// A shape other than a named type, such as `list<Node>`.
    Shape(ShapePlan<'c>),
    /// A whole message of the payload that has this index in the contract. The payload is `packed`
    /// (fixed-width records) or `opaque` (raw bytes), so it has no postcard type.
    Payload(usize),
}

impl<'c> FunctionTarget<'c> {
    pub fn of(plan: &ShapePlan<'c>) -> Self {
        if let Encoding::Named(id) = plan.encoding {
            Self::Type(id)
        } else {
            Self::Shape(plan.clone())
        }
    }

    /// Returns the type `id` as a target if `value` is that type's default and is too long to write
    /// out at each use, so that a generated function should build it.
    pub fn of_default(contract: &Checked, id: TypeId, value: &Value) -> Option<Self> {
        let is_shared =
            value.parts() > INLINE_DEFAULT && contract[id].default.as_ref() == Some(value);
        is_shared.then_some(Self::Type(id))
    }

    pub fn of_payload(contract: &'c Checked, position: usize) -> Self {
        match &contract.payloads[position].class {
            Class::Schema(schema) => Self::of(&ShapePlan::new(contract, &schema.shape)),
            Class::Packed(_) | Class::Opaque { .. } => Self::Payload(position),
        }
    }
}

pub struct Functions<'c> {
    contract: &'c Checked,
    verb: &'static str,
    type_name: fn(&Item) -> String,
    state: RefCell<State<'c>>,
}

#[derive(Default)]
struct State<'c> {
    names: HashMap<FunctionTarget<'c>, String>,
    taken: HashSet<String>,
    unwritten: Vec<(String, FunctionTarget<'c>)>,
}

impl<'c> Functions<'c> {
    /// Starts an empty set of generated functions. Each will be named `verb` followed by the type
    /// or shape that it handles, as in `read_Node` and `read_list_Node`.
    pub fn new(contract: &'c Checked, verb: &'static str, type_name: fn(&Item) -> String) -> Self {
        Self { contract, verb, type_name, state: RefCell::default() }
    }

    /// The name of the function for `target`. The first call for a target queues the function for
    /// [`Self::write_all`].
    pub fn name(&self, target: FunctionTarget<'c>) -> String {
        let state = &mut *self.state.borrow_mut();
        if let Some(name) = state.names.get(&target) {
            return name.clone();
        }
        // Build the function's name. Types have distinct, capitalized names, so only the function
        // for a shape or payload can need a suffix such as `_v2` to be unique.
        let stem = match &target {
            FunctionTarget::Type(id) => (self.type_name)(&self.contract[*id].item),
            FunctionTarget::Shape(plan) => {
                self.words(plan.shape).into_iter().take(WORDS).collect::<Vec<_>>().join("_")
            }
            FunctionTarget::Payload(position) => {
                format!("payload_{}", self.contract.payloads[*position].item.name)
            }
        };
        let stem = stem.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        let stem = format!("{}_{stem}", self.verb);
        let mut names = [stem.clone()].into_iter().chain((2..).map(|it| format!("{stem}_v{it}")));
        let name = names.find(|name| !state.taken.contains(name)).unwrap_or_default();
        state.taken.insert(name.clone());
        state.names.insert(target.clone(), name.clone());
        state.unwritten.push((name.clone(), target));
        name
    }

    fn words(&self, shape: &Shape) -> Vec<String> {
        if let Some(id) = shape.type_id() {
            return vec![(self.type_name)(&self.contract[id].item)];
        }
        let Spelling { word, shapes, length } = self.contract.spelling(shape.resolved());
        let inner = shapes.into_iter().flat_map(|shape| self.words(shape));
        [word].into_iter().chain(inner).chain(length.map(|it| it.value.to_string())).collect()
    }

    /// Calls `write` for each queued function, including those that `write` itself queues. The
    /// results are sorted by function name.
    pub fn write_all<T>(&self, write: impl Fn(&str, &FunctionTarget<'c>) -> T) -> Vec<T> {
        let mut written = BTreeMap::new();
        let next = || self.state.borrow_mut().unwritten.pop();
        while let Some((name, target)) = next() {
            let function = write(&name, &target);
            written.insert(name, function);
        }
        written.into_values().collect()
    }
}
