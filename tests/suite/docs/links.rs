//! Tests that the manual's links lead somewhere.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use pulldown_cmark::{Event, Options, Parser, Tag};

use super::pages::{Page, pages};
use crate::support::{anchor_of, repository};

/// Yields the file and the optional anchor of each link on `page` that stays in the repository.
fn local_links(page: &Page) -> impl Iterator<Item = (PathBuf, Option<String>)> {
    let urls =
        Parser::new_ext(&page.text, Options::ENABLE_TABLES).filter_map(|event| match event {
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                Some(dest_url)
            }
            _ => None,
        });
    urls.filter(|url| !url.starts_with("https://")).map(|url| {
        let (file, anchor) = url.split_once('#').map_or((&*url, None), |(a, b)| (a, Some(b)));
        let own = repository().join(&page.path);
        let file = if file.is_empty() { own } else { own.parent().unwrap().join(file) };
        let file = file.canonicalize().unwrap_or_else(|_| panic!("{}: no file {url}", page.path));
        (file, anchor.map(String::from))
    })
}

#[test]
fn every_link_leads_to_a_file_and_a_heading_that_exist() {
    let mut broken = Vec::new();
    for page in pages().chain(["CHANGELOG.md", "tests/README.md"].map(Page::read)) {
        for (file, anchor) in local_links(&page) {
            let Some(anchor) = anchor else { continue };
            let text = fs::read_to_string(&file).unwrap();
            if !text.lines().filter_map(anchor_of).any(|heading| heading == anchor) {
                broken.push(format!("{}: {}#{anchor}", page.path, file.display()));
            }
        }
    }
    assert!(broken.is_empty(), "no such headings: {broken:#?}");
}

#[test]
fn the_readme_links_to_every_page() {
    let readme = Page::read("README.md");
    let linked: BTreeSet<_> = local_links(&readme).map(|(file, _)| file).collect();
    for page in pages().filter(|page| page.path != readme.path) {
        let file = repository().join(&page.path).canonicalize().unwrap();
        assert!(linked.contains(&file), "the README has no link to {}", page.path);
    }
}
