//! Tests `import` and `verify` on flags, fallbacks, units, deprecations and a tuple's default.

use serde_json::{Value, json};

use crate::support::{Run, Sandbox, with_key};

const IMPORT: &str = "import app --out contract.json";
const VERIFY: &str = "verify contract.json app";

const SOURCE: &str = r#"
    use serde_repr::{Deserialize_repr, Serialize_repr};
    const FAN: u8 = 2;
    bitflags::bitflags! {
        /// What is on.
        @ #[serde(transparent)] pub struct Outputs: u8 {
            /// The element.
            const HEAT = 1;
            const FAN = 1 << FAN;
            const BOTH = Self::HEAT.bits() | Self::FAN.bits();
            #[cfg(feature = "extra")] const EXTRA = 0x10;
            const _ = !0;
        }
        @ pub struct Alarms: u32 { const LOW = 0b10; const HIGH = (1 << 31); }
        @ #[serde(transparent)] pub struct Computed: u8 { const ONE = 1; const TWO = 4 / 2; }
    }
    @ pub enum Cause { Stall, #[deprecated] Jam, #[serde(other)] Unknown }
    #[derive(Serialize_repr, Deserialize_repr)] #[repr(i16)]
    pub enum Code { Busy = 500, #[serde(other)] Other = -1 }
    @ pub enum Event { Key(u8), #[serde(other)] Other }
    @ pub enum Strict { Off, On }
    @ pub struct Channel(u8);
    impl Default for Channel { fn default() -> Self { Self(1) } }
    @ #[serde(transparent)] pub struct Retries(u8);
    @ #[deprecated(since = "1.1.0", note = "use\n  `Span`")] pub struct Window(i16, bool);
    mod defaults {
        use super::*;
        impl Default for Retries { fn default() -> Self { Retries(FAN) } }
        impl core::default::Default for Window { fn default() -> Self { Self(-5, true) } }
    }
    @ pub struct Seed(u32);
    impl Default for Seed { fn default() -> Self { Self(6 * 7) } }
    @ pub struct All {
        pub outputs: Option<Outputs>, pub alarms: Alarms, pub computed: Computed,
        pub cause: Cause, pub code: Code, pub event: Event, pub strict: Strict,
        #[serde(default)] pub channel: Channel, pub retries: Retries, pub window: Window,
        #[deprecated = "it is 42"] pub seed: Seed,
    }"#;

fn imported(name: &str) -> (Sandbox, Run) {
    let sandbox = Sandbox::with_app(name, SOURCE);
    let run = sandbox.run(&format!("{IMPORT} --type All")).expect(0, &[]);
    (sandbox, run)
}

#[test]
fn what_rust_says_of_a_value_is_imported() {
    let (sandbox, run) = imported("meaning");
    run.expect(0, &["the value of `Seed::default()` could not be determined"]);
    let mut types = sandbox.contract()["types"].take();
    let all = types.as_object_mut().unwrap().remove("All").unwrap();
    assert_eq!(all["struct"][7], json!({ "name": "channel", "type": "Channel", "optional": true }));
    assert_eq!(all["struct"][10]["deprecated"], "it is 42");
    let expected = json!({
        "Outputs": { "doc": "What is on.", "repr": "u8", "flags": [
            { "name": "HEAT", "bit": 0, "doc": "The element." }, { "name": "FAN", "bit": 2 },
        ] },
        "Alarms": { "repr": "u32", "flags": [{ "name": "LOW", "bit": 1 }, { "name": "HIGH", "bit": 31 }] },
        "Computed": { "repr": "u8", "flags": [{ "name": "ONE", "bit": 0 }, { "name": "TWO", "bit": 1 }] },
        "Cause": { "fallback": "Unknown", "enum": [
            "Stall", { "name": "Jam", "deprecated": "no reason is given" }, "Unknown",
        ] },
        "Code": { "repr": "i16", "tag": "value", "fallback": "Other", "enum": [
            { "name": "Busy", "value": 500 }, { "name": "Other", "value": -1 },
        ] },
        "Event": { "enum": [{ "name": "Key", "tuple": ["u8"] }, "Other"] },
        "Strict": { "enum": ["Off", "On"] },
        "Channel": { "tuple": ["u8"], "default": 1 },
        "Retries": { "tuple": ["u8"], "default": 2 },
        "Window": { "deprecated": "use `Span`", "tuple": ["i16", "bool"], "default": [-5, true] },
        "Seed": { "tuple": ["u32"] },
    });
    assert_eq!(types, expected);
    let lenient = "warning: Event: the crate reads an unknown variant as a known one";
    sandbox.run(VERIFY).expect(0, &[lenient, "warnings: 1"]);

    sandbox.edit_contract(|contract| {
        contract["types"]["Seed"]["default"] = json!(42);
        contract["types"]["Outputs"]["flags"][1] =
            json!({ "name": "Fan", "bit": 2, "doc": "Ours." });
    });
    let run = sandbox.run(&format!("{IMPORT} --check")).expect(0, &["is up to date"]);
    assert!(!run.stderr.contains("warning"), "{}", run.stderr);

    sandbox.run("release contract.json").expect(0, &[]);
    sandbox.write_app(&SOURCE.replace("FAN: u8 = 2", "FAN: u8 = 3"));
    sandbox.run(VERIFY).expect(1, &["Outputs: the crate has another name"]);
    sandbox.run(IMPORT).expect(0, &[]);
    let fan = json!({ "name": "Fan", "bit": 3, "doc": "Ours." });
    assert_eq!(sandbox.contract()["types"]["Outputs"]["flags"][1], fan);
    sandbox.run("compat contract.json").expect(1, &["breaking[flag-moved] Outputs::Fan"]);
}

#[test]
fn a_wrapper_whose_default_is_not_certain_gets_a_warning() {
    let source = r#"
        @ #[derive(Clone)] #[serde(from = "u8", into = "u8")] pub struct Channel(u8);
        impl From<u8> for Channel { fn from(wire: u8) -> Self { Self(wire.wrapping_add(1)) } }
        impl From<Channel> for u8 { fn from(it: Channel) -> Self { it.0.wrapping_sub(1) } }
        impl Default for Channel { fn default() -> Self { Self(5) } }
        @ #[serde(transparent)] pub struct Level { value: u8 }
        impl Default for Level { fn default() -> Self { Self { value: 3 } } }
        bitflags::bitflags! { @ pub struct Signed: i8 { const ONE = 1; } }
        @ pub struct All(Channel, Level, Signed);"#;
    let sandbox = Sandbox::with_app("uncertain-defaults", source);
    let warnings = [
        "`Channel::default()` could not be determined",
        "`Level::default()` could not be determined",
    ];
    sandbox.run(&format!("{IMPORT} --type All")).expect(0, &warnings);
    assert_eq!(sandbox.contract()["types"]["Channel"], json!({ "alias": "u8" }));
    assert_eq!(sandbox.contract()["types"]["Signed"], json!({ "alias": "i8" }));
}

#[test]
fn verify_reports_a_fallback_that_the_two_sides_do_not_share() {
    let (sandbox, _) = imported("fallbacks");
    let contract = sandbox.contract();
    for (name, fallback, phrase) in [
        ("Cause", Value::Null, "do not have the same fallback"),
        ("Code", Value::Null, "do not have the same fallback"),
        ("Strict", json!("Off"), "do not have the same fallback"),
        ("Cause", json!("Stall"), "has another name"),
    ] {
        let edited = with_key(&contract, &format!("/types/{name}/fallback"), fallback);
        sandbox.write_json("contract.json", &edited);
        sandbox.run(VERIFY).expect(1, &[&format!("error: {name}: "), phrase, "in 1 place"]);
    }
}

#[test]
fn the_fallback_of_a_hand_written_enum_is_found_by_running_it() {
    let source = r#"
        use serde::de::{Deserializer, EnumAccess, VariantAccess, Visitor};
        #[derive(Serialize)] pub enum Mode { Off, Auto, On }
        impl<'de> Deserialize<'de> for Mode {
            fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                input.deserialize_enum("Mode", &["Off", "Auto", "On"], Self::Off)
            }
        }
        impl<'de> Visitor<'de> for Mode {
            type Value = Self;
            fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result { f.write_str("a mode") }
            fn visit_enum<A: EnumAccess<'de>>(self, data: A) -> Result<Self, A::Error> {
                let (index, variant) = data.variant::<u32>()?;
                variant.unit_variant()?;
                Ok(match index { 0 => Self::Off, 2 => Self::On, _ => Self::Auto })
            }
        }"#;
    let sandbox = Sandbox::with_app("hand-written-fallback", source);
    sandbox.run(&format!("{IMPORT} --type Mode")).expect(0, &[]);
    assert_eq!(sandbox.contract()["types"]["Mode"]["fallback"], "Auto");
    sandbox.run(VERIFY).expect(0, &["warnings: 0"]);

    // Unknown indexes now give two variants, so neither is a fallback.
    sandbox.write_app(&source.replace("2 => Self::On", "2 | 9 => Self::On"));
    sandbox.run("import app --out other.json --type Mode").expect(0, &[]);
    assert!(!sandbox.read("other.json").contains("fallback"));
}

#[test]
fn importing_again_keeps_what_only_the_contract_says_while_it_fits() {
    let first = "
        @ pub struct All { pub temp: i16, pub volts: Volts, pub lines: Vec<u8>, pub mask: Mask,
            pub slots: Slots, pub mode: Mode, pub port: Port }
        pub type Volts = u16; pub type Slots = u32;
        @ pub struct Mask(u8); @ pub struct Port(u64); @ pub enum Mode { Off, On }";
    let sandbox = Sandbox::with_app("kept-meaning", first);
    sandbox.run(&format!("{IMPORT} --type All")).expect(0, &[]);
    let flags =
        |repr: &str, bit: u8| json!({ "repr": repr, "flags": [{ "name": "Top", "bit": bit }] });
    sandbox.edit_contract(|contract| {
        let types = &mut contract["types"];
        types["All"]["struct"][0] =
            json!({ "name": "temp", "type": "i16", "units": "°C", "scale": 0.01, "deprecated": "old" });
        types["All"]["struct"][2]["type"] = json!("list<Lines>");
        types["Volts"]["units"] = json!("mV");
        types["Lines"] = flags("u8", 7);
        types["Mask"] = with_key(&flags("u8", 7), "/default", json!(["Top"]));
        types["Slots"] = flags("u32", 31);
        types["Port"]["default"] = json!(80);
        types["Mode"]["fallback"] = json!("Off");
        contract["payloads"]["lines"] = json!("tuple<Lines, Mask>");
    });
    let mut expected = sandbox.contract();
    sandbox.run(&format!("{IMPORT} --check")).expect(0, &["is up to date"]);
    sandbox.run(VERIFY).expect(1, &["error: Mode: ", "in 1 place"]);

    let second =
        first.replace("Mask(u8)", "Mask(u16)").replace("i16", "i32").replace("Off", "Idle");
    sandbox.write_app(&second);
    sandbox.run(VERIFY).expect(1, &["error: Mask: "]);
    sandbox.run(IMPORT).expect(0, &["wrote"]);
    expected["types"]["Mask"]["repr"] = json!("u16");
    let expected = expected.to_string().replace("i16", "i32").replace("Off", "Idle");
    assert_eq!(sandbox.contract(), expected.parse::<Value>().unwrap());

    let edits = [
        ("i32", "bool"),
        ("Vec<u8>", "Vec<u16>"),
        ("u32", "u8"),
        ("u64", "String"),
        ("On", "On(u8)"),
    ];
    sandbox.write_app(&edits.iter().fold(second, |it, (old, new)| it.replace(old, new)));
    let removed = [
        "the units of `temp`",
        "the flags of `Slots`",
        "the default of `Port`",
        "the fallback of `Mode`",
    ];
    sandbox.run(IMPORT).expect(0, &removed);
    let types = &sandbox.contract()["types"];
    assert_eq!(types["All"]["struct"][2]["type"], "list<u16>");
    assert_eq!(types["Slots"], json!({ "alias": "u8" }));
    assert_eq!(types["Volts"]["units"], "mV");
    assert_eq!(types["Mask"]["default"], json!(["Top"]));
}
