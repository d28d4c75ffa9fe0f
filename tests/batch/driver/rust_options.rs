//! Tests `sensor`, a crate generated with every Rust option, against `lean_sensor`, which has the
//! same wire format and only generated types.

use std::num::Wrapping;
use std::time::Duration;

use glam::{Vec2, Vec3};
use sensor::payloads::{device, names, report, samples, visit, wait};
use sensor::types::{Badge, Device, Placement, Reading, Supply, Visit};
use sensor::{Arena, Decode, Encode, ErrorKind, View, views};
use smol_str::SmolStr;
use uuid::Uuid;

#[test]
fn options_change_no_bytes_and_no_json() {
    let mut rng = fastrand::Rng::with_seed(3);
    let mut compared = 0;
    for _ in 0..300 {
        let mut plain: lean_sensor::types::Report =
            contract_oracle::random_value(&mut rng, None).unwrap();
        // Keep `nanos` below one second. The `sensor` crate holds `took` as a `Duration`, which
        // would carry the excess into its seconds and so encode to different bytes.
        plain.readings.iter_mut().for_each(|reading| reading.took.nanos %= 1_000_000_000);
        if let lean_sensor::types::Supply::Ramp { hold: Some(hold), .. } = &mut plain.supply {
            hold.nanos %= 1_000_000_000;
        }
        let bytes = lean_sensor::payloads::report::encode(&plain);
        let own = report::decode(&bytes).unwrap();
        let arena = Arena::new();
        let view = report::view(&bytes, &arena).unwrap();
        assert_eq!(report::encode(&own), bytes);
        assert_eq!([view.to_bytes(), view.into_owned().to_bytes()], [&*bytes; 2]);
        assert_eq!(postcard::to_stdvec(&own).unwrap(), bytes);
        assert_eq!(postcard::from_bytes::<report::Value>(&bytes).unwrap().to_bytes(), bytes);
        assert_eq!(serde_json::to_string(&own).unwrap(), serde_json::to_string(&plain).unwrap());
        compared += own.readings.len() + own.paths.len();
    }
    assert!(compared > 200, "{compared}");
}

#[test]
fn fields_have_the_users_types_and_names() {
    let reading = Reading::new("lux".into(), Vec3::X, Uuid::max(), Duration::from_millis(1500));
    assert_eq!((reading.unit.as_str(), reading.origin), ("mV", Vec3::new(0.0, 1.0, 2.0)));
    assert_eq!(Reading::from_bytes(&reading.to_bytes()).as_ref(), Ok(&reading));
    let json = serde_json::to_string(&reading).unwrap().replace("\"unit_name\"", "\"symbol\"");
    assert_eq!(serde_json::from_str::<Reading>(&json).unwrap(), reading);

    let pose = Placement { at: Vec2::ONE, ticks: Wrapping(1) };
    let copy = pose;
    let bytes = pose.to_bytes();
    assert_eq!(hex::encode(&bytes), "0000803f0000803f01000000");
    assert_eq!(views::Placement::view_bytes(&bytes, &Arena::new()).unwrap().into_owned(), copy);

    assert_eq!(serde_json::to_string(&Supply::_Low1_8V).unwrap(), "\"_Low1_8V\"");
    assert_eq!(samples::encode(&[samples::Record { at: [0.0; 3] }]), [0; 12]);
}

#[test]
fn a_boxed_variant_leaves_its_enum_small() {
    assert!(size_of::<Supply>() <= 24 && size_of::<lean_sensor::types::Supply>() > 400);
    let ramp = Supply::ramp([7; 30]).with_hold(Duration::ZERO).build();
    assert!(matches!(ramp, Supply::Ramp { steps, mV: 1800, .. } if *steps == [7; 30]));
    assert_eq!(Supply::Table(Box::new([1; 200])).to_bytes()[..5], [1, 1, 0, 1, 0]);
}

#[test]
fn encoding_a_replaced_string_does_not_allocate() {
    let long = vec![SmolStr::new("a".repeat(100))];
    let mut buffer = Vec::with_capacity(256);
    let counted = allocation_counter::measure(|| names::encode_into(&long, &mut buffer));
    assert_eq!((counted.count_total, buffer.len()), (0, 102));
}

const OWNER: &str = "00000000-0000-0000-0000-000000000007";

/// Returns the bytes of a `visit` whose last four fields are `numbers`.
fn visit_bytes(grade: &str, owner: &str, numbers: [u8; 4]) -> Vec<u8> {
    postcard::to_stdvec(&(grade, owner, vec!["guest"], numbers)).unwrap()
}

#[test]
fn a_replaced_string_keeps_its_bound() {
    let widest = visit::encode(&Visit(Badge { grade: '🦀', ..Badge::default() }));
    assert_eq!((widest[0], visit::decode(&widest).unwrap().0.grade), (4, '🦀'));

    let long_grade = visit_bytes("kitchen", OWNER, [0; 4]);
    let error = visit::decode(&long_grade).unwrap_err();
    assert_eq!(error.to_string(), "grade: length 7 exceeds the bound of 4 at byte 0");
    assert_eq!(visit::validate(&long_grade), Err(error));
}

#[test]
fn a_string_converts_from_its_owned_type_and_a_replacement_may_be_a_static_reference() {
    let bytes = visit_bytes("A", OWNER, [1, 2, 3, 4]);
    let read = visit::decode(&bytes).unwrap();
    let Badge { owner, roles, site, .. } = read.0;
    assert_eq!((owner, roles, site), (Uuid::from_u128(7), &["guest"][..], "south"));
    assert_eq!(visit::encode(&read), bytes);
    let json = serde_json::to_string(&read).unwrap();
    assert_eq!(serde_json::from_str::<Visit>(&json).unwrap(), read);
}

#[test]
fn the_error_of_a_try_from_is_shown_by_each_reader_and_by_serde() {
    let of_uuid = format!(": {}", Uuid::parse_str("x").unwrap_err());
    for (bytes, field, cause) in [
        (visit_bytes("AB", OWNER, [0; 4]), "grade", ": too many characters in string"),
        (visit_bytes("A", "x", [0; 4]), "owner", &of_uuid),
        // These four conversions give `None`, an error that is only `Debug`, `()`, and an error
        // that cannot be printed.
        (visit_bytes("A", OWNER, [9, 0, 0, 0]), "site", ""),
        (visit_bytes("A", OWNER, [0, 12, 0, 0]), "floor", ": (12, 9)"),
        (visit_bytes("A", OWNER, [0, 0, 9, 0]), "desk", ""),
        (visit_bytes("A", OWNER, [0, 0, 0, 9]), "door", ""),
    ] {
        let error = visit::decode(&bytes).unwrap_err();
        let at = error.offset();
        let shown = format!("{field}: value that its Rust type refuses at byte {at}{cause}");
        assert_eq!((error.kind(), error.to_string()), (&ErrorKind::Unconvertible, shown));
        assert!(format!("{error:?}").contains(cause.trim_start_matches(": ")));
        assert_eq!(visit::validate(&bytes).as_ref(), Err(&error));
        assert_eq!(visit::view(&bytes, &Arena::new()), Err(error));

        let json = serde_json::to_value(lean_sensor::payloads::visit::decode(&bytes).unwrap());
        let error = serde_json::from_value::<Visit>(json.unwrap()).unwrap_err();
        assert_eq!(error.to_string(), format!("`Badge.{field}` has no such value{cause}"));
    }
}

#[test]
fn the_manual_shows_the_conversion_of_a_string_that_is_tested_here() {
    let contract = include_str!("../../data/cases/rust-options/sensor.json");
    let manual = include_str!("../../../docs/reference/rust-options.md").replace("\\|", "|");
    let convert = contract.lines().find(|line| line.contains("parse_str")).unwrap();
    assert!(manual.contains(convert.trim().trim_end_matches(" },")), "{convert}");
}

#[test]
fn decode_validate_and_view_all_refuse_a_value_whose_conversion_fails() {
    let arena = Arena::new();
    let device = Device { id: Uuid::from_u128(7) };
    assert_eq!(device::encode(&device), postcard::to_stdvec(&device.id).unwrap());
    let error = device::decode(&[2, 1, 2]).unwrap_err();
    assert!(error.to_string().starts_with("id: value that its Rust type refuses at byte 0: "));
    assert_eq!(device::validate(&[2, 1, 2]).as_ref(), Err(&error));
    assert_eq!(device::view(&[2, 1, 2], &arena), Err(error));
    assert!(serde_json::from_str::<Device>(r#"{ "id": [1, 2] }"#).is_err());

    assert_eq!(
        wait::encode(&Some(Duration::MAX)),
        postcard::to_stdvec(&Some(Duration::MAX)).unwrap()
    );
    let too_long = Some((u64::MAX, u32::MAX)).to_bytes();
    let errors = [
        wait::decode(&too_long).err(),
        wait::validate(&too_long).err(),
        wait::view(&too_long, &arena).err(),
    ];
    assert!(errors.iter().all(|it| it.as_ref().unwrap().kind() == &ErrorKind::Unconvertible));
}
