//! Tests of the C backend that need no C compiler. `tests/c` has the others.

use serde_json::{Value, json};

use crate::support::{Sandbox, choice, contract, link, record, with_key};

fn header_of(contract: &Value, name: &str) -> String {
    let sandbox = Sandbox::with(contract);
    sandbox.run("generate contract.json --lang c --out out").expect(0, &[]);
    sandbox.read(&format!("out/include/{name}_contract.h"))
}

fn of_type(definition: Value) -> Value {
    contract("T", json!({ "T": definition }))
}

#[test]
fn names_that_merge_in_c_get_one_located_error() {
    let plain = contract("u8", json!({}));
    let with_constant = |name: &str| with_key(&plain, "/constants", json!({ name: 1 }));
    let payloads = json!({ "a-b": "u8", "a_b": "u8" });
    let versions = json!({ "V1": choice(&["2"]), "V1_2": record(&["a: u8"]) });
    let message = json!({ "payload": "message", "name": "example_message_t" });
    let channel = json!({ "uart": { "framing": "cobs", "max_frame": 8, "messages": [message] } });
    let cases = [
        (of_type(record(&["errno: u8", "errno_: u8"])), "are both `errno_` in C"),
        (of_type(choice(&["AB: u8", "Ab: u8"])), "are both `ab` in C"),
        (of_type(record(&["example_string: string"])), "a type and the member `example_string`"),
        (with_key(&plain, "/payloads", payloads), "both need the name `example_a_b_t`"),
        (contract("tuple<V1, V1_2>", versions), "both need the name `example_V1_2`"),
        (with_constant("ok"), "the runtime and the constant `ok` both need the name `EXAMPLE_OK`"),
        (with_constant("message-max-encoded-len"), "the payload `message` and the constant"),
        (with_key(&with_constant("max"), "/name", json!("size")), "the C library and the constant"),
        (
            with_key(
                &with_key(&plain, "/payloads", json!({ "least8": "u8" })),
                "/name",
                json!("int"),
            ),
            "`int_least8_t`",
        ),
        (with_key(&plain, "/channels", channel), "a type and the member `example_message_t`"),
    ];
    for (contract, fault) in cases {
        let sandbox = Sandbox::with(&contract);
        let run = sandbox.run("generate contract.json --out out --lang c");
        let run = run.expect(1, &[fault, "--> contract.json:"]);
        assert_eq!(run.stderr.matches("error:").count(), 1, "{}", run.stderr);
        assert!(!sandbox.path("out").exists());
    }
}

#[test]
fn a_member_named_like_a_keyword_or_a_macro_gains_an_underscore() {
    let names = ["errno", "bool", "linux", "class", "register", "uint8_t", "5g", "min"];
    let fields = names.map(|name| format!("{name}: u8"));
    let header = header_of(&of_type(record(&fields.each_ref().map(String::as_str))), "example");
    for member in ["errno_", "bool_", "linux_", "class_", "register_", "uint8_t_", "_5g", "min"] {
        assert!(header.contains(&format!("    uint8_t {member};\n")), "{member} in {header}");
    }
}

#[test]
fn the_prefix_is_an_identifier_that_is_not_reserved() {
    for (name, prefix) in [("MotorBus", "motor_bus"), ("_x-", "x"), ("5g", "contract_5g")] {
        let header = header_of(&with_key(&contract("u8", json!({})), "/name", json!(name)), prefix);
        assert!(
            header.contains(&format!("\n{prefix}_status {prefix}_message_decode(")),
            "{header}"
        );
    }
}

#[test]
fn no_doc_text_can_leave_its_comment() {
    let doc = "```\nends in \\\nor in ??/\nor \\ \t\nhas \u{202e}\0\rint evil;\n```";
    let header = header_of(&of_type(json!({ "doc": doc, "tuple": ["u8"] })), "example");
    let lines = Vec::from_iter(header.lines().skip_while(|line| *line != "/// ```text").take(8));
    let expected = [r"ends in \ //", "or in ??/ //", r"or \ //"].map(|line| format!("/// {line}"));
    assert_eq!(lines[1..4], expected);
    assert!(header.lines().all(|line| line.starts_with("/// ") || !line.contains("evil")));
    assert!(header.chars().all(|c| c == '\n' || (' '..='~').contains(&c)), "{header}");
}

#[test]
fn a_library_has_only_the_parts_of_the_runtime_that_its_contract_needs() {
    let optional = ["int128.h", "keys.c", "crc.c", "rpc.c"];
    for (contract, name, expected) in [
        (contract("list<string>", json!({})), "example", [false; 4]),
        (contract("set<u128>", json!({})), "example", [true, true, false, false]),
        (link(), "link", [false, true, true, false]),
    ] {
        let sandbox = Sandbox::with(&contract);
        sandbox.run("generate contract.json --lang c --out out").expect(0, &[]);
        let found = optional.map(|file| sandbox.path(&format!("out/src/{name}_{file}")).exists());
        assert_eq!(found, expected);
    }
}

/// Returns a contract of `levels` enums with no default, each of which holds four of the one before.
fn nested_enums(levels: usize) -> Value {
    let mut types = json!({ "E0": choice(&["Only: u8"]) });
    for level in 1..=levels {
        let fields = vec![format!("list<E{}, 1>", level - 1); 4];
        types[format!("E{level}")] = json!({ "enum": [{ "name": "Only", "tuple": fields }] });
    }
    contract(&format!("E{levels}"), types)
}

#[test]
fn a_value_past_a_mebibyte_gets_one_error_at_its_innermost_cause() {
    let holder =
        json!({ "Outer": record(&["a: Inner"]), "Inner": record(&["b: list<u128, 65536>"]) });
    for (contract, name) in [
        (contract("list<list<string<65536>, 16>>", json!({})), "list<list<string<65536>, 16>>"),
        (contract("Outer", holder), "list<u128, 65536>"),
        (nested_enums(10), "E8"),
    ] {
        let fault = format!("`{name}` takes more than 1048576 bytes");
        let run = Sandbox::with(&contract).run("check contract.json --lang c").expect(1, &[&fault]);
        assert_eq!(run.stderr.matches("error:").count(), 1, "{}", run.stderr);
    }
    header_of(&contract("array<u128, 65536>", json!({})), "example");
}

#[test]
fn an_initializer_does_not_spell_out_the_types_inside_it() {
    assert!(header_of(&nested_enums(7), "example").len() < 10_000);
}

#[test]
fn a_services_doc_keeps_its_slashes() {
    let topic = json!({ "name": "tick", "to": "client", "shape": "u8" });
    let service = json!({ "framing": "cobs", "max_frame": 8, "topics": [topic], "doc": "`a///b`" });
    let contract = with_key(&contract("u8", json!({})), "/services", json!({ "clock": service }));
    assert!(header_of(&contract, "example").contains("\n// `a///b`\n"));
}
