//! The `services` of contract.json as they are written.

use super::read::{Object, Read, Tried, objects, string_enums};
use super::{Framing, Length};
use crate::diagnostic::Faults;
use crate::json::{Node, Spanned, Text};

string_enums! {
    /// A protocol that supplies a service's header, error and standard endpoints.
    enum Protocol { PostcardRpc = "postcard-rpc" }

    /// The side of a service that receives a message. The client makes calls, and the server
    /// answers them.
    enum Direction { ToServer = "server", ToClient = "client" }
}

objects! {
    /// Calls, which get a reply, and topics, which do not.
    struct Service {
        /// A protocol that supplies the header. Without it, describe the frames with `framing`,
        /// `header` and `select`, as for a channel.
        protocol: Option<Protocol>,
        /// The Rust crate or module that `import` takes the service's types from, such as `app` or
        /// `app::protocol`. With a `protocol`, it also has the tables of the calls and topics.
        #[expect(dead_code, reason = "`import` reads it from the JSON")]
        origin: Option<String>,
        /// How frames are delimited. With a `protocol`, the default is `cobs`.
        framing: Option<Framing>,
        /// The frame's CRC algorithm, by its name in the `crc` crate's catalogue, such as `CRC_32_ISCSI`.
        crc: Option<Text>,
        /// The maximum size of a frame's content in bytes: a number, or the name of a constant.
        max_frame: Tried<Spanned<Length>>,
        /// The struct that each frame starts with.
        header: Option<Text>,
        /// The header's integer field that holds the `id` of a call or topic.
        select: Option<Text>,
        /// The header's integer field that a reply copies from its request. Without it, one call
        /// runs at a time.
        sequence: Option<Text>,
        /// The requests that the server answers.
        calls: Option<Vec<Tried<Call>>>,
        /// The messages that get no reply.
        topics: Option<Vec<Tried<Topic>>>,
        /// Documentation, in Markdown.
        doc: Option<String>,
        /// The contract version that added this item.
        since: Option<Text>,
    }

    /// A request from the client, and the server's response to it.
    struct Call {
        name: Tried<Text>,
        /// With a `protocol`: the endpoint's path, such as `led/set`.
        path: Option<Text>,
        /// Without a `protocol`: the number in the header's `select` field.
        id: Option<Spanned<i128>>,
        /// The number in a reply's `select` field, if it is not `id`.
        reply_id: Option<Spanned<i128>>,
        /// The shape of the request, such as `SetLed` or `unit`.
        request: Tried<Text>,
        /// The shape of the response, such as `result<unit, LedError>`.
        response: Tried<Text>,
        /// With a `protocol`: the real keys, where they differ from those of the path and shapes.
        keys: Option<Keys>,
        /// The marker type of the row that `import` took this call from, such as `SetLedEndpoint`.
        #[expect(dead_code, reason = "`import` reads it from the JSON")]
        origin: Option<String>,
        /// Why this item should no longer be used, or what to use in its place.
        deprecated: Option<Text>,
        /// Documentation, in Markdown.
        doc: Option<String>,
        /// The contract version that added this item.
        since: Option<Text>,
    }

    /// The pinned keys of a call. Each is 16 hex digits: its bytes in their order on the wire.
    struct Keys {
        /// The key of the request.
        request: Option<Text>,
        /// The key of the response.
        response: Option<Text>,
    }

    /// A message that gets no reply.
    struct Topic {
        name: Tried<Text>,
        /// With a `protocol`: the topic's path, such as `temp/sample`.
        path: Option<Text>,
        /// Without a `protocol`: the number in the header's `select` field.
        id: Option<Spanned<i128>>,
        to: Tried<Direction>,
        /// The shape of the message.
        shape: Tried<Text>,
        /// With a `protocol`: the real key as 16 hex digits, if it differs from that of the path
        /// and shape.
        key: Option<Text>,
        /// The marker type of the row that `import` took this topic from, such as `SampleTopic`.
        #[expect(dead_code, reason = "`import` reads it from the JSON")]
        origin: Option<String>,
        /// Why this item should no longer be used, or what to use in its place.
        deprecated: Option<Text>,
        /// Documentation, in Markdown.
        doc: Option<String>,
        /// The contract version that added this item.
        since: Option<Text>,
    }
}
