//! An upper estimate of the stack that the generated readers use in a debug build.
//!
//! A debug build gives each temporary its own stack slot, so a frame holds several copies of the
//! values that pass through it. The numbers of copies were measured, and rounded up.

use super::{default_cost, no_alloc};
use crate::backend::rust::memory::Memory;
use crate::backend::rust::plan::StackReserve;
use crate::codec_plan::{Slot, SlotRole, TypePlan};
use crate::contract::{Checked, Schema, Shape, TypeDef, TypeId};
use crate::diagnostic::Faults;
use crate::runtime::wire::Limits;
use crate::runtime::wire::depth::{MIN_RECURSION_STACK, THREAD_STACK};

/// The stack overhead in bytes of going from one type's reader into a nested type's reader, not
/// counting the values that those calls hold.
const CALL_BYTES: usize = 600;
/// The bytes that a field adds to the frame of its type's reader, not counting its value.
const FIELD_BYTES: usize = 100;
/// The bytes that each field of each variant adds to the frame of a derived comparison.
const COMPARED_FIELD_BYTES: usize = 48;

/// How many copies of a struct or tuple value are on the stack while a debug build decodes it.
const RECORD_COPIES: usize = 7;
const ARRAY_COPIES: usize = 7;
const WRAPPER_COPIES: usize = 3;
const ENTRY_COPIES: usize = 4;
const BOUNDED_COPIES: usize = 10;
/// How many copies of a list's entry are on the stack while it is appended to the list. Those
/// frames end before the next entry is read.
const JOIN_COPIES: usize = 8;
const MAP_INSERT_COPIES: usize = 26;
const DEFAULT_COPIES: usize = 4;
/// How many copies of a decoded message are on the stack in entry points such as `decode`, and in
/// their caller.
const ROOT_COPIES: usize = 4;

/// The stack that reading a shape uses, up to the point where it recurses.
#[derive(Clone, Copy, Default)]
struct StackUse {
    /// The maximum bytes of stack that are in use at any point while reading the shape.
    deepest: usize,
    /// The maximum bytes of stack for one level of recursion, that is, until the reader again
    /// reaches one of the mutually recursive types being estimated. `None` if it reaches none of
    /// them.
    level: Option<usize>,
    reaches_recursion: bool,
}

impl StackUse {
    fn of_leaf(deepest: usize) -> Self {
        Self { deepest, ..Self::default() }
    }

    /// Combines the stack use of two values that are read one after the other, by taking the
    /// larger.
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

    /// Whether this stack use fits in a thread's stack. If the shape holds a recursive type, the
    /// minimum stack that the runtime always allows for recursion must fit too.
    fn fits(self) -> bool {
        let levels = if self.reaches_recursion { MIN_RECURSION_STACK } else { 0 };
        self.deepest + levels <= THREAD_STACK
    }
}

/// Returns how much stack the generated readers of recursive types must leave free, or `None` if
/// the default limit on nesting depth already prevents an overflow. Also warns about each type or
/// payload that may overflow the stack without recursion.
pub fn reserve(contract: &Checked, memory: &Memory, faults: &mut Faults) -> Option<StackReserve> {
    let groups = &contract.groups;
    let mut estimator =
        StackEstimator { contract, memory, types: vec![None; contract.types.len()] };
    let mut largest_level = 0;
    for group in groups {
        let need =
            group.iter().map(|id| estimator.of_type(*id)).fold(StackUse::default(), StackUse::or);
        largest_level = largest_level.max(need.level.unwrap_or(0));
        for id in group {
            estimator.types[id.0] = Some(StackUse { level: None, ..need });
        }
    }
    // Users can decode any type directly, and not only a payload, so check the stack use of both.
    // Each entry to check is a shape, the span for a warning, and the types that the shape holds.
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
        let need = estimator.of_root(&shape);
        if need.reaches_recursion {
            reserve = reserve.max(need.deepest);
        }
        // Warn only about the innermost type that is too large, and not about those that hold it.
        let fits = |id| estimator.of_root(&Shape::Named(id)).fits();
        if !need.fits() && held.into_iter().all(fits) {
            let name = contract.spell(&shape);
            let message = format!("reading `{name}` may overflow a 2 MiB stack in a debug build");
            let help = if memory.has_heap {
                "use a `list` in place of a large array or bound, or read it on a larger stack"
            } else {
                no_alloc::BORROW_INSTEAD
            };
            faults.warning(span, message).help(help);
        }
    }
    let comparing = largest_recursive_comparison(contract);
    let deepest = reserve + (largest_level + comparing) * Limits::DEFAULT.max_depth;
    // Round the numbers up, so that most changes to the contract do not change the generated code.
    (deepest > THREAD_STACK).then(|| StackReserve {
        bytes: reserve.min(THREAD_STACK).next_multiple_of(64 << 10),
        comparing: comparing.next_multiple_of(1 << 10),
    })
}

/// Returns the largest stack frame, in bytes, for comparing two values of a recursive type that is
/// part of a map's or set's key. A map compares its keys after reading them, and those frames can
/// be larger than the reader's.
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
    COMPARED_FIELD_BYTES * def.body.fields().count()
}

struct StackEstimator<'c> {
    contract: &'c Checked,
    memory: &'c Memory,
    /// The stack use of each type, indexed by type id. `None` for the mutually recursive types that
    /// are being estimated, and for types not yet reached.
    types: Vec<Option<StackUse>>,
}

impl StackEstimator<'_> {
    fn size(&self, shape: &Shape, holder: Option<TypeId>) -> usize {
        self.memory.layout(shape, holder).size
    }

    fn of_root(&self, shape: &Shape) -> StackUse {
        self.of_shape(shape, None).under(CALL_BYTES + ROOT_COPIES * self.size(shape, None))
    }

    fn of_type(&self, id: TypeId) -> StackUse {
        let def = &self.contract[id];
        let size = self.memory.size_of_type(id);
        let groups = def.body.groups().map(|(_, fields)| {
            let slots = TypePlan::new(self.contract, id).fields(fields).slots;
            let needs = slots.iter().map(|slot| self.of_slot(slot, id));
            // A field that some format version lacks needs more stack, for the temporaries that
            // hold its default, or its value as the narrower type of an older version.
            let marked = slots.iter().filter(|slot| slot.formats.is_marked()).map(|slot| {
                let each = FIELD_BYTES + DEFAULT_COPIES * self.size(&slot.field.shape, Some(id));
                if slot.role == SlotRole::Earlier { 2 * each } else { each }
            });
            let marked: usize = marked.sum();
            needs
                .fold(StackUse::default(), StackUse::or)
                .under(FIELD_BYTES * fields.list.len() + marked)
        });
        // An enum's reader has the temporaries of every variant in its frame, unless it dispatches
        // to one function for each variant.
        let arms = match def.body.variants().len() {
            0 => 0,
            _ if self.memory.is_wide_enum(self.contract, id) => CALL_BYTES,
            count => CALL_BYTES + count * size,
        };
        groups
            .fold(StackUse::default(), StackUse::or)
            .under(CALL_BYTES + RECORD_COPIES * size + arms)
    }

    fn of_slot(&self, slot: &Slot<'_>, holder: TypeId) -> StackUse {
        let read = self.of_shape(&slot.field.shape, Some(holder));
        let default = default_cost::of_default(self.contract, self.memory, slot, holder);
        // A default's lists are written as array literals, which are first built on the stack.
        let lists = DEFAULT_COPIES * default.entries;
        read.or(StackUse::of_leaf(read.deepest + lists))
    }

    fn of_shape(&self, shape: &Shape, holder: Option<TypeId>) -> StackUse {
        let size = self.size(shape, holder);
        let parts = |holder| {
            let needs = shape.children().into_iter().map(|part| self.of_shape(part, holder));
            needs.fold(StackUse::default(), StackUse::or)
        };
        // The stack use of a collection. The stack holds `reading` copies of an entry while it is
        // read, and `keeping` more while it is inserted. `comparing` is the bytes of stack for
        // comparing keys.
        let entries = |keeping: usize, reading: usize, comparing: usize| {
            let entry = self.memory.size_of_entry(shape);
            let keep = StackUse::of_leaf(8 * CALL_BYTES + keeping * entry + comparing);
            parts(None).or(keep).under(2 * CALL_BYTES + reading * entry)
        };
        let comparing = || -> usize {
            let compared = self.contract.reach(shape.key()).types.into_iter();
            compared.map(|id| comparison(&self.contract[id])).sum()
        };
        match shape {
            Shape::Scalar(_) | Shape::Unit | Shape::Bytes | Shape::Pending(_) => {
                StackUse::of_leaf(4 * CALL_BYTES)
            }
            Shape::Alias(..) if let Some(content) = self.memory.chosen_box(shape) => self
                .of_shape(content, None)
                .under(CALL_BYTES + WRAPPER_COPIES * self.size(content, None)),
            Shape::Alias(_, shape) => self.of_shape(shape, holder),
            Shape::Result(..) => parts(holder).under(2 * CALL_BYTES + RECORD_COPIES * size),
            Shape::Bounded(..) => {
                let entry: usize =
                    shape.children().into_iter().map(|it| self.size(it, holder)).sum();
                let keep =
                    StackUse::of_leaf(8 * CALL_BYTES + MAP_INSERT_COPIES * entry + comparing());
                let reading = (ENTRY_COPIES + RECORD_COPIES) * entry + BOUNDED_COPIES * size;
                parts(holder).or(keep).under(3 * CALL_BYTES + reading)
            }
            Shape::Option(_) => parts(holder).under(CALL_BYTES + WRAPPER_COPIES * size),
            Shape::Array(..) => parts(holder).under(CALL_BYTES + ARRAY_COPIES * size),
            Shape::Tuple(elements) => parts(holder)
                .under(CALL_BYTES + RECORD_COPIES * size + FIELD_BYTES * elements.len()),
            Shape::List(_) => entries(JOIN_COPIES, ENTRY_COPIES, 0),
            Shape::Set(_) | Shape::Map(..) => {
                entries(MAP_INSERT_COPIES, ENTRY_COPIES + RECORD_COPIES, comparing())
            }
            Shape::Named(id) => {
                let again = StackUse { deepest: 0, level: Some(0), reaches_recursion: true };
                let need = self.types[id.0].unwrap_or(again);
                if self.memory.is_boxed(holder, *id) {
                    need.under(CALL_BYTES + WRAPPER_COPIES * self.memory.size_of_type(*id))
                } else {
                    need
                }
            }
        }
    }
}
