//! Tests the `capture` command, which prints each frame of a recorded stream as a line of JSON.

use std::io::{BufRead, BufReader, Write};

use expect_test::expect;
use serde_json::json;

use super::{uart, uart_with};
use crate::support::{Sandbox, json_lines};

const CAPTURE: &str = "capture contract.json uart";
const READING: &str = "0304010720308ec81a3700";

#[test]
fn capture_prints_a_line_for_each_frame_and_fails_if_any_is_bad() {
    let sandbox = Sandbox::with(&uart_with(json!({ "crc": null, "max_frame": 8 })));
    let stream = "30 00  03 04 01 03 20 30 00  00 00  02 09 00  03 04 02 00  01 00 \
                  0d 05 0a 61 61 61 61 61 61 61 61 61 61 00  05 05 02 6f 6b 00  03 04";
    let bytes = hex::decode(stream.replace(' ', "")).unwrap();
    let run = sandbox.pipe(CAPTURE, &bytes).expect(1, &["bad frames: 6 of 8; bytes skipped: 13"]);
    expect![[r#"
        {"offset":0,"error":"malformed framing","hex":"3000"}
        {"offset":2,"header":{"kind":4},"message":"message","value":{"on":true,"levels":[0,32,48]}}
        {"offset":11,"header":{"kind":9},"error":"unknown id 9; the sender may be newer","hex":"020900"}
        {"offset":14,"header":{"kind":4},"message":"message","error":"bad payload: on: invalid bool at byte 0","hex":"03040200"}
        {"offset":18,"error":"bad header: kind: unexpected end of input at byte 0","hex":"0100"}
        {"offset":20,"error":"frame too long for the channel's max_frame","hex":"0d050a61616161616161"}
        {"offset":20,"error":"end of the frame that is too long","skipped":13}
        {"offset":34,"header":{"kind":5},"message":"log","value":"ok"}
        {"offset":40,"error":"the stream ends inside a frame","hex":"0304"}
    "#]].assert_eq(&run.stdout);

    sandbox.write("recorded", &bytes);
    assert_eq!(sandbox.run(&format!("{CAPTURE} recorded")).stdout, run.stdout);
    assert_eq!(sandbox.pipe(&format!("{CAPTURE} --hex"), stream).stdout, run.stdout);
    assert_eq!(sandbox.pipe(CAPTURE, &bytes[2..11]).expect(0, &[]).stdout.lines().count(), 1);
    assert_eq!(sandbox.run(CAPTURE).expect(0, &[]).stdout, "");
}

#[test]
fn capture_says_how_many_bytes_a_damaged_length_hid() {
    let sandbox = Sandbox::with(&uart_with(json!({ "framing": "u32le", "crc": null })));
    let log = [4, 0, 0, 0, 5, 2, b'o', b'k'];
    let oversized = [&[0xe8, 3, 0, 0][..], &[7; 1000]].concat();
    let flipped = [4, 0, 0, 1, 5, 2, b'o', b'k'];
    let stream = [&oversized, &log[..], &flipped, &log.repeat(10_000)].concat();
    let run = sandbox.pipe(CAPTURE, stream).expect(1, &["2 of 3; bytes skipped: 81004"]);
    expect![[r#"
        {"offset":0,"error":"frame too long for the channel's max_frame","hex":"e8030000"}
        {"offset":0,"error":"end of the frame that is too long","skipped":1000}
        {"offset":1004,"header":{"kind":5},"message":"log","value":"ok"}
        {"offset":1012,"error":"frame too long for the channel's max_frame","hex":"04000001"}
        {"offset":1012,"error":"the stream ends inside a frame that is too long; bytes skipped: 80004","skipped":80004}
    "#]].assert_eq(&run.stdout);
}

#[test]
fn a_frame_is_printed_without_waiting_for_more_input() {
    let sandbox = Sandbox::with(&uart());
    let inputs = [("", hex::decode(READING).unwrap()), (" --hex", format!("{READING}\n").into())];
    for (flag, frame) in inputs {
        let mut tool = sandbox.command(&format!("{CAPTURE}{flag}")).spawn().unwrap();
        let mut lines = BufReader::new(tool.stdout.take().unwrap()).lines();
        for offset in [0, 11, 22] {
            tool.stdin.as_ref().unwrap().write_all(&frame).unwrap();
            assert_eq!(json_lines(&lines.next().unwrap().unwrap())[0]["offset"], offset);
        }
        assert!(tool.wait().unwrap().success());
    }
}

#[test]
#[cfg(target_os = "linux")]
fn memory_does_not_grow_with_the_stream() {
    let sandbox = Sandbox::with(&uart());
    let endless_frame = [("", vec![0xaa; 1 << 20], 64), (" --hex", vec![b'a'; 1 << 20], 8)];
    for (flag, megabyte, count) in endless_frame {
        let mut tool = sandbox.command(&format!("{CAPTURE}{flag}")).spawn().unwrap();
        let peak_after = |count| -> usize {
            (0..count).for_each(|_| tool.stdin.as_ref().unwrap().write_all(&megabyte).unwrap());
            let status = std::fs::read_to_string(format!("/proc/{}/status", tool.id())).unwrap();
            let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
            peak.trim_end_matches("kB").trim().parse().unwrap()
        };
        let early = peak_after(1);
        let late = peak_after(count);
        assert!(late < early + 1024, "{early} kB, and then {late} kB");
        assert_eq!(tool.wait().unwrap().code(), Some(1));
    }
}

#[test]
fn hex_input_may_have_comments_crlf_utf16_or_the_layout_of_xxd() {
    let sandbox = Sandbox::with(&uart());
    let capture = |text: &[u8]| sandbox.pipe(&format!("{CAPTURE} --hex"), text);
    let expected = capture(READING.repeat(2).as_bytes()).expect(0, &["\"offset\":11"]).stdout;
    let windows = format!("\u{feff}# a note\r\n{}\r\n\r\n{READING}", READING.to_uppercase());
    let dump = "00000000: 0304 0107 2030 8ec8 1a37 0003 0401 0720  .... 0...7..... \n\
                00000010: 308e c81a 3700                           0...7.\n";
    let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for text in [windows.into_bytes(), dump.into(), utf16] {
        assert_eq!(capture(&text).expect(0, &[]).stdout, expected);
    }
    capture(format!("{READING}\n03 zz\n").as_bytes()).expect(1, &["\"offset\":0", "line 2: `zz`"]);
}

#[test]
fn with_no_framing_the_input_is_one_frame_and_so_is_each_line_of_hex() {
    let sandbox = Sandbox::with(&uart_with(json!({ "framing": "none", "crc": null })));
    sandbox.pipe(CAPTURE, b"\x05\x02ok").expect(0, &["\"value\":\"ok\""]);
    sandbox
        .pipe(CAPTURE, [5; 100])
        .expect(1, &["frame too long", "\"skipped\":100", "skipped: 100"]);
    let run = sandbox.pipe(&format!("{CAPTURE} --hex"), "05 00\n\n05 02 6f 6b\n").expect(0, &[]);
    let lines = json_lines(&run.stdout);
    assert_eq!(
        json!([lines[0]["value"], lines[1]["value"], lines[1]["offset"]]),
        json!(["", "ok", 2])
    );
}

#[test]
fn the_error_names_an_unknown_channel_file_or_payload() {
    let sandbox = Sandbox::with(&uart());
    sandbox.run("capture contract.json urat").expect(2, &["did you mean `uart`?"]);
    sandbox.run(&format!("{CAPTURE} absent.bin")).expect(2, &["absent.bin"]);
    sandbox.run("decode contract.json uart").expect(2, &["`uart` is a channel: use `capture`"]);
}
