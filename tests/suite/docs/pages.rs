//! Reading the manual's pages and their code blocks.

use std::{fs, iter};

use crate::support::{entries, repository};

pub struct Page {
    /// The path from the repository's root.
    pub path: String,
    pub text: String,
}

impl Page {
    pub fn read(path: &str) -> Self {
        Self { path: path.into(), text: fs::read_to_string(repository().join(path)).unwrap() }
    }

    /// Yields the info string and the lines of each fenced code block.
    pub fn blocks(&self) -> impl Iterator<Item = (&str, Vec<&str>)> {
        let mut lines = self.text.lines();
        iter::from_fn(move || {
            let info = lines.find_map(|line| line.trim_start().strip_prefix("```"))?;
            Some((info, lines.by_ref().take_while(|line| line.trim() != "```").collect()))
        })
    }

    /// Yields each command that the page shows after a `$` prompt.
    pub fn commands(&self) -> impl Iterator<Item = &str> {
        self.text.lines().filter_map(|line| line.trim_start().strip_prefix("$ "))
    }
}

/// Yields the README and every page under docs/.
pub fn pages() -> impl Iterator<Item = Page> {
    let docs = ["docs", "docs/guides", "docs/reference"].into_iter().flat_map(|folder| {
        let files = entries(repository().join(folder)).into_iter();
        files
            .filter(|(_, path)| path.extension().is_some_and(|extension| extension == "md"))
            .map(move |(name, _)| format!("{folder}/{name}.md"))
    });
    iter::once("README.md".into()).chain(docs).map(|path| Page::read(&path))
}
