//! Tests that if a contract has a type named `Payload`, glob imports give that type and not the
//! generated `Payload` trait.

use tables::payloads::payload::*;
use tables::types::*;
use tables::*;

#[test]
fn the_payload_trait_is_renamed_if_a_type_is_called_payload() {
    fn name_of<P: tables::Payload_>() -> &'static str {
        P::INFO.name
    }
    assert_eq!(name_of::<tables::payloads::payload::Payload_>(), NAME);
    assert_eq!(Payload::from_bytes(b"\x02ab\0\0\0\0\0\0\0").unwrap().r, "ab");
}
