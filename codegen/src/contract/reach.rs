//! Finds the named types and `pending` placeholders that a type contains, at any depth.

use std::collections::BTreeSet;

use super::{Channel, Checked, Form, Header, Leaf, Payload, PendingId, Shape, TypeDef, TypeId};

#[derive(Debug, Default)]
pub struct Reach {
    pub types: BTreeSet<TypeId>,
    pub pending: BTreeSet<PendingId>,
}

impl Checked {
    pub fn reach<'c>(&'c self, roots: impl IntoIterator<Item = &'c Shape>) -> Reach {
        self.reach_through(roots, |_| true)
    }

    pub fn has_marks(&self, shape: &Shape) -> bool {
        shape.named_types().any(|id| self[id].facts.has_marks)
    }

    /// The types that `roots` hold, at any depth, whose bytes differ between envelope formats
    /// because they contain a field or variant with `added_in` or `removed_in`.
    pub fn marked_types<'c>(
        &'c self,
        roots: impl IntoIterator<Item = &'c Shape>,
    ) -> BTreeSet<TypeId> {
        self.reach_through(roots, |id| self[id].facts.has_marks).types
    }

    /// Finds the named types and `pending` placeholders that `roots` contain, at any depth. A type
    /// that fails `is_wanted` is left out, and its fields are not searched.
    pub fn reach_through<'c>(
        &'c self,
        roots: impl IntoIterator<Item = &'c Shape>,
        is_wanted: impl Fn(TypeId) -> bool,
    ) -> Reach {
        let mut reach = Reach::default();
        let mut todo: Vec<&Shape> = roots.into_iter().collect();
        while let Some(shape) = todo.pop() {
            match shape.form() {
                Form::Named(id) if is_wanted(id) && reach.types.insert(id) => {
                    todo.extend(self[id].body.fields().map(|field| &field.shape));
                }
                Form::Leaf(Leaf::Pending(id)) => _ = reach.pending.insert(id),
                _ => todo.extend(shape.children()),
            }
        }
        reach
    }

    /// Finds every named type and `pending` placeholder that can occur in a RON data file of any of
    /// the contract's registries.
    pub fn reach_of_registries(&self) -> Reach {
        let entries: Vec<_> =
            self.registries.iter().map(|registry| Shape::Named(registry.entry)).collect();
        self.reach(&entries)
    }

    /// The payloads that contain `part`, a placeholder for a type that is not described yet. Those
    /// of their messages that hold it cannot be read.
    pub fn payloads_limited_by(&self, part: PendingId) -> impl Iterator<Item = &Payload> {
        let limited = self
            .schemas()
            .filter(move |(_, schema)| self.reach([&schema.shape]).pending.contains(&part));
        limited.map(|(payload, _)| payload)
    }

    /// The channels whose frame header contains `part`, a placeholder for a type that is not
    /// described yet.
    pub fn channels_limited_by(&self, part: PendingId) -> impl Iterator<Item = &Channel> {
        let is_limited =
            move |header: &Header| self.reach([&Shape::Named(header.id)]).pending.contains(&part);
        self.generated_channels()
            .filter(move |channel| channel.header.as_ref().is_some_and(is_limited))
    }

    /// The names of the fields (such as `ActionDef::Typed.1`) and payloads that use the `pending`
    /// placeholder `part` in their own type expression, and not just through a named type.
    pub fn holders_of(&self, part: PendingId) -> Vec<String> {
        let holds = |shape: &Shape| shape.parts().contains(&&Shape::Pending(part));
        let members = self.types.iter().flat_map(TypeDef::members);
        let mut holders: Vec<_> =
            members.filter(|(_, field)| holds(&field.shape)).map(|(path, _)| path).collect();
        let payloads = self.schemas().filter(|(_, schema)| holds(&schema.shape));
        holders.extend(payloads.map(|(payload, _)| payload.item.name.clone()));
        holders
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use crate::load::Loaded;

    /// `reached-types.json` lists the types that each payload holds, according to the documentation
    /// of the Manifold game engine. The test computes the same lists from a stored release of
    /// Manifold's contract, which was written from that documentation.
    #[test]
    fn each_manifold_payload_reaches_the_types_that_the_engine_lists() {
        let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
        let listed = std::fs::read(root.join("tests/data/reached-types.json")).unwrap();
        let listed: BTreeMap<String, BTreeSet<String>> = serde_json::from_slice(&listed).unwrap();
        let release = root.join("tests/data/releases/d2e5acf/manifold/contract.json");
        let contract = Loaded::without_wit(&release).unwrap().checked;
        let computed = contract.schemas().map(|(payload, schema)| {
            let types = contract.reach([&schema.shape]).types.into_iter();
            (payload.item.name.clone(), types.map(|id| contract[id].item.name.clone()).collect())
        });
        assert_eq!(computed.collect::<BTreeMap<_, _>>(), listed);
    }
}
