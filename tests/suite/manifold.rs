//! Tests that Manifold's contract documents every type, has no warnings, and has at least as many
//! types and variants as the Manifold engine's own reference documentation lists.

use crate::support::{manifold, read_json};

#[test]
fn the_manifold_contract_is_complete_documented_and_free_of_warnings() {
    let contract = read_json(manifold());
    let types = || contract["types"].as_object().unwrap().values();
    let count = |kind| types().filter(|def| def.get(kind).is_some()).count();
    assert!(count("struct") >= 47 && count("enum") >= 55 && count("tuple") >= 5);
    assert!(types().filter_map(|def| def["enum"].as_array()).flatten().count() >= 249);
    assert!(types().all(|def| def["doc"].is_string()));
    assert!(postcard_contract::Contract::load(manifold()).unwrap().warnings().is_empty());
}
