//! A choice of features for the user's crate, as the command line and the contract give it.

use std::collections::BTreeSet;
use std::fmt;

use itertools::Itertools;

/// The name of the feature that stands for a package's default features.
pub const DEFAULT: &str = "default";

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Selection {
    /// Each is a feature of the crate other than `default`, or `dependency/feature`.
    pub features: BTreeSet<String>,
    pub with_defaults: bool,
}

impl Selection {
    /// Reads `lists` as cargo reads the values of `--features`: commas or spaces separate names.
    pub fn new(lists: impl IntoIterator<Item: AsRef<str>>, with_defaults: bool) -> Self {
        let mut features = BTreeSet::new();
        for list in lists {
            let names = list.as_ref().split(',').flat_map(str::split_whitespace);
            features.extend(names.map(String::from));
        }
        let with_defaults = features.remove(DEFAULT) || with_defaults;
        Self { features, with_defaults }
    }

    /// Whether `lists` name `default`, as [`Self::new`] reads them.
    pub fn names_default(lists: &[String]) -> bool {
        Self::new(lists, false).with_defaults
    }

    /// Returns the flags that make this choice whatever the workspace turns on.
    pub fn exact_flags(&self) -> String {
        if self.with_defaults {
            format!(
                "--features {}",
                [DEFAULT].into_iter().chain(self.features.iter().map(String::as_str)).join(",")
            )
        } else {
            self.to_string()
        }
    }

    /// The features, with `default` among them if it is on.
    pub fn all(&self) -> impl Iterator<Item = &str> {
        self.features.iter().map(String::as_str).chain(self.with_defaults.then_some(DEFAULT))
    }
}

/// The crate's default features, and no others.
impl Default for Selection {
    fn default() -> Self {
        Self { features: BTreeSet::new(), with_defaults: true }
    }
}

/// Writes the flags that make this choice.
impl fmt::Display for Selection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = self.features.iter().join(",");
        match (self.with_defaults, list.is_empty()) {
            (true, true) => write!(f, "--features {DEFAULT}"),
            (true, false) => write!(f, "--features {list}"),
            (false, true) => write!(f, "--no-default-features"),
            (false, false) => write!(f, "--no-default-features --features {list}"),
        }
    }
}
