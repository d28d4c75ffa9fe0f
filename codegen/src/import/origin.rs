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
    /// Only another local package can name it.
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
        let in_library = OwnPath { own_crate: 0, segments: segments.to_vec() };
        if standard_path(segments).is_some() && !types.is_public(&in_library) {
            return (segments[0] == "alloc").then(|| joined("std", &segments[1..]));
        }
        let anchored = types.strip_anchor(segments);
        let (path, binary) = anchored.unwrap_or((segments, None));
        let binary = binary.or(self.binary);
        let bare_name = if let [name] = segments { Some(name) } else { None };
        let search = |binary| match (types.at(path, binary), bare_name) {
            (found, Some(name)) if found.is_empty() => types.named(name, binary),
            (found, _) => found,
        };
        let mut found = search(binary);
        if found.is_empty() && binary.is_some() && anchored.is_none() {
            found = search(Some(0));
        }
        let mut found: Vec<_> = found.iter().map(|path| types.spell(path)).collect();
        found.dedup();
        let mut finding = Finding::Own;
        // The outermost type must be the crate's own, or a mistyped name could mean anything.
        if let Some(name) = bare_name.filter(|_| found.is_empty() && !self.findings.is_empty()) {
            found = types.named_outside(name);
            finding = Finding::Dependency;
        }
        if found.len() > 1 {
            self.ambiguous = Some(found.clone());
        }
        if found.is_empty() {
            finding = self.unfound(path, anchored.is_some());
        }
        self.findings.push(finding);
        if found.is_empty()
            && finding != Finding::Own
            && path.len() > 1
            && types.is_dependency(&path[0])
        {
            return None;
        }
        // If the source does not show the item, a macro may define it. The compiler decides.
        let as_written = OwnPath { own_crate: binary.unwrap_or(0), segments: path.to_vec() };
        Some(found.pop().unwrap_or_else(|| types.spell(&as_written)))
    }

    fn unfound(&self, path: &[String], is_anchored: bool) -> Finding {
        let types = self.types;
        if is_anchored || types.roots.iter().any(|root| root.defines(&path[0])) {
            Finding::Own
        } else if path.len() == 1 {
            Finding::Missing
        } else if types.is_dependency(&path[0]) {
            // A type that is simply gone stays this crate's concern, so that the compiler says so.
            let is_theirs = self.findings.is_empty() && types.is_hidden_in_dependency(path);
            if is_theirs { Finding::Member } else { Finding::Dependency }
        } else if types.built.subject.member(&path[0]).is_some() {
            Finding::Member
        } else {
            Finding::Stranger
        }
    }
}
