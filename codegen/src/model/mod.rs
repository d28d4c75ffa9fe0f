//! contract.json as it is written: well-formed, but with no name resolved.
//!
//! The doc comments here become the descriptions in the JSON Schema, which editors show.

#[cfg(feature = "cli")]
mod json_schema;
pub mod missing_keys;
mod read;
mod rust;
mod services;

pub use self::read::{Object, Read, Table, Tried};
use self::read::{objects, string_enums};
pub use self::rust::{Convert, Impl, Layout, Rust, RustField, RustType, RustVariant, Trait};
pub use self::services::{Call, Direction, Service, Topic};
use crate::diagnostic::Faults;
use crate::json::{self, Json, Node, Spanned, Text};
use crate::source::Source;

/// The version of the file format that this release reads.
pub const FORMAT: u16 = 1;

string_enums! {
    /// The status of a track, which is a line of releases that must stay compatible. While it is
    /// `open`, anything may change. Once it is `released`, existing messages must keep their
    /// meaning.
    enum Status { Open = "open", Released = "released" }

    /// What a payload holds: a postcard value (`schema`), fixed-width records (`packed`), or bytes
    /// that the contract does not describe (`opaque`).
    enum Class { Schema = "schema", Packed = "packed", Opaque = "opaque" }

    /// How a payload may change between releases. With `track`, its enums may gain variants. With
    /// `envelope`, each message starts with a format number, so fields may also be added and
    /// removed.
    enum Versioning { Track = "track", Envelope = "envelope" }

    /// What a decoder does if bytes remain after the end of a message: fail (`refuse`) or drop them
    /// (`ignore`).
    enum Trailing { Refuse = "refuse", Ignore = "ignore" }

    /// Which number identifies an enum's variant on the wire: its position (`index`) or its
    /// discriminant (`value`).
    enum Tag { Index = "index", Value = "value" }

    /// How frames are delimited: by a zero byte after COBS, by a length prefix, or by the transport (`none`).
    enum Framing {
        Cobs = "cobs", Varint = "varint", U16Le = "u16le", U16Be = "u16be", U32Le = "u32le", U32Be = "u32be", None = "none"
    }
}

objects! {
    /// The types and payloads of a postcard protocol.
    struct Contract {
        /// The path or URL where editors find the JSON Schema of contract.json.
        #[expect(dead_code, reason = "only editors read it")]
        schema as "$schema": Option<String>,
        /// The version of the contract.json file format.
        #[expect(dead_code, reason = "it is checked before the rest is read")]
        #[cfg_attr(feature = "cli", schemars(range(min = FORMAT, max = FORMAT)))]
        format: Tried<u16>,
        /// The contract's name. The generated package is `<name>-contract`.
        name: Tried<Text>,
        /// The contract's semantic version, such as `1.2.0`.
        version: Tried<Text>,
        /// The line of releases that must stay compatible with each other.
        track: Tried<Track>,
        /// Documentation, in Markdown.
        doc: Option<String>,
        /// What the manifest of each language's package says.
        package: Option<Package>,
        /// Options for the generated crate.
        rust: Option<Rust>,
        /// A directory of WIT (WebAssembly interface) files, relative to the contract. Each
        /// `list<u8>` that their functions take or return must be listed in the `sites` of a
        /// payload.
        wit: Option<Text>,
        /// The Cargo features that `import` and `verify` build each crate with, by package name.
        #[expect(dead_code, reason = "`import` reads it from the JSON")]
        crates: Option<Table<Crate>>,
        /// The kinds of message that the protocol sends, by name. It may be left out if there are
        /// `services`.
        payloads: Option<Table<Payload>>,
        /// Integer constants, by name. A constant's name may be used wherever a length is expected.
        constants: Option<Table<u32>>,
        /// The structs, tuples, enums and aliases, by name.
        types: Option<Table<Type>>,
        /// Placeholders for types whose shape is not known yet, by name.
        pending: Option<Table<Pending>>,
        /// The registries, by name. A registry describes one kind of hand-written RON data file.
        registries: Option<Table<Registry>>,
        /// The channels, by name. A channel says how messages are framed in a byte stream.
        channels: Option<Table<Channel>>,
        /// The services, by name. A service is calls, which get a reply, and topics, which do not.
        services: Option<Table<Service>>,
    }

    /// What the manifest of each language's package says.
    struct Package {
        /// An SPDX licence expression, such as `MIT OR Apache-2.0`.
        license: Option<Text>,
        /// One line that says what the package is for.
        description: Option<Text>,
        /// The URL of the source repository.
        repository: Option<Text>,
        /// The name on npm, such as `@scope/name`, in place of `<name>-contract`.
        npm: Option<Text>,
        /// `true` keeps the packages from being published by mistake.
        private: Option<bool>,
    }

    /// The Cargo features that a crate's types are imported with.
    #[expect(dead_code, reason = "`import` reads it from the JSON")]
    struct Crate {
        /// The features to turn on, each written as `feature` or `dependency/feature`.
        features: Option<Vec<String>>,
        /// Whether the crate's default features are on. If this key is present, `features` replaces
        /// the workspace's features instead of adding to them.
        default_features: Option<bool>,
        /// `true` if the features are those that the crate's workspace turns on. Each run then
        /// takes them from the workspace again.
        from_workspace: Option<bool>,
    }

    /// A line of releases that must stay compatible with each other.
    struct Track {
        /// The track's name. Releases on different tracks need not be compatible.
        id: Tried<Text>,
        status: Tried<Status>,
        /// Documentation, in Markdown.
        doc: Option<String>,
    }

    /// A kind of message that is encoded and decoded as a whole. It may be written as just its shape.
    struct Payload or just shape {
        /// What the payload holds. By default, `schema`.
        class: Option<Class>,
        /// The team or component responsible for the payload.
        owner: Option<Text>,
        /// Where the payload's definition came from, such as a Rust path.
        origin: Option<String>,
        /// For a payload of class `schema`: the type of its messages, such as `list<Node>`.
        shape: Option<Text>,
        /// For a payload of class `schema`: how its type may change between releases. By default, `track`.
        versioning: Option<Spanned<Versioning>>,
        /// For a payload with `envelope` versioning, whose messages start with a format number: the
        /// formats that it reads and writes.
        envelope: Option<Spanned<Envelope>>,
        /// For a schema payload: `ignore` drops the bytes after a message, as `postcard::from_bytes` does.
        trailing: Option<Spanned<Trailing>>,
        /// For a payload of class `packed`, whose messages are sequences of fixed-size records: the
        /// fields of one record, each a fixed-width number or an array of them.
        record: Option<Spanned<Vec<Tried<Field>>>>,
        /// For a payload of class `opaque`, whose bytes the contract does not describe: where to
        /// find their description.
        described_by: Option<Text>,
        /// The WIT parameters and results that carry the payload, each written as
        /// `package/interface.function#parameter` or `package/interface.function#result`.
        sites: Option<Vec<Tried<Text>>>,
        /// Why this item should no longer be used, or what to use in its place.
        deprecated: Option<Text>,
        /// Documentation, in Markdown.
        doc: Option<String>,
        /// The contract version that added this item.
        since: Option<Text>,
    }

    /// The format numbers of an envelope, which is a payload whose messages start with such a number.
    struct Envelope {
        /// The newest format number, which encoders write at the start of each message.
        current: Tried<u16>,
        /// The oldest format that decoders accept. Required once any field or variant of the
        /// payload has `added_in` or `removed_in`.
        oldest: Option<u16>,
        /// The name of a constant to generate, whose value is the envelope's `current` format
        /// number.
        constant: Option<Text>,
    }

    /// A type: exactly one of `struct`, `tuple`, `enum`, `flags`, `unit` and `alias`.
    struct Type {
        /// The named fields of a struct or struct variant, in the order in which they are encoded.
        fields as "struct": Option<Vec<Tried<Field>>>,
        /// The shapes of the fields of a tuple struct or tuple variant, in the order in which they
        /// are encoded.
        elements as "tuple": Option<Vec<Tried<Text>>>,
        /// The variants of an enum, in the order of their indexes.
        variants as "enum": Option<Vec<Tried<Variant>>>,
        /// The named bits of the integer that `repr` gives.
        flags: Option<Vec<Tried<Flag>>>,
        /// `true` for a struct with no fields and no braces.
        unit: Option<Spanned<bool>>,
        /// For an alias: the shape that its name stands for.
        alias: Option<Text>,
        /// For an enum whose variants have no fields: the integer type of its discriminants. For
        /// `flags`: the unsigned integer that holds them.
        repr: Option<Text>,
        /// For an enum with a `repr`: whether the wire holds a variant's `index` (the default) or
        /// its discriminant (`value`), as with `serde_repr`.
        tag: Option<Spanned<Tag>>,
        /// For an enum: the name of its default variant. For a tuple or flags: its default value, as JSON.
        default: Option<Node>,
        /// For an enum whose variants have no fields: the variant that an unknown index or value is read as.
        fallback: Option<Text>,
        /// For a struct or tuple: a pattern for writing and parsing its values as strings, such as
        /// `{host}:{port}`.
        text: Option<Text>,
        /// For an alias of a number: its units, such as `°C`.
        units: Option<Text>,
        /// For an alias of a number: what to multiply it by to get the quantity, such as 0.01.
        scale: Option<Spanned<f64>>,
        /// Why this item should no longer be used, or what to use in its place.
        deprecated: Option<Text>,
        /// Documentation, in Markdown.
        doc: Option<String>,
        /// The contract version that added this item.
        since: Option<Text>,
    }

    /// A named field.
    struct Field {
        name: Tried<Text>,
        /// The field's shape, such as `option<list<u8>>`.
        shape as "type": Tried<Text>,
        /// Whether JSON and RON may leave the field out. Postcard always encodes it.
        optional: Option<bool>,
        /// The field's default value, as JSON. If this is left out, the default of the field's type is used.
        default: Option<Node>,
        /// `true` if the field's default is a guess. The reference page and the generated docs then say so.
        assumed: Option<bool>,
        /// For a field of an envelope (a payload that starts with its format number): the first
        /// format number whose messages have this field.
        added_in: Option<u16>,
        /// For a field of an envelope (a payload that starts with its format number): the first
        /// format number whose messages no longer have this field.
        removed_in: Option<u16>,
        /// For a number: its units, such as `°C`.
        units: Option<Text>,
        /// For a number: what to multiply it by to get the quantity, such as 0.01.
        scale: Option<Spanned<f64>>,
        /// Why this item should no longer be used, or what to use in its place.
        deprecated: Option<Text>,
        /// Documentation, in Markdown.
        doc: Option<String>,
        /// The contract version that added this item.
        since: Option<Text>,
    }

    /// An enum variant. Its fields, if it has any, are under `struct` or `tuple`. If it has none, it
    /// may be written as just its name.
    struct Variant or just name {
        /// The variant's position, from 0. This is what is encoded, unless the enum's `tag` is `value`.
        index: Option<Spanned<u16>>,
        name: Tried<Text>,
        /// In an enum with a `repr`: the variant's discriminant. By default, the previous one plus 1.
        value: Option<Spanned<i128>>,
        /// The named fields of a struct or struct variant, in the order in which they are encoded.
        fields as "struct": Option<Vec<Tried<Field>>>,
        /// The shapes of the fields of a tuple struct or tuple variant, in the order in which they
        /// are encoded.
        elements as "tuple": Option<Vec<Tried<Text>>>,
        /// A pattern for writing and parsing the variant as a string, such as `[{0}]`, where `{0}`
        /// stands for its first field.
        text: Option<Text>,
        /// For a variant in an envelope (a payload that starts with its format number): the first
        /// format number whose messages may have this variant.
        added_in: Option<u16>,
        /// Why this item should no longer be used, or what to use in its place.
        deprecated: Option<Text>,
        /// Documentation, in Markdown.
        doc: Option<String>,
        /// The contract version that added this item.
        since: Option<Text>,
    }

    /// A named bit.
    struct Flag {
        name: Tried<Text>,
        /// The bit's position, where 0 is the least significant.
        bit: Tried<Spanned<u16>>,
        /// Documentation, in Markdown.
        doc: Option<String>,
        /// The contract version that added this item.
        since: Option<Text>,
    }

    /// A placeholder for a type whose shape is not known yet. Shapes refer to it as `pending(Name)`.
    struct Pending {
        /// The task or team that will supply the definition of this placeholder type.
        work: Tried<String>,
        /// Documentation, in Markdown.
        doc: Option<String>,
        /// The contract version that added this item.
        since: Option<Text>,
    }

    /// A kind of data that mods (add-ons to an application) supply as RON files, with one entry in
    /// each file.
    struct Registry {
        /// The name of the struct that each of the registry's files holds.
        entry: Tried<Text>,
        /// The name of the `string` field that holds an entry's key.
        key_field: Tried<Text>,
        /// The directory of the registry's files inside a mod's folder, such as `data/items`.
        directory: Tried<Text>,
        /// The programs that load the registry, such as `server`.
        sides: Tried<Vec<String>>,
        /// The other registries (kinds of data file) that must be loaded before this one.
        reads: Option<Vec<Text>>,
        /// The phase of the application's loading in which these files are read. The name is only
        /// passed on, as a constant in the generated code.
        stage: Tried<String>,
        /// Declares which fields hold the keys of registry entries, like foreign keys in a
        /// database. Maps a field, such as `Item.icon` or `Action::Cast.0`, to the registry that it
        /// refers to.
        references: Option<Table<Text>>,
        /// Documentation, in Markdown.
        doc: Option<String>,
        /// The contract version that added this item.
        since: Option<Text>,
    }

    /// How messages are framed in a byte stream. A frame's content is a header, a payload and a CRC.
    struct Channel {
        framing: Tried<Framing>,
        /// The frame's CRC algorithm, by its name in the `crc` crate's catalogue, such as `CRC_32_ISCSI`.
        crc: Option<Text>,
        /// The maximum size of a frame's content in bytes: a number, or the name of a constant.
        max_frame: Tried<Spanned<Length>>,
        /// The struct that each frame starts with.
        header: Option<Text>,
        /// The header's integer field that holds a message's `id`.
        select: Option<Text>,
        /// The messages that a frame of this channel may carry.
        messages: Tried<Spanned<Vec<Tried<Message>>>>,
        /// Documentation, in Markdown.
        doc: Option<String>,
        /// The contract version that added this item.
        since: Option<Text>,
    }

    /// A message that a channel carries: a payload, with the id that selects it.
    struct Message {
        /// The number that identifies this message in a frame. It is sent in the header field that
        /// the channel's `select` names.
        id: Option<Spanned<i128>>,
        /// The message's name in generated code and in the output of the `capture` command. By
        /// default, the name of its payload.
        name: Option<Text>,
        /// The name of the message's payload.
        payload: Tried<Text>,
        /// Documentation, in Markdown.
        doc: Option<String>,
        /// The contract version that added this item.
        since: Option<Text>,
    }
}

/// A number of bytes, or the name of a constant.
#[derive(Debug)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema), schemars(untagged, inline))]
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
    /// Parses a contract.json. Returns `None` only after adding an error to `faults`.
    pub fn parse(source: &Source, faults: &mut Faults) -> Option<Self> {
        let root = json::parse(source).map_err(|fault| faults.push(fault)).ok()?;
        // Check the file's `format` version first. A file of another version would cause many
        // errors about unknown keys, which would hide the real problem.
        if let Some(node) = root.value.get("format")
            && let Json::Number(format) = &node.value
            && *format != FORMAT.to_string()
        {
            faults
                .error(node.span, format!("unsupported file format {format}"))
                .help(format!("this postcard-contract reads `\"format\": {FORMAT}`"));
            return None;
        }
        let mut contract = Self::read(&root, faults)?;
        if contract.payloads.is_none() && root.value.get("services").is_none() {
            contract.object.require("payloads", faults);
        }
        Some(contract)
    }
}
