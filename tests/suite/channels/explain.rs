//! Tests `capture --explain`.

use expect_test::expect;

use super::uart;
use crate::random_contract::random_contracts;
use crate::support::{Sandbox, json_lines, seeds};

#[test]
fn each_frame_shows_its_fields_and_a_bad_one_shows_where_it_stopped() {
    let sandbox = Sandbox::with(&uart());
    let log = sandbox
        .pipe("encode contract.json uart --frame --hex", r#"{"message":"log","value":"\u009b"}"#)
        .stdout;
    let stream = format!("0304010720308ec81a3700 0304010720318ec81a3700 {log} 1a3700");
    let run = sandbox.pipe("capture contract.json uart --hex --explain", stream).expect(1, &[]);
    expect![[r#"
        message, at offset 0
        offset  bytes                    path          value
             0  04                       header.kind   4
             1  01                       value.on      true
             2  00 20 30                 value.levels  [0,32,48]
             5  8e c8 1a 37              crc           correct

        a bad frame, at offset 11
        offset  bytes                    path  value
             0  04 01 00 20 31                 STOPPED: bad CRC
             5  8e c8 1a 37              crc   should be 8d4b71c5

        log, at offset 22
        offset  bytes                    path         value
             0  05                       header.kind  5
             1  02 c2 9b                 value        "\u009b"
             4  be d9 df 89              crc          correct

        a bad frame, at offset 32
        offset  bytes                    path  value
             0  1a 37 00                       STOPPED: malformed framing

    "#]]
    .assert_eq(&run.stdout);

    let sandbox =
        Sandbox::with(&super::uart_with(serde_json::json!({ "crc": null, "framing": "varint" })));
    let run = sandbox
        .pipe("capture contract.json uart --hex --explain", "03 04 01 07  02 09 01")
        .expect(1, &[]);
    expect![[r#"
        message, at offset 0
        offset  bytes                    path         value
             0  04                       header.kind  4
             1  01                       value.on     true
             2  07                                    STOPPED: bad payload: levels[1]: unexpected end of input at byte 2

        a bad frame, at offset 4
        offset  bytes                    path         value
             0  09                       header.kind  9
             1  01                                    STOPPED: unknown id 9; the sender may be newer

    "#]].assert_eq(&run.stdout);
}

#[test]
fn the_rows_of_each_random_frame_follow_one_another_with_no_gap() {
    let mut rows = 0;
    for (_, contract) in random_contracts(seeds()) {
        let sandbox = Sandbox::with(&contract);
        let vectors = json_lines(&sandbox.run("vectors contract.json --frames").stdout);
        for frames in vectors.chunk_by(|a, b| a["channel"] == b["channel"]) {
            let hex = String::from_iter(
                frames.iter().map(|it| format!("{}\n", it["hex"].as_str().unwrap())),
            );
            let capture = format!(
                "capture contract.json {} --hex --explain",
                frames[0]["channel"].as_str().unwrap()
            );
            for table in sandbox.pipe(&capture, hex).expect(0, &[]).stdout.split_terminator("\n\n")
            {
                let mut end = 0;
                for row in table.lines().skip(2) {
                    assert_eq!(row[..6].trim().parse(), Ok(end), "{table}");
                    end += row.chars().skip(8).take(23).filter(char::is_ascii_hexdigit).count() / 2;
                    rows += 1;
                }
            }
        }
    }
    assert!(rows > 1000, "only {rows} rows were seen");
}
