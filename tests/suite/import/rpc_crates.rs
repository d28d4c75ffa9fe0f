//! Helpers that write crates with postcard-rpc's tables, and read the services imported from them.

use serde_json::Value;

use crate::support::{Run, Sandbox};

/// The dependencies that the tables need. postcard-rpc has another name, as it may for any user.
const DEPENDENCIES: &str = r#"
postcard-schema = { version = "0.2.6", features = ["derive", "heapless-v0_9", "uuid-v1_0"] }
rpc = { package = "postcard-rpc", version = "=0.12.1" }
"#;

const IMPORTS: &str =
    "use postcard_schema::Schema; use rpc::{TopicDirection, endpoint, endpoints, topic, topics};";

pub const LAMP: &str = r#"
pub const MAX_LABEL: usize = 32;
/// Sets the colour of one LED.
///
/// More about the type.
% pub struct SetLed { pub index: u8, pub rgb: [u8; 3] }
% pub enum LedError { Busy, NoSuchLed(u8) }
% pub struct Sample { pub temp: i16 }
pub type SetLedResult = Result<(), LedError>;
pub type Label = heapless::String<MAX_LABEL>;

endpoints! {
    list = ENDPOINTS;
    | EndpointTy     | RequestTy | ResponseTy   | Path        |
    | ----------     | --------- | ----------   | ----        |
    | SetLedEndpoint | SetLed    | SetLedResult | "led/set"   |
    | LabelEndpoint  | ()        | Label        | "label/get" |
}
topics! {
    list = TOPICS_OUT;
    direction = TopicDirection::ToClient;
    | TopicTy     | MessageTy | Path          |
    | -------     | --------- | ----          |
    | SampleTopic | Sample    | "temp/sample" |
}
"#;

impl Sandbox {
    /// Creates a workspace whose `members` all depend on postcard-rpc. The first is `app`.
    pub fn with_rpc(name: &str, members: &[&str]) -> Self {
        let sandbox = Self::workspace(name, members);
        members.iter().for_each(|it| sandbox.append(&format!("{it}/Cargo.toml"), DEPENDENCIES));
        sandbox
    }

    /// Writes `source` to `path`. Each `%` becomes the derives of serde and of `Schema`.
    pub fn write_tables(&self, path: &str, start: &str, source: &str) {
        let source = source.replace('%', "#[derive(serde::Serialize, serde::Deserialize, Schema)]");
        self.write(path, format!("{start} {IMPORTS}\n{source}"));
    }

    pub fn write_library(&self, source: &str) {
        self.write_tables("app/src/lib.rs", "", source);
    }

    pub fn reimport(&self) -> Run {
        self.run("import app --out contract.json")
    }

    /// Asserts that `import --check` and `verify` both pass.
    pub fn assert_in_step(&self) {
        self.run("import app --out contract.json --check").expect(0, &["is up to date"]);
        self.run("verify contract.json app").expect(0, &["agrees with `app`"]);
    }

    /// Returns the value of each of `keys` for each call or topic of `service`, as one line.
    pub fn rows(&self, service: &str, list: &str, keys: &[&str]) -> Vec<String> {
        let line = |row: &Value| {
            Vec::from_iter(keys.iter().filter_map(|key| row[key].as_str())).join(" | ")
        };
        self.contract()["services"][service][list].as_array().unwrap().iter().map(line).collect()
    }
}

/// Returns `source` with the old text of each of `edits` replaced by its new text.
pub fn edited(source: &str, edits: &[(&str, &str)]) -> String {
    edits.iter().fold(source.into(), |source, (old, new)| {
        assert!(source.contains(old), "no `{old}` in the source");
        source.replace(old, new)
    })
}
