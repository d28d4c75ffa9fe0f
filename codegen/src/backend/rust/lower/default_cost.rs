//! The memory that a reader uses to build a field's default, apart from the value's own size.

use crate::backend::rust::memory::Memory;
use crate::codec_plan::{IfAbsent, Slot};
use crate::contract::{Checked, Length, Shape, TypeId, Value};
use crate::runtime::wire::memory_limit::{ZERO_SIZED_COST, map_nodes};

/// Upper bounds on the memory that a default uses, in bytes on a 64-bit target.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cost {
    /// The bytes that count against the reader's memory limit.
    pub charge: usize,
    /// The total size in bytes of the default's list entries, map entries and boxed values. They
    /// are built on the stack before they move to the heap.
    pub entries: usize,
}

/// Returns the memory that a reader uses to build the default of the field at `slot`, a position in
/// the bytes of the type `holder`. The cost is zero if the reader never uses a default there.
pub fn of_default(contract: &Checked, memory: &Memory, slot: &Slot<'_>, holder: TypeId) -> Cost {
    let mut counter = CostCounter { contract, memory, cost: Cost::default() };
    if let IfAbsent::UseDefault(default) = &slot.if_absent {
        counter.add(&slot.field.shape, default, Some(holder));
    }
    counter.cost
}

struct CostCounter<'c> {
    contract: &'c Checked,
    memory: &'c Memory,
    cost: Cost,
}

impl CostCounter<'_> {
    fn add(&mut self, shape: &Shape, value: &Value, mut holder: Option<TypeId>) {
        let Self { contract, memory, .. } = *self;
        match shape {
            Shape::Scalar(_) => {
                if let Value::String(text) = value {
                    self.cost.charge += text.len();
                }
            }
            Shape::Bytes | Shape::List(_) => {
                let count =
                    if let Value::Bytes(bytes) = value { bytes.len() } else { value.items().len() };
                self.allocate(count * memory.size_of_entry(shape));
                holder = None;
            }
            Shape::Set(_) | Shape::Map(..) => {
                let count = value.children().count() / shape.children().len();
                let (nodes, size) = map_nodes(count, memory.size_of_entry(shape));
                self.allocate(nodes * size);
                holder = None;
            }
            Shape::Named(id) => {
                if memory.is_boxed(holder, *id) {
                    self.allocate(memory.size_of_type(*id));
                }
                if value.items().is_empty() && contract[*id].body.variants().len() < 2 {
                    self.cost.charge += ZERO_SIZED_COST;
                }
                holder = Some(*id);
            }
            Shape::Alias(..) if let Some(content) = memory.chosen_box(shape) => {
                self.allocate(memory.layout(content, None).size);
                return self.add(content, value, None);
            }
            Shape::Alias(_, shape) => return self.add(shape, value, holder),
            Shape::Unit | Shape::Array(_, Length { value: 0, .. }) => {
                self.cost.charge += ZERO_SIZED_COST
            }
            Shape::Option(_) | Shape::Result(..) | Shape::Bounded(..) => {}
            Shape::Array(..) | Shape::Tuple(_) | Shape::Pending(_) => {}
        }
        // An array of equal entries stores the entry once, so count it once and multiply.
        let (once, times) = value.repeated_items();
        let before = self.cost;
        let distinct = if times > 1 { once.len() } else { usize::MAX };
        for (shape, child) in contract.children_of(shape, value).take(distinct) {
            self.add(shape, child, holder);
        }
        self.cost.charge += (self.cost.charge - before.charge) * (times - 1);
        self.cost.entries += (self.cost.entries - before.entries) * (times - 1);
    }

    fn allocate(&mut self, bytes: usize) {
        self.cost.charge += bytes;
        self.cost.entries += bytes;
    }
}
