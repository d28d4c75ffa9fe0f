//! Tests generated code that is embedded as modules in a user's crate, instead of being a crate of
//! its own. `tests/suite/batch/workspace.rs` writes that crate and includes this file in it.

use crate::firmware::ErrorKind;
use crate::firmware::payloads::order;
use crate::firmware::types::Order;
use crate::{Millivolts, Rail};

#[test]
fn the_crate_has_its_own_impls_and_types_in_a_module_with_no_heap() {
    let order = Order { rail: Rail(true), key: [7, 9], ..Order::new(300) };
    let mut buffer = [0; 8];
    let bytes = order::encode_to_slice(&order, &mut buffer).unwrap();
    assert_eq!(bytes, [1, 0xac, 2, 2, 7, 9]);
    assert_eq!(order::decode(bytes).unwrap().level, Millivolts(300));

    let short_key = [1, 0, 1, 7];
    let error = order::decode(&short_key).unwrap_err();
    assert_eq!((error.kind(), error.offset()), (ErrorKind::Unconvertible, 2));
    assert_eq!(order::validate(&short_key), Err(error));
}

#[test]
fn with_no_heap_a_static_reference_replaces_a_borrowed_string() {
    use crate::firmware::types::Menu;
    use crate::firmware::{Decode, Encode};

    let menu = Menu::from_bytes(b"\x02on").unwrap();
    assert_eq!(menu.entries, ["on"]);
    assert_eq!(menu.encode_to_slice(&mut [0; 3]).unwrap(), b"\x02on");
}

/// The `use` brings in the constructor of `Bounded` only if it is visible here. The call then stops
/// compiling, because it no longer means the local function.
#[test]
fn the_crate_around_a_module_cannot_build_a_view_past_its_bound() {
    #[allow(non_snake_case)]
    fn Bounded(text: &str) -> usize {
        text.len()
    }
    {
        use crate::keyboard::Bounded;

        assert_eq!(Bounded::<&str, 4>::new("kitchen"), None);
        assert_eq!(Bounded("kitchen"), 7);
    }
}

#[test]
fn a_module_has_the_features_that_its_contract_lists() {
    fn has_serde<T: serde::Serialize>(_: &T) {}

    let names = crate::sensor::payloads::names::decode(&[1, 2, b'o', b'k']).unwrap();
    assert_eq!(names, [smol_str::SmolStr::new("ok")]);
    has_serde(&crate::sensor::types::Reading::default());
    assert_eq!(crate::keyboard::Arena::new().allocated_bytes(), 0);
}

#[test]
fn a_module_has_its_channels_and_their_adapters() {
    use crate::link::channels::{uart, write_to};

    let ping = uart::Frame::from(uart::Message::Ping);
    let mut room = [0; 7];
    write_to(&ping, &mut &mut room[..]).unwrap();
    assert_eq!(uart::PortReader::new().read(&mut &room[..]), Ok(Some(ping)));
}

#[test]
fn a_module_has_its_flags_its_included_file_and_its_version() {
    use crate::boiler::types::{Channel, Pumps};

    assert_eq!(Channel::default().0, crate::boiler::own_impls::SPARE_CHANNEL);
    assert_eq!((Pumps::MAIN | Pumps::SPARE).bits(), 0x201);
    assert_eq!(crate::heater::VERSION, "1.2.0");
    #[expect(deprecated)]
    let _ = crate::heater::types::Cause::Overheat;
}
