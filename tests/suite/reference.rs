//! REFERENCE.md, as a Markdown parser sees it.

use std::collections::HashSet;

use postcard_contract::Contract;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::random_contract::random_contracts;
use crate::support::{Sandbox, manifold, read_json};

#[test]
fn links_lead_somewhere_and_doc_text_breaks_no_table() {
    let random = random_contracts(0..40).map(|(_, contract)| contract);
    for mut json in random.chain([read_json(manifold())]) {
        json.as_object_mut().unwrap().remove("wit");
        let files = Contract::load(Sandbox::with(&json).path("contract.json")).unwrap().generate();
        let (_, page) = files.iter().find(|(path, _)| *path == "REFERENCE.md").unwrap();
        let (mut anchors, mut links, mut columns) = (HashSet::new(), Vec::new(), 0);
        for (event, range) in Parser::new_ext(page, Options::ENABLE_TABLES).into_offset_iter() {
            let source = &page[range];
            match event {
                Event::End(TagEnd::Heading(_)) => {
                    anchors.insert(format!(
                        "#{}",
                        source
                            .trim_matches(['#', ' ', '\n'])
                            .replace(['`', ':'], "")
                            .replace(' ', "-")
                            .to_lowercase()
                    ));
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
