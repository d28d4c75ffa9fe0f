//! The text of the copied crates in one attempt to build them, and what the compiler's errors
//! change for the next attempt.

use std::collections::HashMap;

use cargo_metadata::diagnostic::Diagnostic;

use super::parts::{Part, PartKind};
use super::reach::{Lessons, Reached, reach};
use super::sources::Sources;
use super::tokens::{is_capitalized, words};
use crate::probe::edit::{Edit, Edited};
use crate::probe::scratch::PROBE_LIBRARY;
use crate::probe::toolchain::Platform;

/// The compiler's code for a method that was not found.
const NO_SUCH_METHOD: &str = "E0599";

/// An error of the compiler, at an offset in the text of one of `Sources::files`.
pub struct Located<'d> {
    pub error: &'d Diagnostic,
    pub file: usize,
    pub offset: usize,
}

pub struct Slice<'s> {
    sources: &'s Sources,
    lessons: Lessons,
    /// The functions whose body does not compile, each with the reason.
    stubs: HashMap<usize, String>,
    /// It is `None` while the crates are whole.
    reached: Option<Reached>,
    removals: Vec<Removal>,
}

/// Why a part was removed. It is shown if a payload's type turns out to need that part.
struct Removal {
    /// The names that the part defines or implements a trait for.
    names: Vec<String>,
    /// The names that the error speaks of.
    needs: Vec<String>,
    text: String,
}

fn quoted_names(error: &Diagnostic) -> Vec<String> {
    error.message.split('`').skip(1).step_by(2).flat_map(words).collect()
}

impl<'s> Slice<'s> {
    pub fn whole(sources: &'s Sources) -> Self {
        let lessons = Lessons::default();
        Self { sources, lessons, stubs: HashMap::new(), reached: None, removals: Vec::new() }
    }

    pub fn is_whole(&self) -> bool {
        self.reached.is_none()
    }

    /// Leaves out all that the payloads' types do not need.
    pub fn cut_down(&mut self) {
        self.reached = Some(reach(self.sources, &self.lessons));
    }

    fn is_kept(&self, part: usize) -> bool {
        self.reached.as_ref().is_none_or(|reached| reached.parts[part])
    }

    /// Returns the text of each of `Sources::files`.
    pub fn texts(&self, device: Option<&Platform>) -> Vec<Edited> {
        let Sources { files, modules, parts, .. } = self.sources;
        let mut edits: Vec<Vec<Edit>> =
            files.iter().map(|file| file.standard_edits(device)).collect();
        let mut edit =
            |file: usize, range, text: &str| edits[file].push(files[file].edit(range, text));
        for module in modules.iter().filter(|_| !self.is_whole()) {
            module
                .macro_attributes
                .iter()
                .for_each(|it| edit(module.declaration.0, it.clone(), ""));
        }
        let mut blocked = Vec::new();
        for (index, part) in parts.iter().enumerate() {
            if !self.is_kept(index) {
                edit(part.file, part.range.clone(), &part.remainder);
            } else if let Some((reason, body)) = self.stubs.get(&index).zip(part.body.clone()) {
                edit(part.file, body, &format!("{{ ::{PROBE_LIBRARY}::left_out({reason:?}) }}"));
            }
            if self.must_be_blocked(index) && !blocked.contains(&(part.module, &part.name)) {
                blocked.push((part.module, &part.name));
                let start = self.outermost(index).range.start;
                let text = format!("pub mod {0} {{}} pub static {0}: () = ();", part.name);
                edit(part.file, start..start, &text);
            }
        }
        files.iter().zip(&edits).map(|(file, edits)| Edited::new(&file.text, edits)).collect()
    }

    /// Whether the part is a type or a constant that was removed. Its name is then given to things
    /// that no code can use. Otherwise that name could come to mean a type from a glob import or
    /// from the prelude, such as `Vec`, or a variable in a pattern.
    fn must_be_blocked(&self, index: usize) -> bool {
        let parts = &self.sources.parts;
        let part = &parts[index];
        let is_named =
            |part: &Part| matches!(part.kind, PartKind::Type | PartKind::Value | PartKind::Import);
        let has_its_name = |(other, it): (usize, &Part)| {
            it.module == part.module && it.name == part.name && is_named(it) && self.is_kept(other)
        };
        is_named(part)
            && is_capitalized(&part.name)
            && self.lessons.removed.contains(&index)
            && !parts.iter().enumerate().any(has_its_name)
    }

    fn outermost(&self, index: usize) -> &'s Part {
        let parts = &self.sources.parts;
        &parts[std::iter::successors(Some(index), |it| parts[*it].parent).last().unwrap_or(index)]
    }

    /// Returns the innermost kept part at `offset` of `file`.
    fn part_at(&self, file: usize, offset: usize) -> Option<usize> {
        let parts = &self.sources.parts;
        let is_there = |it: &usize| parts[*it].file == file && parts[*it].range.contains(&offset);
        (0..parts.len()).rev().filter(is_there).find(|it| self.is_kept(*it))
    }

    /// Returns the code that registers a payload's type, if `error` is in that code.
    pub fn root_at(&self, error: &Located<'_>) -> Option<&'s str> {
        let part = &self.sources.parts[self.part_at(error.file, error.offset)?];
        let text = &self.sources.files[part.file].text;
        matches!(part.kind, PartKind::Root).then(|| &text[part.range.clone()])
    }

    /// Changes the slice to get rid of `errors`. Returns `false` if there is nothing left to try.
    pub fn repair(&mut self, errors: &[Located<'_>]) -> bool {
        let errors = errors.iter().filter_map(|it| Some((it, self.part_at(it.file, it.offset)?)));
        let errors: Vec<_> = errors.collect();
        // The slice may lack something that the code needs, so first try keeping more.
        let before = self.reached.take().map(|reached| reached.parts);
        for (Located { error, .. }, part) in &errors {
            self.lessons.names.extend(quoted_names(error));
            if error.code.as_ref().is_some_and(|it| it.code == NO_SUCH_METHOD) {
                let module = Some(self.sources.parts[*part].module);
                let modules = std::iter::successors(module, |it| self.sources.modules[*it].parent);
                self.lessons.importing.extend(modules);
            }
        }
        self.cut_down();
        if before.as_ref() != self.reached.as_ref().map(|reached| &reached.parts) {
            return true;
        }
        let stubbed_before: Vec<_> = self.stubs.keys().copied().collect();
        let mut removals = Vec::new();
        for (located, index) in errors {
            let part = &self.sources.parts[index];
            let is_in_body = part.body.as_ref().is_some_and(|body| body.contains(&located.offset));
            if is_in_body && !stubbed_before.contains(&index) {
                let reason = format!("{}: {}", self.location(located), located.error.message);
                self.stubs.entry(index).or_insert(reason);
            } else {
                removals.extend(self.to_remove(index).map(|culprit| (culprit, located)));
            }
        }
        // An error in a type may go away with an import or a derive, so types go last.
        let is_type =
            |(part, _): &(usize, _)| matches!(self.sources.parts[*part].kind, PartKind::Type);
        if !removals.iter().all(is_type) {
            removals.retain(|it| !is_type(it));
        }
        removals.iter().for_each(|(culprit, located)| self.remove(*culprit, located));
        self.cut_down();
        self.stubs.len() > stubbed_before.len() || !removals.is_empty()
    }

    fn location(&self, error: &Located<'_>) -> String {
        self.sources.files[error.file].location(error.offset)
    }

    /// Returns the part to remove for an error in the part `index`.
    fn to_remove(&self, index: usize) -> Option<usize> {
        let parts = &self.sources.parts;
        let part = &parts[index];
        let is_lost_derive = |it: &usize| {
            parts[*it].parent == part.parent && matches!(parts[*it].kind, PartKind::Derive)
        };
        match part.kind {
            PartKind::Root => None,
            PartKind::DeriveHelper if self.lessons.removed.iter().any(is_lost_derive) => {
                Some(index)
            }
            // Without this member, the trait's own version of it could run in its place.
            PartKind::TraitMember | PartKind::DeriveHelper => part.parent,
            _ => Some(index),
        }
    }

    fn remove(&mut self, index: usize, located: &Located<'_>) {
        if self.lessons.removed.contains(&index) {
            return;
        }
        let parts = &self.sources.parts;
        let is_inside = |it: &usize| {
            std::iter::successors(Some(*it), |it| parts[*it].parent).any(|holder| holder == index)
        };
        let inside: Vec<_> = (index..parts.len()).take_while(is_inside).collect();
        let mut names: Vec<_> = inside.iter().map(|it| parts[*it].name.clone()).collect();
        if let PartKind::Impl { header: more, .. } | PartKind::Opaque { names: more, .. } =
            &parts[index].kind
        {
            names.extend(more.iter().cloned());
        }
        let needs = quoted_names(located.error);
        let is_blocked = |name: &&String| {
            self.lessons.removed.iter().any(|it| parts[*it].name == **name && is_capitalized(name))
        };
        // The compiler's message would be about what blocks the name.
        let text = match needs.iter().find(is_blocked) {
            Some(name) => {
                format!("error: this needs `{name}`\n --> {}\n\n", self.location(located))
            }
            None => located.error.rendered.clone().unwrap_or_default(),
        };
        self.removals.push(Removal { names, needs, text });
        self.lessons.removed.extend(inside);
    }

    /// Returns the errors that led to the removal of the things that `errors` name, and of those
    /// that these errors name in turn. The first cause comes first.
    pub fn causes(&self, errors: &[Diagnostic]) -> String {
        let mut missing: Vec<_> = errors.iter().flat_map(quoted_names).collect();
        let mut causes = String::new();
        for Removal { names, needs, text } in self.removals.iter().rev() {
            if names.iter().any(|name| missing.contains(name)) {
                missing.extend(needs.iter().cloned());
                causes.insert_str(0, text);
            }
        }
        causes
    }

    /// Finds a `cfg` option that only a build script could set, in the kept code of a crate for
    /// which `is_script_cut` holds. Returns its location and its name.
    pub fn unknown_condition(
        &self,
        is_script_cut: impl Fn(usize) -> bool,
    ) -> Option<(String, String)> {
        let Sources { files, modules, parts, .. } = self.sources;
        let is_kept = |file: usize, offset: usize| {
            let innermost =
                parts.iter().rposition(|it| it.file == file && it.range.contains(&offset));
            let module = modules
                .iter()
                .position(|it| it.declaration.0 == file && it.declaration.1.contains(&offset));
            let is_in_use =
                |module: usize| self.reached.as_ref().is_none_or(|it| it.modules[module]);
            innermost.is_some_and(|part| self.is_kept(part)) || module.is_some_and(is_in_use)
        };
        let mut files = files.iter().enumerate().filter(|(_, file)| is_script_cut(file.copy));
        files.find_map(|(index, file)| {
            let mut conditions = file.conditions.iter().filter(|it| !it.is_standard());
            let found = conditions.find(|it| is_kept(index, it.range.start))?;
            Some((file.location(found.range.start), found.name.clone()))
        })
    }
}
