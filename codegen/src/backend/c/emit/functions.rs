//! The functions that one source file has for types and collections, and which are still to write.

use std::cell::RefCell;
use std::collections::HashSet;

use indexmap::IndexMap;

use super::context::Context;
use super::syntax::block;
use crate::backend::c::c_type::CType;
use crate::codec_plan::{Encoding, ShapePlan};
use crate::contract::TypeId;

/// What a function reads or writes.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Target<'c> {
    Type(TypeId),
    /// A string, list, set or map, or a pointer, with the C type that holds it.
    Shape(Encoding<'c>, CType),
}

pub struct Functions<'a, 'c> {
    context: &'a Context<'c>,
    /// `read` or `write`.
    verb: &'static str,
    names: RefCell<IndexMap<Target<'c>, String>>,
    taken_names: RefCell<HashSet<String>>,
}

impl<'a, 'c> Functions<'a, 'c> {
    pub fn new(context: &'a Context<'c>, verb: &'static str) -> Self {
        Self { context, verb, names: RefCell::default(), taken_names: RefCell::default() }
    }

    /// Returns the name of the function for the type `id`, and asks for that function.
    pub fn of_type(&self, id: TypeId) -> String {
        self.name(Target::Type(id), CType::Named(id).stem(self.context.contract))
    }

    /// Returns the name of the function for `plan`, and asks for that function.
    pub fn of_shape(&self, plan: &ShapePlan<'c>, c_type: &CType) -> String {
        let mut stem = c_type.stem(self.context.contract);
        // A `set<u8>` and a `list<nonzero<u8>>` have the C type of `bytes`, but not its encoding.
        match plan.encoding {
            Encoding::Keyed(_) => stem = format!("keyed_{stem}"),
            Encoding::List { .. } if c_type.parts() == [CType::BYTE] => {
                stem = format!("checked_{stem}");
            }
            _ => {}
        }
        self.name(Target::Shape(plan.encoding.clone(), c_type.clone()), stem)
    }

    fn name(&self, target: Target<'c>, stem: String) -> String {
        let new_name = || {
            // One C type may have several encodings, as `list<u32>` and `list<u32le>` do.
            let first = self.context.name(&format!("{}_{stem}", self.verb));
            let others = (2..).map(|number| format!("{first}_layout{number}"));
            let mut names = [first.clone()].into_iter().chain(others);
            names
                .find(|name| self.taken_names.borrow_mut().insert(name.clone()))
                .unwrap_or_default()
        };
        self.names.borrow_mut().entry(target).or_insert_with(new_name).clone()
    }

    /// Returns the prototypes of the private functions, and then the definition of each function
    /// that was asked for. `define` gives a function's signature and body, and may ask for more.
    /// The function of a frame's header is not private, since channels and services call it.
    pub fn write_all(
        &self,
        define: impl Fn(&str, &Target<'c>) -> (String, Vec<String>),
    ) -> Vec<String> {
        let headers = HashSet::<TypeId>::from_iter(self.context.contract.headers().map(|it| it.id));
        let mut prototypes = Vec::new();
        let mut definitions = Vec::new();
        loop {
            let names = self.names.borrow();
            let Some((target, name)) = names.get_index(definitions.len()) else { break };
            let (target, name) = (target.clone(), name.clone());
            drop(names);
            let (mut signature, body) = define(&name, &target);
            if !matches!(target, Target::Type(id) if headers.contains(&id)) {
                signature = format!("static {signature}");
                prototypes.push(format!("{signature};"));
            }
            definitions.push(block(&signature, &body));
        }
        let prototypes = (!prototypes.is_empty()).then(|| prototypes.join("\n"));
        prototypes.into_iter().chain(definitions).collect()
    }
}
