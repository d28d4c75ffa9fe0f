//! Trying each way through a type: its variants, its options, and the values that it takes.

use std::collections::BTreeMap;
use std::mem;

use super::candidates::{self, TEXTS};
use super::report::{Codes, Discriminant, Int, NodeId};
use super::run::{Point, PointKind, Run, Stop, UnitId};
use super::tracer::{Outcome, Tracer};

/// The greatest bound that a contract may have.
const MOST_BOUND: i128 = 1 << 16;
/// How many members of a row are varied, and through how many values each.
const MOST_VARIED: (usize, usize) = (8, 300);
/// How many indexes a hand-written enum is asked about, whatever it says of its variants.
const HAND_WRITTEN_INDEXES: usize = 256;

pub fn explore(tracer: &mut Tracer, unit: UnitId) {
    Explorer { tracer, unit }.follow(&[]);
}

/// Goes on with all that had to wait for a value of some other type.
pub fn finish(tracer: &mut Tracer) {
    let with_values =
        |tracer: &Tracer| tracer.units.iter().filter(|it| !it.values.is_empty()).count();
    loop {
        let before = with_values(tracer);
        let mut stuck = Vec::new();
        let known = tracer.units.len();
        for (unit, script) in mem::take(&mut tracer.blocked) {
            let outcome = Explorer { tracer, unit }.follow(&script);
            stuck.extend(outcome.blocked_struct.map(|node| (unit, script, node)));
        }
        if (with_values(tracer), tracer.units.len()) != (before, known) {
            continue;
        }
        // No more values will come, so the fields behind the blocked ones are asked for by name.
        for (unit, script, node) in stuck {
            for position in tracer.graph[node].parts.len()..=tracer.graph[node].names.len() {
                if !tracer.graph[node].is_counted {
                    let run = Run { only_field: Some((node, position)), ..Run::default() };
                    tracer.attempt(unit, &script, run);
                }
            }
        }
        if tracer.units.len() == known {
            return;
        }
    }
}

struct Explorer<'t> {
    tracer: &'t mut Tracer,
    unit: UnitId,
}

impl Explorer<'_> {
    /// Runs `script`, and then every other choice at the points that it is the first to reach.
    fn follow(&mut self, script: &[i128]) -> Outcome {
        let outcome = self.tracer.attempt(self.unit, script, Run::default());
        if outcome.result == Err(Stop::Blocked) {
            self.tracer.blocked.push((self.unit, script.into()));
        }
        let points = &outcome.points;
        for (position, point) in points.iter().enumerate() {
            if !is_member(point) && self.open(point.node) {
                self.vary(&points[..position], *point, &outcome.result);
            }
        }
        let is_refused = matches!(outcome.result, Err(Stop::Refused(_)));
        if outcome.hand_written_row.is_some_and(|row| self.open(row)) {
            self.vary_members(points, false);
        } else if is_refused && !self.has_value() && points.iter().any(is_member) {
            self.vary_members(points, true);
        }
        if outcome.result.is_ok() {
            self.tell_members_apart(points);
        }
        outcome
    }

    /// Adds a value whose scalars differ, which shows a `Serialize` that has them in another order.
    fn tell_members_apart(&mut self, points: &[Point]) {
        let mut scalars = 0;
        let script = points.iter().map(|point| match point.kind {
            PointKind::Member(unit) if !self.tracer.graph[point.node].rust.contains("::") => {
                let values = &self.tracer.units[unit].values;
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
        if scalars > 1 && points.len() <= MOST_VARIED.1 {
            self.tracer.attempt(self.unit, &script, Run::default());
        }
    }

    fn open(&mut self, node: NodeId) -> bool {
        self.tracer.units[self.unit].opened.insert(node)
    }

    fn has_value(&self) -> bool {
        !self.tracer.units[self.unit].values.is_empty()
    }

    fn follow_with(&mut self, before: &[Point], choice: i128) -> Result<Discriminant, Stop> {
        let script: Vec<_> = before.iter().map(|point| point.choice).chain([choice]).collect();
        self.follow(&script).result
    }

    /// The values that `search` finds are many and alike, so only the first is written back.
    fn quietly<T>(&mut self, search: impl FnOnce(&mut Self) -> T) -> T {
        let known = self.tracer.units[self.unit].values.len();
        let result = search(self);
        let found = self.tracer.units[self.unit].values.iter_mut().skip(known + 1);
        found.for_each(|value| value.is_telling = false);
        result
    }

    fn vary(&mut self, before: &[Point], point: Point, least: &Result<Discriminant, Stop>) {
        match point.kind {
            PointKind::Either | PointKind::Option => _ = self.follow_with(before, 1),
            PointKind::Variant => self.variants(before, point.node),
            PointKind::Int(int) => self.numbers(before, point.node, int, least),
            PointKind::Text | PointKind::Length => self.lengths(before, point, least.is_ok()),
            PointKind::Member(_) => {}
        }
    }

    fn variants(&mut self, before: &[Point], node: NodeId) {
        let known = &self.tracer.graph[node];
        let least = if known.is_derived { 0 } else { HAND_WRITTEN_INDEXES };
        for index in 1..=known.names.len().max(least) {
            _ = self.follow_with(before, index as i128);
        }
    }

    fn lengths(&mut self, before: &[Point], Point { node, kind, .. }: Point, takes_none: bool) {
        let one = self.follow_with(before, 1);
        if one == Err(Stop::Blocked) {
            return;
        }
        // A visitor may read later entries as other types.
        let takes_few = self.quietly(|this| [2, 3].map(|it| this.follow_with(before, it).is_ok()));
        if !takes_none && one.is_err() && takes_few == [false; 2] {
            let texts = (0..TEXTS.len() as i128).map(|it| !it).filter(|_| kind == PointKind::Text);
            texts.chain(candidates::lengths()).find(|it| self.follow_with(before, *it).is_ok());
        }
        // The name of a `heapless` type says its bound for certain. Any other may only suggest one.
        let known = &self.tracer.graph[node];
        let names = [&known.rust, &known.visited].into_iter().filter(|name| {
            !["alloc::", "std::", "heapless::"].iter().any(|start| name.starts_with(start))
        });
        let suggested = names.filter_map(|name| candidates::numbers_in(name).next_back()).next();
        if let Some(bound) = suggested.filter(|it| (1..=MOST_BOUND).contains(it) && is_own(before))
        {
            let [at, past] =
                self.quietly(|this| [0, 1].map(|it| this.follow_with(before, bound + it)));
            if at.is_ok() && matches!(past, Err(Stop::Refused(_))) {
                self.tracer.graph[node].bound = Some(bound as usize);
            }
        }
    }

    fn numbers(
        &mut self,
        before: &[Point],
        node: NodeId,
        int: Int,
        zero: &Result<Discriminant, Stop>,
    ) {
        let (least, most) = candidates::range(int);
        let mut tried = BTreeMap::from([(0, zero.clone())]);
        let mut try_each = |this: &mut Self, numbers: Vec<i128>| {
            for number in numbers.into_iter().filter(|number| (least..=most).contains(number)) {
                tried.entry(number).or_insert_with(|| this.follow_with(before, number));
            }
            tried.values().find_map(|result| match result {
                Err(Stop::Refused(why)) => Some(why.clone()),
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
            // A primitive's values are those that hand-written visitors are tried with.
            let named = refusal.iter().flat_map(|why| candidates::numbers_in(why));
            let numbers = named.chain(candidates::many_numbers(int)).collect();
            refusal = self.quietly(|this| try_each(this, numbers));
        }
        if !self.has_value() {
            let magic = self.tracer.hints.get("").cloned().unwrap_or_default();
            self.quietly(|this| try_each(this, magic));
        }
        if refusal.is_some() && is_own(before) {
            let is_whole = listed.is_some() || int.bits == 8;
            let is_listed = listed.is_some();
            let numbers = listed.unwrap_or_else(|| tried.keys().copied().collect());
            // Inside an option, the discriminant is the option's.
            let taken = numbers.into_iter().filter_map(|number| {
                let discriminant = tried.get(&number)?.as_ref().ok()?.value;
                Some((number, before.is_empty().then_some(discriminant)))
            });
            let taken = taken.collect();
            self.tracer.graph[node].codes = Some(Codes { taken, is_whole, is_listed });
        }
    }

    /// Tries other values of the members, to show what depends on them or to find any that pass.
    fn vary_members(&mut self, points: &[Point], until_taken: bool) {
        let (most_members, most_values) = MOST_VARIED;
        let counts = points.iter().map(|point| match point.kind {
            PointKind::Member(unit) => self.tracer.units[unit].values.len().min(most_values),
            _ => 0,
        });
        let counts: Vec<_> = counts.collect();
        let with = |changed: &dyn Fn(usize) -> bool, value: usize| -> Vec<i128> {
            let choice = |(at, point): (usize, &Point)| {
                if changed(at) && value < counts[at] { value as i128 } else { point.choice }
            };
            points.iter().enumerate().map(choice).collect()
        };
        let together = (1..4).map(|value| with(&|_| true, value));
        let members = (0..points.len()).filter(|at| counts[*at] > 0).take(most_members);
        let alone = members.flat_map(|at| (0..counts[at]).map(move |value| (at, value)));
        let alone = alone.map(|(at, value)| with(&|other| other == at, value));
        self.quietly(|this| {
            for script in together.chain(alone) {
                let outcome = this.tracer.attempt(this.unit, &script, Run::default());
                if until_taken && outcome.result.is_ok() {
                    return;
                }
            }
        });
    }
}

fn is_member(point: &Point) -> bool {
    matches!(point.kind, PointKind::Member(_))
}

/// Whether a refusal after these points is about the next alone.
fn is_own(before: &[Point]) -> bool {
    before.iter().all(|point| point.kind == PointKind::Option)
}
