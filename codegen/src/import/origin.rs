//! Turns a type as the user names it, such as `Report`, into the form that a payload's `origin`
//! records, such as `app::net::Report`.

use super::crate_types::{CrateTypes, OwnPath, joined};
use super::type_paths::{rewrite, standard_path};

/// A Rust type with every path written in full.
pub struct Origin {
    pub rust: String,
    pub owner: Owner,
    /// The candidate paths, if a name in the type matches several items.
    pub ambiguous: Option<Vec<String>>,
}

/// Whose type an `origin` names.
#[derive(Clone, Copy, PartialEq)]
pub enum Owner {
    /// The type is the package's own, or is made of types that it can reach.
    ThisCrate,
    AnotherCrate,
    /// The text has a name that is not found, and names no crate.
    Unknown,
}

/// What one path in a type was found to be.
#[derive(Clone, Copy, PartialEq)]
enum Finding {
    Own,
    Dependency,
    /// It starts with the name of another member of the workspace.
    Member,
    /// It starts with the name of a crate that this one knows nothing of.
    Stranger,
    Missing,
}

struct Resolver<'t> {
    types: &'t CrateTypes<'t>,
    /// The binary to search for a path that names none.
    binary: Option<usize>,
    /// One for each path so far, apart from those into the standard library.
    findings: Vec<Finding>,
    ambiguous: Option<Vec<String>>,
}

impl Origin {
    /// Returns `None` if `written` is not a Rust type.
    pub fn of(written: &str, types: &CrateTypes<'_>, binary: Option<usize>) -> Option<Self> {
        let mut resolver = Resolver { types, binary, findings: Vec::new(), ambiguous: None };
        let rust = rewrite(written, |segments| resolver.full_path(&segments))?;
        let Resolver { findings, ambiguous, .. } = resolver;
        let owner = if findings.contains(&Finding::Member) {
            Owner::AnotherCrate
        } else if findings.first() == Some(&Finding::Own) {
            // If the rest of the type is not found, the compiler says so.
            Owner::ThisCrate
        } else if findings.contains(&Finding::Stranger) {
            Owner::AnotherCrate
        } else if findings.contains(&Finding::Missing) {
            Owner::Unknown
        } else {
            Owner::ThisCrate
        };
        Some(Self { rust, owner, ambiguous })
    }
}

impl Resolver<'_> {
    /// Returns `segments` in full, or `None` if they need no change.
    fn full_path(&mut self, segments: &[String]) -> Option<String> {
        let types = self.types;
        let anchored = types.strip_anchor(segments);
        let (path, binary) =
            anchored.map_or((segments, self.binary), |(path, it)| (path, it.or(self.binary)));
        let first = path.first()?;
        if anchored.is_none()
            && standard_path(path).is_some()
            && !types.is_public(&OwnPath { own_crate: 0, segments: path.to_vec() })
        {
            return (first == "alloc").then(|| joined("std", &path[1..]));
        }
        let mut found = types.at(path, binary);
        let is_bare = anchored.is_none() && path.len() == 1;
        if found.is_empty() && is_bare {
            found = types.named(first, binary);
        }
        if found.is_empty() && binary.is_some() && anchored.is_none() {
            found = if is_bare { types.named(first, Some(0)) } else { types.at(path, Some(0)) };
        }
        let mut found: Vec<_> = found.iter().map(|path| types.spell(path)).collect();
        found.dedup();
        let mut finding = Finding::Own;
        // The outermost type must be the crate's own, or a mistyped name could mean anything.
        if found.is_empty() && is_bare && !self.findings.is_empty() {
            found = types.named_outside(first);
            finding = Finding::Dependency;
        }
        if found.len() > 1 {
            self.ambiguous = Some(found.clone());
        }
        if found.is_empty() {
            finding = self.unfound(path, anchored.is_some());
        }
        self.findings.push(finding);
        let is_elsewhere = matches!(finding, Finding::Dependency | Finding::Member)
            || types.is_dependency(first) && !is_bare && finding != Finding::Own;
        // The source does not show the item, but a macro may define it. The compiler decides.
        let guess =
            || types.spell(&OwnPath { own_crate: binary.unwrap_or(0), segments: path.to_vec() });
        found.pop().or_else(|| (!is_elsewhere).then(guess))
    }

    fn unfound(&self, path: &[String], is_anchored: bool) -> Finding {
        let types = self.types;
        if is_anchored || types.roots.iter().any(|root| root.defines(&path[0])) {
            Finding::Own
        } else if path.len() == 1 {
            Finding::Missing
        } else if types.is_reachable_in_dependency(path) {
            Finding::Dependency
        } else if types.built.subject.has_member(&path[0]) {
            Finding::Member
        } else {
            Finding::Stranger
        }
    }
}
