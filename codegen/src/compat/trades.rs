//! Types that have changed places, however far apart those are.
//!
//! A type that stands where another stood looks renamed. But renames do not go round in a circle.

use std::collections::{BTreeSet, HashMap};

use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;

use super::atoms::Atom;
use super::comparison::{Comparison, Replacement, Rows};
use super::members;
use super::pair::Pair;
use super::rule::Rule;
use super::setting::Routes;
use super::witness::{Evidence, Target};

impl<'c> Comparison<'c> {
    /// The records around regrouped atoms never meet, so their names are read off the atoms.
    pub fn note_replaced_wrappers(
        &mut self,
        atoms: &Pair<Vec<Atom<'c>>>,
        rows: &Rows<'c>,
        routes: &Routes<'c>,
    ) {
        let (siblings, mut seen) = (rows.as_ref().map(|row| members::shapes(row)), BTreeSet::new());
        for (at, atoms) in atoms.as_ref().zip().enumerate() {
            let Some(types) = atoms.map(|atom| atom.types().last()).both() else { continue };
            if types.differs() && seen.insert((types.old, types.new)) {
                let evidence = Evidence::Values(Target {
                    routes: Pair::from_fn(|side| routes[side].among(&siblings[side], at)),
                    shapes: atoms.map(|atom| vec![atom.member.shape]),
                });
                let (label, place) = (atoms.new.member.label.clone(), self.here);
                self.replacements.push(Replacement { types, label, place, evidence });
            }
        }
    }

    /// Reports the replacements that form a circle, and takes back the renames that they explain.
    pub fn report_traded_types(&mut self) {
        let (mut graph, mut ids) = (DiGraph::<&str, ()>::new(), HashMap::new());
        for Replacement { types, .. } in &self.replacements {
            let ends = types.map(|name| *ids.entry(name).or_insert_with(|| graph.add_node(name)));
            graph.add_edge(ends.old, ends.new, ());
        }
        let circles = kosaraju_scc(&graph).into_iter().filter(|circle| circle.len() > 1);
        let circle_of: HashMap<_, _> = circles
            .enumerate()
            .flat_map(|(circle, ids)| ids.into_iter().map(move |id| (id, circle)))
            .map(|(id, circle)| (graph[id], circle))
            .collect();
        self.found.retain(|found| {
            found.finding.rule != Rule::Renamed
                || !circle_of.contains_key(found.finding.path.as_str())
        });

        let moved = self.moved_types.iter().filter_map(|name| circle_of.get(name));
        let known: BTreeSet<_> = moved.collect();
        for Replacement { types, label, place, evidence } in std::mem::take(&mut self.replacements)
        {
            let circles = types.map(|name| circle_of.get(name));
            if !circles.differs() && circles.old.is_some_and(|circle| !known.contains(circle)) {
                let Pair { old, new } = types;
                let message =
                    format!("`{new}` is now where `{old}` was, and they have changed places");
                self.here = place;
                self.report(label.finding(Rule::FieldMoved, message), evidence);
            }
        }
    }
}
