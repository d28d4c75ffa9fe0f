//! Tests `capture --format csv`.

use serde_json::{Value, json};

use super::uart;
use crate::random_contract::random_contracts;
use crate::support::{Sandbox, choice, contract, heater, json_lines, record, seeds};

fn rows(csv: &str) -> Vec<Vec<String>> {
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(csv.as_bytes());
    reader.records().map(|row| row.unwrap().iter().map(String::from).collect()).collect()
}

/// The CSV of `frames`, on the channel `uart`.
fn table(contract: &Value, flags: &str, frames: impl IntoIterator<Item = Value>) -> String {
    let sandbox = Sandbox::with(contract);
    let lines = String::from_iter(frames.into_iter().map(|frame| format!("{frame}\n")));
    let bytes = sandbox.pipe("encode contract.json uart --frame", lines).expect(0, &[]).bytes;
    sandbox
        .pipe(&format!("capture contract.json uart --format csv{flags}"), bytes)
        .expect(0, &[])
        .stdout
}

/// `contract` with a channel `uart` that carries just `payload`.
fn carrying(mut contract: Value, payload: &str) -> Value {
    let messages = json!([{ "payload": payload }]);
    contract["channels"] =
        json!({ "uart": { "framing": "cobs", "max_frame": 1 << 20, "messages": messages } });
    contract
}

fn table_of(shape: &str, types: Value, values: Value) -> String {
    let frames = values.as_array().unwrap().iter().map(|value| json!({ "value": value }));
    table(&carrying(contract(shape, types), "message"), "", frames)
}

#[test]
fn a_column_with_units_holds_the_quantity() {
    let status = json!({
        "temp": -2153, "outputs": ["Heat", "Fan", 8], "cause": "Stall", "tilt": [0.1, "-Infinity"], "uptime": 3,
    });
    let frames = [
        json!({ "message": "status", "header": { "urgent": ["Fan"] }, "value": status }),
        json!({ "message": "code", "value": "Busy" }),
        json!({ "message": "status", "value": { "temp": 0, "outputs": [], "cause": "Unknown" } }),
    ];
    let expected = "header.urgent,temp (°C),outputs,cause,tilt[0] (m/s²),tilt[1] (m/s²),uptime,channel\n\
                    Fan,-21.53,Heat|Fan|8,Stall,0.1,'-Infinity,1.5,1\n\
                    ,0,,Unknown,0.0,0.0,,1\n";
    assert_eq!(table(&heater(), " --only status", frames), expected);
}

#[test]
fn a_long_integer_is_scaled_exactly() {
    let types = json!({ "Stamp": { "alias": "i64", "units": "s", "scale": 1e-6 } });
    let micros = json!([1_798_788_415_123_456_i64, -1_798_788_415_000_000_i64, i64::MIN, 3]);
    let expected = "value (s)\n1798788415.123456\n-1798788415\n-9223372036854.775808\n3e-6\n";
    assert_eq!(table_of("Stamp", types, micros), expected);
}

#[test]
fn each_record_of_a_packed_payload_is_a_row() {
    let records = json!([{ "temp": 150, "supply": 3300 }, { "temp": -1, "supply": 0 }]);
    let csv = table(&carrying(heater(), "samples"), "", [json!({ "value": records })]);
    assert_eq!(csv, "temp (°C),supply (mV)\n1.5,3300\n-0.01,0\n");
}

#[test]
fn each_variant_has_its_own_columns_and_a_collection_is_json() {
    let types = json!({
        "Point": record(&["x: i8", "tags: list<string>"]),
        "Event": choice(&["Idle", "Move: Point", "Done: result<option<option<u8>>, tuple<bool, u64>>"]),
    });
    let values = json!([
        "Idle",
        { "Move": { "x": -1, "tags": ["a"] } },
        { "Done": { "Ok": { "Some": null } } },
        { "Done": { "Err": [true, u64::MAX] } },
    ]);
    let expected = "value,Move.x,Move.tags,Done,Done.Ok,Done.Err.0,Done.Err.1\n\
                    Idle,,,,,,\n\
                    Move,-1,\"[\"\"a\"\"]\",,,,\n\
                    Done,,,Ok,\"{\"\"Some\"\":null}\",,\n\
                    Done,,,Err,,true,18446744073709551615\n";
    assert_eq!(table_of("Event", types, values), expected);
}

#[test]
fn none_differs_from_every_other_value_of_its_option() {
    let types = json!({
        "Empty": record(&[]),
        "Sparse": record(&["a: option<u8>", "b: unit"]),
        "All": record(&["e: option<Empty>", "s: option<Sparse>", "t: option<string>", "u: string"]),
    });
    let values = json!([
        { "e": {}, "s": { "a": null, "b": null }, "t": "", "u": "" },
        { "e": null, "s": null, "t": null, "u": "" },
    ]);
    let expected = [["{}", r#"{"a":null,"b":null}"#, "'", ""], ["null", "null", "", ""]];
    assert_eq!(rows(&table_of("All", types, values))[1..], expected);
}

#[test]
fn a_payload_with_a_field_called_header_gets_titles_of_its_own() {
    let types =
        json!({ "Stamp": record(&["at: u8"]), "Reading": record(&["header: Stamp", "x: u8"]) });
    let mut contract = carrying(contract("Reading", types), "message");
    contract["channels"]["uart"]["header"] = json!("Stamp");
    let frame = json!({ "header": { "at": 1 }, "value": { "header": { "at": 2 }, "x": 3 } });
    assert_eq!(table(&contract, "", [frame]), "header.at,value.header.at,value.x\n1,2,3\n");
}

#[test]
fn text_stays_text_in_a_spreadsheet_and_in_a_terminal() {
    let cases = [
        ("plain, \"quoted\"\nand é", "plain, \"quoted\"\nand é"),
        ("=1+1", "'=1+1"),
        ("+1", "'+1"),
        ("-1", "'-1"),
        ("@SUM(A1)", "'@SUM(A1)"),
        (" =1", "' =1"),
        ("\t=1", "'\t=1"),
        ("\r=1", "'\\u000d=1"),
        ("Mar 3", "'Mar 3"),
        ("Sept 3 10:00 PM", "'Sept 3 10:00 PM"),
        ("Monday, March 3, 2025", "'Monday, March 3, 2025"),
        ("marker 3", "marker 3"),
        ("007", "'007"),
        ("True", "'True"),
        ("'quoted", "''quoted"),
        ("a\u{1b}[2J\u{9b}\u{202e}", "a\\u001b[2J\\u009b\\u202e"),
    ];
    let csv = table_of("string<32>", json!({}), cases.iter().map(|(text, _)| *text).collect());
    assert_eq!(rows(&csv)[1..], cases.map(|(_, cell)| [cell]));
    let csv = table_of("tuple<i8, string>", json!({}), json!([[-1, "a;=1"], [2, "a\t=1"]]));
    assert_eq!(csv, "value.0,value.1\n-1,\"a;=1\"\n2,\"a\t=1\"\n");
}

#[test]
fn it_takes_one_message_and_has_its_titles_even_with_no_frames() {
    let sandbox = Sandbox::with(&uart());
    for flags in ["", " --only log --only message"] {
        sandbox
            .run(&format!("capture contract.json uart --format csv{flags}"))
            .expect(2, &["message, log"]);
    }
    let run =
        sandbox.pipe("capture contract.json uart --format csv --only message --hex", "1a3700");
    assert_eq!(run.expect(1, &["bad frames"]).stdout, "on,levels[0],levels[1],levels[2]\n");

    let wide = carrying(contract("array<array<u16, 200>, 200>", json!({})), "message");
    Sandbox::with(&wide)
        .run("capture contract.json uart --format csv")
        .expect(2, &["16383 columns"]);
}

#[test]
fn the_random_contracts_have_a_row_of_the_same_length_for_each_frame() {
    let mut tables = 0;
    for (_, contract) in random_contracts(seeds()) {
        let sandbox = Sandbox::with(&contract);
        let vectors = json_lines(&sandbox.run("vectors contract.json --frames").stdout);
        for frames in vectors
            .chunk_by(|a, b| (&a["channel"], &a["message"]) == (&b["channel"], &b["message"]))
        {
            let text = |key: &str| frames[0][key].as_str().unwrap();
            let hex = String::from_iter(
                frames.iter().map(|it| format!("{}\n", it["hex"].as_str().unwrap())),
            );
            let capture = format!(
                "capture contract.json {} --hex --format csv --only {}",
                text("channel"),
                text("message")
            );
            // The reader refuses rows of unequal length.
            let rows = rows(&sandbox.pipe(&capture, hex).expect(0, &[]).stdout);
            tables += usize::from(rows.len() == frames.len() + 1);
        }
    }
    assert!(tables > 30, "only {tables} tables had a row for each frame");
}
