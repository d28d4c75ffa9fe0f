//! Merges the shapes of services, and keeps hand-written services in step with renamed types.

use std::collections::{HashMap, HashSet};

use super::merger::{Merger, shape_json};
use crate::check::shape_syntax::{Head, ShapeExpr};
use crate::import::document::{edit_shapes, service_messages, service_messages_mut};
use crate::import::json_edit::{Object, as_text, get, members};
use crate::import::roots::Roots;
use crate::json::{Json, Node};

impl Merger<'_> {
    /// Returns the contract's `services`, with the imported ones in `roots` and the imported
    /// shapes.
    pub fn services(&mut self, roots: &Roots) -> Object {
        let mut services = Object::of(get(self.old.json, "services"));
        roots.services.iter().for_each(|(name, service)| services.set(name, service.clone()));
        let imported = roots.payloads.iter().filter(|root| root.is_of_a_service);
        let imported: HashMap<_, _> = imported.map(|root| (&*root.payload, root)).collect();
        let old = self.old.services().into_iter().flat_map(|(name, it)| service_messages(name, it));
        let old: HashMap<_, _> = old.map(|(payload, shape)| (payload, Node::from(shape))).collect();
        for (name, service) in services.values_mut() {
            for (payload, shape) in service_messages_mut(name, service) {
                let Some(root) = imported.get(&*payload) else { continue };
                let old = old.get(&payload);
                let written = old.and_then(|old| ShapeExpr::parse(as_text(&old.value)?));
                *shape = shape_json(&self.root_shape(root, written), old);
            }
        }
        services
    }

    /// Gives the crate's renamed types their new names in the services of `contract`, and in the
    /// hand-written types that those hold. A type that another crate has too keeps its name there.
    pub fn follow_renames(&self, contract: &mut Object, roots: &Roots) {
        let old = self.old;
        let is_foreign =
            |name: &&String| old.service(name).is_some_and(|it| it.get("origin").is_some());
        let foreign: HashSet<_> = roots.other_services.iter().filter(is_foreign).collect();
        let payloads =
            roots.foreign.iter().chain(&roots.unchecked).filter_map(|it| old.payload(it));
        let theirs = old.reach(payloads.chain(foreign.iter().filter_map(|it| old.service(it))));
        let renamed = self.renamed.iter().filter(|(_, former)| !theirs.types.contains(*former));
        let successors: HashMap<_, _> = renamed.map(|(new, former)| (&**former, *new)).collect();
        let rename = |shape: &mut ShapeExpr| {
            if let Some(new) = shape.name().and_then(|name| successors.get(&*name)) {
                shape.head = Head::of_bare_word(new);
            }
        };
        let held = old.reach(members(old.json, "services").into_iter().map(|(_, it)| it)).types;
        contract.edit("types", |types| {
            let own = types.values_mut().filter(|(name, _)| held.contains(*name));
            own.for_each(|(_, def)| edit_shapes(def, &rename));
        });
        contract.edit("services", |services| {
            for (_, service) in services.values_mut() {
                edit_shapes(service, &rename);
                *service = self.with_renamed_header_fields(service);
            }
        });
    }

    /// Returns a channel or service with the current names of the header fields that it refers to.
    pub fn with_renamed_header_fields(&self, written: &Json) -> Json {
        let text = |key| get(written, key).and_then(as_text);
        let renames = text("header").and_then(|header| self.renamed_members.get(header));
        let mut renamed = Object::of(Some(written));
        for key in ["select", "sequence"] {
            if let Some((renames, field)) = renames.zip(text(key)) {
                renamed.set(key, renames.of_field(field));
            }
        }
        renamed.into()
    }
}
