//! The language that a command checks or generates for.

use std::path::Path;

use clap::{Args, ValueEnum};

use super::outcome::{Outcome, show_warnings};
use crate::backend::{c, python, rust, typescript};
use crate::files::Files;
use crate::load::{Loaded, Lower};

#[derive(Args, Clone, Copy)]
pub struct LanguageOption {
    /// The language of the generated code
    #[arg(long, value_enum, default_value_t = Language::Rust)]
    pub lang: Language,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Language {
    Rust,
    Typescript,
    Python,
    C,
}

/// A contract that a language's backend accepted, with the function that generates its files.
pub struct Lowered {
    pub loaded: Loaded,
    pub emit: Box<dyn FnOnce() -> Files>,
}

impl Language {
    /// Loads a contract, checks it for this language, and prints its warnings.
    pub fn load(self, path: &Path) -> Outcome<Lowered> {
        match self {
            Self::Rust => lowered(
                path,
                |checked, model, faults| rust::lower(path, checked, model, faults),
                rust::emit,
            ),
            Self::Typescript => lowered(path, typescript::lower, typescript::emit),
            Self::Python => lowered(path, python::lower, python::emit),
            Self::C => lowered(path, c::lower, c::emit),
        }
    }

    /// Returns the value of `--lang` that selects this language.
    pub fn name(self) -> String {
        self.to_possible_value().map(|value| value.get_name().into()).unwrap_or_default()
    }
}

fn lowered<Plan: 'static>(
    path: &Path,
    lower: impl Lower<Plan>,
    emit: fn(&Plan) -> Files,
) -> Outcome<Lowered> {
    let (loaded, plan) = Loaded::lowered(path, lower)?;
    show_warnings(&loaded.warnings);
    Ok(Lowered { loaded, emit: Box::new(move || emit(&plan)) })
}
