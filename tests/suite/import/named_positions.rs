//! Tests that `import` names the bits of flags and the entries of an `EnumMap`, so that `compat`
//! sees them change places.

use serde_json::json;

use crate::support::Sandbox;

const IMPORT: &str = "import app --out contract.json --type All";

#[test]
fn flags_that_are_computed_or_made_by_a_macro_are_named_by_running_them() {
    let source = r#"
        const fn bit(at: u32) -> u128 { 1 << at }
        macro_rules! flags {
            ($(#[$meta:meta])* $name:ident: $int:ty, $($flag:ident $at:expr),*) => {
                bitflags::bitflags! {
                    $(#[$meta])* pub struct $name: $int { $(const $flag = bit($at) as $int;)* }
                }
            };
        }
        flags!(@ Outputs: u8, HEAT 0, FAN 1);
        flags!(@ #[serde(transparent)] Alarms: u128, LOW 3, HIGH 127);
        flags!(Keys: u16, UP 0, DOWN 9);
        flags!(Lamps: u16, RED 0, GREEN 1);
        flags!(@ #[serde(transparent)] Pins: u8, CLOCK 4, DATA 5);
        @ #[serde(transparent)] pub struct Bus(Pins);
        @ pub struct Saved(Alarms);
        @ pub enum Event { Idle, Raised(Vec<Option<Alarms>>) }
        @ pub struct All {
            outputs: Outputs, event: Event, saved: Saved, bus: Bus,
            #[serde(with = "bitflags::serde")] keys: Keys,
            #[serde(with = "bitflags::serde")] lamps: Lamps,
        }"#;
    let sandbox = Sandbox::with_app("computed-flags", source);
    let run = sandbox.run(IMPORT).expect(0, &[]);
    assert!(!run.stderr.contains("warning"), "{}", run.stderr);
    let types = &sandbox.contract()["types"];
    let flags = json!([{ "name": "LOW", "bit": 3 }, { "name": "HIGH", "bit": 127 }]);
    assert_eq!(types["Alarms"], json!({ "repr": "u128", "flags": flags }));
    assert_eq!(types["Saved"], json!({ "tuple": ["Alarms"] }));
    assert_eq!(types["AllLamps"]["flags"][1], json!({ "name": "GREEN", "bit": 1 }));
    sandbox.run("verify contract.json app").expect(0, &["warnings: 0"]);
    sandbox.assert_edits_break(
        source,
        &[
            ("HEAT 0, FAN 1", "HEAT 1, FAN 0", "breaking[flag-moved] Outputs::HEAT"),
            ("LOW 3, HIGH 127", "LOW 127, HIGH 3", "breaking[flag-moved] Alarms::HIGH"),
            ("UP 0, DOWN 9", "UP 9, DOWN 0", "breaking[flag-moved] AllKeys::UP"),
            ("CLOCK 4, DATA 5", "CLOCK 5, DATA 4", "breaking[flag-moved] Bus::DATA"),
        ],
    );
}

#[test]
fn flags_that_write_no_names_are_named_from_the_source_or_get_a_warning() {
    let source = "
        @ pub struct Plain(u8);
        bitflags::bitflags! { impl Plain: u8 { const HEAT = 1; const FAN = 1 << 1; } }
        @ pub struct Hidden(u8);
        bitflags::bitflags! { impl Hidden: u8 { const ONE = 4 / 4; } }
        @ pub struct All(Plain, Hidden);";
    let sandbox = Sandbox::with_app("silent-flags", source);
    sandbox.run(IMPORT).expect(0, &["the bits of `Hidden` could not be named"]);
    assert_eq!(sandbox.contract()["types"]["Hidden"], json!({ "tuple": ["u8"] }));
    sandbox.assert_edits_break(source, &[("1 << 1", "1 << 2", "breaking[flag-moved] Plain::FAN")]);
}

#[test]
#[ignore = "fetches and builds a published crate"]
fn the_flags_of_bitflags_1_are_named() {
    let source = "
        old::bitflags! { @ pub struct All: u8 {
            const HEAT = 1; const FAN = 2; const BOTH = Self::HEAT.bits | Self::FAN.bits;
        } }";
    let sandbox = Sandbox::with_app("bitflags-1", source);
    sandbox.add_dependencies(r#"old = { package = "bitflags", version = "1" }"#);
    sandbox.run(IMPORT).expect(0, &[]);
    sandbox.assert_edits_break(source, &[("FAN = 2", "FAN = 4", "breaking[flag-moved] All::FAN")]);
}

#[test]
#[ignore = "fetches and builds a published crate"]
fn an_enum_map_has_a_field_for_each_key() {
    let source = r#"
        use enum_map::{Enum, EnumMap};
        macro_rules! key { ($name:ident: $($key:ident)*) => { @ #[derive(Enum)] pub enum $name { $($key),* } }; }
        key!(Side: Left FarRight);
        @ #[derive(Enum)] pub enum Lamp { Off, On(Side), Blink(bool) }
        #[derive(Enum, serde_repr::Serialize_repr, serde_repr::Deserialize_repr)] #[repr(u8)]
        pub enum Axis { X, Y, Z }
        @ #[serde(transparent)] pub struct Gains(Box<EnumMap<Axis, f32>>);
        @ pub struct All {
            sides: Option<EnumMap<Side, u8>>, lamps: EnumMap<Lamp, EnumMap<Side, u16>>, gains: Gains,
            halves: EnumMap<bool, u8>,
        }"#;
    let sandbox = Sandbox::with_app("enum-map", source);
    sandbox.add_dependencies(r#"enum-map = { version = "2", features = ["serde"] }"#);
    sandbox.run(IMPORT).expect(0, &[]);
    let names = |name: &str| {
        let fields = sandbox.contract()["types"][name]["struct"].take();
        fields.as_array().unwrap().iter().map(|field| field["name"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(names("EnumMapSideU8"), ["left", "far_right"]);
    assert_eq!(names("EnumMapAxisF32"), ["x", "y", "z"]);
    let lamps = ["off", "on_left", "on_far_right", "blink_false", "blink_true"];
    assert_eq!(names("EnumMapLampEnumMapSideU16"), lamps);
    assert_eq!(sandbox.field_shapes("All")[3], "array<u8, 2>");
    sandbox.run("verify contract.json app").expect(0, &["warnings: 0"]);
    sandbox.assert_edits_break(
        source,
        &[
            ("Left FarRight", "FarRight Left", "EnumMapSideU8"),
            ("On(Side), Blink(bool)", "Blink(bool), On(Side)", "EnumMapLampEnumMapSideU16"),
            ("X, Y, Z", "Y, X, Z", "EnumMapAxisF32"),
        ],
    );
}

#[test]
fn moving_serde_other_to_another_variant_is_breaking() {
    let source = "@ pub enum All { Stall, Jam, #[serde(other)] Unknown }";
    let sandbox = Sandbox::with_app("moved-fallback", source);
    sandbox.run(IMPORT).expect(0, &[]);
    let edit = ("#[serde(other)] Unknown", "Unknown, #[serde(other)] Lost", "fallback-changed");
    sandbox.assert_edits_break(source, &[edit]);
}
