//! Tests the public API of Manifold's generated crate.

use std::hash::Hash;

use manifold_contract::payloads::{self, mod_declarations, start_context, ui_event};
use manifold_contract::types::*;
use manifold_contract::{
    Arena, Class, Decode, Encode, Error, ErrorKind, Limits, Map, Payload, Versioning, View, views,
};

use crate::support::{vectors, with_payload};

#[test]
fn a_builder_fills_in_the_optional_fields() {
    let text = || TextValue::Literal("Hello".into());
    let expected = Node::Label {
        text: text(),
        align_self: Align::Auto,
        style_class: Some("title".into()),
        theme_override: None,
        visible_when: None,
        text_options: TextOptions::default(),
        id: None,
    };
    assert_eq!(Node::label(text()).with_style_class("title").build(), expected);
    let json = r#"{"Label": {"text": {"Literal": "Hello"}, "style_class": "title"}}"#;
    assert_eq!(serde_json::from_str::<Node>(json).unwrap(), expected);
}

#[test]
fn default_and_serde_use_the_contracts_defaults() {
    let allowed = HookPolicy { locked: false, reskin: true, move_: true, hide: true };
    assert_eq!(HookPolicy::default(), allowed);
    assert_eq!(serde_json::from_str::<HookPolicy>("{}").unwrap(), allowed);
    assert_eq!(TextOptions::default().overflow_wrap, OverflowWrap::BreakWord);
    assert_eq!(ModDeclarations::default().format_version, 13);
}

#[test]
fn types_derive_the_traits_that_their_fields_allow() {
    fn all_defaults_are_equal<T: Copy + Default + Ord + Hash>() -> bool {
        std::collections::HashSet::from([T::default(), T::default()]).len() == 1
    }
    assert!(all_defaults_are_equal::<BlockBox>() && all_defaults_are_equal::<SlotWire>());
    assert!(Pred::Literal(false) < Pred::Literal(true));
}

#[test]
fn an_envelope_always_writes_its_current_format() {
    let context = StartContext { format_version: 99, side: StartSide::Client };
    assert_eq!(start_context::encode(&context), [1, 1]);
    assert_eq!(context.to_bytes(), [1, 1]);
    assert_eq!(
        StartContext::take_from_bytes(&[1, 1, 7]),
        Ok((StartContext::new(StartSide::Client), &[7][..]))
    );
    assert_eq!(start_context::peek_version(&[0x80, 0x01]), Ok(128));
    let refused = ErrorKind::UnsupportedFormat { found: 2, oldest: 1, current: 1 };
    assert_eq!(start_context::encode_at(&context, 2).unwrap_err().kind(), &refused);
}

#[test]
fn payloads_expose_their_metadata_and_are_found_by_site() {
    assert_eq!(mod_declarations::DECLARATIONS_FORMAT_VERSION, 13);
    assert_eq!(
        (ui_event::NAME, ui_event::OWNER, ui_event::VERSIONING),
        ("ui-event", "enki", Versioning::Track)
    );
    let asset = payloads::by_site("manifold:game/asset-source.read#result").unwrap();
    assert_eq!((asset.name, asset.class, asset.owner), ("asset-bytes", Class::Opaque, None));
    assert_eq!(payloads::by_site("manifold:game/asset-source.read"), None);
}

#[test]
fn a_bounded_type_fits_a_buffer_of_max_encoded_len() {
    let corner = BlockPos { x: i32::MIN, y: i32::MIN, z: i32::MIN };
    let widest = BlockBox { min: corner, max: corner };
    let mut buffer = [0; BlockBox::MAX_ENCODED_LEN];
    assert_eq!(widest.encode_to_slice(&mut buffer).unwrap().len(), BlockBox::MAX_ENCODED_LEN);
    let error = widest.encode_to_slice(&mut buffer[1..]).unwrap_err();
    assert_eq!(error.kind(), &ErrorKind::BufferTooSmall { needed: 30 });
}

#[test]
fn a_view_built_on_the_stack_encodes_to_a_valid_message() {
    let tokens = [("accent", views::TokenValue::Color("red")), ("gap", views::TokenValue::Px(2.0))];
    let built =
        views::ReskinTransform { scope: views::ReskinScope::AllHudLayers, overrides: Map(&tokens) };
    let bytes = [built].as_slice().to_bytes();
    let arena = Arena::new();
    assert_eq!(payloads::reskin_transforms::decode(&bytes), Ok(vec![built.into_owned()]));

    let [viewed] = payloads::reskin_transforms::view(&bytes, &arena).unwrap() else {
        panic!("one was sent")
    };
    let Some(views::TokenValue::Color(color)) = viewed.overrides.get("accent") else {
        panic!("it is a color")
    };
    assert!(
        bytes.as_ptr_range().contains(&color.as_ptr()),
        "strings are borrowed from the message"
    );
}

/// Decodes any payload, as a host's generic receive function would. Asserts that `validate` and
/// `view` give the same error as `decode`.
fn receive<P: Payload>(bytes: &[u8], limits: &Limits) -> Result<P::Value, Error> {
    let arena = Arena::new();
    let decoded = P::decode_with(bytes, limits);
    assert_eq!(P::validate_with(bytes, limits).err(), decoded.clone().err());
    assert_eq!(P::view_with(bytes, &arena, limits).err(), decoded.clone().err());
    decoded
}

#[test]
fn one_generic_function_serves_every_schema_payload() {
    fn round_trip<P: Payload>(bytes: &[u8]) -> P::Value {
        let value = receive::<P>(bytes, &Limits::DEFAULT).unwrap();
        assert_eq!((P::decode(bytes).as_ref(), P::validate(bytes)), (Ok(&value), Ok(())));
        assert!(P::view(bytes, &Arena::new()).is_ok());
        let mut twice = P::encode(&value);
        P::encode_into(&value, &mut twice);
        assert_eq!(twice, bytes.repeat(2));
        assert!(receive::<P>(&twice, &Limits::DEFAULT).is_err());
        assert_eq!(payloads::ALL.iter().filter(|info| **info == P::INFO).count(), 1);
        value
    }
    for vector in vectors() {
        with_payload!(vector.payload, payload => {
            assert_eq!(payload::Payload::INFO.name, vector.payload);
            assert_eq!(Ok(round_trip::<payload::Payload>(&vector.bytes)), payload::decode(&vector.bytes));
        });
    }
}

#[test]
fn an_opaque_payload_is_its_bytes_within_the_limits() {
    use payloads::mod_log::Payload as Log;

    let bytes = vec![0xff, 0, 7];
    let mut limits = Limits::default();
    assert_eq!(receive::<Log>(&bytes, &limits).as_ref(), Ok(&bytes));
    assert!(std::ptr::eq(Log::view(&bytes, &Arena::new()).unwrap(), &*bytes));
    let mut twice = Log::encode(&bytes);
    Log::encode_into(&bytes, &mut twice);
    assert_eq!((twice, Log::INFO.class), (bytes.repeat(2), Class::Opaque));

    limits.max_allocated_bytes = 2;
    assert_eq!(Log::decode_with(&bytes, &limits).unwrap_err().kind(), &ErrorKind::TooMuchMemory);
    limits.max_input_bytes = 2;
    assert_eq!(receive::<Log>(&bytes, &limits).unwrap_err().kind(), &ErrorKind::InputTooLarge);
}

#[test]
fn the_generated_traits_do_not_shadow_std_io_write() {
    use std::io::Write;

    let mut out = KeyId(1).to_bytes();
    assert_eq!(out.write(b"ab").unwrap(), 2);
    Vec::write_all(&mut out, b"c").unwrap();
    assert_eq!(out, b"\x01abc");
}
