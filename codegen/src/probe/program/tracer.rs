//! All that is known of the types, and the running of one of them.

use std::any::TypeId;
use std::collections::{HashMap, HashSet};
use std::mem;

use super::graph::Graph;
use super::guard;
use super::mirror::Log;
use super::report::{Discriminant, Hint, NodeId};
use super::run::{Frame, Point, PointKind, Run, Script, Stop, UnitId};

/// Builds a value of one type, as the tracer's run directs.
pub type Build = fn(&mut Tracer, NodeId) -> Result<Discriminant, Stop>;

/// A type that can be run by itself.
///
/// Serde names the type of each member when it asks for it. So each is explored once and alone, and
/// its holders are fed the values that it was seen to take.
pub struct Unit {
    pub node: NodeId,
    name: &'static str,
    build: Build,
    pub values: Vec<Value>,
    /// The position of the smallest of them.
    pub least: usize,
    /// Whether its own code has refused something.
    pub is_picky: bool,
    /// The nodes at which its choices have been varied.
    pub opened: HashSet<NodeId>,
}

/// A way to build a value. It names only values that were found before it, so it ends.
pub struct Value {
    pub script: Script,
    pub members: Vec<UnitId>,
    size: usize,
    /// Whether it is worth writing back, as one of many like it is not.
    pub is_telling: bool,
}

/// What a finished run has shown.
pub struct Outcome {
    pub result: Result<Discriminant, Stop>,
    pub points: Vec<Point>,
    pub hand_written_row: Option<NodeId>,
    pub blocked_struct: Option<NodeId>,
}

/// Picks a member's value in place of the script, and says whether to build it exactly so.
pub type Steering = Box<dyn FnMut(UnitId, &[Frame]) -> Option<(usize, bool)>>;

pub struct Tracer {
    pub graph: Graph,
    pub units: Vec<Unit>,
    by_type: HashMap<TypeId, UnitId>,
    pub hints: HashMap<String, Vec<i128>>,
    pub run: Run,
    pub log: Log,
    pub steering: Option<Steering>,
    /// Scripts that wait for a value of some member.
    pub blocked: Vec<(UnitId, Script)>,
    explore: fn(&mut Self, UnitId),
}

impl Tracer {
    /// `explore` gets each type when it is first met.
    pub fn new(hints: Vec<Hint>, explore: fn(&mut Self, UnitId)) -> Self {
        let mut by_name: HashMap<_, Vec<_>> = HashMap::new();
        for hint in hints {
            by_name.entry(hint.name).or_default().extend(hint.numbers);
        }
        let (graph, units, by_type, run, log, steering, blocked) = Default::default();
        Self { graph, units, by_type, hints: by_name, run, log, steering, blocked, explore }
    }

    pub fn unit(&mut self, id: TypeId, name: &'static str, build: Build) -> UnitId {
        if let Some(known) = self.by_type.get(&id) {
            return *known;
        }
        let unit = self.units.len();
        let node = self.graph.add(name);
        let (values, opened) = Default::default();
        self.units.push(Unit { node, name, build, values, least: 0, is_picky: false, opened });
        self.by_type.insert(id, unit);
        let log = mem::take(&mut self.log);
        let steering = self.steering.take();
        (self.explore)(self, unit);
        (self.log, self.steering) = (log, steering);
        unit
    }

    /// Starts on a value of `unit`, as a member of what is being built.
    pub fn enter(&mut self, unit: UnitId) -> Result<NodeId, Stop> {
        let Unit { node, values, least, .. } = &self.units[unit];
        if values.is_empty() {
            return Err(Stop::Blocked);
        }
        let scripted = self.run.frame().next_choice().and_then(|it| usize::try_from(it).ok());
        let scripted = scripted.filter(|position| *position < values.len()).unwrap_or(*least);
        let steering = self.steering.as_mut().filter(|_| !self.run.frame().is_exact);
        let steered = steering.and_then(|steer| steer(unit, &self.run.frames));
        let (position, is_exact) = steered.unwrap_or((scripted, true));

        let point = Point { node: *node, kind: PointKind::Member(unit), choice: position as i128 };
        self.run.frame().points.push(point);
        self.run.size += 1;
        self.run.frames.push(Frame::new(unit, values[position].script.clone(), is_exact));
        self.log.open(*node);
        Ok(*node)
    }

    pub fn leave(&mut self) {
        self.run.frames.pop();
        self.log.close();
    }

    /// Runs `unit` by itself, and keeps the value if there is one.
    pub fn attempt(&mut self, unit: UnitId, script: &[i128], mut run: Run) -> Outcome {
        let Unit { node, name, build, .. } = self.units[unit];
        run.frames.push(Frame::new(unit, script.into(), true));
        let outer = mem::replace(&mut self.run, run);
        let result = guard::call(name, || build(self, node));
        let result = result.unwrap_or_else(|panic| Err(Stop::Refused(panic)));
        let Run { mut frames, size, hand_written_row, blocked_struct, .. } =
            mem::replace(&mut self.run, outer);
        let points = frames.swap_remove(0).points;
        match result {
            Ok(_) => self.keep(unit, &points, size),
            Err(Stop::Refused(_)) => self.units[unit].is_picky = true,
            Err(_) => {}
        }
        Outcome { result, points, hand_written_row, blocked_struct }
    }

    fn keep(&mut self, unit: UnitId, points: &[Point], size: usize) {
        let members = points.iter().filter_map(|point| match point.kind {
            PointKind::Member(member) => Some(member),
            _ => None,
        });
        let script = points.iter().map(|point| point.choice).collect();
        let Unit { node, values, least, .. } = &mut self.units[unit];
        if values.get(*least).is_none_or(|least| size < least.size) {
            *least = values.len();
        }
        values.push(Value { script, members: members.collect(), size, is_telling: true });
        self.graph[*node].has_value = true;
    }
}
