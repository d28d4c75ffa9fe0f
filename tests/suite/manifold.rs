//! The Manifold contract holds all that its engine's reference lists.

use crate::support::{manifold, read_json};

#[test]
fn nothing_is_missing_or_unreached() {
    let contract = read_json(manifold());
    let types = || contract["types"].as_object().unwrap().values();
    let count = |kind| types().filter(|def| def.get(kind).is_some()).count();
    assert!(count("struct") >= 47 && count("enum") >= 55 && count("tuple") >= 5);
    assert!(types().filter_map(|def| def["enum"].as_array()).flatten().count() >= 249);
    assert!(types().all(|def| def["doc"].is_string()));
    assert!(postcard_contract::Contract::load(manifold()).unwrap().warnings().is_empty());
}
