//! Checks the contract's `services`, and lowers each to payloads and two channels.

mod addresses;
mod keys;
mod members;

use std::collections::HashSet;

pub use self::keys::derive_keys;
use self::members::Member;
use super::channels::crc;
use super::{Resolver, items, limits};
use crate::contract::{
    Call, Channel, ChannelMessage, Checked, Class, Direction, Directions, Framing, Header, Item,
    Payload, Select, Service, Topic, Trailing,
};
use crate::diagnostic::Faults;
use crate::json::Text;
use crate::model::{self, Table};

impl Resolver<'_, '_> {
    /// Adds each service to `contract`, with a payload for each request, response and topic. A
    /// faulty call or topic is reported and left out.
    pub(super) fn add_services(&mut self, model: &model::Contract, contract: &mut Checked) {
        let written = Table::entries(&model.payloads).iter();
        let mut payload_names: HashSet<_> = written.map(|(name, _)| name.value.clone()).collect();
        self.placeholders += usize::from(model.object.is_faulty("services"));
        for (name, written) in Table::entries(&model.services) {
            let Some(written) = written else {
                self.item(name, &None, &None);
                self.placeholders += 1;
                continue;
            };
            let mut service = self.empty_service(name, written, contract);
            refuse_taken_name(&service, model, self.faults);
            let members = self.members(&service.item, written);
            addresses::check(&service, written, &members, self.faults);
            for member in members {
                add_member(&mut service, member, contract, &mut payload_names, self.faults);
            }
            contract.services.push(service);
        }
    }

    /// Resolves the keys that a service shares with a channel.
    fn empty_service(
        &mut self,
        name: &Text,
        written: &model::Service,
        contract: &Checked,
    ) -> Service {
        let item = self.item(name, &written.doc, &written.since);
        let is_postcard_rpc = written.protocol.is_some();
        let is_faulty = |key| written.object.is_faulty(key);
        let model::Service { header, select, sequence, .. } = written;
        let own_keys =
            [("header", header), ("select", select), ("sequence", sequence), ("crc", &written.crc)];
        for (key, value) in own_keys {
            match value {
                Some(Text { span, .. }) if is_postcard_rpc => {
                    let message = format!("a postcard-rpc service has no `{key}`");
                    self.faults
                        .error(*span, message)
                        .help("postcard-rpc defines the layout of its frames");
                }
                Some(Text { span, .. })
                    if key != "crc" && header.is_none() && !is_faulty("header") =>
                {
                    self.faults.error(*span, format!("`{key}` needs a `header` beside it"));
                }
                _ => {}
            }
        }
        let framing = written.framing.or(is_postcard_rpc.then_some(Framing::Cobs));
        if framing.is_none() && !is_faulty("framing") && !is_faulty("protocol") {
            let message = format!("service `{}` is missing `framing` or `protocol`", item.name);
            let help = r#"add `"framing": "cobs"`, or `"protocol": "postcard-rpc"`"#;
            self.faults.error(item.span, message).help(help);
        }
        let framing = framing.unwrap_or(Framing::None);
        let header = header.as_ref().filter(|_| !is_postcard_rpc);
        let header = header.and_then(|name| self.header(&item, name, select, contract));
        let sequence = header.as_ref().zip(sequence.as_ref());
        let sequence = sequence.and_then(|(header, name)| self.sequence(header, name, contract));
        let crc = written.crc.as_ref().filter(|_| !is_postcard_rpc);
        let crc = crc.and_then(|name| self::crc(name, self.faults));
        let max_frame = self.max_frame(&written.max_frame, framing);
        let channels = Directions::from_fn(|to| Channel {
            item: Item {
                name: format!("{}-to-{to}", item.name),
                span: item.span,
                doc: Some(format!(
                    "The frames that the {to} of the `{}` service reads.",
                    item.name
                )),
                ..Item::default()
            },
            framing,
            crc,
            max_frame,
            max_frame_span: written.max_frame.0.as_ref().map_or(item.span, |it| it.span),
            header: header.clone(),
            is_postcard_rpc,
            messages: Vec::new(),
        });
        Service { item, channels, sequence, calls: Vec::new(), topics: Vec::new() }
    }

    fn sequence(&mut self, header: &Header, name: &Text, contract: &Checked) -> Option<Select> {
        let field = self.integer_field("sequence", name, header, contract)?;
        if header.select.is_some_and(|select| select.position == field.position) {
            let message = format!("`{}` holds the id, so it cannot be the `sequence`", name.value);
            self.faults
                .error(name.span, message)
                .help("give the header one field for `select` and another for `sequence`");
            return None;
        }
        Some(field)
    }
}

/// `capture` takes the name of a channel or of a service, and a service's channels have modules
/// beside the contract's own.
fn refuse_taken_name(service: &Service, model: &model::Contract, faults: &mut Faults) {
    let Item { name, span, .. } = &service.item;
    let channels = Direction::BOTH.map(|to| &service.channels[to].item.name);
    for (Text { value: taken, .. }, _) in Table::entries(&model.channels) {
        if taken == name {
            faults.error(*span, format!("`{name}` is both a channel and a service"));
        } else if channels.contains(&taken) {
            let message = format!("service `{name}` needs the name of the channel `{taken}`");
            faults.error(*span, message).help("rename the channel");
        }
    }
}

fn add_member(
    service: &mut Service,
    member: Member,
    contract: &mut Checked,
    payload_names: &mut HashSet<String>,
    faults: &mut Faults,
) {
    let noun = member.noun();
    let Member { item, path, is_standard, messages } = member;
    let is_call = messages.len() == 2;
    let mut positions = Directions::default();
    let mut last_direction = Direction::ToClient;
    let mut is_reported = !items::is_valid_name(&service.item.name);
    for message in messages {
        let role = match message.to {
            _ if !is_call => None,
            Direction::ToServer => Some("request"),
            Direction::ToClient => Some("response"),
        };
        let parts = [&*service.item.name, &item.name].into_iter().chain(role);
        let name = Vec::from_iter(parts).join("-");
        let fault = match payload_names.insert(name.clone()) {
            false => Some("which another payload has"),
            true => (name.len() > limits::NAME_LENGTH).then_some("which is too long"),
        };
        if let Some(fault) = fault.filter(|_| !std::mem::replace(&mut is_reported, true)) {
            let own = &item.name;
            let message = format!("{noun} `{own}` needs the payload name `{name}`, {fault}");
            faults
                .error(item.span, message)
                .help("rename one of them; these names never go on the wire");
        }
        let doc = format!(
            "The {} of the {noun} `{}` of the `{}` service.",
            role.unwrap_or("message"),
            item.name,
            service.item.name
        );
        let payload_item = Item { name, span: item.span, doc: Some(doc), ..Item::default() };
        let mut payload = Payload::of_shape(payload_item, message.shape, None);
        payload.is_of_a_service = true;
        if let Class::Schema(schema) = &mut payload.class {
            schema.shape_span = message.shape_span;
            // postcard-rpc's own server ignores the bytes after a body. A client refuses them,
            // since the protocol has no CRC, and they show that two frames have run together.
            if service.is_postcard_rpc() && message.to == Direction::ToServer {
                schema.trailing = Trailing::Ignore;
            }
        }
        let listed = &mut service.channels[message.to].messages;
        positions[message.to] = listed.len();
        last_direction = message.to;
        listed.push(ChannelMessage {
            item: Item { deprecated: None, ..item.clone() },
            id: message.id.map(|id| id.value),
            key: message.pinned_key.as_ref().map(|key| key.value),
            pinned_at: message.pinned_key.map(|key| key.span),
            payload: contract.payloads.len(),
        });
        contract.payloads.push(payload);
    }
    let path = path.map(|path| path.value);
    if is_call {
        service.calls.push(Call { item, path, is_standard, messages: positions });
    } else {
        let to = last_direction;
        service.topics.push(Topic { item, path, is_standard, to, message: positions[to] });
    }
}

/// Reports each field of a service's header that a client could not fill in. Call this once the
/// contract has its defaults.
pub fn check_header_defaults(contract: &Checked, faults: &mut Faults) {
    for service in &contract.services {
        for field in service.fixed_header_fields(contract) {
            if contract.default_of_field(field).is_none() {
                let message = format!("`{}` needs a `default`", field.item.name);
                faults.error(field.item.span, message).help(format!(
                    "service `{}` writes it in each header, and sets only `select` and `sequence`",
                    service.item.name
                ));
            }
        }
    }
}
