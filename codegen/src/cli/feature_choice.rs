//! Chooses the features that `import` and `verify` build the user's crate with.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::outcome::{Failure, Outcome, cannot_run, note};
use crate::files;
use crate::import::{Basis, FeatureRecord};
use crate::probe::features::{MemberBuild, Selection, Workspace};

/// How many lines are shown of the difference between the contracts of two builds.
const MAX_DIFF_LINES: usize = 20;

pub struct FeatureChoice {
    /// The build whose import is used. It has no members unless it comes from the workspace.
    pub build: MemberBuild,
    /// The workspace's other builds of the crate, which must give the same contract.
    pub others: Vec<MemberBuild>,
    /// What the contract is to record, if that says anything.
    pub record: Option<FeatureRecord>,
}

impl FeatureChoice {
    /// Takes the features of the workspace, with those that a person has `chosen`.
    pub fn new(chosen: Option<FeatureRecord>, workspace: &Workspace) -> Self {
        let mut builds = workspace.builds();
        let is_plain = |selection: &Selection| *selection == Selection::default();
        let Some(chosen) = chosen else {
            let build = if builds.is_empty() { MemberBuild::default() } else { builds.remove(0) };
            let selection = build.selection.clone();
            let record = FeatureRecord { selection, basis: Basis::Workspace };
            return Self {
                record: (!is_plain(&build.selection)).then_some(record),
                build,
                others: builds,
            };
        };
        let selection = &chosen.selection;
        // A choice of the default features needs a record only if it overrides a member's.
        let is_needed = !is_plain(selection) || builds.iter().any(|it| !is_plain(&it.selection));
        let is_named = |it: &MemberBuild| {
            !it.selection.features.is_empty() && workspace.includes(selection, &it.selection)
        };
        if chosen.basis == Basis::Exact || builds.iter().any(is_named) {
            warn_if_no_member_fits(selection, &builds, workspace);
            builds.clear();
        }
        // A flag such as `--features serde` must not hide the features that a member turns on.
        let mut widened = BTreeMap::<Selection, BTreeSet<String>>::new();
        for MemberBuild { selection: own, members } in builds {
            let features = &own.features | &selection.features;
            widened.entry(Selection { features, ..own }).or_default().extend(members);
        }
        let mut builds =
            widened.into_iter().map(|(selection, members)| MemberBuild { selection, members });
        let alone = || MemberBuild { selection: selection.clone(), members: BTreeSet::new() };
        let build = builds.next().unwrap_or_else(alone);
        Self { build, others: builds.collect(), record: is_needed.then_some(chosen) }
    }

    /// Fails unless every build of the crate `name` gives the same contract. `ours` is the text of
    /// the contract that [`Self::build`] gives, and `theirs` has that of each of [`Self::others`].
    pub fn check_agreement(&self, name: &str, ours: &str, theirs: &[Outcome<String>]) -> Outcome {
        for (other, theirs) in self.others.iter().zip(theirs) {
            let theirs = theirs.as_ref().map_err(|it| self.incomparable(name, other, it))?;
            if theirs != ours {
                let diff = files::diff("", ours, theirs);
                let hunks = diff.lines().skip_while(|line| !line.starts_with("@@"));
                let shown = hunks.take(MAX_DIFF_LINES).join("\n");
                let [from, to] = [&self.build, other].map(|build| &build.selection);
                let detail = format!("From `{from}` to `{to}`:\n\n{shown}");
                return Err(self.undecided(name, "which give different contracts", &detail));
            }
        }
        Ok(())
    }

    /// Returns what to report when importing [`Self::build`] ends in `failure`. The features are
    /// the cause only if one of the other imports, `theirs`, succeeded.
    pub fn blame(&self, name: &str, failure: Failure, theirs: &[Outcome<String>]) -> Failure {
        if theirs.iter().any(Result::is_ok) {
            self.incomparable(name, &self.build, &failure)
        } else {
            failure
        }
    }

    fn incomparable(&self, name: &str, failed: &MemberBuild, failure: &Failure) -> Failure {
        let (Failure::Finding(why) | Failure::CannotRun(why)) = failure;
        let detail = format!("With `{}`, the import fails:\n\n{why}", failed.selection);
        self.undecided(name, "which cannot be compared", &detail)
    }

    fn undecided(&self, name: &str, consequence: &str, detail: &str) -> Failure {
        let builds = listed([&self.build].into_iter().chain(&self.others));
        cannot_run(format_args!(
            "the members of the workspace build `{name}` with different features, {consequence}. \
             Give `import` the flags of the build that the contract is for:\n\n{builds}\n\n{detail}"
        ))
    }
}

/// Warns if each of the workspace's `builds` has a feature that `selection` lacks.
fn warn_if_no_member_fits(selection: &Selection, builds: &[MemberBuild], workspace: &Workspace) {
    let fits = |build: &MemberBuild| workspace.includes(selection, &build.selection);
    if !builds.is_empty() && !builds.iter().any(fits) {
        note(format_args!(
            "warning: each member of the workspace turns on a feature that `{selection}` lacks:\n\n{}\n",
            listed(builds)
        ));
    }
}

fn listed<'b>(builds: impl IntoIterator<Item = &'b MemberBuild>) -> String {
    let line = |it: &MemberBuild| {
        format!("  {}: {}", it.members.iter().join(", "), it.selection.exact_flags())
    };
    builds.into_iter().map(line).join("\n")
}
