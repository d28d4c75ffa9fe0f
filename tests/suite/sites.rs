//! Sites against a WIT directory.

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
    let mut contract = contract("u8", json!({}));
    contract["wit"] = json!("wit");
    contract["payloads"]["blob"] = json!({ "class": "opaque", "sites": sites });
    let sandbox = Sandbox::new();
    sandbox.write_json("proto/contract.json", &contract);
    sandbox.write("proto/wit/net.wit", wit);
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
fn a_site_names_exactly_one_list_that_no_other_names() {
    let with = |site| check(WIT, &[&SITES[..], &[site]].concat());
    with("demo:net/http.connection.sned#data")
        .expect(1, &["did you mean `demo:net/http.connection.send#data`?"]);
    with("demo:net/http.connection.send#retries").expect(1, &["holds no `list<u8>`"]);
    with("demo:net/http.connection.send#result.ok")
        .expect(1, &["more than one", "#result.ok.body`"]);
    with("demo:net/http.connection.send#result.err.raw").expect(1, &["already claimed by `blob`"]);
}

#[test]
fn faulty_wit_is_shown_where_it_is() {
    check("package demo:net;\ninterface {", &[])
        .expect(1, &["cannot read the WIT directory", "net.wit:2:11"]);
}
