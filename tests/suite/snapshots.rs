//! The output for a few small fixtures, so that a change to it shows in review.
//!
//! `UPDATE_EXPECT=1 cargo test snapshots` rewrites them.

use postcard_contract::Contract;

use crate::support::{data, fixture};

#[test]
fn output_is_as_reviewed() {
    let fixtures = ["tour", "profile-3", "packed"].map(|name| (name, fixture(name)));
    let firmware =
        ["station", "motor"].map(|name| (name, data(&format!("cases/firmware/{name}.json"))));
    for (name, path) in fixtures.into_iter().chain(firmware) {
        let files = Contract::load(path).unwrap().generate();
        // The runtime is reviewed where it is written.
        let files = files.iter().filter(|(path, _)| !path.starts_with("src/runtime"));
        let text: String = files.map(|(path, text)| format!("===== {path}\n{text}\n")).collect();
        expect_test::expect_file![data(&format!("snapshots/{name}.txt"))].assert_eq(&text);
    }
}
