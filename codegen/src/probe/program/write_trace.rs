//! Finds the shapes of the types that have no `Deserialize`, by serializing made-up values.
//!
//! Each such type is run alone, with each of its variants, and with each known value of each member
//! in turn. A member that has both traits keeps the shape that it reads.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::guard;
use super::made_type::FieldRole;
use super::protocol::{AcceptedNumbers, Fault, NodeId, ReadCall};
use super::run::{BuildError, Frame, Run, TypeIndex};
use super::shape_recorder::{Recording, ShapeRecorder};
use super::tracer::{MakeWritable, Tracer};
use super::unwritten;
use super::written_types::WrittenTypes;

/// Only this many members of an array, tuple or collection are varied.
const MAX_VARIED_ENTRIES: usize = 16;

/// The choice of a value for one member, as an index into the known values of the member's type.
#[derive(Clone, Copy)]
struct Step {
    position: usize,
    value: usize,
}

/// Records the shape of every type in `tracer.writable`, and returns where each is in the graph.
pub fn trace(tracer: &mut Tracer) -> WrittenTypes {
    let first_written = tracer.graph.nodes.len();
    let mut types = WrittenTypes::default();
    for ty in two_way_types(tracer) {
        types.add_two_way(&mut tracer.graph, tracer.types[ty].node);
    }
    let mut writable = Vec::new();
    for (&ty, made) in &tracer.made {
        let node = types.node(&mut tracer.graph, tracer.types[ty].name);
        if node < first_written {
            continue;
        }
        if let Some(other) = made.written_as {
            let other = types.node(&mut tracer.graph, tracer.types[other].name);
            tracer.graph[node].visited = tracer.graph[other].visited.clone();
            tracer.graph[node].written_as = Some(other);
        }
        writable.extend(tracer.writable.get(&ty).map(|it| (ty, node, *it)));
    }
    // Several types may be written at one node, such as `T`, `&T` and a transparent wrapper of `T`.
    // Run the one that is closest to the definition.
    writable.sort_by_key(|(ty, node, _)| {
        (tracer.graph[*node].written_as.is_some(), tracer.made[ty].definition.is_none())
    });
    let alone = writable.into_iter().filter_map(|(ty, node, writable)| {
        let place = types.place_to_record(&tracer.graph, node)?;
        types.traced_alone.extend((place == node).then_some(node));
        Some((ty, place, writable))
    });
    let alone: Vec<_> = alone.collect();
    for (ty, node, writable) in alone {
        let mut sweep = Sweep {
            tracer,
            types: &mut types,
            ty,
            node,
            writable,
            entered: HashSet::new(),
            numbers: Vec::new(),
            outcomes: BTreeMap::new(),
        };
        sweep.visit(ty, &mut Vec::new(), 0, None);
        sweep.finish();
    }
    unwritten::settle(tracer, &mut types, first_written);
    types
}

/// Returns the members that have both traits, and all the types that they hold.
fn two_way_types(tracer: &Tracer) -> BTreeSet<TypeIndex> {
    let mut found = BTreeSet::new();
    let mut todo: Vec<_> = tracer.two_way.keys().copied().collect();
    while let Some(ty) = todo.pop() {
        if found.insert(ty) {
            todo.extend(tracer.types[ty].values.iter().flat_map(|value| &value.members));
        }
    }
    found
}

/// The values that are tried for the type `ty`, whose shape is recorded at `node`.
struct Sweep<'t> {
    tracer: &'t mut Tracer,
    types: &'t mut WrittenTypes,
    ty: TypeIndex,
    node: NodeId,
    writable: MakeWritable,
    /// The types whose members have been varied, each with the `adapted` of [`Sweep::visit`].
    entered: HashSet<(TypeIndex, Option<usize>)>,
    /// For each value that was written, its last integer and its discriminant.
    numbers: Vec<(Option<i128>, i128)>,
    /// For each variant of `ty`, whether some value of it was written, or else the first error.
    outcomes: BTreeMap<Option<i128>, Result<(), String>>,
}

impl Sweep<'_> {
    /// Tries each value of `ty`, which is the member at `position` of the value that `path` leads
    /// to.
    ///
    /// `adapted` identifies the field around this member that hand-written code gets, if there is
    /// one. Such code may look at anything in the field, so all of it is varied.
    fn visit(
        &mut self,
        ty: TypeIndex,
        path: &mut Vec<Step>,
        position: usize,
        adapted: Option<usize>,
    ) {
        let is_new = self.entered.insert((ty, adapted));
        if let Some((_, culprit)) = adapted.zip(unwritten::lacking(self.tracer, ty, None)) {
            self.tracer.graph.mark_faulty(self.node, Fault::Unmade(culprit.into()));
        }
        for value in 0..self.tracer.types[ty].values.len() {
            let recipe = &self.tracer.types[ty].values[value];
            if !recipe.needs_write_check {
                continue;
            }
            let script = recipe.script.clone();
            let members = if is_new { recipe.members.clone() } else { Vec::new() };
            path.push(Step { position, value });
            self.write(path);
            for (position, member) in members.into_iter().enumerate() {
                let made = self.tracer.made.get(&ty);
                let has_fields = made.is_some_and(|made| made.definition.is_some());
                let adapted = match made.map(|made| made.role(&script, position)) {
                    Some(FieldRole::Skipped) => continue,
                    Some(FieldRole::Adapted) => adapted.or(Some(self.entered.len())),
                    Some(FieldRole::Plain) | None => adapted,
                };
                let is_traced_alone = self.tracer.writable.contains_key(&member)
                    || !self.tracer.made.contains_key(&member);
                if (has_fields || position < MAX_VARIED_ENTRIES)
                    && (adapted.is_some() || !is_traced_alone)
                {
                    self.visit(member, path, position, adapted);
                }
            }
            path.pop();
        }
    }

    /// Makes the value that `path` describes, and records what it writes.
    fn write(&mut self, path: &[Step]) {
        let Self { tracer, types, ty, node, writable, .. } = self;
        let steps = path[1..].to_vec();
        let script = tracer.types[*ty].values[path[0].value].script.clone();
        let picked = script.first().copied();
        tracer.run = Run { frames: vec![Frame::new(*ty, script, false)], ..Run::default() };
        let mut taken = 0;
        let mut position = 0;
        tracer.steering = Some(Box::new(move |_, frames: &[Frame]| {
            let step = steps.get(taken).filter(|_| frames.len() == taken + 1)?;
            position += 1;
            if position <= step.position {
                return None;
            }
            taken += 1;
            position = 0;
            Some((step.value, false))
        }));
        let name = tracer.types[*ty].name;
        let made_at = tracer.types[*ty].node;
        let value = guard::call(name, || writable(tracer, made_at));
        tracer.steering = None;
        let Ok(Ok(value)) = value else { return };

        let graph = &mut tracer.graph;
        let mut recording = Recording { graph, types, parts: 0, number: None, variant: None };
        let recorder = ShapeRecorder { recording: &mut recording, node: *node };
        match guard::call(name, || value.record(recorder)) {
            Ok(Ok(())) => {
                let Recording { graph, number, variant, .. } = recording;
                if let Some(variant) = variant.filter(|_| path.len() == 1) {
                    graph[variant].discriminant = Some(value.discriminant());
                }
                self.numbers.push((number, value.discriminant().value));
                self.outcomes.insert(picked, Ok(()));
            }
            Ok(Err(BuildError::Refused(why))) | Err(why) => {
                _ = self.outcomes.entry(picked).or_insert(Err(why));
            }
            Ok(Err(_)) => {}
        }
    }

    fn finish(self) {
        let Tracer { graph, made, .. } = self.tracer;
        let made = &made[&self.ty];
        // Hand-written code may write anything for a variant that it failed on. In a derived enum,
        // the failure leaves only that variant's members unknown.
        let is_by_hand = made.definition.is_some_and(|it| !it.is_derived);
        let failure = self.outcomes.into_values().find_map(Result::err);
        if let Some(why) = failure.filter(|_| is_by_hand || self.numbers.is_empty()) {
            graph.mark_faulty(self.node, Fault::NeverWritten(why));
        }
        // An enum with no fields that writes another integer for each variant, as with
        // `serde_repr`.
        let variants = made.definition.and_then(|it| it.variants).map_or(0, <[_]>::len);
        let taken: Vec<_> =
            self.numbers.iter().filter_map(|(number, it)| Some(((*number)?, Some(*it)))).collect();
        let distinct: HashSet<_> = taken.iter().map(|(number, _)| number).collect();
        let is_integer = matches!(graph[self.node].call, Some(ReadCall::Int(_)));
        if is_integer && made.members.is_empty() && distinct.len() == variants {
            graph[self.node].accepted = Some(AcceptedNumbers {
                taken,
                is_complete: true,
                is_listed: true,
                takes_all: false,
            });
        }
    }
}
