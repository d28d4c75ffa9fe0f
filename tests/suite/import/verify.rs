//! Tests that `verify` finds each kind of disagreement between a contract and its crate.

use serde_json::{Value, json};

use crate::support::{Sandbox, choice, contract, record};

const SOURCE: &str = "
    @ pub struct Report {
        pub mode: Mode, pub low: u16, pub high: u16, pub tilt: i8, pub id: std::num::NonZeroU8,
        pub name: heapless::String<4>, pub note: String, pub seen: Vec<u8>, pub deep: Option<Vec<Inner>>,
    }
    @ pub enum Mode { Off, Idle, On(bool) }
    @ pub struct Inner { pub count: u32, pub open: Open }
    @ pub enum Open { Known(()), #[serde(other)] Other }";

#[test]
fn each_disagreement_is_reported_with_its_location_and_a_witness() {
    let sandbox = Sandbox::with_app("verify", SOURCE);
    sandbox.run("import app --out contract.json --type Report").expect(0, &[]);
    let lenient = "warning: Open: the crate reads an unknown variant as a known one";
    sandbox.run("verify contract.json app").expect(0, &[lenient, "warnings: 1"]);
    let imported = sandbox.contract();

    let with = |pointer: &str, value: Value| {
        let mut contract = imported.clone();
        *contract.pointer_mut(&format!("/types/{pointer}")).unwrap() = value;
        sandbox.write_json("contract.json", &contract);
        sandbox.run("verify contract.json app")
    };
    let swapped = |first: usize| {
        let mut fields = imported["types"]["Report"]["struct"].clone();
        fields.as_array_mut().unwrap().swap(first, first + 1);
        fields
    };
    let refuses = "the crate refuses a message";
    let reads = "the crate reads a message";
    let cases = [
        ("Mode", choice(&["Idle", "Off", "On: bool"]), "Mode: the crate has another name"),
        ("Mode", choice(&["Off", "Asleep", "On: bool"]), "Mode: the crate has another name"),
        ("Report/struct", swapped(1), "Report.high: the crate has another name"),
        ("Mode", choice(&["Off", "Idle"]), &format!("Mode: {reads}")),
        ("Mode", choice(&["Off", "Idle", "On: bool", "Gone"]), &format!("Mode: {refuses}")),
        ("Mode/enum/2/tuple/0", json!("u8"), "Mode::On: the crate"),
        ("Report/struct/1/type", json!("u32"), &format!("Report.low: {refuses}")),
        (
            "Report/struct/3/type",
            json!("u8"),
            "Report.tilt: the crate reads these bytes as another",
        ),
        ("Report/struct/4/type", json!("u8"), &format!("Report.id: {refuses}")),
        ("Report/struct/5/type", json!("string"), &format!("Report.name: {refuses}")),
        ("Report/struct/5/type", json!("string<3>"), &format!("Report.name: {reads}")),
        ("Report/struct/6/type", json!("string<900>"), &format!("Report.note: {reads}")),
        ("Report/struct/7/type", json!("set<u8>"), "Report.seen: the crate"),
        ("Inner/struct/0/type", json!("u16"), &format!("Inner.count: {reads}")),
        ("Inner", record(&["count: u32"]), "the crate"),
        ("Inner", record(&["count: u32", "open: Open", "more: u8"]), "the crate"),
    ];
    for (pointer, value, expected) in cases {
        let run = with(pointer, value).expect(1, &[expected, "--> contract.json:", "disagree in"]);
        // Decode the example message (the witness) that `verify` printed. The contract must accept
        // or refuse it as the report says.
        let mut lines = run.stdout.lines().skip_while(|line| !line.contains("witness: "));
        let hex = lines.next().unwrap().split(' ').nth(3).unwrap();
        let status = i32::from(lines.next().unwrap().contains("the contract refuses"));
        sandbox.pipe("decode contract.json report --hex", hex).expect(status, &[]);
    }

    // `verify` accepts names that differ only in upper or lower case, and the same fields nested
    // differently.
    with("Mode", choice(&["off", "IDLE", "on: bool"])).expect(0, &[]);
    with("Inner", json!({ "tuple": ["tuple<u32>", "Open"] })).expect(0, &[]);
}

#[test]
fn swapped_variants_whose_names_differ_only_in_digits_are_found() {
    let sandbox = Sandbox::with_app(
        "numbers",
        r#"@ pub enum Baud { #[serde(rename = "9600")] Slow, #[serde(rename = "115200")] Fast }
           @ pub enum Version { V1_10, V11_0 }"#,
    );
    for (name, variants) in [("Baud", ["115200", "9600"]), ("Version", ["V11_0", "V1_10"])] {
        sandbox.write_json("contract.json", &contract(name, json!({ name: choice(&variants) })));
        sandbox.run("verify contract.json app").expect(1, &["has another name"]);
    }
}

#[test]
fn a_payload_with_no_possible_messages_is_reported_as_not_verified() {
    let sandbox = Sandbox::with_app("hollow", "@ pub struct Hollow(u8, std::ffi::OsString);");
    sandbox.run("import app --out contract.json --type Hollow").expect(0, &["os_str::OsString`"]);
    sandbox.run("verify contract.json app").expect(2, &["`hollow` is not verified"]);
    sandbox.import("app", &["count=u8"]).expect(0, &[]);
    sandbox.run("verify contract.json app").expect(1, &["`hollow` is not verified"]);
}

/// Types on which the crate and any contract disagree in a few values. `Counted` adds a byte to a
/// file at `READS` each time that it is read.
const ODD_TYPES: &str = r#"
    @ #[serde(try_from = "u32")] pub struct Picky(u32);
    impl TryFrom<u32> for Picky {
        type Error = u8;
        fn try_from(n: u32) -> Result<Self, u8> { if n == 0xffff { Err(0) } else { Ok(Self(n)) } }
    }
    @ pub struct Ends { low: u8, high: u8 }
    @ #[serde(try_from = "Ends")] pub struct Span { low: u8, high: u8 }
    impl TryFrom<Ends> for Span {
        type Error = u8;
        fn try_from(Ends { low, high }: Ends) -> Result<Self, u8> {
            if low > high { Err(0) } else { Ok(Self { low, high }) }
        }
    }
    @ pub enum Open { Known(()), #[serde(other)] Other }
    @ pub struct Odd { picky: Picky, span: Span, time: std::time::Duration, open: Open }
    @ #[serde(from = "u8")] pub struct Counted(u8);
    impl From<u8> for Counted {
        fn from(n: u8) -> Self {
            let file = std::fs::File::options().append(true).open(READS);
            _ = file.and_then(|mut file| std::io::Write::write(&mut file, b"."));
            Self(n)
        }
    }"#;

#[test]
fn a_large_struct_gives_the_findings_of_a_small_one_in_fewer_reads_than_messages() {
    let sandbox = Sandbox::workspace("large-struct", &["app"]);
    let fields: String = (0..200).map(|number| format!("f{number}: u128, ")).collect();
    sandbox.write_app(&format!(
        "{ODD_TYPES} const READS: &str = {:?};
         @ pub struct Large {{ counted: Counted, {fields} odd: Odd, padding: [[u8; 32]; 10] }}",
        sandbox.path("reads")
    ));
    let verify = |name: &str| {
        sandbox.run(&format!("import app --out {name}.json --type {name}")).expect(0, &[]);
        sandbox.write("reads", "");
        sandbox.run(&format!("verify {name}.json app")).expect(0, &[])
    };
    let warnings = |stdout: &str| {
        let mut lines: Vec<_> = stdout.lines().filter(|it| it.starts_with("warning")).collect();
        lines.sort_unstable();
        lines.join("\n")
    };
    let small = warnings(&verify("Odd").stdout);
    for name in ["Picky", "Span", "Duration", "Open"] {
        assert!(small.contains(&format!("warning: {name}")), "{small}");
    }
    let large = verify("Large");
    assert_eq!(warnings(&large.stdout), small);

    // The import with which `verify` starts reads the type too.
    let with_import = sandbox.read("reads").len();
    sandbox.write("reads", "");
    sandbox.run("import app --out Large.json --check").expect(0, &[]);
    let reads = with_import - sandbox.read("reads").len();
    let messages = large.stderr.split("messages: ").nth(1).and_then(|it| it.split(',').next());
    let messages: usize = messages.unwrap().parse().unwrap();
    assert!(0 < reads && reads < messages / 2, "{reads} reads for {messages} messages");
}

#[test]
fn a_payload_after_a_write_only_one_is_compared_with_its_own_replays() {
    let sandbox = Sandbox::with_app(
        "after-write-only",
        "#[derive(Serialize)] pub struct Log(u32, u64);
         @ pub struct Pause(std::time::Duration);",
    );
    sandbox.run("import app --out contract.json --type Log --type Pause").expect(0, &[]);
    sandbox.run("verify contract.json app").expect(0, &["warning: Duration", "warnings: 1"]);
}
