//! Holds everything that is known about the user's types, and runs their `Deserialize` impls.

use std::any::TypeId;
use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::mem;

use super::graph::Graph;
use super::guard;
use super::made_type::MadeType;
use super::protocol::{Discriminant, Hint, NodeId};
use super::run::{BuildError, ChoiceKind, ChoicePoint, Frame, Run, Script, TypeIndex};
use super::tokens::Log;
use super::writable::Writable;

/// A function that deserializes one of the user's types from made-up input, which [`Tracer::run`]
/// controls, and returns the value's discriminant.
pub type Build = fn(&mut Tracer, NodeId) -> Result<Discriminant, BuildError>;

/// A function that makes a value of a type with no `Deserialize`, as [`Tracer::run`] says.
pub type MakeWritable = fn(&mut Tracer, NodeId) -> Result<Box<dyn Writable>, BuildError>;

/// A function that builds the value that a frame describes, and returns its postcard encoding. For
/// a type with both traits, it also checks that the value writes what it read.
pub type WriteSample = fn(&mut Tracer, Frame) -> Option<Vec<u8>>;

/// A Rust type whose `Deserialize` the probe can call directly, with the inputs that it is known to
/// accept.
///
/// Serde reveals the type of each field or element through calls such as `next_element::<T>()`. So
/// each type is explored once, by itself. When a type that contains it is explored, that member is
/// given only inputs that it is known to accept.
pub struct TracedType {
    pub node: NodeId,
    pub name: &'static str,
    build: Build,
    pub values: Vec<ValueRecipe>,
    /// The index of the smallest value in `values`.
    pub smallest: usize,
    /// Whether the type's `Deserialize` has returned an error of its own, or panicked, for some
    /// input.
    pub has_refused: bool,
    /// The graph nodes of this type's deserializer calls for which the alternative inputs, such as
    /// other variants or lengths, have already been tried.
    pub explored: HashSet<NodeId>,
}

/// The made-up input from which a type deserializes one value successfully. For its members it
/// refers only to recipes that were found earlier, so following it cannot recurse for ever.
pub struct ValueRecipe {
    pub script: Script,
    pub members: Vec<TypeIndex>,
    size: usize,
    /// Whether this value still has to be serialized, to check that `Serialize` writes what
    /// `Deserialize` read. Of many similar values, only one is checked.
    pub needs_write_check: bool,
}

/// The result of one attempt to deserialize a type, with the deserializer calls that it made and
/// the made-up input that each call got.
pub struct Outcome {
    pub result: Result<Discriminant, BuildError>,
    pub points: Vec<ChoicePoint>,
    pub hand_written_row: Option<NodeId>,
    pub blocked_struct: Option<NodeId>,
}

/// A callback that may override which known value is built for a member of the given type. It
/// returns an index into [`TracedType::values`], and whether to build that value without overriding
/// its own members.
pub type Steering = Box<dyn FnMut(TypeIndex, &[Frame]) -> Option<(usize, bool)>>;

pub struct Tracer {
    pub graph: Graph,
    pub types: Vec<TracedType>,
    by_type: HashMap<TypeId, TypeIndex>,
    pub hints: HashMap<String, Vec<i128>>,
    pub run: Run,
    pub log: Log,
    pub steering: Option<Steering>,
    /// The attempts to deserialize a type that must be retried, because no value was known yet for
    /// one of its members. Each is the type and the made-up input that it was given.
    pub blocked: Vec<(TypeIndex, Script)>,
    /// The graph nodes at which a type has asked whether the format is human-readable.
    pub format_aware: RefCell<HashSet<NodeId>>,
    /// The types whose values come from `Make`.
    pub made: BTreeMap<TypeIndex, MadeType>,
    /// The types in `made` that can be serialized by themselves.
    pub writable: HashMap<TypeIndex, MakeWritable>,
    /// The types with both traits that are members of the types in `made`.
    pub two_way: BTreeMap<TypeIndex, WriteSample>,
    explore: fn(&mut Self, TypeIndex),
}

impl Tracer {
    /// Creates a tracer that calls `explore` on each type when it is first met.
    pub fn new(hints: Vec<Hint>, explore: fn(&mut Self, TypeIndex)) -> Self {
        let mut by_name: HashMap<_, Vec<_>> = HashMap::new();
        for hint in hints {
            by_name.entry(hint.name).or_default().extend(hint.numbers);
        }
        Self {
            graph: Graph::default(),
            types: Vec::new(),
            by_type: HashMap::new(),
            hints: by_name,
            run: Run::default(),
            log: Log::default(),
            steering: None,
            blocked: Vec::new(),
            format_aware: RefCell::default(),
            made: BTreeMap::new(),
            writable: HashMap::new(),
            two_way: BTreeMap::new(),
            explore,
        }
    }

    /// Returns the index of the type with this `id`. A type that is new is explored first.
    pub fn register(&mut self, id: TypeId, name: &'static str, build: Build) -> TypeIndex {
        if let Some(known) = self.by_type.get(&id) {
            return *known;
        }
        let ty = self.types.len();
        let node = self.graph.add(name);
        let values = Vec::new();
        let explored = HashSet::new();
        self.types.push(TracedType {
            node,
            name,
            build,
            values,
            smallest: 0,
            has_refused: false,
            explored,
        });
        self.by_type.insert(id, ty);
        let log = mem::take(&mut self.log);
        let steering = self.steering.take();
        (self.explore)(self, ty);
        self.log = log;
        self.steering = steering;
        ty
    }

    /// Starts building a value of `ty` as a member of the current value. Fails if no value of `ty`
    /// is known yet.
    pub fn enter(&mut self, ty: TypeIndex) -> Result<NodeId, BuildError> {
        let TracedType { node, values, smallest, .. } = &self.types[ty];
        if values.is_empty() {
            return Err(BuildError::Blocked);
        }
        let scripted = self.run.frame().next_choice().and_then(|it| usize::try_from(it).ok());
        let scripted = scripted.filter(|position| *position < values.len()).unwrap_or(*smallest);
        let steering = self.steering.as_mut().filter(|_| !self.run.frame().is_exact);
        let steered = steering.and_then(|steer| steer(ty, &self.run.frames));
        let (position, is_exact) = steered.unwrap_or((scripted, true));

        let point =
            ChoicePoint { node: *node, kind: ChoiceKind::Member(ty), choice: position as i128 };
        self.run.frame().points.push(point);
        self.run.size += 1;
        self.run.frames.push(Frame::new(ty, values[position].script.clone(), is_exact));
        self.log.open(*node);
        Ok(*node)
    }

    pub fn leave(&mut self) {
        self.run.frames.pop();
        self.log.close();
    }

    /// Deserializes `ty` by itself, answering its deserializer calls from `script`. If that
    /// succeeds, adds the value to the type's known values.
    pub fn attempt(&mut self, ty: TypeIndex, script: &[i128], mut run: Run) -> Outcome {
        let TracedType { node, name, build, .. } = self.types[ty];
        run.frames.push(Frame::new(ty, script.into(), true));
        let outer = mem::replace(&mut self.run, run);
        let result = guard::call(name, || build(self, node));
        let result = result.unwrap_or_else(|panic| Err(BuildError::Refused(panic)));
        let Run { mut frames, size, hand_written_row, blocked_struct, .. } =
            mem::replace(&mut self.run, outer);
        let points = frames.swap_remove(0).points;
        match result {
            Ok(_) => self.keep(ty, &points, size),
            Err(BuildError::Refused(_)) => self.types[ty].has_refused = true,
            Err(_) => {}
        }
        Outcome { result, points, hand_written_row, blocked_struct }
    }

    fn keep(&mut self, ty: TypeIndex, points: &[ChoicePoint], size: usize) {
        let members = points.iter().filter_map(|point| match point.kind {
            ChoiceKind::Member(member) => Some(member),
            _ => None,
        });
        let script = points.iter().map(|point| point.choice).collect();
        let TracedType { node, values, smallest, .. } = &mut self.types[ty];
        if values.get(*smallest).is_none_or(|smallest| size < smallest.size) {
            *smallest = values.len();
        }
        values.push(ValueRecipe {
            script,
            members: members.collect(),
            size,
            needs_write_check: true,
        });
        self.graph[*node].has_value = true;
    }
}
