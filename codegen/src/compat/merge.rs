//! Making one finding of each change, whichever places, formats and payloads it was found in.

use std::collections::{BTreeMap, BTreeSet};

use super::comparison::Found;
use super::finding::{Finding, Severity};
use super::places::Places;
use super::rule::Rule;

/// Each witness takes many whole messages to find, and nobody reads more than so many.
const MOST_WITNESSES: usize = 200;
const MOST_WITNESS_BYTES: usize = 1 << 20;
/// How many of the places with one change are tried for its witness.
const MOST_PLACES: usize = 8;

/// `names` are those of all payloads, in order.
pub fn merged(found: Vec<Found<'_>>, places: &Places<'_>, names: &[&str]) -> Vec<Finding> {
    let payloads = places.payloads();
    let mut changes = BTreeMap::<_, Vec<_>>::new();
    for found in without_echoes(found, places) {
        changes.entry(found.finding.change()).or_default().push(found);
    }
    let mut changes: Vec<_> = changes.into_values().collect();
    changes.sort_by_key(|all| all[0].finding.span);

    let (mut findings, mut witnesses, mut bytes) = (Vec::new(), 0..MOST_WITNESSES, 0);
    for all in changes {
        let concerned = |all: &[Found<'_>]| -> BTreeSet<usize> {
            all.iter().flat_map(|found| payloads[found.place.index()].iter().copied()).collect()
        };
        let in_envelope =
            all.iter().any(|found| places.graph[found.place].setting.shared.is_some());
        let is_shared = in_envelope && concerned(&all).len() > 1;
        // A change may break an envelope, and be allowed in the other payloads.
        let (breaking, allowed): (Vec<_>, _) = all.into_iter().partition(is_breaking);
        for all in [breaking, allowed] {
            let names = concerned(&all).into_iter().map(|at| names[at].to_owned()).collect();
            let wants_witness = all.first().is_some_and(is_breaking)
                && witnesses.next().is_some()
                && bytes < MOST_WITNESS_BYTES;
            let witness =
                all.iter().take(if wants_witness { MOST_PLACES } else { 0 }).find_map(|found| {
                    let is_move = found.finding.rule == Rule::FieldMoved;
                    found.evidence.as_ref()?.witness(places.graph[found.place].setting, is_move)
                });
            bytes += witness.as_ref().map_or(0, |witness| witness.hex.len() / 2);
            let worst = all.into_iter().map(|found| found.finding).reduce(|first, next| Finding {
                old_to_new: first.old_to_new.max(next.old_to_new),
                new_to_old: first.new_to_old.max(next.new_to_old),
                breaks_rust: first.breaks_rust || next.breaks_rust,
                ..first
            });
            let Some(worst) = worst else { continue };
            let fix = worst
                .fix
                .map(|fix| worst.rule.fix_in_shared_type().filter(|_| is_shared).unwrap_or(fix));
            findings.push(Finding { payloads: names, witness, fix, ..worst });
        }
    }
    findings
}

/// Drops what a graver finding contradicts, or already explains.
fn without_echoes<'c>(mut found: Vec<Found<'c>>, places: &Places<'c>) -> Vec<Found<'c>> {
    let is_grave =
        |found: &&Found<'_>| is_breaking(found) || found.finding.rule == Rule::DepthShifted;
    let harmed = places.around(found.iter().filter(is_grave).map(|found| found.place));
    let paths_with = |is_wanted: fn(Rule) -> bool| -> BTreeSet<_> {
        let wanted =
            found.iter().filter(|found| is_breaking(found) && is_wanted(found.finding.rule));
        wanted.map(|found| found.finding.path.clone()).collect()
    };
    let (broken, split) = (paths_with(|_| true), paths_with(|rule| rule == Rule::FieldSplit));
    let on_the_wire = paths_with(|rule| ![Rule::FillChanged, Rule::FieldSplit].contains(&rule));
    found.retain(|Found { finding, place, .. }| match finding.rule {
        // It says that the same values are there, which is not so if one of them has changed.
        Rule::Reshaped => !harmed.contains(place),
        Rule::DefaultChanged => !broken.contains(&finding.path),
        Rule::Renamed => !split.contains(&finding.path),
        Rule::FillChanged | Rule::FieldSplit => !on_the_wire.contains(&finding.path),
        _ => true,
    });
    found
}

fn is_breaking(found: &Found<'_>) -> bool {
    found.finding.severity == Severity::Breaking
}
