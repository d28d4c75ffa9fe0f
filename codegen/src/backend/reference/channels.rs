//! Generating the section of REFERENCE.md that describes the contract's channels.

use super::page::{Page, Topic, about, bytes};
use crate::backend::markdown::code;
use crate::contract::{Channel, ChannelMessage, Crc, Framing};

pub fn write(page: &mut Page<'_>) {
    let contract = page.contract;
    if contract.generated_channels().next().is_some() {
        page.block("## Channels");
        page.block(
            "A frame's content is its header, then its body, which is one encoded message, then \
             the little-endian CRC of both. The framing is applied to that content. The lengths \
             below cover every supported format of an envelope.",
        );
    }
    for channel in contract.generated_channels() {
        write_channel(page, channel);
    }
}

fn write_channel(page: &mut Page<'_>, channel: &Channel) {
    let contract = page.contract;
    let select = channel.select_field(contract);
    let select = select.map(|field| format!(", whose {} holds the id", code(&field.item.name)));
    let header =
        channel.header.as_ref().map(|it| page.type_link(it.id) + &select.unwrap_or_default());
    page.heading(Topic::Channel, &channel.item);
    page.facts([
        ("Framing", framing(channel.framing)),
        ("CRC", channel.crc.map_or("none".into(), crc)),
        ("Header", header.unwrap_or("none".into())),
        ("Frame without its framing", format!("at most {}", bytes(channel.max_frame.value))),
        ("Longest frame written", bytes(contract.longest_frame(channel))),
        ("Since", channel.item.since.clone().unwrap_or_default()),
    ]);
    let rows = channel.messages.iter().map(|message| {
        vec![
            message.id.map(id).unwrap_or_default(),
            code(&message.item.name),
            Topic::Payload.link(&contract.payload_of(message).item),
            content(page, channel, message),
            message.item.since.clone().unwrap_or_default(),
            about(&message.item),
        ]
    });
    page.table(
        &["Id", "Message", "Payload", "Content", "Since", "About"],
        rows.collect::<Vec<_>>(),
    );
}

pub fn framing(framing: Framing) -> String {
    let meaning = match framing {
        Framing::Cobs => "the content is COBS-encoded, and a zero follows it",
        Framing::Varint => "the content's length comes first, as a varint",
        Framing::U16Le => "the content's length comes first, as a 2-byte little-endian integer",
        Framing::U16Be => "the content's length comes first, as a 2-byte big-endian integer",
        Framing::U32Le => "the content's length comes first, as a 4-byte little-endian integer",
        Framing::U32Be => "the content's length comes first, as a 4-byte big-endian integer",
        Framing::None => "the transport keeps frames apart",
    };
    format!("`{framing}`: {meaning}")
}

/// Describes a CRC with all the parameters that another implementation needs.
fn crc(Crc { name, length, algorithm }: &Crc) -> String {
    let crc::Algorithm { width, poly, init, refin, refout, xorout, check, .. } = algorithm;
    format!(
        "`{name}`, in {} (width {width}, poly `{poly:#x}`, init `{init:#x}`, refin {refin}, refout {refout}, \
         xorout `{xorout:#x}`, check `{check:#x}`)",
        bytes(*length)
    )
}

pub fn id(id: i128) -> String {
    if id > 9 { format!("{id} (`{id:#x}`)") } else { id.to_string() }
}

fn content(page: &Page<'_>, channel: &Channel, message: &ChannelMessage) -> String {
    let contract = page.contract;
    let most = channel.max_frame.value;
    // A packed or opaque payload may be empty.
    let schema = contract.payload_of(message).schema();
    let payload = schema.map_or(Some(0), |it| page.sizes.of_shape(contract, &it.shape).0);
    let Some((overhead, payload)) = contract.least_overhead(channel, message).zip(payload) else {
        return "none, since it has no values".into();
    };
    let least = overhead.saturating_add(payload);
    match contract.longest_content(channel, message).filter(|greatest| *greatest <= most) {
        Some(greatest) if greatest == least => bytes(least),
        Some(greatest) => format!("{least} to {}", bytes(greatest)),
        None => format!("{least} to {}; a longer value does not fit", bytes(most)),
    }
}
