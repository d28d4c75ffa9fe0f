//! Tests loading RON files into the `shop` fixture's registry, whose names need raw identifiers
//! such as `r#max-stack`.

use std::fs;

use shop::registries::item;
use shop::types::Source;

/// Loads `text` as an item file. Returns the entry, and each fault as `line:column message`. Every
/// reference is reported as a fault, so that tests can check its position.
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
fn the_ron_syntax_on_the_reference_page_loads() {
    let page = fs::read_to_string("../shop/REFERENCE.md").unwrap();
    assert!(
        page.contains("`r#shop-item(id: .., r#max-stack: .., source: .., extra: ..)`"),
        "{page}"
    );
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
fn a_reference_inside_options_and_variants_has_its_line_and_column() {
    let text =
        "(id: \"a\", r#max-stack: None, source: Some(Crafted(parts: [\n\"nut\",\n \"bolt\"])))";
    assert_eq!(load(text).1, ["2:1 nut", "3:2 bolt"]);
}

/// Returns the faults of an item whose `extra` field holds the given RON, placed at the start of
/// line 2.
fn faults_of(extra: &str) -> Vec<String> {
    load(&format!("(id: \"a\", r#max-stack: None, extra: Some(\n{extra}))")).1
}

#[track_caller]
fn assert_fault(extra: &str, start: &str) {
    let faults = faults_of(extra);
    assert!(faults.len() == 1 && faults[0].starts_with(start), "{faults:?}");
}

#[test]
fn a_repeated_key_is_a_fault_however_it_is_spelt() {
    assert_eq!(faults_of(r#"Stock({1: {"a": 1, "b": 1}, 2: {"a": 1}})"#), [""; 0]);
    assert_fault("Stock({1: {}, 0x01: {}})", "2:17 repeated map key");
    // `"\x61"` repeats the key `"a"`. For a string with an escape, `ron` reports the position of
    // the closing quote.
    assert_fault(r#"Stock({1: {"a": 1, "\x61": 2}})"#, "2:25 repeated map key");

    let shelves = |second| format!("Shelves({{(row: None, holds: [r#5g]): 1, {second}: 2}})");
    for other in ["(row: Some(0), holds: [r#5g])", "(row: None, holds: [Crafted(parts: [])])"] {
        assert_eq!(faults_of(&shelves(other)), [""; 0]);
    }
    assert!(
        faults_of(&shelves("Shelf(holds: [r#5g,], row: None)"))[0].contains("repeated map key")
    );
}

#[test]
fn a_key_that_writes_out_a_default_repeats_the_key_that_leaves_it_out() {
    assert_eq!(faults_of("Bins({(): 1, (row: 0): 2}, [{(): 1, None: 2}])"), [""; 0]);
    for bins in ["Bins({(): 1, (row: 3): 2}, [])", "Bins({}, [{(): 1, (row: 3): 2}])"] {
        let faults = faults_of(bins);
        assert!(
            faults[0].starts_with("2:") && faults[0].contains("repeated map key"),
            "{faults:?}"
        );
    }
}

#[test]
fn a_number_too_large_for_its_float_is_a_fault() {
    assert_eq!(faults_of("Weights(3.4e38, 1e300)"), [""; 0]);
    assert_eq!(faults_of("Weights(/* Meant. */ -inf, inf // Too.\n)"), [""; 0]);
    assert_fault("Weights(/* inf */ 3.5e38, 0)", "2:19 the number is too large for `f32`");
    assert_fault("Weights(0, -1e999)", "2:12 the number is too large for `f64`");
    assert_fault(r#"Weights("1", 0)"#, "2:9 Expected float");
}

#[test]
fn the_fault_for_a_value_in_the_wrong_form_says_what_to_write() {
    assert_fault(
        "Size([1, 2])",
        "2:6 expected 2 values in parentheses; write an array or tuple as `(1, 2)`",
    );
    assert_fault(
        r#"Icon(b"ab")"#,
        "2:6 expected a list; write it in brackets, and bytes as numbers",
    );
    assert_fault("Stock([])", "2:7 expected a map; write `{key: value}`");
    assert_fault(r#""Icon""#, "2:1 expected a variant; write its name without quotes");
    assert_fault("Shelves({(None, []): 1})", "2:11 expected named fields");
    assert_fault("Shelves({(1, []): 1})", "2:11 expected named fields; write `(row: …, holds: …)`");
    assert_fault("<<<<<<< HEAD", "2:1 unresolved merge conflict");
}

#[test]
fn a_type_that_holds_a_list_of_itself_nests_as_deep_as_the_manual_says() {
    let nested = |levels| format!("{}{}", "All([".repeat(levels), "])".repeat(levels));
    // The limit is 32 levels. The enclosing item and its `extra` option use one, which leaves 31.
    assert_eq!(faults_of(&nested(31)), [""; 0]);
    assert!(faults_of(&nested(32))[0].contains("nest past the limit, which is about 32 levels"));
}
