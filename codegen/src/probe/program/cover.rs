//! Choosing values of the roots that between them hold each telling value of every type.
//!
//! One covers as many types as it can, or a large protocol would take time in the square of its size.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::mem;
use std::rc::Rc;

use super::run::{Frame, UnitId};
use super::tracer::{Tracer, Unit};
use super::writer::Writer;

/// What is left to do for one type, in a tree that reaches each once.
#[derive(Default)]
struct Task {
    holder: Option<UnitId>,
    /// Its values that are still to be built.
    values: Vec<usize>,
    /// The types that it answers for, each with a value of its own that holds one.
    held: Vec<(UnitId, usize)>,
    /// How many values are left here and below.
    left: usize,
}

struct Plan(Vec<Task>);

impl Plan {
    /// Takes the telling values of the types that it reaches, by the members of those that it `enters`.
    fn new(
        units: &mut [Unit],
        roots: impl Iterator<Item = UnitId>,
        enters: fn(&Unit) -> bool,
    ) -> Self {
        let mut tasks: Vec<_> = units.iter().map(|_| Task::default()).collect();
        let mut is_reached = vec![false; units.len()];
        let mut order = Vec::new();
        let mut todo: VecDeque<_> =
            roots.filter(|root| !mem::replace(&mut is_reached[*root], true)).collect();
        while let Some(unit) = todo.pop_front() {
            order.push(unit);
            let is_entered = enters(&units[unit]);
            for (position, value) in units[unit].values.iter_mut().enumerate() {
                tasks[unit].values.extend(mem::take(&mut value.is_telling).then_some(position));
                for &member in value.members.iter().filter(|_| is_entered) {
                    if !mem::replace(&mut is_reached[member], true) {
                        tasks[member].holder = Some(unit);
                        tasks[unit].held.push((member, position));
                        todo.push_back(member);
                    }
                }
            }
        }
        for unit in order.into_iter().rev() {
            tasks[unit].left += tasks[unit].values.len();
            if let Some(holder) = tasks[unit].holder {
                tasks[holder].left += tasks[unit].left;
            }
        }
        Self(tasks)
    }

    /// A value of `unit` that is still to be built, exactly so, or else one that leads to such.
    fn next(&mut self, unit: UnitId) -> Option<(usize, bool)> {
        if let Some(position) = self.0[unit].values.pop() {
            let mut above = Some(unit);
            while let Some(task) = above.map(|unit| &mut self.0[unit]) {
                task.left -= 1;
                above = task.holder;
            }
            return Some((position, true));
        }
        while let Some(&(member, position)) = self.0[unit].held.last() {
            if self.0[member].left > 0 {
                return Some((position, false));
            }
            self.0[unit].held.pop();
        }
        None
    }
}

/// Gives the messages that each root wrote.
pub fn cover(tracer: &mut Tracer, roots: &[(UnitId, Writer)]) -> Vec<Vec<Vec<u8>>> {
    let mut samples = vec![Vec::new(); roots.len()];
    // A picky type may refuse a member's value, and all else in that message would go untried.
    for enters in [|unit: &Unit| !unit.is_picky, |_: &Unit| true] {
        let plan = Plan::new(&mut tracer.units, roots.iter().map(|root| root.0), enters);
        let plan = Rc::new(RefCell::new(plan));
        let steered = Rc::clone(&plan);
        tracer.steering = Some(Box::new(move |unit, frames: &[Frame]| {
            let mut plan = steered.borrow_mut();
            // Off the tree, a recursive type could be steered round for ever.
            let holder = frames.last().map(|frame| frame.unit);
            (plan.0.get(unit)?.holder == holder).then(|| plan.next(unit)).flatten()
        }));
        for (&(unit, writer), samples) in roots.iter().zip(&mut samples) {
            let mut left = usize::MAX;
            while mem::replace(&mut left, plan.borrow().0[unit].left) > left {
                let Some((position, is_exact)) = plan.borrow_mut().next(unit) else { break };
                let script = tracer.units[unit].values[position].script.clone();
                samples.extend(writer.try_out(tracer, Frame::new(unit, script, is_exact)));
            }
        }
    }
    samples
}
