//! Tests that `check` matches payloads' sites with the WIT files. A site is a `list<u8>` in a WIT
//! function's parameters or result that carries a payload.

use serde_json::json;

use crate::support::{Run, Sandbox, contract};

const WIT: &str = "
package demo:net@1.0.0;

interface http {
    type byte = u8;
    type blob = list<byte>;
    record response { status: u16, body: blob, trailers: option<list<tuple<string, blob>>> }
    variant failure { timeout, raw(blob) }
    resource connection {
        constructor(key: list<u8>);
        send: func(data: option<blob>, retries: u8) -> result<response, failure>;
    }
}

world plugin {
    export run: func() -> list<list<u8>>;
}
";

const SITES: [&str; 6] = [
    "demo:net/http.connection.constructor#key",
    "demo:net/http.connection.send#data",
    "demo:net/http.connection.send#result.ok.body",
    "demo:net/http.connection.send#result.ok.trailers.1",
    "demo:net/http.connection.send#result.err",
    "demo:net/plugin.run#result",
];

fn check(wit: &str, sites: &[&str]) -> Run {
    check_with(wit, &[], sites)
}

/// Runs `check` on a contract whose WIT file has the text `wit`, and whose payload `blob` is
/// carried at `sites`, such as `demo:net/http.post#body`. Each of `deps` is the name and contents
/// of a file in the WIT `deps` directory.
fn check_with(wit: &str, deps: &[(&str, &[u8])], sites: &[&str]) -> Run {
    let mut contract = contract("u8", json!({}));
    contract["wit"] = json!("wit");
    contract["payloads"]["blob"] = json!({ "class": "opaque", "sites": sites });
    let sandbox = Sandbox::new();
    sandbox.write_json("proto/contract.json", &contract);
    sandbox.write("proto/wit/net.wit", wit);
    deps.iter().for_each(|(name, bytes)| sandbox.write(&format!("proto/wit/deps/{name}"), bytes));
    sandbox.run("check proto/contract.json")
}

#[test]
fn every_list_of_bytes_must_be_claimed() {
    check(WIT, &SITES).expect(0, &[]);
    check(&WIT.replace('\n', "\r\n"), &SITES).expect(0, &[]);
    for (index, site) in SITES.into_iter().enumerate() {
        let mut others = SITES.to_vec();
        others.remove(index);
        let run = check(WIT, &others)
            .expect(1, &[&format!("no payload claims the `list<u8>` at `{site}")]);
        assert_eq!(run.stderr.matches("error:").count(), 1);
    }
}

#[test]
fn a_site_must_name_exactly_one_unclaimed_list_of_bytes() {
    let with = |site| check(WIT, &[&SITES[..], &[site]].concat());
    with("demo:net/http.connection.sned#data")
        .expect(1, &["did you mean `demo:net/http.connection.send#data`?"]);
    with("demo:net/http.connection.send#retries").expect(1, &["holds no `list<u8>`"]);
    with("demo:net/http.connection.send#result.ok")
        .expect(1, &["more than one", "#result.ok.body`"]);
    with("demo:net/http.connection.send#result.err.raw").expect(1, &["already claimed by `blob`"]);
}

#[test]
fn a_wit_syntax_error_has_its_file_line_and_column() {
    check("package demo:net;\ninterface {", &[])
        .expect(1, &["cannot read the WIT directory", "net.wit:2:11"]);
}

#[test]
fn a_site_that_is_a_prefix_of_another_can_be_claimed() {
    let wit = "package demo:net;
        world plugin {
            record page { body: list<u8> }
            import run: func(data: list<u8>);
            export run: func(data: page);
        }";
    check(wit, &["demo:net/plugin.run#data", "demo:net/plugin.run#data.body"]).expect(0, &[]);
    check(wit, &["demo:net/plugin.run#data.body"]).expect(1, &["at `demo:net/plugin.run#data`"]);
}

#[test]
fn streams_and_fixed_lists_of_bytes_can_be_claimed_and_only_warn_if_not() {
    let wit = "package demo:net;
        interface io { send: func(key: list<u8, 32>, body: stream<u8>, both: tuple<list<u8, 4>, list<u8>>); }";
    let sites = ["both", "both.0", "key", "body"].map(|slot| format!("demo:net/io.send#{slot}"));
    let sites = sites.each_ref().map(String::as_str);
    assert!(!check(wit, &sites).expect(0, &[]).stderr.contains("warning"));
    check(wit, &sites[..1]).expect(
        0,
        &[
            "warning: no payload claims the `list<u8, 32>` at `demo:net/io.send#key`",
            "warning: no payload claims the `stream<u8>` at `demo:net/io.send#body`",
            "warning: no payload claims the `list<u8, 4>` at `demo:net/io.send#both.0`",
        ],
    );
}

#[test]
fn a_dependencys_interface_must_be_claimed_only_if_a_local_world_uses_it() {
    let dep = b"package far:lib;
        interface used { put: func(data: list<u8>); }
        interface spare { put: func(data: list<u8>); }
        world base { import used; }
        world all { import spare; export run: func(data: list<u8>); }";
    let wit = "package demo:net; world plugin { include far:lib/base; }";
    let deps = [("lib.wit", &dep[..])];
    let run = check_with(wit, &deps, &[]).expect(1, &["at `far:lib/used.put#data`"]);
    assert_eq!(run.stderr.matches("error:").count(), 1);
    check_with(wit, &deps, &["far:lib/used.put#data"]).expect(0, &[]);
    check_with(wit, &deps, &["far:lib/used.put#data", "far:lib/spare.put#data"]).expect(0, &[]);

    let nested =
        "package demo:net; package demo:inner { interface io { put: func(data: list<u8>); } }";
    check(nested, &[]).expect(1, &["at `demo:inner/io.put#data`"]);
}

#[test]
fn a_dependency_may_be_encoded_as_wasm() {
    let text = r#"(component
        (type (export "store") (component
            (export "far:lib/store" (instance (export "put" (func (param "data" (list u8)))))))))"#;
    let wit = "package demo:net; world plugin { import far:lib/store; }";
    for dep in [("lib.wasm", &wat::parse_str(text).unwrap()[..]), ("lib.wat", text.as_bytes())] {
        check_with(wit, &[dep], &[]).expect(1, &["at `far:lib/store.put#data`"]);
        check_with(wit, &[dep], &["far:lib/store.put#data"]).expect(0, &[]);
    }
}
