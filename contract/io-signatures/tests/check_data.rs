//! Tests each rule for I/O signatures with a file that breaks it, mostly through `check-data`.

use std::fs;
use std::path::Path;
use std::process::Command;

use manifold_contract::types::{InputHandler, IoSignature, IoType, StartSide};
use manifold_io_signatures::Signatures;
use tempfile::TempDir;

/// Writes mod files into a temporary directory. The name `m/x.ron` is short for
/// `m/data/io_signatures/x.ron`.
fn mods<Text: AsRef<[u8]>>(files: &[(&str, Text)]) -> TempDir {
    let root = TempDir::new().unwrap();
    for (name, text) in files {
        let path = root.path().join(name.replace('/', "/data/io_signatures/"));
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    root
}

/// Runs `check-data` in `dir`. Returns its exit status and the faults that it prints, with
/// `/data/io_signatures` removed from their paths.
fn check_data(dir: impl AsRef<Path>, arguments: &str) -> (i32, Vec<String>) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_check-data"));
    let output = command.args(arguments.split(' ')).current_dir(dir).output().unwrap();
    let faults = String::from_utf8(output.stdout)
        .unwrap()
        .replace(std::path::MAIN_SEPARATOR, "/")
        .replace("/data/io_signatures", "");
    (output.status.code().unwrap(), faults.lines().map(String::from).collect())
}

fn load(root: &TempDir, order: &[&str]) -> Signatures {
    let folders: Vec<_> = order.iter().map(|name| root.path().join(name)).collect();
    let (signatures, faults) = Signatures::load(StartSide::Server, &folders, None);
    assert_eq!(faults, []);
    signatures
}

fn door(id: &str, output: &str) -> String {
    format!(r#"(id: "{id}", component: "m:door", outputs: [("{output}", None)])"#)
}

#[test]
fn the_example_mod_passes_and_only_the_server_loads_it() {
    let example = Path::new(env!("CARGO_MANIFEST_DIR")).join("example");
    assert_eq!(check_data(&example, "lever-door --known known.ron --links links.ron"), (0, vec![]));
    assert_eq!(check_data(&example, "no-such-mod").0, 2);
    let count = |side| Signatures::load(side, &[example.join("lever-door")], None).0.iter().len();
    assert_eq!((count(StartSide::Server), count(StartSide::Client)), (2, 0));
}

#[test]
fn omitted_fields_get_their_defaults() {
    let minimal =
        r#"IoSignature(id: "dataref-fixture:io/door", component: "dataref-fixture:door")"#;
    let tagged = r#"(id: "m:a", component: "manifold:a", inputs: [("A", None, SetTag(tag: "m:t")), ("B", Int, Native)])"#;
    let signatures = load(&mods(&[("m/bare.ron", minimal), ("m/tagged.ron", tagged)]), &["m"]);
    assert_eq!(
        signatures.of("dataref-fixture:door"),
        Some(&IoSignature::new("dataref-fixture:io/door", "dataref-fixture:door"))
    );
    let handler = InputHandler::SetTag { tag: "m:t".into(), value: true };
    assert_eq!(signatures.of("manifold:a").unwrap().inputs[0], ("A".into(), IoType::None, handler));
}

#[test]
fn a_bom_crlf_and_comments_are_accepted_and_other_encodings_are_reported() {
    let saved = "\u{feff}// A door.\r\n(\r\n\tid: \"m:io\", /* why not */ component: \"m:door\",\r\n\toutputs: [(\"A\", None,),],\r\n) // The end.";
    let clean = load(&mods(&[("m/door.ron", door("m:io", "A"))]), &["m"]);
    for line_end in ["\r\n", "\r"] {
        let text = saved.replace("\r\n", line_end);
        let root = mods(&[("m/door.ron", text.as_str()), ("m/._door.ron", "\0")]);
        assert_eq!(load(&root, &["m"]).of("m:door"), clean.of("m:door"));
    }

    let faulty = mods(&[
        ("m/a.ron", saved.replace("\"A\"", "/* é */ \"\"").into_bytes()),
        ("m/b.ron", b"\xff\xfe(\0".into()),
        ("m/c.ron", vec![b' '; 2 << 20]),
        ("m/d.ron", b"(\r\r\xe9".into()),
        ("m/e.ron", b"\xef\xbb\xbf(\xe9".into()),
    ]);
    let expected = [
        "m/a.ron:4:21: port name `` must be letters, digits and `_`",
        "m/b.ron:1:1: the file is not UTF-8; save it in that encoding",
        "m/c.ron:1:1: the file exceeds the size limit of 1 MiB",
        "m/d.ron:3:1: the file is not UTF-8; save it in that encoding",
        "m/e.ron:1:2: the file is not UTF-8; save it in that encoding",
    ];
    assert_eq!(check_data(&faulty, "m").1, expected);
}

#[test]
fn a_later_pass_replaces_an_entry_whatever_the_order_of_the_mods() {
    let files = [
        ("a/z.final.ron", door("m:io", "Final")),
        ("b/y.update.ron", door("m:io", "Update")),
        ("c/x.ron", door("m:io", "First")),
    ];
    let root = mods(&files);
    let output = |order: &[&str]| load(&root, order).of("m:door").unwrap().outputs[0].0.clone();
    assert_eq!(
        [output(&["a", "b", "c"]), output(&["b", "c"]), output(&["c"])],
        ["Final", "Update", "First"]
    );
}

#[test]
fn a_second_signature_for_an_id_or_a_component_is_a_fault() {
    let twice = mods(&[
        ("a/z.ron", door("m:io", "A")),
        ("b/y.ron", door("m:io", "B")),
        ("b/x.ron", door("m:other", "C")),
    ]);
    let expected = [
        "a/z.ron:1:6: `m:io` is already defined in this pass, by b/y.ron",
        "b/y.ron:1:25: `m:door` already has a signature, in b/x.ron",
    ];
    assert_eq!(check_data(&twice, "b a"), (1, expected.map(String::from).into()));
}

#[test]
fn a_replaced_or_repeated_entry_is_still_checked() {
    let root = mods(&[
        ("m/a.ron", door("m:io", "A a")),
        ("m/b.ron", door("m:io", "B\\nb")),
        ("m/c.update.ron", door("m:io", "C")),
    ]);
    let expected = [
        "m/a.ron:1:46: port name `A a` must be letters, digits and `_`",
        "m/b.ron:1:6: `m:io` is already defined in this pass, by m/a.ron",
        "m/b.ron:1:46: port name `B\\nb` must be letters, digits and `_`",
    ];
    assert_eq!(check_data(&root, "m").1, expected);
}

#[test]
fn a_fault_is_placed_at_its_token_and_not_in_the_comment_before_it() {
    let root = mods(&[
        ("m/a.ron", "(\n id: // é\n\n   5)".into()),
        ("m/b.ron", format!("{0}\n\n// Another.\n{0}", door("m:io", "A"))),
        ("m/c.ron", "#![enable(implicit_some)]\n(id: // é\n  \"c\", component: \"m:c\")".into()),
    ]);
    let expected = [
        "m/a.ron:4:4: Expected string",
        "m/b.ron:4:1: a file holds one value, and more follows it",
        "m/c.ron:3:3: `c` is not of the form `<mod-id>:<name>`",
    ];
    assert_eq!(check_data(&root, "m").1, expected);
}

#[test]
fn a_folder_without_signatures_gets_a_warning() {
    let root = mods(&[("m/a.ron", door("m:io", "A"))]);
    let mut command = Command::new(env!("CARGO_BIN_EXE_check-data"));
    let output = command.args(["m", "."]).current_dir(&root).output().unwrap();
    let expected = "warning: . has no data/io_signatures\nsignatures: 1, faults: 0\n";
    assert_eq!(String::from_utf8_lossy(&output.stderr), expected);
    assert!(output.status.success());
}

#[test]
fn signatures_in_a_misspelt_or_misplaced_folder_are_a_fault() {
    for dir in [
        "data/io_signature",
        "data/IO-Signatures",
        "dta/io_signatures",
        "io_signatures",
        "data/io_sigs",
        "data/io/signatures",
        "data/m/io_signatures",
    ] {
        let root = TempDir::new().unwrap();
        fs::create_dir_all(root.path().join("m").join(dir)).unwrap();
        let fault = format!(
            "m/{dir}:1:1: nothing here is loaded; a mod's signatures belong in its `data/io_signatures`"
        );
        assert_eq!(check_data(&root, "m"), (1, vec![fault.replace("/data/io_signatures", "")]));
    }
    let root = mods(&[("m/a.ron", door("m:io", "A"))]);
    assert_eq!(check_data(&root, "m/data/io_signatures").0, 1);
}

#[test]
fn a_file_in_place_of_a_folder_is_reported_as_a_file() {
    let root = mods(&[("a.ron", "")]);
    let mut command = Command::new(env!("CARGO_BIN_EXE_check-data"));
    let output = command.arg("a.ron").current_dir(&root).output().unwrap();
    assert!(
        String::from_utf8_lossy(&output.stderr).contains("a.ron is a file; give the mod's folder")
    );
    assert_eq!(output.status.code(), Some(2));

    fs::write(root.path().join("data"), "").unwrap();
    assert_eq!(
        check_data(&root, "."),
        (1, vec!["./data:1:1: this is a file, where a folder belongs".into()])
    );
}

#[test]
fn the_fault_for_a_handler_without_field_names_lists_them() {
    let root = mods(&[(
        "m/a.ron",
        r#"(id: "m:a", component: "m:a", inputs: [("A", None, SetTag("x"))])"#,
    )]);
    assert_eq!(
        check_data(&root, "m").1,
        ["m/a.ron:1:59: expected named fields; write `(tag: …, value: …)`"]
    );
}

#[test]
fn every_fault_in_a_signature_has_its_line_and_column() {
    let signature = r#"IoSignature(
    id: "door",
    component: "m:door",
    outputs: [("On Open", None), ("Count", Int), ("Count", Int)],
    inputs: [
        ("A", None, Native),
        ("B", None, Output("Missing")),
        ("C", Text, Output("Count")),
        ("D", None, SetTag(value: false, tag: "m:shut")),
        ("D", None, Effect("m:open")),
    ],
)"#;
    let root = mods(&[
        ("m/door.ron", signature),
        ("m/field.ron", "(\n  id: \"m:a\",\n  componnet: \"m:a\")"),
        ("m/variant.ron", r#"(id: "m:b", component: "m:b", outputs: [("A", bool)])"#),
        ("known.ron", r#"(tags: ["m:open"])"#),
    ]);
    let expected = [
        "m/door.ron:2:9: `door` is not of the form `<mod-id>:<name>`",
        "m/door.ron:4:16: port name `On Open` must be letters, digits and `_`",
        "m/door.ron:4:51: `Count` is in the outputs twice",
        "m/door.ron:6:21: `Native` is only for the engine's components, and `m:door` is not one",
        "m/door.ron:7:28: `Missing` is not among this signature's outputs",
        "m/door.ron:8:28: input `C` takes Text, which does not convert to the Int of output `Count`",
        "m/door.ron:9:47: DATA010: `m:shut` is not a key of `manifold:tag`",
        "m/door.ron:10:10: `D` is in the inputs twice",
        "m/door.ron:10:28: DATA010: `m:open` is not a key of `manifold:effect`",
        "m/field.ron:3:3: unknown field `componnet`; did you mean `component`?",
        "m/variant.ron:1:47: unknown variant `bool`; did you mean `Bool`?",
    ];
    assert_eq!(check_data(&root, "m --known known.ron"), (1, expected.map(String::from).into()));
}

#[test]
fn every_fault_in_a_link_has_its_line_and_column() {
    let links = r#"[
(from: ["m:door", "m:door", "m:plain"], output: "Opened", to: [], input: "FireUser4"),
(from: [], output: "OnUser5", to: ["m:gate"], input: "Shut"),
(from: ["m:door", "m:gate"], output: "Opened", to: [], input: "FireUser1"),
(from: [], output: "OnUser1", to: ["m:gate"], input: "Set"),
]"#;
    let gate = r#"(id: "m:b", component: "m:gate", outputs: [("Opened", Int)], inputs: [("Set", Int, Output("Opened"))])"#;
    let root = mods(&[
        ("m/door.ron", door("m:a", "Opened").as_str()),
        ("m/gate.ron", gate),
        ("links.ron", links),
    ]);
    let expected = [
        "links.ron:3:20: the entity has no output `OnUser5`; it has `OnUser1`, `OnUser2`, `OnUser3`, `OnUser4`",
        "links.ron:3:54: the entity has no input `Shut`; it has `Set`, `FireUser1`, `FireUser2`, `FireUser3`, `FireUser4`",
        "links.ron:4:38: output `Opened` is ambiguous: it is declared by `m:door` and `m:gate`",
        "links.ron:5:54: the output fires None, which does not convert to the input's Int",
    ];
    assert_eq!(check_data(&root, "m --links links.ron"), (1, expected.map(String::from).into()));
}
