//! A registry other than Manifold's, with names that RON must write raw.

use std::fs;

use shop::registries::item;
use shop::types::Source;

/// The entry in `text`, and each fault without its file. Every reference counts as a fault.
fn load(text: &str) -> (Option<item::Entry>, Vec<String>) {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join(item::DIRECTORY)).unwrap();
    fs::write(folder.path().join(item::DIRECTORY).join("a.ron"), text).unwrap();
    let (registry, faults) = item::load_with([&folder], |entry| {
        let references = item::references(entry.value());
        references.iter().map(|found| entry.fault(&found.path, found.key)).collect()
    });
    let faults =
        faults.iter().map(|fault| format!("{}:{} {}", fault.line, fault.column, fault.message));
    (registry.get("a").map(|entry| entry.value().clone()), faults.collect())
}

#[test]
fn what_the_reference_page_shows_loads() {
    let page = fs::read_to_string("../shop/REFERENCE.md").unwrap();
    assert!(page.contains("`r#shop-item(id: .., r#max-stack: .., source: ..)`"), "{page}");
    assert!(page.contains("`Some(r#5g)`"), "{page}");
    let (written, faults) =
        load(r##"r#shop-item(id: "a", r#max-stack: None, source: Some(r#5g))"##);
    assert_eq!((written.clone().unwrap().source, faults), (Some(Source::_5g), vec![]));
    assert_eq!(load(r#"(id: "a", r#max-stack: None)"#).0, written);
}

#[test]
fn a_required_option_must_be_written() {
    let (entry, faults) = load(r#"(id: "a")"#);
    assert!(
        entry.is_none() && faults[0].contains("missing field named `r#max-stack`"),
        "{faults:?}"
    );
    let misspelt = load(r#"(id: "a", max_stack: None)"#).1;
    assert_eq!(misspelt, ["1:11 unknown field `max_stack`; did you mean `r#max-stack`?"]);
}

#[test]
fn a_reference_is_placed_through_options_and_variants() {
    let text =
        "(id: \"a\", r#max-stack: None, source: Some(Crafted(parts: [\n\"nut\",\n \"bolt\"])))";
    assert_eq!(load(text).1, ["2:1 nut", "3:2 bolt"]);
}
