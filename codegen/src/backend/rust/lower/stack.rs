//! How much stack the generated readers can take, estimated from above for a debug build.
//!
//! A debug build gives each temporary a slot of its own, so a frame is some copies of the values
//! that pass through it. The numbers of copies are measured ones, rounded up.

use super::{cost, heap};
use crate::backend::rust::memory::Memory;
use crate::backend::rust::plan::StackReserve;
use crate::codec_plan::{Slot, SlotRole, TypePlan};
use crate::contract::{Checked, Schema, Shape, TypeDef, TypeId};
use crate::diagnostic::Faults;
use crate::runtime::wire::Limits;
use crate::runtime::wire::depth::{LEAST_FOR_RECURSION, THREAD_STACK};

/// The frames between one reader and the next, apart from the values in them.
const CALL: usize = 600;
/// What a field adds to its holder's frame, apart from its value.
const FIELD: usize = 100;
/// What each field of each variant adds to the frame of a derived comparison.
const COMPARED_FIELD: usize = 48;

/// The copies of a value in the frames that read it from its parts.
const RECORD_COPIES: usize = 7;
const ARRAY_COPIES: usize = 7;
const WRAPPER_COPIES: usize = 3;
const ENTRY_COPIES: usize = 4;
const BOUNDED_COPIES: usize = 10;
/// The copies in frames that end before the next entry is read.
const JOIN_COPIES: usize = 8;
const MAP_INSERT_COPIES: usize = 26;
const DEFAULT_COPIES: usize = 4;
/// The copies that the entry points and their caller hold.
const ROOT_COPIES: usize = 4;

/// The stack that reading a shape takes, up to where it recurses.
#[derive(Clone, Copy, Default)]
struct Need {
    /// The most on any way through.
    deepest: usize,
    /// The most on a way back into the group that is being worked out, if there is one.
    level: Option<usize>,
    reaches_recursion: bool,
}

impl Need {
    fn of_leaf(deepest: usize) -> Self {
        Self { deepest, ..Self::default() }
    }

    /// One of the two is read at a time.
    fn or(self, other: Self) -> Self {
        Self {
            deepest: self.deepest.max(other.deepest),
            level: self.level.max(other.level),
            reaches_recursion: self.reaches_recursion || other.reaches_recursion,
        }
    }

    fn under(self, frame: usize) -> Self {
        let deepest = self.deepest + frame;
        let level = self.level.map(|level| level + frame);
        Self { deepest, level, ..self }
    }

    /// Whether a thread has room for this, and for the levels that recursion always gets.
    fn fits(self) -> bool {
        let levels = if self.reaches_recursion { LEAST_FOR_RECURSION } else { 0 };
        self.deepest + levels <= THREAD_STACK
    }
}

/// What recursive types must leave, if they have to count bytes. Warns of what needs too much
/// stack by itself.
pub fn reserve(contract: &Checked, memory: &Memory, faults: &mut Faults) -> Option<StackReserve> {
    let groups = &contract.groups;
    let mut estimate = Estimate { contract, memory, types: vec![None; contract.types.len()] };
    let mut largest_level = 0;
    for group in groups {
        let need = group.iter().map(|id| estimate.of_type(*id)).fold(Need::default(), Need::or);
        largest_level = largest_level.max(need.level.unwrap_or(0));
        for id in group {
            estimate.types[id.0] = Some(Need { level: None, ..need });
        }
    }
    // Any type can be read as a message of its own. Each root comes with the types that it holds.
    let types = groups.iter().map(|group| {
        let fields = group.iter().flat_map(|id| contract[*id].body.fields());
        let held = fields.flat_map(|field| field.shape.named_types());
        let held: Vec<_> = held.filter(|id| !group.contains(id)).collect();
        (Shape::Named(group[0]), contract[group[0]].item.span, held)
    });
    let payloads = contract.schemas().map(|(_, Schema { shape, shape_span, .. })| {
        (shape.clone(), *shape_span, shape.named_types().collect())
    });
    let mut reserve = 0;
    for (shape, span, held) in types.chain(payloads) {
        let need = estimate.of_root(&shape);
        if need.reaches_recursion {
            reserve = reserve.max(need.deepest);
        }
        // Blame the innermost type alone.
        let fits = |id| estimate.of_root(&Shape::Named(id)).fits();
        if !need.fits() && held.into_iter().all(fits) {
            let name = contract.spell(&shape);
            let message = format!("reading `{name}` may overflow a 2 MiB stack in a debug build");
            let help = if memory.has_heap {
                "use a `list` in place of a large array or bound, or read it on a larger stack"
            } else {
                heap::BORROW_INSTEAD
            };
            faults.warning(span, message).help(help);
        }
    }
    let comparing = largest_recursive_comparison(contract);
    let deepest = reserve + (largest_level + comparing) * Limits::DEFAULT.max_depth;
    // Rounded, so that most changes to the contract leave them as they are.
    (deepest > THREAD_STACK).then(|| StackReserve {
        bytes: reserve.min(THREAD_STACK).next_multiple_of(64 << 10),
        comparing: comparing.next_multiple_of(1 << 10),
    })
}

/// A map compares its keys once they are read, in frames that can be larger than the reader's.
fn largest_recursive_comparison(contract: &Checked) -> usize {
    let shapes = contract.written_shapes().flat_map(|(shape, ..)| shape.parts());
    let keys = contract.reach(shapes.filter_map(Shape::key)).types.into_iter();
    keys.map(|id| &contract[id])
        .filter(|def| def.facts.recursive)
        .map(comparison)
        .max()
        .unwrap_or(0)
}

fn comparison(def: &TypeDef) -> usize {
    COMPARED_FIELD * def.body.fields().count()
}

struct Estimate<'c> {
    contract: &'c Checked,
    memory: &'c Memory,
    /// What each type needs, but for those of the group that is being worked out and later ones.
    types: Vec<Option<Need>>,
}

impl Estimate<'_> {
    fn size(&self, shape: &Shape, holder: Option<TypeId>) -> usize {
        self.memory.layout(shape, holder).size
    }

    fn of_root(&self, shape: &Shape) -> Need {
        self.of_shape(shape, None).under(CALL + ROOT_COPIES * self.size(shape, None))
    }

    fn of_type(&self, id: TypeId) -> Need {
        let def = &self.contract[id];
        let size = self.memory.size_of_type(id);
        let groups = def.body.groups().map(|(_, fields)| {
            let slots = TypePlan::new(self.contract, id).fields(fields).slots;
            let needs = slots.iter().map(|slot| self.of_slot(slot, id));
            // A slot that some format lacks has temporaries for the value that replaces it.
            let marked = slots.iter().filter(|slot| slot.formats.is_marked()).map(|slot| {
                let each = FIELD + DEFAULT_COPIES * self.size(&slot.field.shape, Some(id));
                if slot.role == SlotRole::Earlier { 2 * each } else { each }
            });
            let marked: usize = marked.sum();
            needs.fold(Need::default(), Need::or).under(FIELD * fields.list.len() + marked)
        });
        // Unless it is wide, an enum's own frame has the temporaries of every variant.
        let arms = match def.body.variants().len() {
            0 => 0,
            _ if self.memory.is_wide(self.contract, id) => CALL,
            count => CALL + count * size,
        };
        groups.fold(Need::default(), Need::or).under(CALL + RECORD_COPIES * size + arms)
    }

    fn of_slot(&self, slot: &Slot<'_>, holder: TypeId) -> Need {
        let read = self.of_shape(&slot.field.shape, Some(holder));
        let default = cost::of_default(self.contract, self.memory, slot, holder);
        // A default's lists are written out as arrays, which start on the stack.
        let lists = DEFAULT_COPIES * default.entries;
        read.or(Need::of_leaf(read.deepest + lists))
    }

    fn of_shape(&self, shape: &Shape, holder: Option<TypeId>) -> Need {
        let size = self.size(shape, holder);
        let parts = |holder| {
            let needs = shape.children().into_iter().map(|part| self.of_shape(part, holder));
            needs.fold(Need::default(), Need::or)
        };
        // An entry is read under `reading` copies of it, and then kept with `keeping` more.
        let entries = |keeping: usize, reading: usize, comparing: usize| {
            let entry = self.memory.size_of_entry(shape);
            let keep = Need::of_leaf(8 * CALL + keeping * entry + comparing);
            parts(None).or(keep).under(2 * CALL + reading * entry)
        };
        let comparing = || -> usize {
            let compared = self.contract.reach(shape.key()).types.into_iter();
            compared.map(|id| comparison(&self.contract[id])).sum()
        };
        match shape {
            Shape::Scalar(_) | Shape::Unit | Shape::Bytes | Shape::Pending(_) => {
                Need::of_leaf(4 * CALL)
            }
            Shape::Alias(..) if let Some(content) = self.memory.chosen_box(shape) => {
                self.of_shape(content, None).under(CALL + WRAPPER_COPIES * self.size(content, None))
            }
            Shape::Alias(_, shape) => self.of_shape(shape, holder),
            Shape::Result(..) => parts(holder).under(2 * CALL + RECORD_COPIES * size),
            Shape::Bounded(..) => {
                let entry: usize =
                    shape.children().into_iter().map(|it| self.size(it, holder)).sum();
                let keep = Need::of_leaf(8 * CALL + MAP_INSERT_COPIES * entry + comparing());
                let reading = (ENTRY_COPIES + RECORD_COPIES) * entry + BOUNDED_COPIES * size;
                parts(holder).or(keep).under(3 * CALL + reading)
            }
            Shape::Option(_) => parts(holder).under(CALL + WRAPPER_COPIES * size),
            Shape::Array(..) => parts(holder).under(CALL + ARRAY_COPIES * size),
            Shape::Tuple(elements) => {
                parts(holder).under(CALL + RECORD_COPIES * size + FIELD * elements.len())
            }
            Shape::List(_) => entries(JOIN_COPIES, ENTRY_COPIES, 0),
            Shape::Set(_) | Shape::Map(..) => {
                entries(MAP_INSERT_COPIES, ENTRY_COPIES + RECORD_COPIES, comparing())
            }
            Shape::Named(id) => {
                let again = Need { deepest: 0, level: Some(0), reaches_recursion: true };
                let need = self.types[id.0].unwrap_or(again);
                if self.memory.is_boxed(holder, *id) {
                    need.under(CALL + WRAPPER_COPIES * self.memory.size_of_type(*id))
                } else {
                    need
                }
            }
        }
    }
}
