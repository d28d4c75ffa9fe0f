//! Messages that one side reads, and that nest past the depth limit on the other.
//!
//! Each value of a recursive type is a level. So a wrapper on a cycle keeps every byte, and still
//! makes the same message deeper.

use std::collections::{BTreeSet, HashMap};

use petgraph::graph::EdgeIndex;
use petgraph::visit::EdgeRef;

use super::comparison::Comparison;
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
        for writer in Side::BOTH {
            let mut blamed = BTreeSet::new();
            while blamed.len() < MOST_CAUSES
                && let Some((levels, path)) = shallowest_refused(&self.places, writer, &blamed)
            {
                let round = costly_round(&path);
                let mut steps = round.unwrap_or(&path).iter();
                let Some(cause) = steps.find(|step| step.excess[1] > step.excess[0]) else { break };
                blamed.insert(cause.from);
                self.here = cause.from;
                let label = self.places.graph[cause.from].label.clone();
                if writer == Side::Old && round.is_some() {
                    let message = format!(
                        "each round of this recursion takes more levels, so {levels} of the old \
                         ones now pass the depth limit of {LIMIT}"
                    );
                    let evidence = self.evidence_along(&path);
                    self.report(label.finding(Rule::Deepened, message), evidence);
                    continue;
                }
                let (more, verdicts) = match writer {
                    Side::Old => ("more", (Verdict::Refused, Verdict::Safe)),
                    Side::New => ("fewer", (Verdict::Safe, Verdict::Refused)),
                };
                let message = format!(
                    "the same messages now count {more} levels towards the depth limit of {LIMIT}"
                );
                let finding = self.note(Rule::DepthShifted, &label, message);
                (finding.old_to_new, finding.new_to_old) = verdicts;
                break;
            }
        }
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
/// Ways out of a `blamed` place cost the reader nothing extra.
fn shallowest_refused(
    places: &Places<'_>,
    writer: Side,
    blamed: &BTreeSet<PlaceId>,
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
            let cost = levels[if blamed.contains(&from) { writer } else { writer.other() }];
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
