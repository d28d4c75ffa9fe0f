//! Explores every branch of a type's `Deserialize`: its variants, its options, and the values that
//! it accepts.

use std::collections::BTreeMap;
use std::mem;

use super::candidates::{self, TEXTS};
use super::protocol::{AcceptedNumbers, Discriminant, Int, NodeId};
use super::run::{BuildError, ChoiceKind, ChoicePoint, Run, TypeIndex};
use super::tracer::{Outcome, Tracer};

/// The largest length limit that a contract can give a string or collection.
const MAX_BOUND: i128 = 1 << 16;
/// The maximum number of members of a tuple or struct that are varied one at a time, to see whether
/// their values change what the type reads.
const MAX_VARIED_MEMBERS: usize = 8;
/// The maximum number of values that are tried for one member of a tuple or struct, to see whether
/// its value changes what the type reads.
const MAX_MEMBER_VALUES: usize = 300;
/// `tell_members_apart` rebuilds a value with different contents in each member. It skips a value
/// that takes more deserializer calls than this.
const MAX_DISTINCT_POINTS: usize = 300;
/// How many variant indexes are tried on a hand-written enum, whose list of variant names may be
/// incomplete.
const HAND_WRITTEN_INDEXES: usize = 256;

pub fn explore(tracer: &mut Tracer, ty: TypeIndex) {
    Explorer { tracer, ty }.follow(&[]);
}

/// Retries each attempt to build a value that stopped because no value was known yet for a member's
/// type. Repeats until no more progress is made.
pub fn finish(tracer: &mut Tracer) {
    let with_values =
        |tracer: &Tracer| tracer.types.iter().filter(|it| !it.values.is_empty()).count();
    loop {
        let before = with_values(tracer);
        let mut stuck = Vec::new();
        let known = tracer.types.len();
        for (ty, script) in mem::take(&mut tracer.blocked) {
            let outcome = Explorer { tracer, ty }.follow(&script);
            stuck.extend(outcome.blocked_struct.map(|node| (ty, script, node)));
        }
        if (with_values(tracer), tracer.types.len()) != (before, known) {
            continue;
        }
        // The structs in `stuck` have a field for which no value can be built, which hides the
        // fields after it. Learn the types of those fields by deserializing the struct from a map
        // that has just one of them.
        for (ty, script, node) in stuck {
            for position in tracer.graph[node].parts.len()..=tracer.graph[node].names.len() {
                if !tracer.graph[node].is_counted {
                    let run = Run { only_field: Some((node, position)), ..Run::default() };
                    tracer.attempt(ty, &script, run);
                }
            }
        }
        if tracer.types.len() == known {
            return;
        }
    }
}

struct Explorer<'t> {
    tracer: &'t mut Tracer,
    ty: TypeIndex,
}

impl Explorer<'_> {
    /// Deserializes the type `self.ty`, giving its deserializer calls the made-up inputs in
    /// `script`. Then tries other inputs, such as other variants or lengths, for each call that has
    /// not been explored yet. Returns the outcome of the first attempt.
    fn follow(&mut self, script: &[i128]) -> Outcome {
        let outcome = self.tracer.attempt(self.ty, script, Run::default());
        if outcome.result == Err(BuildError::Blocked) {
            self.tracer.blocked.push((self.ty, script.into()));
        }
        let points = &outcome.points;
        for (position, point) in points.iter().enumerate() {
            if !is_member(point) && self.mark_explored(point.node) {
                self.vary(&points[..position], *point, &outcome.result);
            }
        }
        let is_refused = matches!(outcome.result, Err(BuildError::Refused(_)));
        if outcome.hand_written_row.is_some_and(|row| self.mark_explored(row)) {
            self.vary_members(points, false);
        } else if is_refused && !self.has_value() && points.iter().any(is_member) {
            self.vary_members(points, true);
        }
        if outcome.result.is_ok() {
            self.tell_members_apart(points);
        }
        outcome
    }

    /// Builds the value whose deserializer calls are recorded in `points` again, but with a
    /// different value in each scalar member, as in `(1, 2)` instead of `(0, 0)`. Serializing it
    /// later exposes a `Serialize` that writes the members in the wrong order.
    fn tell_members_apart(&mut self, points: &[ChoicePoint]) {
        let mut scalars = 0;
        let script = points.iter().map(|point| match point.kind {
            ChoiceKind::Member(ty) if !self.tracer.graph[point.node].rust.contains("::") => {
                let values = &self.tracer.types[ty].values;
                scalars += 1;
                if values[0].members.is_empty() {
                    (scalars % values.len()) as i128
                } else {
                    point.choice
                }
            }
            _ => point.choice,
        });
        let script: Vec<_> = script.collect();
        if scalars > 1 && points.len() <= MAX_DISTINCT_POINTS {
            self.tracer.attempt(self.ty, &script, Run::default());
        }
    }

    /// Records that other inputs are being tried for the deserializer call at `node`. Returns false
    /// if that was already recorded.
    fn mark_explored(&mut self, node: NodeId) -> bool {
        self.tracer.types[self.ty].explored.insert(node)
    }

    fn has_value(&self) -> bool {
        !self.tracer.types[self.ty].values.is_empty()
    }

    fn follow_with(
        &mut self,
        before: &[ChoicePoint],
        choice: i128,
    ) -> Result<Discriminant, BuildError> {
        let script: Vec<_> = before.iter().map(|point| point.choice).chain([choice]).collect();
        self.follow(&script).result
    }

    /// Runs `search`, which adds values that the type accepts, and marks only the first new value
    /// to be serialized later as a test (`needs_write_check`). The others are many and alike, so
    /// testing them all would be wasted time.
    fn checking_only_the_first<T>(&mut self, search: impl FnOnce(&mut Self) -> T) -> T {
        let known = self.tracer.types[self.ty].values.len();
        let result = search(self);
        let found = self.tracer.types[self.ty].values.iter_mut().skip(known + 1);
        found.for_each(|value| value.needs_write_check = false);
        result
    }

    /// Deserializes the type again with each other input for the deserializer call `point`, such as
    /// `Some` after `None`. `before` holds the calls that lead up to it, and `first` is the result
    /// with the original input.
    fn vary(
        &mut self,
        before: &[ChoicePoint],
        point: ChoicePoint,
        first: &Result<Discriminant, BuildError>,
    ) {
        match point.kind {
            ChoiceKind::Either | ChoiceKind::Option => _ = self.follow_with(before, 1),
            ChoiceKind::Variant => self.variants(before, point.node),
            ChoiceKind::OneOf(count) => {
                (1..count).for_each(|choice| _ = self.follow_with(before, choice as i128));
            }
            ChoiceKind::Int(int) => {
                self.numbers(before, point.node, int, first);
                self.single_bits(before, point.node, int);
            }
            ChoiceKind::Text | ChoiceKind::Length => self.lengths(before, point, first.is_ok()),
            ChoiceKind::Member(_) => {}
        }
    }

    /// Adds a value for each bit of the integer at `node`, if its type may be flags. Serializing
    /// those values later shows the name of each bit.
    fn single_bits(&mut self, before: &[ChoicePoint], node: NodeId, int: Int) {
        if int.signed || !self.tracer.format_aware.borrow().contains(&node) {
            return;
        }
        for bit in 0..int.bits {
            if matches!(self.follow_with(before, 1 << bit), Err(BuildError::Refused(_))) {
                self.tracer.graph[node].bits.insert(bit, None);
            }
        }
    }

    fn variants(&mut self, before: &[ChoicePoint], node: NodeId) {
        let known = &self.tracer.graph[node];
        let min = if known.is_derived { 0 } else { HAND_WRITTEN_INDEXES };
        for index in 1..=known.names.len().max(min) {
            _ = self.follow_with(before, index as i128);
        }
    }

    fn lengths(
        &mut self,
        before: &[ChoicePoint],
        ChoicePoint { node, kind, .. }: ChoicePoint,
        takes_none: bool,
    ) {
        let one = self.follow_with(before, 1);
        if one == Err(BuildError::Blocked) {
            return;
        }
        // Try two and three entries, since a visitor may read later entries as other types.
        let takes_few = self
            .checking_only_the_first(|this| [2, 3].map(|it| this.follow_with(before, it).is_ok()));
        if !takes_none && one.is_err() && takes_few == [false; 2] {
            let texts = (0..TEXTS.len() as i128).map(|it| !it).filter(|_| kind == ChoiceKind::Text);
            texts.chain(candidates::lengths()).find(|it| self.follow_with(before, *it).is_ok());
        }
        // A number in a type's name, as in `ArrayVec<u8, 4>`, may be its bound, so test that. A
        // `heapless` type needs no test, since `import` reads the bound from its name.
        let known = &self.tracer.graph[node];
        let names = [&known.rust, &known.visited].into_iter().filter(|name| {
            !["alloc::", "std::", "heapless::"].iter().any(|start| name.starts_with(start))
        });
        let suggested = names.filter_map(|name| candidates::numbers_in(name).next_back()).next();
        if let Some(bound) =
            suggested.filter(|it| (1..=MAX_BOUND).contains(it) && is_only_options(before))
        {
            let [at, past] = self.checking_only_the_first(|this| {
                [0, 1].map(|it| this.follow_with(before, bound + it))
            });
            if at.is_ok() && matches!(past, Err(BuildError::Refused(_))) {
                self.tracer.graph[node].bound = Some(bound as usize);
            }
        }
    }

    /// Deserializes the type with various numbers for the integer that it reads at `node`. If it
    /// rejects any, or is an enum, records those that it accepts. `before` holds the deserializer calls that
    /// precede the integer, and `zero` is the result for 0.
    fn numbers(
        &mut self,
        before: &[ChoicePoint],
        node: NodeId,
        int: Int,
        zero: &Result<Discriminant, BuildError>,
    ) {
        let (min, max) = candidates::range(int);
        let mut tried = BTreeMap::from([(0, zero.clone())]);
        let mut try_each = |this: &mut Self, numbers: Vec<i128>| {
            for number in numbers.into_iter().filter(|number| (min..=max).contains(number)) {
                tried.entry(number).or_insert_with(|| this.follow_with(before, number));
            }
            tried.values().find_map(|result| match result {
                Err(BuildError::Refused(why)) => Some(why.clone()),
                _ => None,
            })
        };
        let known = &self.tracer.graph[node];
        let is_primitive = !known.rust.contains("::");
        let name = known.rust.rsplit("::").next();
        let hints = name.and_then(|name| self.tracer.hints.get(name)).cloned().unwrap_or_default();
        let mut refusal = try_each(self, [candidates::few_numbers(int), hints].concat());

        let listed = refusal.as_deref().and_then(candidates::listed_in);
        if let Some(listed) = &listed {
            try_each(self, listed.clone());
        } else if is_primitive || refusal.is_some() {
            // If the type rejected a number, try many more to find those that it accepts. Do the
            // same for a primitive such as `u8`, although it rejects none: its values are later
            // given to hand-written visitors, which may accept only a few.
            let named = refusal.iter().flat_map(|why| candidates::numbers_in(why));
            let numbers = named.chain(candidates::many_numbers(int)).collect();
            refusal = self.checking_only_the_first(|this| try_each(this, numbers));
        }
        if !self.has_value() {
            let magic = self.tracer.hints.get("").cloned().unwrap_or_default();
            self.checking_only_the_first(|this| try_each(this, magic));
        }
        // An enum that takes every number may have a variant for those that it does not know.
        let is_enum = before.is_empty() && tried.values().any(|result| result != zero);
        if (refusal.is_some() || is_enum) && is_only_options(before) {
            let takes_all = refusal.is_none();
            let is_complete = listed.is_some() || (int.bits == 8 && !takes_all);
            let is_listed = listed.is_some();
            let numbers = listed.unwrap_or_else(|| tried.keys().copied().collect());
            // If the integer is inside an `Option`, the recorded discriminant is that of the
            // `Option` and not of the user's enum, so drop it.
            let taken = numbers.into_iter().filter_map(|number| {
                let discriminant = tried.get(&number)?.as_ref().ok()?.value;
                Some((number, before.is_empty().then_some(discriminant)))
            });
            let taken = taken.collect();
            self.tracer.graph[node].accepted =
                Some(AcceptedNumbers { taken, is_complete, is_listed, takes_all });
        }
    }

    /// Deserializes the type again with other values for the members in `points`, to find out
    /// whether what it reads depends on those values. With `until_taken`, stops at the first
    /// combination that the type accepts.
    fn vary_members(&mut self, points: &[ChoicePoint], until_taken: bool) {
        let counts = points.iter().map(|point| match point.kind {
            ChoiceKind::Member(ty) => self.tracer.types[ty].values.len().min(MAX_MEMBER_VALUES),
            _ => 0,
        });
        let counts: Vec<_> = counts.collect();
        let with = |changed: &dyn Fn(usize) -> bool, value: usize| -> Vec<i128> {
            let choice = |(at, point): (usize, &ChoicePoint)| {
                if changed(at) && value < counts[at] { value as i128 } else { point.choice }
            };
            points.iter().enumerate().map(choice).collect()
        };
        let together = (1..4).map(|value| with(&|_| true, value));
        let members = (0..points.len()).filter(|at| counts[*at] > 0).take(MAX_VARIED_MEMBERS);
        let alone = members.flat_map(|at| (0..counts[at]).map(move |value| (at, value)));
        let alone = alone.map(|(at, value)| with(&|other| other == at, value));
        self.checking_only_the_first(|this| {
            for script in together.chain(alone) {
                let outcome = this.tracer.attempt(this.ty, &script, Run::default());
                if until_taken && outcome.result.is_ok() {
                    return;
                }
            }
        });
    }
}

fn is_member(point: &ChoicePoint) -> bool {
    matches!(point.kind, ChoiceKind::Member(_))
}

/// Whether every deserializer call in `before` read an `Option`'s tag. If so, and deserializing
/// then fails, the cause must be the value that is read next.
fn is_only_options(before: &[ChoicePoint]) -> bool {
    before.iter().all(|point| point.kind == ChoiceKind::Option)
}
