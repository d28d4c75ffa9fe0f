//! Tests how `capture` writes and reads recordings, filters frames, and counts them.

use serde_json::{Value, json};

use super::{uart, uart_with};
use crate::services::lamp;
use crate::support::{Sandbox, data, json_lines};

const HEAD: &[u8] = b"\x89PCREC\r\n\x01";
const READING: &str = "0304010720308ec81a3700";

/// A record, as docs/reference/capture.md describes it.
fn record(kind: u8, micros: u64, hex: &str) -> Vec<u8> {
    let bytes = hex::decode(hex).unwrap();
    [&[kind][..], &micros.to_le_bytes(), &(bytes.len() as u32).to_le_bytes(), &bytes].concat()
}

/// The given `keys` of each line of JSON.
fn columns(lines: &str, keys: &[&str]) -> Value {
    json_lines(lines)
        .iter()
        .map(|line| Value::from_iter(keys.iter().map(|key| line[key].clone())))
        .collect()
}

#[test]
fn the_stored_recording_of_format_1_opens_whole() {
    let stored = data("releases/recording-format-1");
    let sandbox = Sandbox::new();
    for file in ["contract.json", "run.rec"] {
        sandbox.write(file, std::fs::read(stored.join(file)).unwrap());
    }
    let keys = ["time", "to", "message", "value", "hex"];
    let frames =
        sandbox.run("capture contract.json lamp run.rec").expect(1, &["bad frames: 1 of 5"]).stdout;
    let expected = std::fs::read_to_string(stored.join("frames.jsonl")).unwrap();
    assert_eq!(columns(&frames, &keys), columns(&expected, &keys));
}

#[test]
fn each_direction_is_split_by_itself_and_a_frame_has_the_time_of_its_last_byte() {
    let records = [
        record(b's', 1_000_000, "0104bd0507"),
        record(b'c', 2_000_000, "0320bd01"),
        record(b's', 3_000_001, "00"),
        record(b'c', 4_500_000, "0101022a00"),
    ];
    let recording = [HEAD, &records.concat()].concat();
    let sandbox = Sandbox::with(&lamp());
    let keys = ["time", "to", "value"];
    let run = sandbox.pipe("capture contract.json lamp", &recording).expect(0, &[]);
    assert_eq!(columns(&run.stdout, &keys), json!([[3.000_001, "server", 7], [4.5, "client", 42]]));
    assert_eq!(run.stderr, "frames: 2\n  ping (to server): 1\n  ping: 1\n");
    let run = sandbox.pipe("capture contract.json lamp --to server", &recording);
    assert_eq!(columns(&run.stdout, &keys), json!([[3.000_001, "server", 7]]));
}

#[test]
fn a_recording_that_is_cut_anywhere_gives_the_frames_before_the_cut() {
    let packet = |micros| record(b'C', micros, "050161");
    let streamed = [record(b'c', 1, &READING.repeat(2)), record(b'c', 2, READING)];
    for (contract, records, ends) in [
        (uart(), streamed.concat(), &[24, 35, 59][..]),
        (
            uart_with(json!({ "framing": "none", "crc": null })),
            [packet(1), packet(2)].concat(),
            &[16, 32],
        ),
    ] {
        let sandbox = Sandbox::with(&contract);
        for length in 0..=records.len() {
            let run =
                sandbox.pipe("capture contract.json uart", [HEAD, &records[..length]].concat());
            let frames = json_lines(&run.stdout);
            assert_eq!(frames.len(), ends.iter().filter(|end| **end <= length).count(), "{length}");
            assert_eq!(run.status, 0);
            let is_between_records = [0, ends[ends.len() - 2], records.len()].contains(&length);
            assert_eq!(
                run.stderr.contains("the recording is cut off"),
                !is_between_records,
                "{length}"
            );
        }
    }
}

#[test]
fn damage_and_a_later_format_are_named() {
    let sandbox = Sandbox::with(&uart());
    let good = [HEAD, &record(b'c', 1, READING)].concat();
    for tail in [vec![0; 64], [&b"c"[..], &[0xff; 12]].concat()] {
        let run = sandbox.pipe("capture contract.json uart", [&good[..], &tail].concat());
        assert_eq!(run.expect(1, &["damaged at byte 33"]).stdout.lines().count(), 1);
    }
    sandbox
        .pipe("capture contract.json uart", b"\x89PCREC\r\n\x02")
        .expect(2, &["format 2", "later release"]);
}

#[test]
fn record_keeps_what_is_filtered_or_bad_and_never_overwrites() {
    let sandbox = Sandbox::with(&uart());
    let stream = format!("1a3700 {READING}");
    let capture = "capture contract.json uart --hex --only log --record run.rec";
    sandbox.pipe(capture, "not hex").expect(1, &["line 1"]);
    let run = sandbox.pipe(capture, &stream).expect(1, &[]);
    assert_eq!(run.stdout, "");
    assert_eq!(
        run.stderr,
        "frames: 2\n  message: 1\n  malformed framing: 1\nerror: bad frames: 1 of 2\n"
    );
    sandbox.pipe(capture, "00").expect(2, &["run.rec: the file exists"]);
    let frames = sandbox.run("capture contract.json uart run.rec").expect(1, &[]).stdout;
    assert_eq!(columns(&frames, &["hex", "message"]), json!([["1a3700", null], [null, "message"]]));
    sandbox.run("capture contract.json uart --only lag").expect(2, &["did you mean `log`?"]);
}

#[test]
fn a_recording_can_be_printed_edited_and_encoded_again() {
    let sandbox = Sandbox::with(&uart());
    let recording = [HEAD, &record(b'c', 1, &READING.repeat(3))].concat();
    let log = sandbox.pipe("capture contract.json uart", recording).stdout;
    let encode = |log: &str| sandbox.pipe("encode contract.json uart --frame", log);
    assert_eq!(hex::encode(encode(&log).expect(0, &[]).bytes), READING.repeat(3));
    let edited =
        encode(&format!("\u{feff}{}", log.replacen("true", "false", 1).replace('\n', "\r\n\r\n")));
    let frames =
        json_lines(&sandbox.pipe("capture contract.json uart", edited.expect(0, &[]).bytes).stdout);
    assert_eq!(
        Vec::from_iter(frames.iter().map(|frame| &frame["value"]["on"])),
        [false, true, true]
    );
}

#[test]
fn both_lines_of_a_frame_that_is_too_long_have_a_time_and_a_direction() {
    let records = [record(b's', 1_000_000, &"01".repeat(2000)), record(b's', 2_000_000, "00")];
    let run = Sandbox::with(&lamp())
        .pipe("capture contract.json lamp", [HEAD, &records.concat()].concat())
        .expect(1, &["bytes skipped"]);
    let expected = json!([[1.0, "server", 0], [2.0, "server", 0]]);
    assert_eq!(columns(&run.stdout, &["time", "to", "offset"]), expected);
}
