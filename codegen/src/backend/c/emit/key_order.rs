//! Generating the functions that compare the keys of maps and sets, in the order that Rust gives them.

use std::cell::RefCell;

use indexmap::IndexSet;

use super::context::Context;
use super::places::{self, Part, held_bound};
use super::syntax::{Place, block, count_up, if_else, signature, switch, with_break};
use crate::backend::c::c_type::CType;
use crate::backend::c::memory::Declaration;
use crate::contract::{Int, TypeId};

/// Returns the items of the source file that defines the runtime's `compare_entries`.
pub fn emit(context: &Context<'_>) -> Vec<String> {
    let emitter = KeyOrder { context, types: RefCell::default() };
    let compare_entries = emitter.compare_entries();
    let mut prototypes = Vec::new();
    let mut definitions = Vec::new();
    while let Some(c_type) = emitter.type_at(definitions.len()) {
        let [left, right] = ["*left", "*right"].map(|name| context.declare_const(&c_type, name));
        let start = format!("static int {}", emitter.function(&c_type));
        let signature = signature(&start, &[left, right, "unsigned depth".into()]);
        prototypes.push(format!("{signature};"));
        definitions.push(block(&signature, &emitter.body(&c_type)));
    }
    [vec![prototypes.join("\n")], definitions, vec![compare_entries]].concat()
}

struct KeyOrder<'a, 'c> {
    context: &'a Context<'c>,
    /// The types that need a function.
    types: RefCell<IndexSet<CType>>,
}

/// The same part of the two values that are compared.
type Sides = [Place; 2];

impl KeyOrder<'_, '_> {
    fn type_at(&self, position: usize) -> Option<CType> {
        self.types.borrow().get_index(position).cloned()
    }

    fn function(&self, c_type: &CType) -> String {
        self.types.borrow_mut().insert(c_type.clone());
        self.context.name(&format!("order_of_{}", c_type.stem(self.context.contract)))
    }

    fn compare_entries(&self) -> String {
        let context = self.context;
        let entries = context.keyed_entries.borrow();
        let cases = entries.iter().map(|(entry, id)| {
            // A key is the first member of its entry, so both have the same address.
            let key = if let CType::Entry(parts) = entry { &parts[0] } else { entry };
            let call = format!("return {}(left, right, 0);", self.function(key));
            (id.clone(), vec![call])
        });
        let parameters = ["unsigned id", "const void *left", "const void *right"].map(String::from);
        let signature = signature(&format!("int {}", context.name("compare_entries")), &parameters);
        block(&signature, &[switch("id", cases.collect(), &["return 0;".into()])])
    }

    /// Returns the body of the function for `c_type`. Each statement leaves `order` alone if an
    /// earlier one has found a difference.
    fn body(&self, c_type: &CType) -> Vec<String> {
        let sides = ["left", "right"].map(Place::behind);
        let start = match c_type {
            CType::Named(id) if self.context.contract[*id].facts.recursive => {
                // A key that is too deep counts as different, and its writer then refuses it.
                let limit = self.context.macro_name("CONTRACT_MAX_DEPTH");
                format!("if (depth++ >= {limit}) return -1;")
            }
            _ => "(void)depth;".into(),
        };
        let comparisons = match c_type {
            CType::Named(id) => self.named(*id, &sides),
            CType::String(_) | CType::List(..) => self.sequence(c_type, &sides),
            _ => self.value(c_type, &sides),
        };
        let unused = comparisons.is_empty().then(|| "(void)left;\n(void)right;".into());
        let lines = [start, "int order = 0;".into()].into_iter().chain(unused).chain(comparisons);
        lines.chain(["return order;".into()]).collect()
    }

    fn by_number(&self, [left, right]: [impl std::fmt::Display; 2]) -> String {
        let compare = self.context.macro_name("CONTRACT_COMPARE");
        format!("if (order == 0) order = {compare}({left}, {right});")
    }

    fn by_function(&self, c_type: &CType, [left, right]: [String; 2]) -> String {
        format!("order = {}({left}, {right}, depth);", self.function(c_type))
    }

    fn value(&self, c_type: &CType, sides: &Sides) -> Vec<String> {
        let member = |name: &str| sides.each_ref().map(|side| side.member(name));
        let inner = || self.parts(sides, |side| places::parts(c_type, side));
        match c_type {
            CType::Unit | CType::Pending(_) | CType::Record(_) => Vec::new(),
            CType::Int(Int { bits: 128, .. }) => {
                vec![self.by_number(member("high")), self.by_number(member("low"))]
            }
            CType::Bool | CType::Int(_) | CType::F32 | CType::F64 => {
                vec![self.by_number(sides.each_ref())]
            }
            CType::Array(entry, length) | CType::WrappedArray(entry, length) => {
                let arrays = sides.each_ref().map(|side| places::array(c_type, side));
                let each = self.value(entry, &arrays.each_ref().map(Place::entry));
                Vec::from_iter((!each.is_empty()).then(|| entry_loop(&arrays[0], length, &each)))
            }
            CType::Option(_) => {
                let [is_some, _] = member("is_some");
                let content = block(&format!("if (order == 0 && {is_some})"), &inner().concat());
                vec![self.by_number(member("is_some")), content]
            }
            CType::Result(_) => {
                let [left, right] = member("is_ok");
                let cases = inner();
                let content = if_else(&left.to_string(), &cases[0], &cases[1]);
                vec![self.by_number([right, left]), block("if (order == 0)", &[content])]
            }
            CType::Tuple(_) | CType::Entry(_) => inner().concat(),
            CType::String(_) | CType::List(..) | CType::Named(_) => {
                let call = self.by_function(c_type, sides.each_ref().map(Place::address));
                vec![format!("if (order == 0) {call}")]
            }
            CType::Pointer(id) => {
                let call =
                    self.by_function(&CType::Named(*id), sides.each_ref().map(Place::to_string));
                let are_set = sides.each_ref().map(|side| format!("{side} != NULL"));
                vec![
                    self.by_number(are_set.each_ref()),
                    format!("if (order == 0 && {}) {call}", are_set[0]),
                ]
            }
        }
    }

    /// Returns the statements that compare each of the parts that `parts_of` finds in a side.
    fn parts(&self, sides: &Sides, parts_of: impl Fn(&Place) -> Vec<Part>) -> Vec<Vec<String>> {
        let [left, right] = sides.each_ref().map(parts_of);
        let pairs = left.into_iter().zip(right);
        pairs.map(|((c_type, left), (_, right))| self.value(&c_type, &[left, right])).collect()
    }

    fn sequence(&self, c_type: &CType, sides: &Sides) -> Vec<String> {
        let context = self.context;
        let mut body = Vec::from(["left", "right"].map(|side| {
            let [data, length] = ["data", "length"].map(|member| format!("{side}->{member}"));
            let count = match held_bound(c_type) {
                Some(bound) => context.call("comparable_bounded", &[&length, &bound]),
                None => context.call("comparable_entries", &[&data, &length]),
            };
            format!("const size_t {side}_count = {count};")
        }));
        let arrays = sides.each_ref().map(|side| side.member("data"));
        match c_type.parts().first().filter(|entry| **entry != CType::BYTE) {
            None => {
                let [left, right] = &arrays;
                let order =
                    context.call("compare_bytes", &[left, &"left_count", right, &"right_count"]);
                body.push(format!("order = {order};"));
            }
            Some(entry) => {
                let each = self.value(entry, &arrays.each_ref().map(Place::entry));
                body.push(entry_loop(&arrays[0], "left_count && i < right_count", &each));
                body.push(self.by_number(["left_count", "right_count"]));
            }
        }
        body
    }

    fn named(&self, id: TypeId, sides: &Sides) -> Vec<String> {
        let context = self.context;
        let def = &context.contract[id];
        match context.memory.declaration(id) {
            Declaration::Enum => vec![self.by_number(sides.each_ref())],
            Declaration::Struct(_) | Declaration::Typedef(_) => {
                self.parts(sides, |side| context.record_parts(id, def.body.group(0), side)).concat()
            }
            Declaration::TaggedUnion => {
                let tags = sides.each_ref().map(|side| side.member("tag"));

                let cases = context.union_variants(id).map(|variant| {
                    let fields = self.parts(sides, |side| context.variant_parts(id, variant, side));
                    (context.prefix.of_case(&def.item, &variant.item), with_break(fields.concat()))
                });
                let content = switch(&tags[0].to_string(), cases.collect(), &["break;".into()]);
                vec![self.by_number(tags), "if (order != 0) return order;".into(), content]
            }
        }
    }
}

/// Returns a loop over the entries of `array` that ends at the first difference.
fn entry_loop(array: &Place, limit: impl std::fmt::Display, body: &[String]) -> String {
    count_up(&array.index(), format_args!("{limit} && order == 0"), body)
}
