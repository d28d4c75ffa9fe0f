//! Tests that the output of the installed `od`, `xxd` and `hexdump` is read as the bytes that were
//! dumped, or else refused.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use super::parse;
use super::stream::HexStream;

/// Commands whose output must be read.
const READ: &str = "xxd -p, xxd -p -u -c4, xxd -g1, xxd -e -g1, xxd -a -g1 -c4, hexdump -C, hexdump -Cv, \
    od -An -v -tx1";
/// Commands whose output may be refused.
const READ_OR_REFUSED: &str = "xxd, xxd -u, xxd -a -c4, xxd -c3, xxd -d, xxd -E, xxd -b, xxd -i, \
    xxd -g4, xxd -g0, xxd -e, xxd -e -g2, xxd -e -g2 -c2, xxd -e -g2 -c4 -a, xxd -e -g8, hexdump, \
    hexdump -x, hexdump -b, hexdump -c, hexdump -d, hexdump -o, od, od -x, od -Ax -x, od -Ax -tx1, \
    od -Ax -tx1z, od -Ax -tu1, od -Ax -c, od -Ad -tx1, od -An, od -An -x, od -An -x -w2, \
    od -An -tx1, od -An -tx1c, od -An -tx1z, od -An -tx1 -tu1, od -An -tx4, \
    od -An -tx8, od -An -tu1, od -An -tu1 -w1, od -An -tu2, od -An -tu4, od -An -tu8, od -An -td1, \
    od -An -td2, od -An -td4, od -An -to4, od -An -to8, od -An -b, od -An -c, od -An -a, od -An -f";

fn inputs() -> Vec<Vec<u8>> {
    let fixed: [&[u8]; 12] = [
        b"\x01",
        b"\x0c",
        b"a",
        b"ab",
        b"#a",
        b"\x01\x02",
        b"\0\0b",
        b"\x02ab",
        b"\x01\0\0\0",
        b"\x10\x20\x30\x40\x50\x60\x11\x12",
        b"a,b:0123456789abcdef",
        &[0; 49],
    ];
    let mut random = fastrand::Rng::with_seed(1);
    let random = [1, 2, 3, 4, 5, 8, 15, 16, 17, 18, 32, 33, 70]
        .map(|length| (0..length).map(|_| random.u8(..)).collect());
    fixed.map(Vec::from).into_iter().chain(random).collect()
}

/// Returns what `command` prints for `input`, unless this machine lacks the program or its flags.
fn dump(command: &str, input: &Path) -> Option<String> {
    let mut words = command.split(' ');
    let mut command = Command::new(words.next().unwrap());
    let output = command.args(words).stdin(File::open(input).unwrap()).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).into())
}

/// Reads `text` a line at a time, as `capture` does.
fn read_as_stream(text: &str) -> Option<Vec<u8>> {
    let mut stream = HexStream::new(text.as_bytes());
    let mut bytes = Vec::new();
    while let Some(piece) = stream.next_piece().ok()? {
        bytes.extend(piece.rows.iter().flat_map(|(row, times)| row.repeat(*times as usize)));
    }
    Some(bytes)
}

#[test]
fn a_real_dump_gives_the_bytes_that_were_dumped_or_a_refusal() {
    let input = tempfile::NamedTempFile::new().unwrap();
    let mut failures = Vec::new();
    let mut dumps = 0;
    for bytes in inputs() {
        fs::write(&input, &bytes).unwrap();
        for (commands, must_read) in [(READ, true), (READ_OR_REFUSED, false)] {
            for command in commands.split(", ") {
                let Some(text) = dump(command, input.path()) else { continue };
                dumps += 1;
                let reads = [parse(&text).ok(), read_as_stream(&text)];
                if reads.iter().any(|read| read.as_ref().map_or(must_read, |it| *it != bytes)) {
                    failures.push(format!("`{command}` of {bytes:02x?}:\n{text}"));
                }
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    // `od` alone, which every Linux has, gives more than this.
    assert!(dumps > 700, "{dumps}");
}
