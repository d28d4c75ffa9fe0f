//! Generating the part of a service's server that reads: its request type and its dispatcher.
//!
//! The dispatcher calls no function of the user's. It returns each request, and the user's `switch`
//! then calls the function that writes the reply.

use super::api::{Api, Function, input_parameters, with_output_parameters};
use super::comments::{described, documented};
use super::enums::typedef_enum;
use super::frames::Frames;
use super::syntax::{block, switch, typedef_struct, with_break};
use crate::backend::c::names;
use crate::contract::{ChannelMessage, Service, ServiceMember};

pub struct Dispatcher<'a, 'c> {
    pub frames: &'a Frames<'a, 'c>,
    pub service: &'c Service,
}

/// The calls and then the topics that go to the server, each with its message.
pub fn routes(service: &Service) -> Vec<(ServiceMember<'_>, &ChannelMessage)> {
    let members = service.calls_and_topics();
    members.filter_map(|member| member.to_server().map(|message| (member, message))).collect()
}

impl Dispatcher<'_, '_> {
    pub fn emit(&self, api: &mut Api) {
        let frames = self.frames;
        self.add_request_type(api);
        if !self.service.is_postcard_rpc() {
            api.add_private(
                &frames.read_content(&frames.name("request"), "request", |it| self.tag(it)),
            );
        }
        api.add_private(&self.serve());
        if frames.channel.is_a_stream() {
            frames.add_stream_reader(api, &frames.name("dispatcher"), "dispatcher");
            api.add(&self.dispatch(), "");
        }
        if !frames.channel.is_a_stream() || self.service.is_postcard_rpc() {
            api.add(&self.dispatch_packet(), "");
        }
    }

    fn tag(&self, message: &ChannelMessage) -> String {
        self.frames.context.prefix.of_request(self.frames.owner, &message.item)
    }

    fn add_request_type(&self, api: &mut Api) {
        let frames = self.frames;
        let context = frames.context;
        let mut routes = routes(self.service);
        routes.retain(|(member, _)| !member.is_standard);
        let none = described(
            "There is nothing to serve: the frame is invalid, or the dispatcher has answered it.",
            &frames.name("request_none"),
        );
        let tags = routes.iter().map(|(member, it)| frames.enumerator(member.item, &self.tag(it)));
        let tag_type = frames.name("request_tag");
        let tags = typedef_enum(&tag_type, [none].into_iter().chain(tags), "");
        api.declarations.push(described("Identifies the call or topic that was received.", &tags));

        let status = format!("{} status;", context.name("frame_status"));
        let members = [
            vec![
                described("What was wrong with the frame, if anything.", &status),
                format!("{} caller;", context.name("caller")),
            ],
            frames.members(&tag_type, &Vec::from_iter(routes.iter().map(|(_, message)| *message))),
        ];
        let name = frames.name("request");
        let code = typedef_struct(&name, &members.concat());
        api.declarations
            .push(documented(&["A call or topic that the server has received.".into()], &code));
    }

    /// Returns `input`, and then the other parameters of each function. Only postcard-rpc has replies
    /// that the dispatcher itself writes.
    fn parameters(&self, input: &[String]) -> Vec<String> {
        let mut rest = vec![format!("{} *request", self.frames.name("request"))];
        if self.service.is_postcard_rpc() {
            rest = with_output_parameters(rest);
        }
        self.frames.arena().parameters(self.frames.context, input, &rest)
    }

    /// Returns the function that fills a request from a frame whose framing and CRC gave `kind`.
    fn serve(&self) -> Function {
        let context = self.frames.context;
        let input = [
            format!("{} kind", context.name("status_kind")),
            format!("{} content", context.name("bytes")),
            "bool is_packet".into(),
        ];
        let start = [
            format!("const {} caller = {{0, 0, is_packet}};", context.name("caller")),
            "request->caller = caller;".into(),
        ];
        let rest = if self.service.is_postcard_rpc() { self.serve_rpc() } else { self.serve_own() };
        Function {
            doc: "Fills `request` from a frame whose framing and CRC gave `kind`.".into(),
            result: "void".into(),
            name: self.frames.name("serve"),
            parameters: self.parameters(&input),
            body: [&start[..], &rest].concat(),
        }
    }

    fn serve_own(&self) -> Vec<String> {
        let frames = self.frames;
        let context = frames.context;
        let none = [format!("request->tag = {};", frames.name("request_none")), "return;".into()];
        let mut body = vec![
            format!("request->status = {};", frames.status_of_content("content", "request")),
            block(&format!("if (request->status.kind != {})", context.macro_name("OK")), &none),
        ];
        body.extend(self.service.header().zip(self.service.sequence).map(|(header, sequence)| {
            let member =
                names::member(&header.fields(context.contract).list[sequence.position].item);
            format!("request->caller.sequence = (uint64_t)request->header.{member};")
        }));
        body
    }

    fn serve_rpc(&self) -> Vec<String> {
        let frames = self.frames;
        let context = frames.context;
        let ok = context.macro_name("OK");
        let none = format!("request->tag = {};", frames.name("request_none"));
        let service = format!("&{}", frames.name("service"));
        let cases =
            routes(self.service).into_iter().enumerate().map(|(route, (member, message))| {
                let body = match member.is_standard {
                    true => self.answer_ping(&member, message),
                    false => {
                        with_break(frames.read_payload(message, "request", &self.tag(message)))
                    }
                };
                (route.to_string(), body)
            });
        let route = context
            .statement("rpc_route", &[&service, &"&content", &"&request->caller", &"&route"]);
        let error_reply = context.statement(
            "rpc_reply_to_error",
            &[&service, &"&request->caller", &"route", &"kind", &"out", &"capacity", &"written"],
        );
        vec![
            "*written = 0;".into(),
            none.clone(),
            "size_t route = SIZE_MAX;".into(),
            format!("if (kind == {ok}) kind = {route}"),
            format!("{} cause = {{{ok}, 0}};", context.name("status")),
            switch("route", cases.collect(), &["break;".into()]),
            format!("if (cause.kind != {ok}) kind = {};", context.error("BAD_PAYLOAD")),
            "request->status.kind = kind;".into(),
            "request->status.cause = cause;".into(),
            block(&format!("if (kind != {ok})"), &[none, error_reply]),
        ]
    }

    /// Returns the statements that answer postcard-rpc's own ping with the number that it holds.
    fn answer_ping(&self, ping: &ServiceMember<'_>, request: &ChannelMessage) -> Vec<String> {
        let frames = self.frames;
        let reply = frames.context.prefix.of_sender(frames.owner, "reply", ping.item);
        let answer =
            format!("kind = {reply}(&request->caller, &number, out, capacity, written).kind;");
        vec![block(
            "",
            &[
                format!("{} number;", frames.payload_name(request, "t")),
                format!(
                    "cause = {}(content.data, content.length, &number);",
                    frames.payload_name(request, "decode")
                ),
                block(
                    &format!("if (cause.kind == {})", frames.context.macro_name("OK")),
                    &[answer],
                ),
                "break;".into(),
            ],
        )]
    }

    fn call_serve(&self, content: &str, is_packet: bool) -> String {
        let serve = self.frames.name("serve");
        let arena = self.frames.arena().argument();
        let output = if self.service.is_postcard_rpc() { ", out, capacity, written" } else { "" };
        format!("{serve}(kind, {content}, {is_packet}, {arena}request{output});")
    }

    fn doc(&self, start: &str) -> String {
        let reply = " For a ping or an invalid request, this function puts the reply in `out`. \
                     Otherwise it sets `written` to 0.";
        let reply = if self.service.is_postcard_rpc() { reply } else { "" };
        format!("{start}{reply}{}", self.frames.arena().doc())
    }

    fn dispatch(&self) -> Function {
        let frames = self.frames;
        let input = [
            format!("{} *dispatcher", frames.name("dispatcher")),
            format!("{} *input", frames.context.name("bytes")),
        ];
        let serve = self.call_serve("dispatcher->stream.content", false);
        Function {
            doc: self.doc(
                "Consumes bytes from the front of `input` until a frame is complete or is known to \
                 be invalid, and then fills `request` and returns true. Returns false once `input` \
                 is empty, so call it in a loop. The request may point into `dispatcher`, and is \
                 valid until you call this function again.",
            ),
            result: "bool".into(),
            name: frames.name(&frames.arena().name("dispatch")),
            parameters: self.parameters(&input),
            body: [frames.feed("dispatcher"), vec![serve, "return true;".into()]].concat(),
        }
    }

    fn dispatch_packet(&self) -> Function {
        let frames = self.frames;
        Function {
            doc: self.doc(
                "Fills `request` from one whole packet. The request may point into the packet.",
            ),
            result: "void".into(),
            name: frames.name(&frames.arena().name("dispatch_packet")),
            parameters: self.parameters(&input_parameters()),
            body: [frames.open_packet(), vec![self.call_serve("content", true)]].concat(),
        }
    }
}
