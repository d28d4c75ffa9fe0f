//! Counts what became of the cases, and reports the ones that failed.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::edits::{Case, all_edits};

/// How many failures of each property are printed in full.
const SHOWN: usize = 3;

/// A run with fewer cases is taken to be a replay of some seeds, and need not cover every edit.
const FULL_RUN: usize = 300;

#[derive(Default)]
pub struct Tally {
    pub cases: usize,
    pub invalid: usize,
    pub passed: usize,
    /// Cases that passed although they have an edit that is not on the allowed list.
    pub passed_with_other_edits: usize,
    pub failed: usize,
    pub only_allowed: usize,
    pub harmful: usize,
    /// Messages that the judge decoded with both contracts.
    pub decoded: usize,
    /// Messages that were also given to the product's reader.
    pub inspected: usize,
    applied: BTreeMap<&'static str, usize>,
    /// By the description of what went wrong.
    failures: BTreeMap<&'static str, Failures>,
}

#[derive(Default)]
struct Failures {
    seeds: Vec<u64>,
    by_edit: BTreeMap<&'static str, usize>,
    examples: String,
}

impl Tally {
    pub fn count(&mut self, case: &Case) {
        self.cases += 1;
        case.edits.iter().for_each(|edit| *self.applied.entry(edit.name).or_default() += 1);
    }

    pub fn fail(&mut self, problem: &'static str, seed: u64, case: &Case, details: &str) {
        let failures = self.failures.entry(problem).or_default();
        failures.seeds.push(seed);
        let edits: Vec<_> = case.edits.iter().map(|edit| edit.name).collect();
        edits.iter().for_each(|edit| *failures.by_edit.entry(edit).or_default() += 1);
        if failures.seeds.len() <= SHOWN {
            let old = case.old.to_json("1.0.0");
            let new = case.new.to_json("1.1.0");
            failures.examples +=
                &format!("\nseed {seed}: {edits:?}\nold: {old}\nnew: {new}\n{details}\n");
        }
    }

    pub fn print(&self) {
        let edits: usize = self.applied.values().sum();
        println!("cases: {}, with {edits} edits of {} kinds", self.cases, self.applied.len());
        println!("invalid: {}", self.invalid);
        println!(
            "passed: {}, of which {} have other edits than allowed ones",
            self.passed, self.passed_with_other_edits
        );
        println!("failed: {}", self.failed);
        println!("made of allowed edits alone: {}", self.only_allowed);
        println!("harmful by the judge: {}", self.harmful);
        println!("messages decoded: {}", self.decoded);
        println!("messages checked against the product's reader: {}", self.inspected);
    }

    pub fn assert_no_failures(&self) {
        let mut report = String::new();
        for (problem, Failures { seeds, by_edit, examples }) in &self.failures {
            let first = &seeds[..seeds.len().min(40)];
            writeln!(report, "\n{problem}: {} seeds, starting with {first:?}", seeds.len())
                .unwrap();
            let mut by_edit: Vec<_> = by_edit.iter().collect();
            by_edit.sort_by_key(|(_, count)| std::cmp::Reverse(**count));
            for (edit, count) in by_edit {
                writeln!(report, "{count:7} {edit}").unwrap();
            }
            report += examples;
        }
        assert!(report.is_empty(), "{report}\nGATE_EDITS=7..8 runs seed 7 alone.");
    }

    /// Asserts that the cases were varied enough for both properties to mean something.
    pub fn assert_coverage(&self) {
        if self.cases < FULL_RUN {
            return;
        }
        for edit in all_edits() {
            assert!(self.applied.contains_key(edit.name), "no case has `{}`", edit.name);
        }
        assert!(self.invalid <= self.cases / 50, "too many contracts are invalid");
        assert!(self.only_allowed >= self.cases / 6, "too few cases have only allowed edits");
        assert!(self.passed_with_other_edits >= self.cases / 40, "too few other edits pass");
        assert!(self.harmful >= self.cases / 3, "too few cases are harmful");
        assert!(self.decoded >= self.cases * 20, "too few messages were decoded");
        assert!(self.inspected >= self.cases, "too few messages reached the product's reader");
    }
}
