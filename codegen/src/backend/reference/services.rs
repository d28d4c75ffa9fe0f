//! Generating the section of REFERENCE.md that describes the contract's services.

use super::channels::{framing, id};
use super::page::{Page, Topic, about, bytes, joined};
use crate::backend::markdown::{code, code_in_cell};
use crate::contract::{ChannelMessage, Direction, Item, Key, Service};

pub fn write(page: &mut Page<'_>) {
    let services = &page.contract.services;
    if !services.is_empty() {
        page.block("## Services");
        page.block("A client makes calls, and the server answers each. A topic gets no reply.");
    }
    if services.iter().any(Service::is_postcard_rpc) {
        page.block(format!(
            "A postcard-rpc key is a hash of a path and a type, and identifies what a frame holds. \
             A frame starts with one byte whose bits are `KKSS0000`. A key of 2^K bytes follows, \
             then a little-endian sequence number of 2^S bytes, then the body, which is the \
             encoded message. The tables show each whole key, as its 8 bytes in wire order. A \
             sender may shorten (fold) a key to 4, 2 or 1 bytes, by XOR of neighbouring bytes. A \
             reply repeats its request's sequence number. Its key is the response's key, or `{}` \
             if the reply is an error.",
            Key::ERROR
        ));
    }
    services.iter().for_each(|service| write_service(page, service));
}

fn write_service(page: &mut Page<'_>, service: &Service) {
    page.heading(Topic::Service, &service.item);
    let since = ("Since", service.item.since.clone().unwrap_or_default());
    page.facts(frame_facts(page, service).into_iter().chain([since]));

    let is_rpc = service.is_postcard_rpc();
    let with_path = |before: &'static str, after: &[&'static str]| {
        [&[before][..], if is_rpc { &["Path"] } else { &[] }, after, &["Since", "About"]].concat()
    };
    let row = |item: &Item, path: &Option<String>, middle: Vec<String>| {
        let start = [code(&item.name)].into_iter().chain(path.as_deref().map(code_in_cell));
        start.chain(middle).chain([item.since.clone().unwrap_or_default(), about(item)]).collect()
    };
    let calls = Vec::from_iter(service.calls.iter().map(|call| {
        let cells = [service.request(call), service.response(call)].map(|it| cells(page, it));
        row(&call.item, &call.path, cells.concat())
    }));
    let topics = Vec::from_iter(service.topics.iter().map(|topic| {
        let cells = cells(page, service.message(topic));
        row(&topic.item, &topic.path, [&[topic.to.to_string()][..], &cells].concat())
    }));
    let [request, response, message] =
        if is_rpc { ["Request key", "Response key", "Key"] } else { ["Id", "Reply id", "Id"] };
    page.table(&with_path("Call", &["Request", request, "Response", response]), calls);
    page.table(&with_path("Topic", &["To", "Type", message]), topics);
}

fn frame_facts(page: &Page<'_>, service: &Service) -> Vec<(&'static str, String)> {
    let channel = &service.channels.to_server;
    if service.is_postcard_rpc() {
        return vec![
            ("Protocol", "postcard-rpc".into()),
            ("Framing on a byte stream", framing(channel.framing)),
            ("Frame without its framing", format!("at most {}", bytes(channel.max_frame.value))),
        ];
    }
    let channels = Direction::BOTH.map(|to| &service.channels[to]).into_iter();
    let channels = channels.filter(|channel| !channel.messages.is_empty());
    let sequence = match service.header().zip(service.sequence) {
        Some((header, sequence)) => {
            let field = &header.fields(page.contract).list[sequence.position];
            format!("a reply copies its request's {}", code(&field.item.name))
        }
        None if service.calls.is_empty() => String::new(),
        None => "none, so one call runs at a time".into(),
    };
    vec![
        ("Frames", joined(channels.map(|channel| Topic::Channel.link(&channel.item)))),
        ("Sequence number", sequence),
    ]
}

/// The shape of `message`, and its key or id.
fn cells(page: &Page<'_>, message: &ChannelMessage) -> [String; 2] {
    let pinned = if message.pinned_at.is_some() { " (pinned)" } else { "" };
    let address = message.key.map(|key| format!("`{key}`{pinned}")).or(message.id.map(id));
    [page.shape(page.contract.shape_of(message)), address.unwrap_or_default()]
}
