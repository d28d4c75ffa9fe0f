//! Tests that `decode`, `validate` and `view` refuse malicious bytes, and use little memory and
//! stack to do so.

use manifold_contract::types::{Align, Node, Pred, TextValue};
use manifold_contract::{Arena, Decode, Encode, Error, ErrorKind, Limits, View, payloads, views};

use crate::support::{vectors, with_payload};

/// Asserts that `decode`, `validate` and `view` of the payload `name` give the same error under
/// `limits`, and returns that error.
#[track_caller]
fn decode_error_with(name: &str, bytes: &[u8], limits: &Limits) -> Error {
    with_payload!(name, payload => {
        let error = payload::decode_with(bytes, limits).unwrap_err();
        assert_eq!(payload::validate_with(bytes, limits).unwrap_err(), error);
        assert_eq!(payload::view_with(bytes, &Arena::new(), limits).unwrap_err(), error);
        error
    })
}

#[track_caller]
fn decode_error(name: &str, bytes: &[u8]) -> Error {
    decode_error_with(name, bytes, &Limits::default())
}

/// The bytes of a `UiEvent::ValueChanged` that come before its `value` field.
const VALUE_CHANGED: [u8; 2] = [2, 0];
const LIST: u8 = 6;

#[test]
fn each_decode_error_has_its_path_and_offset() {
    let cases: [(&str, &[u8], &str); 10] = [
        ("hud-layer-policies", &[1, 0, 0, 2, 0, 0], "[0].1.reskin: invalid bool at byte 3"),
        ("read-value", &[5, 2, 0, 7], "Container[1]: invalid option tag at byte 3"),
        ("read-value", &[9], "unknown variant 9 of ReadValue at byte 0; the sender may be newer"),
        ("read-value", &[3, 0, 0], "TimeOfDay: unexpected end of input at byte 3"),
        ("read-value", &[2, 0, 0], "1 trailing byte at byte 2"),
        ("plugin-command", &[1, 3, b'a', 0xff, b'b'], "SendChat: invalid UTF-8 at byte 3"),
        (
            "ui-event",
            &[2, 0, 1, 0xff, 0xff, 0xff, 0xff, 0x10],
            "ValueChanged.value.U32: varint too large for its type at byte 3",
        ),
        (
            "reskin-transforms",
            &[1, 1, 1, 0, 9],
            "[0].overrides[0].value: unknown variant 9 of TokenValue at byte 4; the sender may be newer",
        ),
        (
            "start-context",
            &[2, 0],
            "format_version: unsupported format 2 (oldest 1, current 1) at byte 0",
        ),
        (
            "mod-declarations",
            &[12],
            "format_version: unsupported format 12 (oldest 13, current 13) at byte 0",
        ),
    ];
    for (payload, bytes, message) in cases {
        assert_eq!(decode_error(payload, bytes).to_string(), message);
    }
}

#[test]
fn a_hundred_thousand_nested_lists_stop_at_the_depth_limit() {
    let bytes = [&VALUE_CHANGED[..], &[LIST, 1].repeat(100_000), &[LIST, 0]].concat();
    let error = decode_error("ui-event", &bytes);
    assert_eq!((error.kind(), error.offset()), (&ErrorKind::TooDeep, 2 + 2 * 128));
}

#[test]
fn huge_lengths_are_refused_before_anything_is_allocated() {
    // `(1 << 32) + 1` would pass as a length of 1 if it were truncated to 32 bits.
    for length in [4_000_000_000, (1 << 32) + 1, u64::MAX] {
        for (payload, start) in [("txn-results", &[][..]), ("plugin-command", &[1])] {
            let bytes = [start, &length.to_bytes(), &[1, 0]].concat();
            let memory = allocation_counter::measure(|| {
                assert_eq!(
                    decode_error(payload, &bytes).kind(),
                    &ErrorKind::LengthTooLong { length }
                );
            });
            assert!(memory.bytes_max < 1000);
        }
    }
}

#[test]
fn nested_lists_cannot_each_claim_the_rest_of_the_input() {
    const LENGTH: usize = 100_000;
    let mut bytes = VALUE_CHANGED.to_vec();
    while bytes.len() < 400 {
        bytes.extend((LIST, (LENGTH - bytes.len() - 4) as u64).to_bytes());
    }
    bytes.resize(LENGTH, 0);
    let memory = allocation_counter::measure(|| {
        let error = decode_error("ui-event", &bytes);
        assert_eq!(error.path(), "ValueChanged.value.List[0].List");
    });
    assert!(memory.bytes_max < 40 * LENGTH as u64, "{memory:?}");
}

#[test]
fn a_tree_at_the_depth_limit_needs_under_a_mebibyte_of_stack() {
    let wrappers: [fn(Node) -> Node; 3] = [
        |child| {
            Node::window(TextValue::Literal("w".into()), Default::default(), true, true, child)
                .build()
        },
        |child| Node::v_box(vec![child], 0.0, Align::Start).build(),
        |child| Node::margin(0.0, 0.0, 0.0, 0.0, child).build(),
    ];
    for wrap in wrappers {
        let leaf = Node::label(TextValue::Literal("leaf".into())).build();
        let deepest = (1..128).fold(leaf, |child, _| wrap(child));
        let fits = deepest.to_bytes();
        let too_deep = wrap(deepest).to_bytes();
        let thread = std::thread::Builder::new().stack_size(1 << 20).spawn(move || {
            drop(Node::from_bytes(&fits).unwrap());
            assert_eq!(Node::validate(&fits), Ok(()));
            assert!(views::Node::view_bytes(&fits, &Arena::new()).is_ok());
            assert_eq!(Node::from_bytes(&too_deep).unwrap_err().kind(), &ErrorKind::TooDeep);
        });
        thread.unwrap().join().unwrap();
    }
}

#[test]
fn depth_counts_nesting_and_not_siblings() {
    let wide = Pred::And(vec![Pred::Literal(true); 1000]);
    assert_eq!(Pred::from_bytes(&wide.to_bytes()), Ok(wide));
}

#[test]
fn a_genuine_list_of_a_million_numbers_decodes() {
    let numbers: Vec<u64> = (0..1_000_000).map(|index| index * 7919).collect();
    assert_eq!(Vec::<u64>::from_bytes(&postcard::to_stdvec(&numbers).unwrap()), Ok(numbers));
}

#[test]
fn each_limit_can_be_lowered() {
    let bytes = [&VALUE_CHANGED[..], &[LIST, 1, LIST, 1, 4, 2, b'h', b'i']].concat();
    let with = |set: fn(&mut Limits)| {
        let mut limits = Limits::default();
        set(&mut limits);
        limits
    };
    assert_eq!(
        decode_error_with("ui-event", &bytes, &with(|limits| limits.max_depth = 2)).kind(),
        &ErrorKind::TooDeep
    );
    assert_eq!(
        decode_error_with("ui-event", &bytes, &with(|limits| limits.max_input_bytes = 9)).kind(),
        &ErrorKind::InputTooLarge
    );

    let frugal = with(|limits| limits.max_allocated_bytes = 40);
    assert_eq!(
        payloads::ui_event::decode_with(&bytes, &frugal).unwrap_err().kind(),
        &ErrorKind::TooMuchMemory
    );
    assert_eq!(
        payloads::ui_event::view_with(&bytes, &Arena::new(), &frugal).unwrap_err().kind(),
        &ErrorKind::TooMuchMemory
    );
    assert_eq!(payloads::ui_event::validate_with(&bytes, &frugal), Ok(()));
}

#[test]
fn the_memory_limit_counts_all_that_decoding_allocates() {
    for vector in vectors() {
        with_payload!(vector.payload, payload => {
            let used = allocation_counter::measure(|| _ = payload::decode(&vector.bytes)).bytes_max;
            let mut limits = Limits::default();
            limits.max_allocated_bytes = (used as usize).saturating_sub(1);
            assert_eq!(payload::decode_with(&vector.bytes, &limits).is_ok(), used == 0);
        });
    }
}

#[test]
fn validating_and_viewing_in_a_reused_arena_allocate_nothing() {
    let mut arena = Arena::new();
    for vector in vectors() {
        with_payload!(vector.payload, payload => {
            let mut view = || {
                arena.reset();
                assert!(payload::view(&vector.bytes, &arena).is_ok());
            };
            (0..3).for_each(|_| view());
            let memory = allocation_counter::measure(|| {
                payload::validate(&vector.bytes).unwrap();
                view();
            });
            assert_eq!(memory.count_total, 0);
        });
    }
}
