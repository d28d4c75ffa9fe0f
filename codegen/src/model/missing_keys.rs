//! The help that follows the error for a missing key.

/// Each required key, with a value that shows what it takes.
const EXAMPLES: [(&str, &str); 25] = [
    ("format", "1"),
    ("version", r#""0.1.0""#),
    ("track", r#"{ "id": "1", "status": "open" }"#),
    ("payloads", r#"{ "reading": "u16" }"#),
    ("id", r#""1""#),
    ("status", r#""open""#),
    ("shape", r#""list<u16>""#),
    ("record", r#"[{ "name": "lux", "type": "f32" }]"#),
    ("current", "1"),
    ("type", r#""u16""#),
    ("bit", "0"),
    ("work", r#""the scene editor""#),
    ("entry", r#""Item""#),
    ("key_field", r#""id""#),
    ("directory", r#""data/items""#),
    ("sides", r#"["server"]"#),
    ("stage", r#""items""#),
    ("framing", r#""cobs""#),
    ("max_frame", "256"),
    ("messages", r#"[{ "payload": "reading" }]"#),
    ("payload", r#""reading""#),
    ("request", r#""unit""#),
    ("response", r#""u16""#),
    ("path", r#""led/set""#),
    ("to", r#""client""#),
];

pub fn help(key: &str) -> String {
    let example = EXAMPLES.iter().find(|(known, _)| *known == key).map_or(r#""…""#, |it| it.1);
    format!("add it, as in `\"{key}\": {example}`")
}
