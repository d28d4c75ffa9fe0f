//! Working out each type's minimum and maximum encoded length for REFERENCE.md. If a type's bytes
//! differ between the format versions of a payload, the lengths cover every supported version.

use std::collections::{BTreeSet, HashMap};

use crate::contract::{Checked, Envelope, Shape, TypeId};
use crate::runtime::wire::Encode;

/// The minimum and maximum encoded length of a type, in bytes. The minimum is `None` if the type
/// has no values, and the maximum is `None` if there is no limit.
pub type Bounds = (Option<usize>, Option<usize>);

/// The minimum and maximum encoded length of each type whose bytes differ between format versions.
/// The lengths of any other type are already in its `TypeDef::facts`.
pub struct Sizes(HashMap<TypeId, Bounds>);

impl Sizes {
    pub fn of(contract: &Checked) -> Self {
        let mut sizes = Self(HashMap::new());
        for (_, schema) in contract.schemas() {
            let Some(envelope) = schema.envelope else { continue };
            sizes.add(contract, envelope, &contract.marked_types([&schema.shape]));
        }
        sizes
    }

    fn add(&mut self, contract: &Checked, envelope: Envelope, types: &BTreeSet<TypeId>) {
        let marks = types.iter().flat_map(|id| contract[*id].body.marked());
        let marks = marks.flat_map(|(_, formats)| formats.marks()).chain([envelope.oldest]);
        let groups: Vec<_> = contract.groups.iter().filter(|it| types.contains(&it[0])).collect();
        for format in marks.filter(|format| envelope.has(*format)).collect::<BTreeSet<_>>() {
            let mut now = Self(types.iter().map(|id| (*id, (None, None))).collect());
            for group in &groups {
                // Repeat until nothing changes, since each pass over mutually recursive types may
                // find a shorter value.
                while group.iter().filter(|id| now.measure(contract, **id, format)).count() > 0 {}
            }
            for (id, (least, greatest)) in now.0 {
                let all = self.0.entry(id).or_insert((least, greatest));
                *all = (
                    all.0.into_iter().chain(least).min(),
                    all.1.zip(greatest).map(|(a, b)| a.max(b)),
                );
            }
        }
    }

    /// Computes and stores the minimum and maximum encoded length of the type `id` in format
    /// version `format`. Returns whether they differ from the lengths stored before.
    fn measure(&mut self, contract: &Checked, id: TypeId, format: u16) -> bool {
        let form = contract[id].body.form(format);
        let least = form.min_wire_len(&|id| self.of_type(contract, id).0);
        let bounds = (least, form.max_wire_len(&|id| self.of_type(contract, id).1));
        self.0.insert(id, bounds) != Some(bounds)
    }

    fn of_type(&self, contract: &Checked, id: TypeId) -> Bounds {
        let facts = &contract[id].facts;
        self.0.get(&id).copied().unwrap_or((facts.min_wire_len, facts.max_wire_len))
    }

    pub fn of_shape(&self, contract: &Checked, shape: &Shape) -> Bounds {
        let least = shape.form().min_wire_len(&|id| self.of_type(contract, id).0);
        let greatest = shape.form().max_wire_len(&|id| self.of_type(contract, id).1);
        let Some(Envelope { oldest, current }) =
            shape.type_id().and_then(|id| contract[id].envelope)
        else {
            return (least, greatest);
        };
        // The message starts with its format version as a varint, which `least` and `greatest`
        // count as the shortest and the longest `u16`. Count the real lengths of the oldest and the
        // current version number instead.
        let any = (u16::MIN.encoded_len(), u16::MAX.encoded_len());
        (
            least.map(|size| size - any.0 + oldest.encoded_len()),
            greatest.map(|size| size - any.1 + current.encoded_len()),
        )
    }
}
