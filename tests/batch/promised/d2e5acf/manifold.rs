//! Uses Manifold's crate as a host and a mod would.
//!
//! The glob imports are on purpose: a name that a later release adds must not clash with an old
//! one.

use std::fs;

use manifold_contract::payloads::*;
use manifold_contract::registries::{Document, Fault, Reference, Registry, io_signature};
use manifold_contract::types::*;
use manifold_contract::*;

#[test]
fn every_stored_message_is_read_whole_and_written_again() {
    let stored = include_str!("../../../data/releases/d2e5acf/manifold/messages.jsonl");
    for (name, bytes, json) in crate::messages(stored, 312) {
        macro_rules! check {
            ($($payload:ident)*) => {
                match name.as_str() {
                    $($payload::NAME => {
                        let value: $payload::Value = serde_json::from_value(json).unwrap();
                        assert_eq!($payload::decode(&bytes).as_ref(), Ok(&value));
                        assert_eq!($payload::validate(&bytes), Ok(()));
                        assert_eq!($payload::view(&bytes, &Arena::new()).unwrap().into_owned(), value);
                        assert_eq!($payload::encode(&value), bytes);
                    })*
                    other => panic!("no payload `{other}`"),
                }
            };
        }
        check!(
            hud_layer_policies layout_transforms mod_declarations plugin_command
            plugin_ui_registration read_value reskin_transforms start_context txn_results ui_event
            ui_registrations ui_state_map
        );
    }
}

#[test]
fn the_traits_keep_their_methods() {
    let key = KeyId(300);
    let limits = Limits::DEFAULT;
    let mut buffer = key.to_bytes();
    key.encode_into(&mut buffer);
    assert_eq!((key.encoded_len(), &*buffer), (2, &[0xac, 2, 0xac, 2][..]));
    assert_eq!(key.encode_to_slice(&mut [0; KeyId::MAX_ENCODED_LEN]).unwrap(), [0xac, 2]);

    let one = &buffer[..2];
    let arena = Arena::default();
    assert_eq!([KeyId::from_bytes(one), KeyId::from_bytes_with(one, &limits)], [Ok(key), Ok(key)]);
    assert_eq!(KeyId::take_from_bytes(&buffer), Ok((key, one)));
    assert_eq!(KeyId::take_from_bytes_with(&buffer, &limits), Ok((key, one)));
    assert_eq!(KeyId::validate(one).and(KeyId::validate_with(one, &limits)), Ok(()));
    assert_eq!(views::KeyId::view_bytes(one, &arena), Ok(key));
    assert_eq!(views::KeyId::view_bytes_with(one, &arena, &limits), Ok(key));
}

#[test]
fn maps_and_arenas_keep_their_methods() {
    let bytes = Map(&[("b", 2u8), ("a", 1)]).to_bytes();
    let mut arena = Arena::new();
    let map = Map::<&str, u8>::view_bytes(&bytes, &arena).unwrap();
    assert_eq!((map.get("b"), map.len(), map.0[0]), (Some(&2), 2, ("a", 1)));
    arena.reset();
    assert!(arena.allocated_bytes() > 0);
}

#[test]
fn builders_fill_in_the_same_defaults() {
    let label = Node::label(TextValue::Literal("Hi".into())).with_id("a");
    let tree: Node = Node::margin(0.0, 0.0, 0.0, 0.0, label.clone()).into();
    assert!(matches!(tree, Node::Margin { child, .. } if *child == label.clone().build()));
    assert_eq!(hex::encode(label.build().to_bytes()), "0200024869000000000001000000010161");
}

#[test]
fn errors_and_limits_keep_their_parts() {
    fn is_an_error(_: &(impl std::error::Error + Clone + Eq + Send + Sync + 'static)) {}

    let error: Error = ui_event::decode(&[0, 2, b'o', 0xff, 0]).unwrap_err();
    is_an_error(&error);
    assert_eq!(error.kind(), &ErrorKind::BadUtf8);
    assert_eq!((error.path(), error.offset()), ("ButtonClicked.node", 3));

    let mut limits = Limits::default();
    limits.max_depth = 1;
    limits.max_input_bytes = 1;
    limits.max_allocated_bytes = 1;
    let error = ui_event::decode_with(&[0, 0, 0], &limits).unwrap_err();
    assert_eq!(error.kind(), &ErrorKind::InputTooLarge);

    use ErrorKind::*;
    let name = || "a".to_owned();
    let kinds = [
        [UnexpectedEnd, BadVarint, BadBool, BadOptionTag, BadChar, TooDeep, TooMuchMemory],
        [
            LengthTooLong { length: 1u64 },
            UnknownVariant { type_name: name(), index: 1u32 },
            TrailingBytes { count: 1usize },
            Pending { part: name(), work: name() },
            UnsupportedFormat { found: 1u16, oldest: 1u16, current: 1u16 },
            VariantNotInFormat { variant: name(), format: 1u16 },
            BufferTooSmall { needed: 1usize },
        ],
    ];
    assert!(kinds.as_flattened().iter().all(|kind| !kind.to_string().is_empty()));
}

#[test]
fn payloads_describe_themselves() {
    let PayloadInfo { name, class, owner, sites, .. } = *by_site(start_context::SITES[0]).unwrap();
    assert_eq!((name, owner, sites.len()), ("start-context", Some("contract-foundation"), 1));
    assert_eq!(class, Class::Schema(Versioning::Envelope { oldest: 1, current: 1 }));
    assert_eq!(
        (ALL.len(), ALL[0].class, ui_event::VERSIONING),
        (17, Class::Opaque, Versioning::Track)
    );
}

#[test]
fn a_registry_loads() {
    let folder = tempfile::tempdir().unwrap();
    let directory = folder.path().join(io_signature::DIRECTORY);
    fs::create_dir_all(&directory).unwrap();
    let door = include_str!("../../../data/releases/d2e5acf/manifold/door.ron");
    fs::write(directory.join("door.ron"), door).unwrap();

    let (registry, faults): (Registry<io_signature::Entry>, Vec<Fault>) =
        io_signature::load([&folder]);
    let entry: &Document<IoSignature> = registry.values().next().unwrap();
    assert_eq!((entry.file(), &*faults), (&*directory.join("door.ron"), &[][..]));
    assert_eq!(Document::<IoSignature>::read(entry.file()).unwrap().value(), entry.value());

    let Reference { registry, key, path, .. } = io_signature::references(entry.value()).remove(0);
    let (_, faults) = io_signature::load_with([&folder], |entry| vec![entry.fault(&path, key)]);
    let Fault { file, line, column, message, .. } = &faults[0];
    assert_eq!(
        (registry, &**file, *line, *column, &**message),
        ("manifold:tag", entry.file(), 7, 36, key)
    );
    assert_eq!(
        (io_signature::NAME, io_signature::SIDES),
        ("manifold-ai:io-signature", &["server"][..])
    );
    assert!(io_signature::READS.is_empty() && !io_signature::STAGE.is_empty());
}

#[test]
fn decoding_names_the_pending_part_that_it_arrives_at() {
    // A button with an empty label, whose action is `Typed("", …)`.
    let error = Node::from_bytes(&[4, 0, 0, 1, 0]).unwrap_err();
    let part = "UiValue".into();
    let work = "C P0 (enki/c-p0)".into();
    assert_eq!(
        (error.kind(), error.path()),
        (&ErrorKind::Pending { part, work }, "Button.action.Typed.1")
    );
}
