//! Tests the generated `REFERENCE.md`: its Markdown structure, and the sizes that it states.

use std::collections::HashSet;

use postcard_contract::Contract;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use serde_json::json;

use crate::random_contract::random_contracts;
use crate::support::{Sandbox, anchor_of, envelope, fixture, manifold, read_json};

#[test]
fn every_link_has_a_target_and_doc_text_breaks_no_table() {
    let random = random_contracts(0..40).map(|(_, contract)| contract);
    for mut json in random.chain([read_json(manifold())]) {
        json.as_object_mut().unwrap().remove("wit");
        let files = Contract::load(Sandbox::with(&json).path("contract.json")).unwrap().generate();
        let (_, page) = files.iter().find(|(path, _)| *path == "REFERENCE.md").unwrap();
        let mut anchors = HashSet::new();
        let mut links = Vec::new();
        let mut columns = 0;
        for (event, range) in Parser::new_ext(page, Options::ENABLE_TABLES).into_offset_iter() {
            let source = &page[range];
            match event {
                Event::End(TagEnd::Heading(_)) => {
                    anchors.insert(format!("#{}", anchor_of(source).unwrap()));
                }
                Event::Start(Tag::Link { dest_url, .. }) if !dest_url.starts_with("http") => {
                    links.push(dest_url)
                }
                Event::Start(Tag::Table(alignments)) => columns = alignments.len(),
                Event::Start(Tag::TableRow) => assert_eq!(
                    source.replace("\\|", "").matches('|').count(),
                    columns + 1,
                    "{source}"
                ),
                Event::Html(html) | Event::InlineHtml(html) => {
                    assert!(source.starts_with("<!-- ") && page[..200].contains(&*html), "{html}")
                }
                _ => {}
            }
        }
        for (key, topic) in [("types", "#type-"), ("payloads", "#payload-")] {
            for name in json[key].as_object().unwrap().keys() {
                assert!(anchors.contains(&format!("{topic}{}", name.to_lowercase())), "{name}");
            }
        }
        assert!(links.len() >= json["payloads"].as_object().unwrap().len() && columns > 0);
        links.iter().for_each(|link| assert!(anchors.contains(&**link), "{link}"));
    }
}

fn page_of(contract: &serde_json::Value) -> String {
    let sandbox = Sandbox::with(contract);
    sandbox.run("generate contract.json --out out").expect(0, &[]);
    sandbox.read("out/REFERENCE.md")
}

#[test]
fn a_stated_wire_size_covers_every_supported_format() {
    let types = json!({
        "Hello": { "struct": [{ "name": "format", "type": "u16" }, { "name": "part", "type": "Part" }] },
        "Part": { "struct": [
            { "name": "old", "type": "f64", "added_in": 2, "removed_in": 3 },
            { "name": "new", "type": "f32", "added_in": 3 },
        ] },
    });
    for (oldest, message, part) in [(1, "1 to 9 bytes", "0 to 8 bytes"), (3, "5 bytes", "4 bytes")]
    {
        let page =
            page_of(&envelope("Hello", json!({ "current": 3, "oldest": oldest }), types.clone()));
        let sizes: Vec<_> =
            page.lines().filter_map(|line| line.strip_prefix("- **Wire size:** ")).collect();
        assert_eq!(sizes, [message, message, part]);
    }
}

#[test]
fn the_lengths_of_a_channel_cover_every_supported_format() {
    let page = page_of(&read_json(fixture("stamps")));
    assert!(page.contains("**Longest frame written:** 21 bytes"), "{page}");
    assert!(page.contains("| 9 to 20 bytes |"), "{page}");
}

#[test]
fn an_envelope_has_no_max_encoded_len_if_a_supported_format_has_no_bound() {
    let types = json!({ "Hello": { "struct": [
        { "name": "format", "type": "u16" },
        { "name": "note", "type": "string", "removed_in": 2 },
    ] } });
    for (oldest, is_bounded) in [(1, false), (2, true)] {
        let formats = json!({ "current": 2, "oldest": oldest });
        let sandbox = Sandbox::with(&envelope("Hello", formats, types.clone()));
        sandbox.run("generate contract.json --out out").expect(0, &[]);
        for file in ["out/src/types/hello.rs", "out/src/payloads/message.rs"] {
            assert_eq!(sandbox.read(file).contains("MAX_ENCODED_LEN"), is_bounded, "{file}");
        }
    }
}

#[test]
fn the_varint_limits_on_the_page_match_postcard() {
    let page = page_of(&crate::support::contract("u8", json!({})));
    let greatest = [
        (16, postcard::to_stdvec(&u16::MAX)),
        (32, postcard::to_stdvec(&u32::MAX)),
        (64, postcard::to_stdvec(&u64::MAX)),
        (128, postcard::to_stdvec(&u128::MAX)),
    ];
    for (bits, bytes) in greatest.map(|(bits, bytes)| (bits, bytes.unwrap())) {
        let row = format!("| {bits} | {} | `{:02x}` |", bytes.len(), bytes[bytes.len() - 1]);
        assert!(page.contains(&row), "{row}");
    }
    assert_eq!(
        postcard::to_stdvec(&(0i16, -1i16, 1i16, -2i16, 300u16)).unwrap(),
        [0, 1, 2, 3, 0xac, 2]
    );
    assert!(
        page.contains("0, -1, 1 and -2 become 0, 1, 2 and 3") && page.contains("300 is `ac 02`")
    );
}
