//! Helpers for all tests: finding test data, building contracts, and running the tool in a sandbox.

use std::fs;
use std::io::Write;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

pub fn data(path: &str) -> PathBuf {
    repository().join("tests/data").join(path)
}

pub fn fixture(name: &str) -> PathBuf {
    data(&format!("fixtures/{name}.json"))
}

/// The directory of the files that are stored for a release, which is named by its commit.
pub fn stored_release(commit: &str) -> PathBuf {
    data("releases").join(commit)
}

/// The directory where `import` and `verify` build their probes: the small programs that inspect a
/// crate's serde types.
pub fn probes() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("probes")
}

/// Where the TypeScript and Python packages are written, for `tests/languages`.
pub fn packages() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("packages")
}

pub fn manifold() -> PathBuf {
    repository().join("contract/contract.json")
}

/// A contract that omits impls, and includes a file with its own.
pub fn boiler() -> Value {
    read_json(data("cases/rust-options/boiler.json"))
}

/// Yields the name and text of each file that Manifold's contract or [`boiler`] includes, if
/// `contract` includes it too. A copy of such a contract needs them beside it.
pub fn included_files(contract: &Value) -> impl Iterator<Item = (&str, Vec<u8>)> {
    let names = contract["rust"]["include"].as_array().into_iter().flatten();
    names.filter_map(Value::as_str).filter_map(|name| {
        let path = match name {
            "methods.rs" => manifold().with_file_name(name),
            "own_impls.rs" => data("cases/rust-options").join(name),
            _ => return None,
        };
        Some((name, fs::read(path).unwrap()))
    })
}

/// A contract with flags, fallbacks, units, deprecations, tuple defaults and short forms.
pub fn heater() -> Value {
    read_json(fixture("heater"))
}

/// Returns `contract` with `value` at the JSON pointer `pointer`, whose last key may be new.
pub fn with_key(contract: &Value, pointer: &str, value: Value) -> Value {
    let mut contract = contract.clone();
    let (parent, key) = pointer.rsplit_once('/').unwrap();
    match contract.pointer_mut(parent).expect(pointer) {
        Value::Array(items) => items[key.parse::<usize>().unwrap()] = value,
        object => object[key] = value,
    }
    contract
}

/// A contract with a channel of every kind.
pub fn link() -> Value {
    read_json(data("cases/channels/link.json"))
}

/// Manifold's contract from release d2e5acf, without its `wit` key. In that release the type
/// `UiValue` is pending: it has a name, but no definition yet.
pub fn manifold_with_pending_part() -> Value {
    let mut contract = read_json(stored_release("d2e5acf").join("manifold/contract.json"));
    contract.as_object_mut().unwrap().remove("wit");
    contract
}

/// [`manifold_with_pending_part`] with a definition in place of the pending `UiValue`.
pub fn manifold_with_ui_value() -> Value {
    let text = manifold_with_pending_part().to_string().replace("pending(UiValue)", "UiValue");
    let mut contract: Value = serde_json::from_str(&text).unwrap();
    contract["types"]["UiValue"] = choice(&["Bool: bool", "Text: string", "List: list<UiValue>"]);
    contract.as_object_mut().unwrap().remove("pending");
    contract
}

/// `contract` as it was when `format` was each envelope's current format.
///
/// Only its fields may have `added_in` or `removed_in`, and not its variants.
pub fn as_it_was(contract: &Value, format: u64) -> Value {
    let mut contract = contract.clone();
    if let Some(envelope) = contract.get_mut("envelope") {
        envelope["current"] = format.into();
    }
    match &mut contract {
        Value::Array(items) => {
            items.retain(|item| item["added_in"].as_u64() <= Some(format));
            items.iter_mut().for_each(|item| *item = as_it_was(item, format));
        }
        Value::Object(members) => {
            members.retain(|key, value| key != "removed_in" || value.as_u64() <= Some(format));
            members.values_mut().for_each(|value| *value = as_it_was(value, format));
        }
        _ => {}
    }
    contract
}

/// `contract` with its short forms written out, for tests that look inside its JSON. Every payload
/// then has a `class`, every schema payload a `versioning`, and every variant a `name` and `index`.
pub fn long_form(contract: &Value) -> Value {
    let mut contract = contract.clone();
    let payloads = contract.get_mut("payloads").and_then(Value::as_object_mut);
    for payload in payloads.into_iter().flat_map(|payloads| payloads.values_mut()) {
        if payload.is_string() {
            *payload = json!({ "shape": payload });
        }
        let payload = payload.as_object_mut().unwrap();
        if *payload.entry("class").or_insert("schema".into()) == "schema" {
            payload.entry("versioning").or_insert("track".into());
        }
    }
    let types = contract.get_mut("types").and_then(Value::as_object_mut).into_iter().flatten();
    for variants in types.filter_map(|(_, def)| def.get_mut("enum")?.as_array_mut()) {
        for (index, variant) in variants.iter_mut().enumerate() {
            if variant.is_string() {
                *variant = json!({ "name": variant });
            }
            variant["index"] = index.into();
        }
    }
    contract
}

pub fn names_a_pending_part(type_or_variant: &Value) -> bool {
    type_or_variant.to_string().contains("pending(")
}

pub fn has_heap(contract: &Value) -> bool {
    contract["rust"]["alloc"] != false
}

pub fn without_heap(mut contract: Value) -> Value {
    contract["rust"]["alloc"] = false.into();
    contract
}

/// The seeds of the random contracts. `RANDOM_CONTRACTS=100..160` tries others.
pub fn seeds() -> Range<u64> {
    std::env::var("RANDOM_CONTRACTS").map_or(0..12, |range| {
        let (start, end) = range.split_once("..").unwrap();
        start.parse().unwrap()..end.parse().unwrap()
    })
}

pub fn read_json(path: impl AsRef<Path>) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

/// The entries of a directory in sorted order, each as its name without the extension and its path.
pub fn entries(dir: impl AsRef<Path>) -> Vec<(String, PathBuf)> {
    let paths = fs::read_dir(dir).unwrap().map(|entry| entry.unwrap().path());
    let mut entries: Vec<_> =
        paths.map(|path| (path.file_stem().unwrap().to_str().unwrap().to_owned(), path)).collect();
    entries.sort();
    assert!(!entries.is_empty());
    entries
}

pub fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
}

/// One line of the output of `vectors`: a test message and its JSON value.
pub struct Vector {
    pub payload: String,
    pub bytes: Vec<u8>,
    pub value: Value,
}

pub fn parse_vectors(lines: &str) -> Vec<Vector> {
    let parse = |mut line: Value| Vector {
        payload: line["payload"].as_str().unwrap().into(),
        bytes: hex::decode(line["hex"].as_str().unwrap()).unwrap(),
        value: line["value"].take(),
    };
    json_lines(lines).into_iter().map(parse).collect()
}

/// Manifold's test messages in `data/vectors.jsonl`.
pub fn vectors() -> Vec<Vector> {
    let vectors = parse_vectors(&fs::read_to_string(data("vectors.jsonl")).unwrap());
    assert_eq!(vectors.len(), 250);
    vectors
}

/// Runs `$body` with `$module` as the module of the Manifold payload called `$name`.
macro_rules! with_payload {
    ($name:expr, $module:ident => $body:expr) => {
        with_payload!(@ $name, $module, $body, hud_layer_policies layout_transforms mod_declarations
            plugin_command plugin_ui_registration read_value reskin_transforms start_context
            txn_results ui_event ui_registrations ui_state_map)
    };
    (@ $name:expr, $module:ident, $body:expr, $($payload:ident)*) => {
        match &*$name {
            $(manifold_contract::payloads::$payload::NAME => {
                use manifold_contract::payloads::$payload as $module;
                $body
            })*
            other => panic!("no payload `{other}`"),
        }
    };
}
pub(crate) use with_payload;

/// A minimal contract that defines `types`, and has one payload called `message` of the type
/// `shape`. Its track is marked as released.
pub fn contract(shape: &str, types: Value) -> Value {
    json!({
        "format": 1, "name": "example", "version": "1.0.0",
        "track": { "id": "1", "status": "released" },
        "payloads": { "message": { "class": "schema", "owner": "example", "shape": shape, "versioning": "track" } },
        "types": types,
    })
}

/// Like [`contract`], but the payload `message` is an envelope with the given `formats`.
pub fn envelope(shape: &str, formats: Value, types: Value) -> Value {
    let mut contract = contract(shape, types);
    contract["payloads"]["message"]["versioning"] = json!("envelope");
    contract["payloads"]["message"]["envelope"] = formats;
    contract
}

/// A struct's definition, from fields that are written as `name: shape`.
pub fn record(fields: &[&str]) -> Value {
    let fields = fields.iter().map(|field| field.split_once(": ").unwrap());
    json!({ "struct": fields.map(|(name, shape)| json!({ "name": name, "type": shape })).collect::<Vec<_>>() })
}

/// An enum's definition, from variants that are written as `Name` or `Name: shape`.
pub fn choice(variants: &[&str]) -> Value {
    let variants =
        variants.iter().enumerate().map(|(index, variant)| match variant.split_once(": ") {
            Some((name, shape)) => json!({ "index": index, "name": name, "tuple": [shape] }),
            None => json!({ "index": index, "name": variant }),
        });
    json!({ "enum": variants.collect::<Vec<_>>() })
}

/// Asserts that `check` gives exactly one error, which has a position and contains `phrase`.
#[track_caller]
pub fn assert_one_error(contract: &Value, phrase: &str) {
    let run =
        Sandbox::with(contract).run("check contract.json").expect(1, &[phrase, "contract.json:"]);
    assert_eq!(run.stderr.matches("error:").count(), 1, "{}", run.stderr);
}

/// Returns `text` with `/` in place of each `\` on Windows, where the tool prints paths with those.
pub fn with_slashes(text: &str) -> String {
    text.replace(std::path::MAIN_SEPARATOR, "/")
}

/// Returns the anchor that GitHub gives to the Markdown `line`, if the line is a heading.
pub fn anchor_of(line: &str) -> Option<String> {
    let title = line.strip_prefix('#')?.trim_start_matches('#').trim().to_lowercase();
    Some(title.replace(|c: char| !c.is_alphanumeric() && !" -_".contains(c), "").replace(' ', "-"))
}

/// A scratch directory that the tool runs in.
pub struct Sandbox(TempDir);

/// The exit status and output of one run of the tool.
pub struct Run {
    pub status: i32,
    /// Standard output as raw bytes.
    pub bytes: Vec<u8>,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A sandbox that has the same path in every run. `import` caches a build for each crate path,
    /// so random paths would fill the cache.
    pub fn named(name: &str) -> Self {
        let parent = Path::new(env!("CARGO_TARGET_TMPDIR")).join("sandboxes");
        _ = fs::remove_dir_all(parent.join(name));
        fs::create_dir_all(&parent).unwrap();
        Self(tempfile::Builder::new().prefix(name).rand_bytes(0).tempdir_in(parent).unwrap())
    }

    /// A sandbox that has `contract` as its contract.json, beside its [`included_files`].
    pub fn with(contract: &Value) -> Self {
        let sandbox = Self::new();
        sandbox.write_json("contract.json", contract);
        included_files(contract).for_each(|(name, text)| sandbox.write(name, text));
        sandbox
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    /// Copies the file or folder `from` to the path `to` in the sandbox.
    pub fn copy_in(&self, from: &Path, to: &str) {
        if from.is_file() {
            return self.write(to, fs::read(from).unwrap());
        }
        for (_, entry) in entries(from) {
            self.copy_in(&entry, &format!("{to}/{}", entry.file_name().unwrap().display()));
        }
    }

    pub fn write_json(&self, path: &str, json: &Value) {
        self.write(path, format!("{json:#}\n"));
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tool"));
        command.args(arguments.split(' ')).current_dir(self.0.path());
        command.env("CARGO_TARGET_DIR", probes());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        self.pipe(arguments, "")
    }

    /// Runs the tool with `input` as its standard input. `arguments` is split at spaces.
    pub fn pipe(&self, arguments: &str, input: impl AsRef<[u8]>) -> Run {
        Run::of(&mut self.command(arguments), input)
    }
}

impl Run {
    pub fn of(command: &mut Command, input: impl AsRef<[u8]>) -> Self {
        let mut child = command.spawn().unwrap();
        // A command that fails early does not read its input.
        _ = child.stdin.take().unwrap().write_all(input.as_ref());
        let output = child.wait_with_output().unwrap();
        Self {
            status: output.status.code().expect("the tool is not killed"),
            stdout: String::from_utf8_lossy(&output.stdout).into(),
            stderr: String::from_utf8_lossy(&output.stderr).into(),
            bytes: output.stdout,
        }
    }

    /// Asserts the exit status, and that the output contains each of `phrases`.
    #[track_caller]
    pub fn expect(self, status: i32, phrases: &[&str]) -> Self {
        let all = with_slashes(&format!("{}{}", self.stdout, self.stderr));
        assert_eq!(self.status, status, "{all}");
        for phrase in phrases {
            assert!(all.contains(&with_slashes(phrase)), "no `{phrase}` in:\n{all}");
        }
        self
    }
}
