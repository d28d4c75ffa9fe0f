//! A contract's own `Payload` keeps its name under any glob imports.

use tables::payloads::payload::*;
use tables::types::*;
use tables::*;

#[test]
fn the_payload_trait_gives_way_to_a_type_of_its_name() {
    fn name_of<P: tables::Payload_>() -> &'static str {
        P::INFO.name
    }
    assert_eq!(name_of::<tables::payloads::payload::Payload_>(), NAME);
    assert_eq!(Payload::from_bytes(b"\x02ab\0\0\0\0\0\0\0").unwrap().r, "ab");
}
