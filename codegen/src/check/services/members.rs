//! Resolves the calls and topics of a service, and adds those that its protocol supplies.

use std::collections::HashSet;

use crate::check::{Resolver, items, limits, shape};
use crate::contract::{Direction, Int, Item, Key, Scalar, Shape};
use crate::json::{Spanned, Text};
use crate::model::{self, Object, Tried, missing_keys};
use crate::source::Span;

/// A call or a topic.
pub struct Member {
    pub item: Item,
    pub path: Option<Text>,
    pub is_standard: bool,
    /// A call's request and response, or a topic's one message.
    pub messages: Vec<MemberMessage>,
}

pub struct MemberMessage {
    pub to: Direction,
    pub shape: Shape,
    pub shape_span: Span,
    pub id: Option<Spanned<i128>>,
    pub pinned_key: Option<Spanned<Key>>,
}

impl Member {
    pub fn noun(&self) -> &'static str {
        if self.messages.len() == 2 { "call" } else { "topic" }
    }
}

/// The keys of a call or topic that say where its frames go, each with its span if it is written.
struct AddressKeys<'m> {
    object: &'m Object,
    /// The keys that only a postcard-rpc service takes, starting with the required `path`.
    with_protocol: [(&'static str, Option<Span>); 2],
    /// The keys that only a service with a `select` takes, starting with the required `id`.
    with_select: Vec<(&'static str, Option<Span>)>,
}

impl Resolver<'_, '_> {
    /// Returns the members of the service `owner` that have no error of their own.
    pub(super) fn members(&mut self, owner: &Item, written: &model::Service) -> Vec<Member> {
        let calls = written.calls.as_deref().unwrap_or_default();
        let topics = written.topics.as_deref().unwrap_or_default();
        let count = calls.len() + topics.len();
        let has_faulty_list = ["calls", "topics"].iter().any(|key| written.object.is_faulty(key));
        if count == 0 && !has_faulty_list && written.protocol.is_none() {
            let message = format!("service `{}` has no calls and no topics", owner.name);
            self.faults.error(owner.span, message);
        }
        if self.exceeds(owner, "calls and topics", count, limits::VARIANTS) {
            return Vec::new();
        }
        let mut members = Vec::new();
        members.extend(calls.iter().filter_map(|it| self.call(it.0.as_ref()?, written)));
        members.extend(topics.iter().filter_map(|it| self.topic(it.0.as_ref()?, written)));
        self.placeholders += count - members.len() + usize::from(has_faulty_list);

        self.refuse_repeats("call or topic", members.iter().map(|member| &member.item));
        let mut names = HashSet::new();
        members.retain(|member| names.insert(member.item.name.clone()));
        if written.protocol.is_some() {
            members.extend(standard_members(owner.span, &names));
        }
        members
    }

    fn call(&mut self, call: &model::Call, service: &model::Service) -> Option<Member> {
        let item = self.named_member(&call.name, &call.doc, &call.since, &call.deprecated);
        let keys = AddressKeys {
            object: &call.object,
            with_protocol: [
                ("path", span_of(&call.path)),
                ("keys", call.keys.as_ref().map(|keys| keys.object.span)),
            ],
            with_select: vec![("id", span_of(&call.id)), ("reply_id", span_of(&call.reply_id))],
        };
        let has_address = self.has_address("call", item.as_ref(), &keys, service);
        let pins = call.keys.as_ref();
        let pinned = pins.and_then(|keys| keys.request.as_ref());
        let request = self.message(Direction::ToServer, &call.request, &call.id, pinned);
        let pinned = pins.and_then(|keys| keys.response.as_ref());
        let reply_id = if call.reply_id.is_some() { &call.reply_id } else { &call.id };
        let response = self.message(Direction::ToClient, &call.response, reply_id, pinned);
        let has_faulty_pin = pins.is_some_and(|keys| keys.object.has_faulty_key());
        let member = Member {
            item: item?,
            path: call.path.clone(),
            is_standard: false,
            messages: vec![request?, response?],
        };
        (has_address && !has_faulty_pin).then_some(member)
    }

    fn topic(&mut self, topic: &model::Topic, service: &model::Service) -> Option<Member> {
        let item = self.named_member(&topic.name, &topic.doc, &topic.since, &topic.deprecated);
        let keys = AddressKeys {
            object: &topic.object,
            with_protocol: [("path", span_of(&topic.path)), ("key", span_of(&topic.key))],
            with_select: vec![("id", span_of(&topic.id))],
        };
        let has_address = self.has_address("topic", item.as_ref(), &keys, service);
        let to = topic.to.0.unwrap_or(Direction::ToClient);
        let message = self.message(to, &topic.shape, &topic.id, topic.key.as_ref())?;
        let path = topic.path.clone();
        has_address.then_some(Member {
            item: item?,
            path,
            is_standard: false,
            messages: vec![message],
        })
    }

    fn named_member(
        &mut self,
        Tried(name): &Tried<Text>,
        doc: &Option<String>,
        since: &Option<Text>,
        deprecated: &Option<Text>,
    ) -> Option<Item> {
        let item = match name {
            Some(name) => self.item(name, doc, since),
            None => {
                since.iter().for_each(|since| _ = items::version(since, self.faults));
                Item::default()
            }
        };
        Some(self.deprecated(item, deprecated)).filter(|item| items::is_valid_name(&item.name))
    }

    /// Checks that a member has the keys that its kind of service needs, and none of the others.
    /// Returns `false` if any key of the member is faulty.
    fn has_address(
        &mut self,
        noun: &str,
        item: Option<&Item>,
        keys: &AddressKeys<'_>,
        service: &model::Service,
    ) -> bool {
        let is_unknown = |key| service.object.is_faulty(key);
        if is_unknown("protocol") {
            return false;
        }
        let has_protocol = service.protocol.is_some();
        let has_select = !has_protocol && service.select.is_some();
        let without_select = match has_protocol {
            true => "is not for a postcard-rpc service, which tells its frames apart by `path`",
            false => "needs a `header` with a `select` field to hold it",
        };
        let groups = [
            (&keys.with_protocol[..], has_protocol, r#"needs `"protocol": "postcard-rpc"`"#),
            (&keys.with_select[..], has_select, without_select),
        ];
        let mut is_valid = !keys.object.has_faulty_key() && !is_unknown("select");
        for (group, is_allowed, reason) in groups {
            let (required, required_span) = group[0];
            let stray = group.iter().find_map(|(key, span)| Some((key, (*span)?)));
            if is_allowed && required_span.is_none() && !keys.object.is_faulty(required) {
                let own = item.map_or("?", |item| &item.name);
                let span = item.map_or(keys.object.brace(), |item| item.span);
                let help = match required {
                    "id" => r#"add it, as in `"id": 1`"#.into(),
                    _ => missing_keys::help(required),
                };
                self.faults
                    .error(span, format!("{noun} `{own}` is missing `{required}`"))
                    .help(help);
                is_valid = false;
            } else if let Some((key, span)) = stray.filter(|_| !is_allowed) {
                if !(required == "id" && is_unknown("select")) {
                    self.faults.error(span, format!("`{key}` {reason}"));
                }
                return false;
            }
        }
        is_valid
    }

    fn message(
        &mut self,
        to: Direction,
        Tried(shape): &Tried<Text>,
        id: &Option<Spanned<i128>>,
        pinned_key: Option<&Text>,
    ) -> Option<MemberMessage> {
        let key = pinned_key.map(|text| self.key(text));
        let text = shape.as_ref()?;
        let shape = shape::resolve(text, &self.scope, self.faults)?;
        let pinned_key = match key {
            Some(key) => Some(key?),
            None => None,
        };
        Some(MemberMessage { to, shape, shape_span: text.span, id: id.clone(), pinned_key })
    }

    fn key(&mut self, Text { value, span }: &Text) -> Option<Spanned<Key>> {
        let is_hex = value.len() == 16 && value.bytes().all(|byte| byte.is_ascii_hexdigit());
        let digits = u64::from_str_radix(value, 16).ok().filter(|_| is_hex);
        if digits.is_none() {
            let help = "write its 8 bytes in their order on the wire, as in `917c6cf224efede8`";
            self.faults.error(*span, "a key is 16 hex digits").help(help);
        }
        Some(Spanned { value: Key::new(digits?), span: *span })
    }
}

fn span_of<T>(key: &Option<Spanned<T>>) -> Option<Span> {
    key.as_ref().map(|key| key.span)
}

/// Returns postcard-rpc's ping and logging. If one of the service's own members has such a name, the
/// standard member gets `standard-` in front of its own.
fn standard_members(span: Span, taken: &HashSet<String>) -> [Member; 2] {
    let member = |name: &str, doc: &str, messages: &[(Direction, Scalar)]| {
        let is_taken = |own: &String| own.replace(['-', '_'], "").eq_ignore_ascii_case(name);
        let prefix = if taken.iter().any(is_taken) { "standard-" } else { "" };
        let message = |(to, scalar): &(Direction, Scalar)| MemberMessage {
            to: *to,
            shape: Shape::Scalar(*scalar),
            shape_span: span,
            id: None,
            pinned_key: None,
        };
        let doc = Some(doc.into());
        Member {
            item: Item { name: format!("{prefix}{name}"), span, doc, ..Item::default() },
            path: Some(Text { value: format!("postcard-rpc/{name}"), span }),
            is_standard: true,
            messages: messages.iter().map(message).collect(),
        }
    };
    let number = Scalar::Int(Int::U32);
    [
        member(
            "ping",
            "Sends a number, which the server sends back. Some firmware does not serve this call.",
            &Direction::BOTH.map(|to| (to, number)),
        ),
        member(
            "logging",
            "The lines of the server's log.",
            &[(Direction::ToClient, Scalar::String)],
        ),
    ]
}
