//! Exports that only the tests call. The guests whose size is measured are built without them.

use std::cell::Cell;

wit_bindgen::generate!({ path: "../wit", world: "testing" });

thread_local! {
    /// Bytes that the mod returns to the host in place of its next message.
    pub static FORGED: Cell<Option<Vec<u8>>> = const { Cell::new(None) };
}

struct Testing;
export!(Testing);

impl Guest for Testing {
    fn probe(payload: String, message: Vec<u8>) -> (Outcome, Outcome, Outcome) {
        crate::probe::probe(&payload, &message).into()
    }

    fn forge_next(bytes: Vec<u8>) {
        FORGED.set(Some(bytes));
    }
}
