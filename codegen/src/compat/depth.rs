//! Messages that one side reads, and that nest past the depth limit on the other.
//!
//! Each value of a recursive type is a level. So a wrapper on a cycle keeps every byte, and still
//! makes the same message deeper.

use std::collections::{BTreeSet, HashMap};

use petgraph::algo::kosaraju_scc;
use petgraph::graph::EdgeIndex;
use petgraph::visit::EdgeRef;

use super::comparison::Comparison;
use super::members::Label;
use super::pair::{Pair, Side};
use super::places::{PlaceId, Places};
use super::rule::{Rule, Verdict};
use super::setting::Routes;
use super::witness::{Evidence, Target};
use crate::runtime::wire::Limits;

const LIMIT: usize = Limits::DEFAULT.max_depth;
/// Each cause takes a search of its own. The rest show once these are mended.
const MOST_CAUSES: usize = 8;

/// A way between two places, as one message takes it.
#[derive(Clone, Copy)]
struct Step {
    way: EdgeIndex,
    from: PlaceId,
    to: PlaceId,
    /// How many more levels the reader has counted than the writer, before and after it.
    excess: [isize; 2],
}

impl<'c> Comparison<'c> {
    pub fn compare_depths(&mut self) {
        let groups = kosaraju_scc(&self.places.graph).into_iter().enumerate();
        let group_of: HashMap<_, _> =
            groups.flat_map(|(group, ids)| ids.into_iter().map(move |id| (id, group))).collect();
        // Cycles come first and alone, since a cost that is paid just once could hide them.
        let mut blamed = BTreeSet::new();
        for _ in 0..MOST_CAUSES {
            let counts = |from, to| !blamed.contains(&from) && group_of[&from] == group_of[&to];
            let Some((levels, path)) = shallowest_refused(&self.places, Side::Old, counts) else {
                break;
            };
            let round = costly_round(&path);
            let Some(label) = self.go_to_cause(round.unwrap_or(&path)) else { break };
            blamed.insert(self.here);
            if round.is_some() {
                let message = format!(
                    "each round of this recursion takes more levels, so {levels} of the old ones \
                     now pass the depth limit of {LIMIT}"
                );
                self.report(label.finding(Rule::Deepened, message), self.evidence_along(&path));
            }
        }
        let is_deepened = self.found.iter().any(|found| found.finding.rule == Rule::Deepened);
        if !is_deepened {
            self.note_shift(Side::Old, "more", (Verdict::Refused, Verdict::Safe));
        }
        self.note_shift(Side::New, "fewer", (Verdict::Safe, Verdict::Refused));
    }

    fn note_shift(&mut self, writer: Side, more: &str, verdicts: (Verdict, Verdict)) {
        let Some((_, path)) = shallowest_refused(&self.places, writer, |_, _| true) else { return };
        let Some(label) = self.go_to_cause(costly_round(&path).unwrap_or(&path)) else { return };
        let message =
            format!("the same messages now count {more} levels towards the depth limit of {LIMIT}");
        let finding = self.note(Rule::DepthShifted, &label, message);
        (finding.old_to_new, finding.new_to_old) = verdicts;
    }

    /// Goes to the first place where the reader counts more than the writer.
    fn go_to_cause(&mut self, steps: &[Step]) -> Option<Label> {
        self.here = steps.iter().find(|step| step.excess[1] > step.excess[0])?.from;
        Some(self.places.graph[self.here].label.clone())
    }

    fn evidence_along(&self, path: &[Step]) -> Evidence<'c> {
        let graph = &self.places.graph;
        let routes = path.iter().fold(Routes::default(), |so_far, step| {
            let (start, end) = (&graph[step.from].routes, &graph[step.way].routes);
            Pair::from_fn(|side| so_far[side].extended(&start[side], &end[side]))
        });
        let shapes = routes.as_ref().map(|route| route.entered());
        Evidence::Depth(Target { routes, shapes }, graph[path[0].from].setting)
    }
}

/// The way of a message that is too deep for the reader alone, with the writer's count of levels.
///
/// A way from one place to another costs the reader what it does the writer, unless it `counts`.
fn shallowest_refused(
    places: &Places<'_>,
    writer: Side,
    counts: impl Fn(PlaceId, PlaceId) -> bool,
) -> Option<(usize, Vec<Step>)> {
    let graph = &places.graph;
    graph.edge_weights().find(|way| way.levels[writer.other()] > way.levels[writer])?;
    // For a count of the writer's at a place: the reader's greatest, and the step that gave it.
    let starts = places.roots.iter().map(|(root, _)| (0, *root));
    let mut deepest: HashMap<_, (usize, Option<(usize, Step)>)> =
        starts.clone().map(|at| (at, (0, None))).collect();
    let mut todo: BTreeSet<_> = starts.collect();
    while let Some(at @ (written, from)) = todo.pop_first() {
        let read = deepest[&at].0;
        if read > LIMIT {
            let steps = std::iter::successors(deepest[&at].1, |(before, step)| {
                deepest[&(*before, step.from)].1
            });
            let mut path: Vec<_> = steps.map(|(_, step)| step).collect();
            path.reverse();
            return Some((written, path));
        }
        for way in graph.edges(from) {
            let levels = way.weight().levels;
            let cost = levels[if counts(from, way.target()) { writer.other() } else { writer }];
            let (next, next_read) = ((written + levels[writer], way.target()), read + cost);
            if next.0 <= LIMIT && deepest.get(&next).is_none_or(|(known, _)| *known < next_read) {
                let excess = [(read, written), (next_read, next.0)]
                    .map(|(a, b)| a.cast_signed() - b.cast_signed());
                let step = Step { way: way.id(), from, to: way.target(), excess };
                deepest.insert(next, (next_read, Some((written, step))));
                todo.insert(next);
            }
        }
    }
    None
}

/// A stretch of `path` that ends where it starts, and costs the reader more than the writer.
fn costly_round(path: &[Step]) -> Option<&[Step]> {
    let mut left_at = HashMap::new();
    path.iter().enumerate().find_map(|(end, step)| {
        left_at.insert(step.from, end);
        let start = *left_at.get(&step.to)?;
        (step.excess[1] > path[start].excess[0]).then(|| &path[start..=end])
    })
}
