//! contract.json as it is written: well-formed, but with no name resolved.
//!
//! The doc comments here become the descriptions in the JSON Schema, which editors show.

mod read;
mod rust;

use schemars::JsonSchema;

use self::read::{Read, objects, words};
pub use self::read::{Table, Tried};
pub use self::rust::{Convert, Layout, Rust, RustField, RustType, RustVariant, Trait};
use crate::diagnostic::Faults;
use crate::json::{self, Json, Node, Spanned, Text};
use crate::source::Source;

/// The version of the file format that this release reads.
pub const FORMAT: u16 = 1;

words! {
    /// On an open track anything may change. On a released one, bytes keep their meaning.
    enum Status { Open = "open", Released = "released" }

    /// A postcard value, fixed-width records, or bytes that are described elsewhere.
    enum Class { Schema = "schema", Packed = "packed", Opaque = "opaque" }

    /// A `track` payload may only gain variants. An `envelope` starts with a format number.
    enum Versioning { Track = "track", Envelope = "envelope" }

    /// What a reader does with the bytes after a message.
    enum Trailing { Refuse = "refuse", Ignore = "ignore" }

    /// What stands for a variant on the wire.
    enum Tag { Index = "index", Value = "value" }

    /// What tells where a frame ends: a zero after COBS, a length in front, or the transport.
    enum Framing {
        Cobs = "cobs", Varint = "varint", U16Le = "u16le", U16Be = "u16be", U32Le = "u32le", U32Be = "u32be", None = "none"
    }

    /// The integer that an enum's values are.
    enum Repr { U8 = "u8", U16 = "u16", U32 = "u32", U64 = "u64", I8 = "i8", I16 = "i16", I32 = "i32", I64 = "i64" }
}

objects! {
    /// The types and payloads of a postcard protocol.
    struct Contract {
        /// Where editors find this schema.
        #[expect(dead_code, reason = "only editors read it")]
        schema as "$schema": Option<String>,
        /// The version of this file format.
        #[expect(dead_code, reason = "it is checked before the rest is read")]
        #[schemars(range(min = FORMAT, max = FORMAT))]
        format: Tried<u16>,
        /// The contract's name. The generated package is `<name>-contract`.
        name: Tried<Text>,
        /// The contract's semantic version, such as `1.2.0`.
        version: Tried<Text>,
        /// The line of releases that must stay compatible with each other.
        track: Tried<Track>,
        /// Markdown.
        doc: Option<String>,
        /// Options for the generated crate.
        rust: Option<Rust>,
        /// A directory of WIT, relative to this file, whose every `list<u8>` a payload must claim.
        wit: Option<Text>,
        /// The messages, by name.
        payloads: Tried<Table<Payload>>,
        /// Whole numbers, by name. One may stand wherever a length does.
        constants: Option<Table<u32>>,
        /// The structs, tuples, enums and aliases, by name.
        types: Option<Table<Type>>,
        /// The parts that are not described yet, by name.
        pending: Option<Table<Pending>>,
        /// The kinds of RON file that people write, by key.
        registries: Option<Table<Registry>>,
        /// The ways in which messages lie in a byte stream, by name.
        channels: Option<Table<Channel>>,
    }

    /// A line of releases that must stay compatible with each other.
    struct Track {
        /// The track's name. Moving to a new one lifts the compatibility rules.
        id: Text,
        status: Status,
        /// Markdown.
        doc: Option<String>,
    }

    /// A message.
    struct Payload {
        class: Class,
        /// Who answers for it. Only an opaque payload may leave this out.
        owner: Option<Text>,
        /// Where its definition came from, such as a Rust path.
        origin: Option<String>,
        /// For a schema payload: its shape, such as `list<Node>`.
        shape: Option<Text>,
        /// For a schema payload: how it may change.
        versioning: Option<Spanned<Versioning>>,
        /// For an envelope: its formats.
        envelope: Option<Spanned<Envelope>>,
        /// For a schema payload: `ignore` drops the bytes after a message, as `postcard::from_bytes` does.
        trailing: Option<Spanned<Trailing>>,
        /// For a packed payload: fixed-width numbers and arrays of them.
        record: Option<Spanned<Vec<Tried<Field>>>>,
        /// For an opaque payload: where its bytes are described.
        described_by: Option<Text>,
        /// Where it crosses the boundary: `package/interface.function#parameter` or `#result`.
        sites: Option<Vec<Text>>,
        /// Markdown.
        doc: Option<String>,
        /// The contract version that added it.
        since: Option<Text>,
    }

    /// The formats of an envelope.
    struct Envelope {
        /// The format that is written.
        current: u16,
        /// The oldest format that is read. Required once anything has `added_in` or `removed_in`.
        oldest: Option<u16>,
        /// A name for a generated constant that holds `current`.
        constant: Option<Text>,
    }

    /// A type: exactly one of `struct`, `tuple`, `enum`, `unit` and `alias`.
    struct Type {
        /// Named fields, in wire order.
        fields as "struct": Option<Vec<Tried<Field>>>,
        /// The shapes of unnamed fields, in wire order.
        elements as "tuple": Option<Vec<Text>>,
        /// Variants, in index order.
        variants as "enum": Option<Vec<Tried<Variant>>>,
        /// `true` for a struct with no fields and no braces.
        unit: Option<Spanned<bool>>,
        /// The shape that this is another name for.
        alias: Option<Text>,
        /// For an enum whose variants hold nothing: the integer that their values are.
        repr: Option<Spanned<Repr>>,
        /// For an enum with a `repr`: `value` puts a variant's value on the wire, as `serde_repr` does.
        tag: Option<Spanned<Tag>>,
        /// For an enum: the name of its default variant.
        default: Option<Text>,
        /// For a struct or tuple: how it is also written as a string, such as `{host}:{port}`.
        text: Option<Text>,
        /// Markdown.
        doc: Option<String>,
        /// The contract version that added it.
        since: Option<Text>,
    }

    /// A named field.
    struct Field {
        name: Text,
        /// Its shape, such as `option<list<u8>>`.
        shape as "type": Text,
        /// Whether JSON and RON may leave it out. Postcard always carries it.
        optional: Option<bool>,
        /// Its default, as JSON. Otherwise its type's default is used.
        default: Option<Node>,
        /// `true` if its default is a guess. The reference page and the docs then say so.
        assumed: Option<bool>,
        /// In an envelope: the first format that has it.
        added_in: Option<u16>,
        /// In an envelope: the first format that no longer has it.
        removed_in: Option<u16>,
        /// Markdown.
        doc: Option<String>,
        /// The contract version that added it.
        since: Option<Text>,
    }

    /// A variant, with a `struct`, a `tuple` or neither.
    struct Variant {
        /// Its position, from 0. This is what goes on the wire, unless the enum's `tag` is `value`.
        index: Spanned<u16>,
        name: Text,
        /// In an enum with a `repr`: its discriminant. Otherwise that is one more than the last.
        value: Option<Spanned<i128>>,
        /// Named fields, in wire order.
        fields as "struct": Option<Vec<Tried<Field>>>,
        /// The shapes of unnamed fields, in wire order.
        elements as "tuple": Option<Vec<Text>>,
        /// How it is written as a string, such as `[{0}]`.
        text: Option<Text>,
        /// In an envelope: the first format that has it.
        added_in: Option<u16>,
        /// Markdown.
        doc: Option<String>,
        /// The contract version that added it.
        since: Option<Text>,
    }

    /// A part that is not described yet. Shapes name it as `pending(Name)`.
    struct Pending {
        /// The task or team that is to supply its shape.
        work: String,
        /// Markdown.
        doc: Option<String>,
        /// The contract version that added it.
        since: Option<Text>,
    }

    /// RON files that each hold one entry.
    struct Registry {
        /// The struct that each file holds.
        entry: Text,
        /// The `string` field of the entry that identifies it.
        key_field: Text,
        /// Where in a mod's folder the files are, such as `data/items`.
        directory: Text,
        /// The sides that load it, such as `server`.
        sides: Vec<String>,
        /// The registries that must be loaded before it.
        reads: Option<Vec<Text>>,
        /// When it is loaded.
        stage: String,
        /// From a member, such as `Item.icon` or `Action::Cast.0`, to the registry whose keys it holds.
        references: Option<Table<Text>>,
        /// Markdown.
        doc: Option<String>,
        /// The contract version that added it.
        since: Option<Text>,
    }

    /// How messages lie in a byte stream. A frame's content is a header, a payload and a CRC.
    struct Channel {
        framing: Framing,
        /// A name in the `crc` crate's catalogue, such as `CRC_32_ISCSI`.
        crc: Option<Text>,
        /// The most bytes of content in a frame: a number, or the name of a constant.
        max_frame: Spanned<Length>,
        /// The struct that each frame starts with.
        header: Option<Text>,
        /// The header's integer field that holds a message's `id`.
        select: Option<Text>,
        /// What a frame may carry.
        messages: Spanned<Vec<Tried<Message>>>,
        /// Markdown.
        doc: Option<String>,
        /// The contract version that added it.
        since: Option<Text>,
    }

    /// One of the things that a channel carries.
    struct Message {
        /// What the header's `select` field holds for it.
        id: Option<Spanned<i128>>,
        /// What code and `capture` call it. Otherwise it has the name of its payload.
        name: Option<Text>,
        /// The name of its payload.
        payload: Text,
        /// Markdown.
        doc: Option<String>,
        /// The contract version that added it.
        since: Option<Text>,
    }
}

/// A number of bytes, or the name of a constant.
#[derive(Debug, JsonSchema)]
#[schemars(untagged, inline)]
pub enum Length {
    Number(u32),
    Constant(String),
}

impl Read for Length {
    fn read(node: &Node, faults: &mut Faults) -> Option<Self> {
        match &node.value {
            Json::String(name) => Some(Self::Constant(name.clone())),
            _ => u32::read(node, faults).map(Self::Number),
        }
    }
}

impl Contract {
    /// Returns `None` only after reporting why.
    pub fn parse(source: &Source, faults: &mut Faults) -> Option<Self> {
        let root = json::parse(source).map_err(|fault| faults.push(fault)).ok()?;
        // The keys of another format would only bury this one message.
        if let Some(node) = root.value.get("format")
            && let Json::Number(format) = &node.value
            && *format != FORMAT.to_string()
        {
            faults
                .error(node.span, format!("unsupported file format {format}"))
                .help(format!("this postcard-contract reads `\"format\": {FORMAT}`"));
            return None;
        }
        Self::read(&root, faults)
    }
}
