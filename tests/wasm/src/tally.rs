//! Runs checks on a mod, and counts the passes and failures.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::checks::Check;
use crate::host::Mod;

#[derive(Default)]
pub struct Tally {
    passed: usize,
    failed: usize,
}

impl Tally {
    /// Runs each check on a fresh instance of `guest`, so that a trap fails only that check.
    pub fn run(&mut self, group: &str, guest: &Mod, checks: &[(&str, Check)]) {
        for (name, check) in checks {
            // A panic prints its own message, so only a returned error needs printing.
            let outcome = catch_unwind(AssertUnwindSafe(|| check(&mut guest.instantiate()?)));
            if let Ok(Err(error)) = &outcome {
                eprintln!("error: {error:#}");
            }
            self.record(group, name, matches!(outcome, Ok(Ok(()))));
        }
    }

    pub fn record(&mut self, group: &str, name: &str, passed: bool) {
        let (count, verdict) =
            if passed { (&mut self.passed, "ok") } else { (&mut self.failed, "FAILED") };
        *count += 1;
        println!("{group}: {name} ... {verdict}");
    }

    pub fn all_passed(&self) -> bool {
        self.failed == 0
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} passed, {} failed", self.passed, self.failed)
    }
}
