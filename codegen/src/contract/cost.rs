//! What building a default takes, besides its own size.

use super::{Body, Checked, Field, Layout, Shape, TypeId, Value};
use crate::runtime::wire::memory::{SIZELESS_VALUE, map_nodes};

/// Upper bounds in bytes, on a 64-bit target.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cost {
    /// What counts against the memory limit.
    pub charge: usize,
    /// The entries of all its lists and maps, and its boxed values.
    pub entries: usize,
}

impl Checked {
    /// The cost of filling in `field`, of the type `holder`, in a format that lacks it.
    pub fn cost_of_default(&self, field: &Field, holder: TypeId) -> Cost {
        let mut cost = Cost::default();
        if let Some(default) = self.default_of_field(field) {
            self.add_cost(&mut cost, &field.shape, &default, Some(holder));
        }
        cost
    }

    fn add_cost(&self, cost: &mut Cost, shape: &Shape, value: &Value, holder: Option<TypeId>) {
        let mut allocate = |charge: usize, entries: usize| {
            cost.charge += charge;
            cost.entries += entries;
        };
        let entry_size = || {
            Layout::of_all(shape.children().into_iter().map(|part| self.layout(part, None))).size
        };
        let (mut shapes, mut values) = (shape.children(), Vec::from_iter(value.items()));
        let mut inner_holder = holder;
        match (shape, value) {
            (_, Value::String(text)) => allocate(text.len(), 0),
            (_, Value::Bytes(bytes)) => allocate(bytes.len(), bytes.len()),
            (_, Value::Option(content)) => values.extend(content.as_deref()),
            (_, Value::Map(map)) => {
                let (nodes, node_size) = map_nodes(map.len(), entry_size());
                allocate(nodes * node_size, nodes * node_size);
                values.extend(map.iter().flat_map(|(key, value)| [key, value]));
                inner_holder = None;
            }
            (Shape::List(_), _) => {
                allocate(values.len() * entry_size(), values.len() * entry_size());
                inner_holder = None;
            }
            (Shape::Named(id), _) => {
                let def = &self[*id];
                if self.is_boxed(holder, *id) {
                    allocate(def.facts.layout.size, def.facts.layout.size);
                }
                let fields = match (&def.body, value) {
                    (Body::Enum(variants), Value::Variant(index, _)) => &variants[*index].fields,
                    (Body::Record(fields), _) => fields,
                    (Body::Enum(_), _) => unreachable!("an enum's value is a variant"),
                };
                if fields.list.is_empty() && def.body.variants().len() < 2 {
                    allocate(SIZELESS_VALUE, 0);
                }
                shapes = fields.list.iter().map(|field| &field.shape).collect();
                inner_holder = Some(*id);
            }
            (Shape::Array(_, 0), _) => allocate(SIZELESS_VALUE, 0),
            _ => {}
        }
        for (shape, value) in shapes.into_iter().cycle().zip(values) {
            self.add_cost(cost, shape, value, inner_holder);
        }
    }
}
