//! Tests that timestamps, durations and fixed-point numbers are imported with what they measure.

use serde_json::json;

use crate::support::Sandbox;

const IMPORT: &str = "import app --out contract.json --type All";
const CHANGED: &str = "breaking[units-changed]";

#[test]
#[ignore = "fetches and builds published crates"]
fn another_unit_of_time_is_breaking() {
    let source = r#"
        use chrono::{DateTime, NaiveDateTime, Utc, serde::ts_seconds as stamp};
        use serde_with::{DurationMilliSeconds, DurationSeconds, serde_as};
        use std::{collections::BTreeMap, time::{Duration, SystemTime}};
        macro_rules! event { ($name:ident $with:literal) => { @ pub struct $name(#[serde(with = $with)] DateTime<Utc>); }; }
        event!(Event "chrono::serde::ts_microseconds");
        @ #[serde(transparent)] pub struct Boot(#[serde(with = "time::serde::timestamp")] time::OffsetDateTime);
        #[serde_as] @ pub struct All {
            #[serde(with = "stamp")] at: DateTime<Utc>,
            #[serde(with = "chrono::serde::ts_nanoseconds")] exact: DateTime<Utc>,
            #[serde(with = "chrono::serde::ts_seconds_option")] until: Option<DateTime<Utc>>,
            #[serde(with = "chrono::naive::serde::ts_milliseconds_option")] local: Option<NaiveDateTime>,
            #[serde(with = "time::serde::timestamp::milliseconds::option")] seen: Option<time::OffsetDateTime>,
            #[serde(with = "jiff::fmt::serde::timestamp::second::required")] sent: jiff::Timestamp,
            #[serde_as(as = "BTreeMap<_, Vec<DurationSeconds<u64>>>")] waits: BTreeMap<u8, Vec<Duration>>,
            #[serde(with = "serde_with::As::<serde_with::TimestampSeconds<String>>")] text: SystemTime,
            event: Event, boot: Boot,
        }"#;
    let sandbox = Sandbox::with_app("units-of-time", source);
    sandbox.add_dependencies(
        r#"chrono = { version = "0.4", default-features = false, features = ["serde"] }
        jiff = { version = "0.2", default-features = false, features = ["serde"] }
        serde_with = "3"
        time = { version = "0.3", features = ["serde"] }"#,
    );
    sandbox.run(IMPORT).expect(0, &["pending parts: 0"]);
    let shapes = [
        "UnixSecondsI64",
        "UnixNanosecondsI64",
        "option<UnixSecondsI64>",
        "option<NaiveDateTime>",
        "option<UnixMillisecondsI128>",
        "UnixSecondsI64",
        "map<u8, list<DurationSecondsU64>>",
        "UnixSecondsString",
        "Event",
        "Boot",
    ];
    assert_eq!(sandbox.field_shapes("All"), shapes);
    let imported = sandbox.contract();
    assert_eq!(imported["types"]["UnixSecondsI64"], json!({ "alias": "i64", "units": "s" }));
    sandbox.run("verify contract.json app").expect(0, &[]);

    // A contract that has the plain integer gains the alias, which is no breaking change.
    sandbox.edit_contract(|contract| {
        contract["types"]["All"]["struct"][0] =
            json!({ "name": "at", "type": "i64", "units": "s" });
        contract["types"]["All"]["struct"][2]["type"] = json!("option<i64>");
    });
    sandbox.write("before.json", sandbox.read("contract.json"));
    sandbox.run(IMPORT).expect(0, &["the units of `at`"]);
    assert_eq!(sandbox.contract(), imported);
    sandbox.run("compat before.json contract.json").expect(0, &[]);

    sandbox.assert_edits_break(
        source,
        &[
            ("ts_seconds as", "ts_milliseconds as", CHANGED),
            ("ts_seconds_option", "ts_milliseconds_option", CHANGED),
            ("naive::serde::ts_milliseconds", "naive::serde::ts_seconds", CHANGED),
            ("ts_microseconds", "ts_seconds", CHANGED),
            ("timestamp::milliseconds::", "timestamp::microseconds::", CHANGED),
            ("timestamp\")", "timestamp::milliseconds_i64\")", CHANGED),
            ("timestamp::second::", "timestamp::millisecond::", CHANGED),
            ("Vec<DurationSeconds", "Vec<DurationMilliSeconds", CHANGED),
            ("TimestampSeconds", "TimestampMilliSeconds", "UnixSecondsString"),
        ],
    );
}

#[test]
#[ignore = "fetches and builds published crates"]
fn another_fixed_point_scale_or_tick_is_breaking() {
    let source = "
        use fixed::types::*;
        pub type Volts = U4F12;
        @ #[serde(transparent)] pub struct Gain(I1F7);
        @ pub struct All {
            temp: I16F16, coarse: Option<I28F4>, volts: [Volts; 2], gain: Gain,
            phase: fixed::Wrapping<U0F64>, wait: fugit::Duration<u32, 1, 1000>,
            level: fixed::types::I8F8,
        }";
    let sandbox = Sandbox::with_app("fixed-point", source);
    sandbox.add_dependencies(
        r#"fixed = { version = "1", features = ["serde"] }
        fugit = { version = "0.3.9", features = ["serde"] }"#,
    );
    sandbox.run(IMPORT).expect(0, &[]);
    let types = &sandbox.contract()["types"];
    assert_eq!(types["FixedI16F16"], json!({ "alias": "i32", "scale": 1.0 / 65536.0 }));
    assert_eq!(types["Volts"], json!({ "alias": "FixedU4F12" }));
    assert_eq!(types["Gain"], json!({ "alias": "FixedI1F7" }));
    let wait = json!({ "alias": "u32", "units": "s", "scale": 0.001 });
    assert_eq!(types["FugitDuration1Over1000U32"], wait);
    sandbox.run("verify contract.json app").expect(0, &["warnings: 0"]);

    // The units that a person adds stay.
    sandbox.edit_contract(|contract| contract["types"]["FixedI16F16"]["units"] = json!("°C"));
    sandbox.assert_edits_break(
        source,
        &[
            ("I16F16", "I24F8", CHANGED),
            ("I28F4", "I16F16", CHANGED),
            ("U4F12", "U8F8", CHANGED),
            ("I1F7", "I2F6", CHANGED),
            ("U0F64", "U1F63", CHANGED),
            ("1, 1000>", "1, 32768>", CHANGED),
            ("fixed::types::I8F8", "i16", "unconfirmed[units-removed]"),
        ],
    );
}
