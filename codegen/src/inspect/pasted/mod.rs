//! Parsing bytes that were pasted as text from a hex dump, a debugger, a log or source code.

mod byte_string;
mod columns;
mod dump;
#[cfg(test)]
#[cfg(target_os = "linux")]
mod real_dump_tests;
pub mod stream;
mod words;

use crate::diagnostic::Diagnostic;

const HOW_TO_DUMP: &str = "dump the bytes with `xxd -p`, `hexdump -C` or `od -An -v -tx1`";

pub fn parse(text: &str) -> Result<Vec<u8>, Diagnostic> {
    let read = dump::parse(text).unwrap_or_else(|| {
        let mut columns = columns::Columns::default();
        text.split(['\n', '\r']).try_for_each(|line| columns.refuse(line))?;
        words::parse(text)
    });
    read.map_err(|Unclear { part, message, help }| {
        let start = part.as_ptr().addr() - text.as_ptr().addr();
        let fault = Diagnostic::error((start..start + part.len()).into(), message);
        Diagnostic { help: help.map(String::from), ..fault }
    })
}

/// An error in pasted text: the substring `part` does not spell bytes, or is ambiguous.
struct Unclear<'t> {
    part: &'t str,
    message: &'static str,
    help: Option<&'static str>,
}

impl<'t> Unclear<'t> {
    fn new(part: &'t str, message: &'static str) -> Self {
        Self { part, message, help: None }
    }

    fn help(self, help: &'static str) -> Self {
        Self { help: Some(help), ..self }
    }
}

fn is_hex(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_hexdigit())
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[track_caller]
    fn assert_reads(text: &str, bytes: &[u8]) {
        for text in [text.to_owned(), format!("# Pasted.\r\n{}\r\n", text.replace('\n', "\r\n"))] {
            assert_eq!(parse(&text).map_err(|fault| fault.message), Ok(bytes.to_vec()), "{text}");
        }
    }

    #[test]
    fn each_way_to_paste_gives_the_same_bytes() {
        for text in [
            r"b'\x02ab'",
            r#"b"\x02ab""#,
            r"bytearray(b'\x02' b'ab')",
            r"b'\002ab'",
            r"[0x2, b'a', b'b']",
            r#""\x02\x61\x62""#,
            r"b'''\x02ab'''",
            "0010: 02 61 62",
            "02-61-62",
            "[02, 61, 62]",
            "2 61 62",
            "0261 62",
            " 02 61 62",
            "    02  61  62",
            "    02 61\n    62",
            "02 # The length, 2.\n61 62 # b'ab'",
            "00000000: 0261 62                                  .ab",
            "00000000: 02 61 62",
            "00000100: 0261  .a\n00000102: 62    b",
            "00000000  02 61 62                                          |.ab|\n00000003",
            "\t0x0000:  0261 62",
        ] {
            assert_reads(text, b"\x02ab");
        }
    }

    #[test]
    fn text_in_a_string_or_a_dump_is_no_syntax() {
        assert_reads(r#"b'# "\'\\\n\t\0, ' # A comment."#, b"# \"'\\\n\t\0, ");
        assert_reads("b''", b"");
        assert_reads("00000000: 6265 6566 2023 7c                        beef #|", b"beef #|");
        assert_reads(
            "00000000  23 20 7c 61 62                                    |# |ab|",
            b"# |ab",
        );
        assert_reads("0000\n0001\n0003", &[0, 0, 0, 1, 0, 3]);
    }

    #[test]
    fn repeated_lines_are_filled_in() {
        let row = "00 00 00 00 00 00 00 00  00 00 00 00 00 00 00 07  |................|";
        let bytes = [[0; 15].as_slice(), &[7]].concat().repeat(3);
        assert_reads(&format!("00000000  {row}\n*\n00000030"), &bytes);
    }

    #[test]
    fn what_could_be_other_bytes_is_refused_by_name() {
        for (text, cause) in [
            (r"\x02ab", "text or hex"),
            (r#""a\x02""#, "text or hex"),
            ("[2, 97, 98]", "decimal or hex"),
            ("[2 104 105]", "decimal or hex"),
            ("2, 97, 98", "decimal or hex"),
            ("10, 20, 30", "decimal or hex"),
            ("[0x00; 32]", "one repeated"),
            ("bytes(3)", "not hex"),
            ("b\"a\\\n  b\"", "does not end"),
            ("00000010  02 61 62\n00000013", "offset, or bytes"),
            ("[2, -1]", "not hex"),
            (r#"b"\012""#, "as octal"),
            (r"b'\400'", "not a valid byte escape"),
            (r"b'\x2'", "not a valid byte escape"),
            (r"b'\", "not a valid byte escape"),
            (r"br'\x02'", "raw byte string"),
            ("b'é'", "only ASCII"),
            ("b'ab", "does not end"),
            ("0000000 6102 0062\n0000003", "offset, or bytes"),
            ("0000  02 61 62", "offset, or bytes"),
            ("000000 02 61 62\n000003", "offset, or bytes"),
            ("00000000: 63626103                             .abc", "byte order"),
            ("00000000:     6101                             .a", "byte order"),
            ("00000000: 0102 0304                                ....", "byte order"),
            ("00000000: 6102 0062                                .ab.", "byte order"),
            ("00000000: 0000   62                                ..b", "more bytes"),
            ("0010: 00 01  02 03", "more bytes"),
            ("6102 0062", "byte order"),
            ("0x6102, 0x0062", "byte order"),
            (" 00626102", "byte order"),
            ("2  97  98", "decimal, octal or text"),
            ("   a   b", "decimal, octal or text"),
            (" 060402", "decimal, octal or text"),
            ("000000 6102 0062\n000003", "offset, or bytes"),
            ("00000000: 6162 ab", "the text of those"),
            ("00000000: 0261  .a\n00000010: 62    b", "does not follow"),
            ("00000000  00  |.|\n*", "where the repeated lines end"),
            ("00000000  00  |.|\n*\nffffffff", "size limit"),
        ] {
            let message = parse(text).expect_err(text).message;
            assert!(message.contains(cause), "{text}: {message}");
        }
    }
}
