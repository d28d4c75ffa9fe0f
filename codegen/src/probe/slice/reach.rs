//! Picks the parts that the payloads' types may need.
//!
//! Paths are not resolved. A part is kept if a kept part mentions its name and its module is in
//! use, which keeps too much rather than too little. Keeping too much does no harm, since whatever
//! the compiler refuses is taken out afterwards.

use std::collections::{HashMap, HashSet};

use super::parts::{Part, PartKind};
use super::sources::Sources;

/// What the compiler's errors have shown so far.
#[derive(Default)]
pub struct Lessons {
    /// Names that are needed although no part mentions them, such as those that a macro makes up.
    pub names: HashSet<String>,
    /// Modules that keep all their imports, since one may be a trait whose method is called.
    pub importing: HashSet<usize>,
    /// Parts that do not compile.
    pub removed: HashSet<usize>,
}

pub struct Reached {
    /// Whether each part is kept.
    pub parts: Vec<bool>,
    /// Whether each module is in use.
    pub modules: Vec<bool>,
}

struct Search<'s> {
    sources: &'s Sources,
    lessons: &'s Lessons,
    /// The names of all types and traits in the source.
    defined: HashSet<&'s str>,
    /// The types and constants that each of the source's macros names.
    macros: HashMap<&'s str, &'s [String]>,
    mentioned: HashSet<&'s str>,
    reached: Reached,
}

pub fn reach(sources: &Sources, lessons: &Lessons) -> Reached {
    let types = sources.parts.iter().filter(|part| matches!(part.kind, PartKind::Type));
    let macros = sources.parts.iter().filter_map(|part| match &part.kind {
        PartKind::Macro(names) => Some((part.name.as_str(), &names[..])),
        _ => None,
    });
    let mut search = Search {
        sources,
        lessons,
        defined: types.map(|part| part.name.as_str()).collect(),
        macros: macros.collect(),
        mentioned: lessons.names.iter().map(String::as_str).collect(),
        reached: Reached {
            parts: vec![false; sources.parts.len()],
            modules: sources.modules.iter().map(|module| module.parent.is_none()).collect(),
        },
    };
    while search.widen() {}
    search.reached
}

impl Search<'_> {
    /// Goes once through the modules and parts, and returns whether any more were reached.
    fn widen(&mut self) -> bool {
        let Sources { modules, parts, .. } = self.sources;
        let mut has_grown = false;
        for (index, module) in modules.iter().enumerate() {
            let is_visible = module.parent.is_some_and(|parent| self.reached.modules[parent]);
            if !self.reached.modules[index] && is_visible && self.is_mentioned(&module.name) {
                self.reached.modules[index] = true;
                has_grown = true;
            }
        }
        for (index, part) in parts.iter().enumerate() {
            let holders = || std::iter::successors(Some(index), |it| parts[*it].parent);
            if !self.reached.parts[index]
                && self.is_needed(part)
                && holders().all(|it| !self.lessons.removed.contains(&it))
            {
                holders().for_each(|it| self.reached.parts[it] = true);
                for module in std::iter::successors(Some(part.module), |it| modules[*it].parent) {
                    self.reached.modules[module] = true;
                }
                self.mentioned.extend(part.mentions.iter().map(String::as_str));
                has_grown = true;
            }
        }
        has_grown
    }

    fn is_mentioned(&self, name: &str) -> bool {
        self.mentioned.contains(name)
    }

    fn is_needed(&self, part: &Part) -> bool {
        let is_in_use = self.reached.modules[part.module];
        let is_holder_kept = part.parent.is_some_and(|parent| self.reached.parts[parent]);
        match &part.kind {
            PartKind::Root | PartKind::Fixed => true,
            PartKind::Unwanted | PartKind::ImportGroup => false,
            PartKind::Ambient => is_in_use,
            PartKind::Type | PartKind::Value => is_in_use && self.is_mentioned(&part.name),
            PartKind::Import => {
                let keeps_all = self.lessons.importing.contains(&part.module);
                is_in_use && (keeps_all || self.is_mentioned(&part.name))
            }
            PartKind::Macro(_) => self.is_mentioned(&part.name),
            PartKind::Opaque { called, names } => {
                let of_macro = self.macros.get(called.as_str()).copied().unwrap_or_default();
                let is_named = names.iter().chain(of_macro).any(|name| self.is_mentioned(name));
                is_named || names.is_empty() && is_in_use
            }
            PartKind::Impl { header, target } => {
                let mut own =
                    header.iter().filter(|it| self.defined.contains(it.as_str())).peekable();
                // A type that a macro defines is not among the defined names.
                let is_relevant =
                    own.peek().is_some() || target.iter().any(|it| self.is_mentioned(it));
                is_relevant && own.all(|name| self.is_mentioned(name))
            }
            PartKind::InherentMember => {
                is_holder_kept
                    && (self.is_mentioned(&part.name)
                        || self.is_mentioned(&format!(".{}", part.name)))
            }
            PartKind::TraitMember | PartKind::Derive | PartKind::DeriveHelper => is_holder_kept,
        }
    }
}
