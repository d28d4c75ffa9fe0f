//! accepted.json, which records the failing changes that a person has decided to let through.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::finding::{Change, Finding, Severity};
use crate::diagnostic::{Diagnostic, Report};
use crate::json::{self, Json, Node};
use crate::source::Source;

const FORMAT: u32 = 1;

#[derive(Default)]
pub struct Accepted {
    pub entries: Vec<Entry>,
    /// The positions in `entries` of those for each `rule`, `old_path`, `old` and `new`.
    positions: HashMap<[String; 4], Vec<usize>>,
}

/// One accepted change. The fields `rule`, `old_path`, `old` and `new` are those of a [`Change`].
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    /// The entry covers findings that are at most this serious.
    severity: Severity,
    pub rule: String,
    /// The finding's path when it was accepted. It is only for readers.
    pub path: String,
    old_path: String,
    old: String,
    new: String,
    pub why: String,
    /// The contract's version, if the entry was accepted against a git revision. It may be about
    /// something that no release has, so no snapshot needs it while that version is in progress.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub version: Option<String>,
    /// The entry's line in the file.
    #[serde(skip)]
    pub line: usize,
}

impl Entry {
    fn key(&self) -> [String; 4] {
        [&self.rule, &self.old_path, &self.old, &self.new].map(String::clone)
    }
}

fn key(change: &Change) -> [String; 4] {
    [change.rule.terms().name, &change.old_path, &change.values.old, &change.values.new]
        .map(String::from)
}

impl Accepted {
    pub fn parse(source: &Source) -> Result<Self, Report> {
        let fault = |node: &Node, message: &str| {
            let start = node.span.start;
            Report::of(source, Diagnostic::error((start..start + 1).into(), message))
        };
        let root = json::parse(source).map_err(|fault| Report::of(source, fault))?;
        if root.value.get("format").is_none_or(|it| it.value.to_string() != FORMAT.to_string()) {
            return Err(fault(
                &root,
                "expected `\"format\": 1`; a later format needs a newer postcard-contract",
            ));
        }
        let (Json::Object(keys), Some(Json::Array(nodes))) =
            (&root.value, root.value.get("accepted").map(|it| &it.value))
        else {
            return Err(fault(&root, "expected the key `accepted`, with an array"));
        };
        if keys.len() > 2 {
            return Err(fault(&root, "expected only the keys `format` and `accepted`, once each"));
        }
        let mut accepted = Self::default();
        for node in nodes {
            let entry: Entry = serde_json::from_str(&node.value.to_string()).map_err(|error| {
                // The position that `serde_json` gives is not one in the file.
                fault(
                    node,
                    error.to_string().rsplit_once(" at line ").map_or("invalid entry", |it| it.0),
                )
            })?;
            if !entry.severity.fails() {
                return Err(fault(node, "an entry's `severity` is `breaking` or `unconfirmed`"));
            }
            if entry.why.trim().is_empty() {
                return Err(fault(node, "an entry's `why` must give a reason"));
            }
            accepted.push(Entry { line: source.line(node.span.start), ..entry });
        }
        Ok(accepted)
    }

    pub fn to_json(&self) -> String {
        #[derive(Serialize)]
        struct File<'a> {
            format: u32,
            accepted: &'a [Entry],
        }
        let file = File { format: FORMAT, accepted: &self.entries };
        serde_json::to_string_pretty(&file).expect("entries are plain data") + "\n"
    }

    fn push(&mut self, entry: Entry) {
        self.positions.entry(entry.key()).or_default().push(self.entries.len());
        self.entries.push(entry);
    }

    /// The positions of the entries that cover `change`, in a finding of `severity`.
    pub fn covering(&self, change: &Change, severity: Severity) -> Vec<usize> {
        let positions = self.positions.get(&key(change)).into_iter().flatten().copied();
        positions.filter(|it| self.entries[*it].severity <= severity).collect()
    }

    /// Whether this file has an entry for the same change as `entry`.
    pub fn has(&self, entry: &Entry) -> bool {
        self.positions.contains_key(&entry.key())
    }

    /// Adds an entry for each change of `finding` that has none.
    pub fn accept(&mut self, finding: &Finding<'_>, why: &str, version: Option<&String>) {
        for change in &finding.changes {
            if self.covering(change, finding.severity).is_empty() {
                let [rule, old_path, old, new] = key(change);
                let path = finding.path.clone();
                self.push(Entry {
                    severity: finding.severity,
                    rule,
                    path,
                    old_path,
                    old,
                    new,
                    why: why.into(),
                    version: version.cloned(),
                    line: 0,
                });
            }
        }
    }
}
