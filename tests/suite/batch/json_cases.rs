//! Records what the inspector makes of JSON and bytes, which the packages' `toJson` and `fromJson`
//! must match.
//!
//! A case names a `payload` or `channel`, and has the JSON `text`. A refused case has a `kind` and a
//! `path`. Any other has the `hex` that `text` is encoded as. If the inspector printed `text`, the
//! case also has the bytes that it came `from`, and the part of it that `toJson` writes as `printed`.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Sandbox, repository};

/// Returns the cases of the contract `name` as JSON lines. `vectors` is the output of that command.
pub fn lines(name: &str, contract: &Value, vectors: &str) -> String {
    let inspector = Inspector { sandbox: Sandbox::with(contract), contract };
    let mut cases: Vec<_> = vectors.lines().map(of_vector).collect();
    let table = fs::read_to_string(repository().join("tests/languages/json-inputs.txt")).unwrap();
    let rows = table.lines().skip_while(|line| *line != format!("[{name}]")).skip(1);
    cases.extend(rows.take_while(|row| !row.is_empty()).flat_map(|row| inspector.of_row(row)));
    if name == "json-forms" {
        cases.push(inspector.decoded("singles", &floats(32, 23)));
        cases.push(inspector.decoded("doubles", &floats(64, 52)));
    }
    cases.iter().map(|case| format!("{case}\n")).collect()
}

/// Splits the line as text, since its value may nest too deep for a JSON parser.
fn of_vector(line: &str) -> Value {
    let [_, kind, _, name, _, _, _, hex, rest] = line.splitn(9, '"').collect::<Vec<_>>()[..] else {
        panic!("no vector: {line}")
    };
    let (text, printed) = match rest.strip_prefix(",\"value\":") {
        Some(value) => (&value[..value.len() - 1], value[..value.len() - 1].into()),
        // A channel's `toJson` leaves out the `service` and `to` of a service's frame.
        None if rest.starts_with(",\"service\":") => {
            (line, format!("{{{}", rest.splitn(4, ',').last().unwrap()))
        }
        None => (line, rest.replacen(',', "{", 1)),
    };
    json!({ kind: name, "text": text, "hex": hex, "from": hex, "printed": printed })
}

struct Inspector<'c> {
    sandbox: Sandbox,
    contract: &'c Value,
}

impl Inspector<'_> {
    fn is_channel(&self, name: &str) -> bool {
        self.contract["channels"].get(name).is_some()
    }

    fn of_row(&self, row: &str) -> Vec<Value> {
        let columns: Vec<_> = row.split(" | ").collect();
        let (name, input) = (columns[0], columns[1]);
        match input.strip_prefix("hex ") {
            Some(hex) if self.is_channel(name) => self.captured(name, hex),
            Some(hex) => vec![self.decoded(name, &hex.replace(' ', ""))],
            None => vec![self.encoded(name, input, columns.get(2).copied())],
        }
    }

    /// Asserts that `encode` refuses `text` just if a `refusal` is expected.
    fn encoded(&self, name: &str, text: &str, refusal: Option<&str>) -> Value {
        let (key, flag) =
            if self.is_channel(name) { ("channel", " --frame") } else { ("payload", "") };
        let run = self.sandbox.pipe(&format!("encode contract.json {name} --hex{flag}"), text);
        assert_eq!(run.status, i32::from(refusal.is_some()), "{name} {text}: {}", run.stderr);
        match refusal.map(|refusal| refusal.split_once(' ').unwrap_or((refusal, ""))) {
            Some((kind, path)) => json!({ key: name, "text": text, "kind": kind, "path": path }),
            None => json!({ key: name, "text": text, "hex": run.stdout.trim() }),
        }
    }

    /// No string in the message `hex` may have white space.
    fn decoded(&self, name: &str, hex: &str) -> Value {
        let run =
            self.sandbox.pipe(&format!("decode contract.json {name}"), hex::decode(hex).unwrap());
        let text = run.expect(0, &[]).stdout;
        let mut case = self.encoded(name, &text, None);
        case["from"] = hex.into();
        case["printed"] = text.split_whitespace().collect::<String>().into();
        case
    }

    fn captured(&self, name: &str, hex: &str) -> Vec<Value> {
        let lines = self.sandbox.pipe(&format!("capture contract.json {name} --hex"), hex).stdout;
        let case = |line: &str| {
            if line.contains("\"error\":") {
                return self.encoded(name, line, Some("BadFrame"));
            }
            let mut case = self.encoded(name, line, None);
            case["printed"] = format!("{{{}", line.split_once(',').unwrap().1).into();
            case
        };
        lines.lines().map(case).collect()
    }
}

/// Returns a list of finite floats of `width` bits, as hex. It has every power of two with its
/// neighbours, values that are a tie between two shortest texts, and random values.
fn floats(width: u32, fraction: u32) -> String {
    let infinity = ((1_u64 << (width - 1 - fraction)) - 1) << fraction;
    let powers = (1..=infinity >> fraction).map(|exponent| exponent << fraction);
    let near_powers = powers.flat_map(|bits| [bits - 1, bits, bits + 1]);
    // From this power of two on, floats are a quarter apart.
    let quarters = ((infinity >> fraction) / 2 + u64::from(fraction) - 2) << fraction;
    let mut random = fastrand::Rng::with_seed(1);
    let random = std::iter::repeat_with(|| random.u64(..infinity)).take(2000);
    let all = (0..20).chain(quarters..quarters + 20).chain(near_powers).chain(random);
    let all: Vec<_> = all.filter(|bits| *bits < infinity).collect();
    let mut bytes = postcard::to_stdvec(&all.len()).unwrap();
    for (index, bits) in all.into_iter().enumerate() {
        let sign = (index as u64 % 2) << (width - 1);
        bytes.extend(&(sign | bits).to_le_bytes()[..width as usize / 8]);
    }
    hex::encode(bytes)
}
