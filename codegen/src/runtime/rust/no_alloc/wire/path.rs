//! The path in an error. It holds numbers and no text, so that the error stays `Copy`.

use core::fmt;

use super::members::NAMES;

/// The innermost steps of the way from the root to a value.
#[derive(Clone, Copy, Default)]
pub(super) struct Path {
    /// Innermost first.
    steps: [Option<Step>; 16],
    lacks_outer_steps: bool,
}

#[derive(Clone, Copy)]
enum Step {
    /// A field or variant, by its position in `NAMES`.
    Member(u16),
    Entry(u16),
}

impl Path {
    /// Records, on the way out of a field or variant, that the fault lies inside it.
    #[cold]
    pub(super) fn in_member(&mut self, name: &str) {
        let position = NAMES.binary_search(&name).ok();
        self.push(position.and_then(|position| position.try_into().ok()).map(Step::Member));
    }

    #[cold]
    pub(super) fn in_entry(&mut self, index: usize) {
        self.push(index.try_into().ok().map(Step::Entry));
    }

    /// A step that cannot be kept ends the path, so that no path has a gap.
    fn push(&mut self, step: Option<Step>) {
        match self.steps.iter_mut().find(|slot| slot.is_none()) {
            Some(slot) if step.is_some() && !self.lacks_outer_steps => *slot = step,
            _ => self.lacks_outer_steps = true,
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        matches!(self.steps, [None, ..]) && !self.lacks_outer_steps
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.lacks_outer_steps {
            f.write_str("…")?;
        }
        let mut dot = "";
        for step in self.steps.iter().rev().flatten() {
            match *step {
                Step::Member(at) => {
                    write!(f, "{dot}{}", NAMES.get(usize::from(at)).unwrap_or(&""))?
                }
                Step::Entry(index) => write!(f, "[{index}]")?,
            }
            dot = ".";
        }
        Ok(())
    }
}
