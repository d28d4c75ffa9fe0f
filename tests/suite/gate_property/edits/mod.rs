//! Every kind of edit, and the random sequences of edits that the test runs on.

mod channels;
mod formats;
mod meanings;
mod members;
mod names;
mod places;
mod shapes;

use fastrand::Rng;

use self::places::pick;
use super::model::Contract;
use super::random::Draft;

/// How many places an edit tries in one contract before it gives up.
const ATTEMPTS: usize = 8;

/// A kind of edit.
pub struct Edit {
    pub name: &'static str,
    /// Whether `compat` must pass every sequence of such edits. Other edits may be harmless too.
    pub is_allowed: bool,
    /// Makes the edit at a random place. After `None`, the contract is discarded.
    change: fn(&mut Draft) -> Option<()>,
}

const fn allowed(name: &'static str, change: fn(&mut Draft) -> Option<()>) -> Edit {
    Edit { name, is_allowed: true, change }
}

const fn other(name: &'static str, change: fn(&mut Draft) -> Option<()>) -> Edit {
    Edit { name, is_allowed: false, change }
}

pub fn all_edits() -> impl Iterator<Item = &'static Edit> {
    [
        names::EDITS,
        shapes::EDITS,
        members::EDITS,
        channels::EDITS,
        formats::EDITS,
        meanings::STATING,
        meanings::EDITS,
    ]
    .into_iter()
    .flatten()
}

/// Two versions of a contract, and the edits that lead from one to the other.
pub struct Case {
    pub old: Contract,
    pub new: Contract,
    pub edits: Vec<&'static Edit>,
}

impl Case {
    /// A case of one to four edits. Successive seeds start with each kind of edit in turn.
    pub fn random(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let first = all_edits().nth(seed as usize % all_edits().count()).unwrap();
        let mut draft = loop {
            let mut draft = released_contract(&mut rng);
            if draft.apply(first) {
                break draft;
            }
        };
        let count = [1, 1, 2, 2, 3, 4][rng.usize(..6)];
        // In half of the cases the later edits are all allowed ones, which could hide the first.
        let only_allowed = rng.bool() || first.is_allowed && rng.bool();
        let mut edits = vec![first];
        while edits.len() < count {
            let kinds = all_edits().filter(|edit| edit.is_allowed || !only_allowed);
            edits.extend(pick(&mut rng, kinds).filter(|edit| draft.apply(edit)));
        }
        Self { old: draft.released.unwrap(), new: draft.contract, edits }
    }

    pub fn has_only_allowed_edits(&self) -> bool {
        self.edits.iter().all(|edit| edit.is_allowed)
    }
}

/// A random contract that has just been released. Its envelope may have several formats already.
fn released_contract(rng: &mut Rng) -> Draft {
    let mut draft = Draft::random(rng);
    draft.remove_unused_types();
    for _ in 0..rng.usize(..=5) {
        draft.apply(rng.choice(meanings::STATING).unwrap());
    }
    if draft.contract.envelope().is_some() {
        for _ in 0..rng.usize(..=4) {
            draft.apply(rng.choice(formats::EDITS).unwrap());
        }
    }
    draft.released = Some(draft.contract.clone());
    draft
}

impl Draft {
    /// Makes `edit` at a place where it changes the contract and leaves it valid. Returns whether
    /// it found such a place.
    fn apply(&mut self, edit: &Edit) -> bool {
        let before = self.contract.clone();
        for _ in 0..ATTEMPTS {
            if (edit.change)(self).is_some() {
                self.remove_unused_types();
                if self.contract != before && self.contract.is_valid() {
                    return true;
                }
            }
            self.contract.clone_from(&before);
        }
        false
    }

    fn remove_unused_types(&mut self) {
        let used = self.contract.types_reached(|_| true);
        self.contract.types.retain(|name, _| used.contains(name));
    }

    /// Makes `change`, and returns `None` if that touched a type that the envelope reaches.
    fn outside_envelope(&mut self, change: fn(&mut Self) -> Option<()>) -> Option<()> {
        let before = self.contract.clone();
        change(self)?;
        let is_untouched = |name: &String| before.types[name] == self.contract.types[name];
        before.types_in_envelope().iter().all(is_untouched).then_some(())
    }

    /// Whether the payload `name` may be renamed: it was not released, or it was released with
    /// sites or messages by which its users can still find it.
    fn may_lose_name(&self, name: &str) -> bool {
        let Some(released) = &self.released else { return true };
        released.payload(name).is_none_or(|payload| {
            !payload.sites.is_empty()
                || released.messages().any(|each| each.payload == payload.name)
        })
    }
}
