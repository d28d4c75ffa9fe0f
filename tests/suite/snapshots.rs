//! The output for a few small fixtures, so that a change to it shows in review.
//!
//! `UPDATE_EXPECT=1 cargo test snapshots` rewrites them.

use postcard_contract::Contract;

use crate::support::{data, fixture};

#[test]
fn output_is_as_reviewed() {
    for name in ["tour", "profile-3", "packed"] {
        let files = Contract::load(fixture(name)).unwrap().generate();
        // The runtime is reviewed where it is written.
        let files = files.iter().filter(|(path, _)| !path.starts_with("src/runtime"));
        let text: String = files.map(|(path, text)| format!("===== {path}\n{text}\n")).collect();
        expect_test::expect_file![data(&format!("snapshots/{name}.txt"))].assert_eq(&text);
    }
}
