//! Tests bounded collections, results, number types, aliases and enum values, on the keyboard
//! fixture's crate.

use std::fs;
use std::num::NonZero;

use keyboard::payloads::{label, nested, numbers, ping, reply, scan, settings, stamp, stamps};
use keyboard::types::{Action, Chord, Code, Divider, Label, Macro, Marker, Mode, Nested, Settings};
use keyboard::{
    Arena, BigEndian, Bounded, Decode, Encode, ErrorKind, Payload, View, constants, registries,
};
use serde_json::json;

/// Asserts that `decode`, `validate` and `view` give the same error, and returns its kind, offset
/// and path.
#[track_caller]
fn decode_error<P: Payload>(bytes: &[u8]) -> (ErrorKind, usize, String) {
    let error = P::decode(bytes).unwrap_err();
    assert_eq!(P::validate(bytes).unwrap_err(), error);
    assert_eq!(P::view(bytes, &Arena::new()).unwrap_err(), error);
    (error.kind().clone(), error.offset(), error.path().into())
}

#[test]
fn a_length_past_its_bound_is_refused_before_its_entries_are_read() {
    let fields = [("label", 8), ("report", 4), ("keys", 3), ("remaps", 2), ("held", 4)];
    for (position, (field, bound)) in fields.into_iter().enumerate() {
        let before = vec![0; 1 + position];
        for (length, bytes) in [(bound + 1, vec![bound as u8 + 1]), (300, vec![0xac, 2])] {
            let kind = ErrorKind::BoundExceeded { length: length as u64, bound };
            let expected = (kind, before.len(), format!("Ok.{field}"));
            assert_eq!(decode_error::<reply::Payload>(&[&before[..], &bytes].concat()), expected);
        }
    }
    assert_eq!(label::decode(b"\x0812345678").unwrap(), "12345678");
    assert_eq!(label::decode(b"\x88\x0012345678").unwrap(), "12345678");
    let error = label::decode("\x091234567é".as_bytes()).unwrap_err();
    assert_eq!(error.to_string(), "length 9 exceeds the bound of 8 at byte 0");
}

#[test]
fn errors_for_zero_and_unknown_values_have_an_offset_and_a_path() {
    assert_eq!(
        decode_error::<numbers::Payload>(&[1, 1, 0]),
        (ErrorKind::UnexpectedZero, 2, "id".into())
    );
    assert_eq!(
        decode_error::<numbers::Payload>(&[1, 1, 1, 0x80, 0]),
        (ErrorKind::UnexpectedZero, 3, "step".into())
    );
    assert_eq!(
        decode_error::<nested::Payload>(&[0, 1, 1, 0, 0, 0, 0]),
        (ErrorKind::UnexpectedZero, 3, "Plain.1".into())
    );
    let kind = ErrorKind::UnknownValue { type_name: "Code".into(), value: -1 };
    assert_eq!(decode_error::<reply::Payload>(&[1, 1]), (kind, 1, "Err".into()));
    let error = reply::decode(&[2]).unwrap_err();
    assert_eq!(error.to_string(), "unknown variant 2 of Result at byte 0; the sender may be newer");
}

#[test]
fn the_error_path_of_a_set_entry_does_not_depend_on_the_rust_container() {
    let expected = (ErrorKind::BadChar, 7, "Keyed.5[0]".into());
    assert_eq!(decode_error::<nested::Payload>(&[2, 0, 0, 0, 0, 0, 1, 1, 0xff]), expected);
}

#[test]
fn a_repr_gives_casts_and_try_from() {
    assert_eq!([Divider::Many, Divider::One, Divider::Two].map(|it| it as u8), [24, 1, 2]);
    assert_eq!((Divider::Many.to_bytes(), Divider::try_from(24)), (vec![0], Ok(Divider::Many)));
    assert_eq!(Divider::try_from(0).unwrap_err().to_string(), "unknown value 0 of Divider");
    assert_eq!((Mode::Wired.to_bytes(), Code::Error.to_bytes()), (vec![200], vec![0xd7, 4]));
}

#[test]
fn a_payload_keeps_its_fixed_widths_and_its_rule_for_trailing_bytes() {
    assert_eq!((stamp::encode(&BigEndian(0x0102)), stamp::MAX_ENCODED_LEN), (vec![0, 0, 1, 2], 4));
    assert_eq!(stamp::decode(&[0, 0, 1, 2]), Ok(BigEndian(0x0102)));
    assert_eq!(decode_error::<stamp::Payload>(&[0; 5]).0, ErrorKind::TrailingBytes { count: 1 });
    assert_eq!((ping::encode(&()), ping::decode(&[]), ping::MAX_ENCODED_LEN), (vec![], Ok(()), 0));

    let padded = [1, 0, 0, 0, 7, 0xff, 0xff];
    assert_eq!(
        (stamps::decode(&padded), stamps::validate(&padded)),
        (Ok(vec![BigEndian(7)]), Ok(()))
    );
    assert_eq!(stamps::view(&padded, &Arena::new()), Ok(&[BigEndian(7)][..]));
    assert_eq!(stamps::Payload::encode(&vec![BigEndian(7)]), padded[..5]);
    assert_eq!(scan::encode(&[scan::Record { rows: [1, 2, 3], column: 4 }]), [1, 0, 2, 0, 3, 0, 4]);
}

#[test]
fn fields_that_an_older_format_lacks_get_their_defaults() {
    let older = [1, 200, 0xff];
    let value = settings::decode(&older).unwrap();
    assert_eq!(value, Settings::default());
    assert_eq!(settings::view(&older, &Arena::new()).unwrap().into_owned(), value);
    assert_eq!(
        settings::encode(&value),
        b"\x02\xc8\x04base\x03\xe8\x01\x0a\x02\x09\x02\x01\x03\x01\x01"
    );
    assert_eq!(settings::encode_at(&value, 1).unwrap(), older[..2]);

    assert!(matches!(
        decode_error::<settings::Payload>(&[1, 7]).0,
        ErrorKind::UnknownValue { value: 7, .. }
    ));
    let error = settings::encode_at(&Settings { mode: Mode::Radio, ..value }, 1).unwrap_err();
    assert_eq!(error.to_string(), "mode: format 1 has no variant Radio at byte 1");
}

#[test]
fn the_longest_message_of_bounded_shapes_is_known() {
    let full =
        Action::r#type("12345678".try_into().unwrap()).with_after(BigEndian(1)).with_mark(());
    let full = full.with_keys([u16::MAX; constants::KEYS].into()).build();
    assert_eq!((full.encoded_len(), label::MAX_ENCODED_LEN), (Action::MAX_ENCODED_LEN, 9));
}

#[test]
fn bounded_shapes_are_read_without_the_heap_unless_they_recurse() {
    let bytes = b"\x00\x02ab\x01\x09\x01\x05\x01\x01\x01c\x02\x09\x02\x00\x00\x01";
    let counted = allocation_counter::measure(|| {
        assert_eq!(reply::decode(bytes).unwrap().unwrap().label, "ab")
    });
    assert_eq!(counted.count_total, 0);
    let chord = Chord::from_bytes(&[0, 1, 0, 0, 0, 0]).unwrap();
    assert_eq!(chord.with[0], Box::new(Chord { then: None, with: [].into(), or: Ok(()) }));
}

#[test]
fn a_view_cannot_be_built_past_its_bound() {
    assert_eq!(label::View::new("123456789"), None);
    let view: keyboard::views::Label<'_> = Bounded::new("1234").unwrap();
    assert_eq!((view.len(), view.into_inner(), view.to_bytes().len()), (4, "1234", 5));
    assert_eq!(view.into_owned(), Label::try_from("1234").unwrap());
}

#[test]
fn json_uses_variant_names_and_plain_numbers_and_enforces_bounds() {
    let value = (Nested::Plain(258, NonZero::new(3).unwrap()), Code::TimedOut, Marker);
    let json = json!([{ "Plain": [258, 3] }, "timed-out", null]);
    assert_eq!(serde_json::to_value(&value).unwrap(), json);
    assert_eq!(serde_json::from_value::<(Nested, Code, Marker)>(json).unwrap(), value);
    for (wrong, cause) in [
        (json!({ "Plain": [1, 0] }), "nonzero"),
        (json!({ "Keyed": [{}, {}, [], [1, 2, 3], [], []] }), "the entries exceed the bound of 2"),
        (json!({ "Keyed": [{}, {}, [], [], [], ["a", "b"]] }), "the entries exceed the bound of 1"),
    ] {
        let error = serde_json::from_value::<Nested>(wrong).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

/// Each test vector from the tool's `vectors` command has a value as hex and as JSON. The generated
/// crate must read both as the same value.
#[test]
fn the_inspector_agrees_with_the_crate() {
    #[derive(serde::Deserialize)]
    struct Vector<T> {
        hex: String,
        value: T,
    }
    fn agree<P: Payload<Value: serde::de::DeserializeOwned>>(lines: &str) {
        let own = lines
            .lines()
            .filter(|line| line.starts_with(&format!("{{\"payload\":\"{}\"", P::INFO.name)));
        let checked = own.map(|line| {
            let Vector { hex, value } = serde_json::from_str(line).unwrap();
            assert_eq!(P::decode(&hex::decode(&hex).unwrap()).as_ref(), Ok(&value));
            assert_eq!(hex::encode(P::encode(&value)), hex);
        });
        assert!(checked.count() > 2, "{}", P::INFO.name);
    }
    let lines = fs::read_to_string("../contracts/keyboard.jsonl").unwrap();
    agree::<numbers::Payload>(&lines);
    agree::<nested::Payload>(&lines);
    agree::<settings::Payload>(&lines);
    agree::<stamps::Payload>(&lines);
    agree::<keyboard::payloads::ranking::Payload>(&lines);
    agree::<keyboard::payloads::chord::Payload>(&lines);
}

/// Loads `text` as a macro file. Returns the entry, and each fault as `column message`. Every
/// reference is reported as a fault, so that tests can check its position.
fn load(text: &str) -> (Option<Macro>, Vec<String>) {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("macros")).unwrap();
    fs::write(folder.path().join("macros/a.ron"), text).unwrap();
    let (registry, faults) = registries::macro_::load_with([&folder], |entry| {
        let references = registries::macro_::references(entry.value());
        references.iter().map(|found| entry.fault(&found.path, found.key)).collect()
    });
    let faults = faults.iter().map(|fault| format!("{} {}", fault.column, fault.message));
    (registry.get("a").map(|entry| entry.value().clone()), faults.collect())
}

#[test]
fn ron_loads_bounded_collections_results_and_nonzero_numbers() {
    let text = r#"(id: "a", uses: [Err(()), Ok("b")], code: r#timed-out, at: 258, marker: Marker, keys: [2, 1])"#;
    let (entry, references) = load(text);
    let Macro { code, at, keys, .. } = entry.unwrap();
    assert_eq!((code, at.0, keys.keys().copied().collect()), (Code::TimedOut, 258, vec![2, 1]));
    assert_eq!(references, ["30 b"]);

    // This RON gives every default explicitly, spelt as the generated `REFERENCE.md` shows it. It
    // must equal the value from `Macro::new`.
    let written = r#"(id: "a", uses: [], code: Low, at: 7, rate: 1, marker: (), keys: [4])"#;
    assert_eq!(load(written).0.unwrap(), Macro::new("a".try_into().unwrap()));
    for (wrong, cause) in [
        (r#"(id: "123456789")"#, "no more than 8 bytes long, found 9 bytes"),
        (r#"(id: "a", rate: 0)"#, "nonzero"),
        (r#"(id: "a", keys: [1, 2, 3, 4])"#, "the entries exceed the bound of 3"),
        (r#"(id: "a", uses: [Ok("a"), Ok("b"), Ok("c")])"#, "the entries exceed the bound of 2"),
        (r#"(id: "a", uses: [Err(1)])"#, "write `()`"),
    ] {
        let faults = load(wrong).1;
        assert!(faults.len() == 1 && faults[0].contains(cause), "{faults:?}");
    }
}
