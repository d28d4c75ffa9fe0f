//! Chooses which whole messages to build and serialize, to check that each nested type's
//! `Serialize` writes what its `Deserialize` read. The tracer has already recorded sample values
//! that each `Deserialize` accepts. Together the messages contain every sample whose
//! `ValueRecipe::needs_write_check` is set.
//!
//! Each message covers as many types as it can. Otherwise the time would be quadratic in the size
//! of the protocol.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::mem;
use std::rc::Rc;

use super::run::{Frame, TypeIndex};
use super::tracer::{TracedType, Tracer, WriteSample};

/// The values of one type that still have to be serialized and checked. Tasks form a tree, in which
/// a type's parent is one of the types that contain it.
#[derive(Default)]
struct Task {
    /// The parent type, whose values are built to carry this type's values as members. `None` for a
    /// type that is not reached through another, such as a whole message.
    holder: Option<TypeIndex>,
    /// The values that still have to be built, as indexes into this type's [`TracedType::values`].
    values: Vec<usize>,
    /// The member types that have this type as their `holder`. Each comes with the index, in
    /// [`TracedType::values`], of a value of this type that contains such a member.
    held: Vec<(TypeIndex, usize)>,
    /// How many values still have to be serialized and checked, for this type and all its
    /// descendants in the tree of tasks.
    left: usize,
}

struct CoveragePlan(Vec<Task>);

impl CoveragePlan {
    /// Collects the values that have `needs_write_check` set, in `roots` and in every type inside
    /// them, and clears that flag. The members of a type are searched only if `enters` accepts that
    /// type.
    fn new(
        types: &mut [TracedType],
        roots: impl Iterator<Item = TypeIndex>,
        enters: fn(&TracedType) -> bool,
    ) -> Self {
        let mut tasks: Vec<_> = types.iter().map(|_| Task::default()).collect();
        let mut is_reached = vec![false; types.len()];
        let mut order = Vec::new();
        let mut todo: VecDeque<_> =
            roots.filter(|root| !mem::replace(&mut is_reached[*root], true)).collect();
        while let Some(ty) = todo.pop_front() {
            order.push(ty);
            let is_entered = enters(&types[ty]);
            for (position, value) in types[ty].values.iter_mut().enumerate() {
                tasks[ty]
                    .values
                    .extend(mem::take(&mut value.needs_write_check).then_some(position));
                for &member in value.members.iter().filter(|_| is_entered) {
                    if !mem::replace(&mut is_reached[member], true) {
                        tasks[member].holder = Some(ty);
                        tasks[ty].held.push((member, position));
                        todo.push_back(member);
                    }
                }
            }
        }
        for ty in order.into_iter().rev() {
            tasks[ty].left += tasks[ty].values.len();
            if let Some(holder) = tasks[ty].holder {
                tasks[holder].left += tasks[ty].left;
            }
        }
        Self(tasks)
    }

    /// Returns the index in [`TracedType::values`] of the next value of `ty` to build, or `None` if
    /// nothing in `ty` is left to check. The flag is true if that value itself needs checking, and
    /// false if it is built only because it contains a member with unchecked values.
    fn next(&mut self, ty: TypeIndex) -> Option<(usize, bool)> {
        if let Some(position) = self.0[ty].values.pop() {
            let mut above = Some(ty);
            while let Some(task) = above.map(|ty| &mut self.0[ty]) {
                task.left -= 1;
                above = task.holder;
            }
            return Some((position, true));
        }
        while let Some(&(member, position)) = self.0[ty].held.last() {
            if self.0[member].left > 0 {
                return Some((position, false));
            }
            self.0[ty].held.pop();
        }
        None
    }
}

/// Builds and serializes values of each message type in `roots`, to check that every type writes
/// what it reads. Returns the encoded messages of each root.
pub fn cover(tracer: &mut Tracer, roots: &[(TypeIndex, WriteSample)]) -> Vec<Vec<Vec<u8>>> {
    let values = tracer.types.iter().flat_map(|ty| &ty.values);
    let needed: Vec<_> = values.map(|value| value.needs_write_check).collect();
    let counts: Vec<_> = tracer.types.iter().map(|ty| ty.values.len()).collect();
    let mut samples = vec![Vec::new(); roots.len()];
    // Run twice. The first run does not look inside types that reject some values: if one rejected
    // a member, the rest of that message would go unchecked. The second run covers what is left.
    for enters in [|ty: &TracedType| !ty.has_refused, |_: &TracedType| true] {
        let plan = CoveragePlan::new(&mut tracer.types, roots.iter().map(|root| root.0), enters);
        let plan = Rc::new(RefCell::new(plan));
        let steered = Rc::clone(&plan);
        tracer.steering = Some(Box::new(move |ty, frames: &[Frame]| {
            let mut plan = steered.borrow_mut();
            // Choose a value for the member `ty` only inside the one enclosing type that the plan
            // picked for it, its `holder`. Otherwise a recursive type could nest for ever.
            let holder = frames.last().map(|frame| frame.ty);
            (plan.0.get(ty)?.holder == holder).then(|| plan.next(ty)).flatten()
        }));
        for (&(ty, write), samples) in roots.iter().zip(&mut samples) {
            let mut left = usize::MAX;
            while mem::replace(&mut left, plan.borrow().0[ty].left) > left {
                let Some((position, is_exact)) = plan.borrow_mut().next(ty) else { break };
                let script = tracer.types[ty].values[position].script.clone();
                samples.extend(write(tracer, Frame::new(ty, script, is_exact)));
            }
        }
    }
    // Leave the tracer as it was, so that other roots can be covered too.
    tracer.steering = None;
    let values =
        tracer.types.iter_mut().zip(counts).flat_map(|(ty, count)| &mut ty.values[..count]);
    values.zip(needed).for_each(|(value, needed)| value.needs_write_check = needed);
    samples
}
