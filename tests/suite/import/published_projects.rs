//! Tests `import` on published projects whose types are private, one-way or in firmware. Each is
//! imported as it was published, with its own lock file, and nothing is written by hand.

use serde_json::{Value, json};

use super::published::download;
use crate::support::Sandbox;

struct Project(Sandbox);

impl Project {
    /// Imports `types`, and asserts that the contract has no pending part and passes every check.
    fn import(name: &str, version: &str, types: &[&str]) -> Self {
        let sandbox = Sandbox::named(name);
        download(&sandbox, name, version);
        // Without a workspace of its own, cargo would look for the crate in this repository's.
        sandbox.append("theirs/Cargo.toml", "\n[workspace]\n");
        sandbox.import("theirs", types).expect(0, &["pending parts: 0"]);
        sandbox.run("import theirs --out contract.json --check").expect(0, &[]);
        sandbox.run("verify contract.json theirs").expect(0, &[]);
        sandbox.run("release contract.json").expect(0, &[]);
        Self(sandbox)
    }

    fn decode(&self, payload: &str, hex: &str) -> Value {
        let run = self.0.pipe(&format!("decode contract.json {payload} --hex"), hex);
        serde_json::from_str(&run.expect(0, &[]).stdout).unwrap()
    }

    /// Asserts that the gate fails once two members swap places, in the definition that starts with
    /// `start` in the source `file`.
    fn assert_swap_is_caught(&self, file: &str, start: &str, [first, second]: [&str; 2]) {
        let path = format!("theirs/src/{file}");
        let source = self.0.read(&path);
        let (before, rest) = source.split_at(source.find(start).unwrap());
        let swapped = rest.replacen(second, first, 1).replacen(first, second, 1);
        self.0.write(&path, format!("{before}{swapped}"));
        self.0.run("import theirs --out contract.json").expect(0, &["wrote"]);
        self.0.run("compat contract.json").expect(1, &[]);
    }
}

#[test]
#[ignore = "fetches and builds a published crate"]
fn a_generic_message_and_a_private_header_of_iroh_gossip_are_guarded() {
    let types = ["gossip=proto::Message<PublicKey>", "StreamHeader"];
    let gossip = Project::import("iroh-gossip", "0.101.0", &types);
    let topic = "07".repeat(32);
    assert_eq!(gossip.decode("stream-header", &topic), json!({ "topic_id": vec![7; 32] }));
    let join = gossip.decode("gossip", &format!("{topic}000000"));
    assert_eq!(join["message"], json!({ "Swarm": { "Join": null } }));
    gossip.assert_swap_is_caught("proto/hyparview.rs", "pub enum Priority", ["High,", "Low,"]);
}

#[test]
#[ignore = "fetches and builds a published crate"]
fn the_private_wire_format_of_iroh_tickets_is_guarded() {
    let tickets = Project::import("iroh-tickets", "1.0.0", &["ticket=TicketWireFormat"]);
    let ticket = tickets.decode("ticket", &format!("00{}00", "07".repeat(32)));
    assert_eq!(ticket["Variant1"]["addr"]["info"], json!({ "addrs": [] }));
    let fields = ["id: EndpointId,", "info: Variant1AddrInfo,"];
    tickets.assert_swap_is_caught("endpoint.rs", "struct Variant1EndpointAddr", fields);
}

#[test]
#[ignore = "fetches and builds a published crate"]
fn the_write_only_schemas_of_postcard_schema_are_guarded() {
    let schema = Project::import("postcard-schema", "0.2.6", &["NamedType"]);
    assert_eq!(schema.decode("named-type", "016100"), json!({ "name": "a", "ty": "Bool" }));
    schema.assert_swap_is_caught("schema/mod.rs", "pub enum DataModelType", ["I8,", "U8,"]);
}

#[test]
#[ignore = "fetches and builds a published crate"]
fn the_settings_that_the_stabilizer_firmware_keeps_in_flash_are_guarded() {
    let types = ["Conf", "LockinMode", "Gain", "Signal", "SettingsKey"];
    let stabilizer = Project::import("stabilizer", "0.11.0", &types);
    assert_eq!(
        stabilizer.0.contract()["payloads"]["conf"]["origin"],
        "stabilizer::bin::lockin::Conf"
    );
    assert_eq!(stabilizer.decode("lockin-mode", "01"), "External");
    stabilizer.assert_swap_is_caught("bin/lockin.rs", "enum Conf", ["Magnitude,", "Phase,"]);
}
