//! Finishes an imported postcard-rpc service once its shapes are known: removes each pinned key
//! that the contract derives anyway, and gives a new service its `max_frame`.

use super::document::Document;
use super::json_edit::{Object, get, items, number, text};
use crate::check::limits;
use crate::contract::{ChannelMessage, Checked, Direction, KeyDeriver, Service};
use crate::json::Json;

/// The least `max_frame` of a new service.
const LEAST_MAX_FRAME: usize = 1024;

/// What to tell the user about the imported services.
#[derive(Default)]
pub struct ServiceRemarks {
    /// They are shown when the contract is written.
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
    /// Phrases such as "the call `blink`".
    pub removed: Vec<String>,
}

struct Finisher<'a> {
    contract: &'a Checked,
    service: &'a Service,
    /// The service before the import, which is `null` if it is new.
    old: &'a Json,
    deriver: KeyDeriver<'a>,
    pinned: Vec<String>,
    remarks: &'a mut ServiceRemarks,
}

/// Returns `merged` with the services called `names` finished. In `merged`, and in its checked form
/// `contract`, each message of those services has the crate's key as a pin.
pub fn finish(
    merged: &Json,
    contract: &Checked,
    names: &[&str],
    old: &Document<'_>,
    remarks: &mut ServiceRemarks,
) -> Json {
    let mut whole = Object::of(Some(merged));
    whole.edit("services", |services| {
        for service in contract.services.iter().filter(|it| names.contains(&&*it.item.name)) {
            let name = &service.item.name;
            let old = old.service(name).unwrap_or(&Json::Null);
            let deriver = KeyDeriver::new(contract);
            let finisher =
                Finisher { contract, service, old, deriver, pinned: Vec::new(), remarks };
            services.edit(name, |json| finisher.finish(json));
        }
    });
    whole.into()
}

impl Finisher<'_> {
    fn finish(mut self, json: &mut Object) {
        let service = self.service;
        let merged = Json::from(json.clone());
        let calls = items(&merged, "calls").into_iter().zip(&service.calls).map(|(row, call)| {
            let name = &call.item.name;
            let old = self.old_member("calls", name).and_then(|old| get(old, "keys")).cloned();
            let roles = [("request", service.request(call)), ("response", service.response(call))];
            let mut row = Object::of(Some(row));
            row.edit("keys", |keys| {
                for (role, message) in roles {
                    let was_pinned = old.as_ref().is_some_and(|old| old.get(role).is_some());
                    let what = format!("the {role} of `{name}`");
                    if !self.needs_pin(call.path.as_deref(), message, what, was_pinned) {
                        keys.remove(&[role]);
                    }
                }
            });
            row.into()
        });
        let calls: Vec<Json> = calls.collect();
        let topics =
            items(&merged, "topics").into_iter().zip(&service.topics).map(|(row, topic)| {
                let name = &topic.item.name;
                let was_pinned =
                    self.old_member("topics", name).is_some_and(|it| it.get("key").is_some());
                let what = format!("the topic `{name}`");
                let mut row = Object::of(Some(row));
                if !self.needs_pin(topic.path.as_deref(), service.message(topic), what, was_pinned)
                {
                    row.remove(&["key"]);
                }
                row.into()
            });
        let topics: Vec<Json> = topics.collect();
        for (list, noun, rows) in [("calls", "call", calls), ("topics", "topic", topics)] {
            let names = items(self.old, list).into_iter().filter_map(|old| text(old, "name"));
            let gone = names.filter(|name| rows.iter().all(|row| text(row, "name") != Some(name)));
            self.remarks.removed.extend(gone.map(|name| format!("the {noun} `{name}`")));
            if !rows.is_empty() {
                json.set(list, rows);
            }
        }
        if !self.pinned.is_empty() {
            self.remarks.notes.push(format!(
                "note: service `{}` pins these keys to the crate's values, because they cannot be \
                 derived from the contract's shapes: {}",
                service.item.name,
                self.pinned.join(", ")
            ));
        }
        self.max_frame(json);
    }

    fn old_member(&self, list: &str, name: &str) -> Option<&Json> {
        items(self.old, list).into_iter().find(|old| text(old, "name") == Some(name))
    }

    /// Whether the real key of `message`, which `what` names, differs from its derived one.
    fn needs_pin(
        &mut self,
        path: Option<&str>,
        message: &ChannelMessage,
        what: String,
        was_pinned: bool,
    ) -> bool {
        let derived = self.deriver.key(path.unwrap_or_default(), self.contract.shape_of(message));
        let differs = derived.ok() != message.key;
        if differs {
            self.pinned.push(what);
        } else if was_pinned {
            self.remarks.removed.push(format!("the pinned key of {what}"));
        }
        differs
    }

    /// Chooses the `max_frame` of a new service. One that the contract has is never changed, since
    /// it is a fact about the device that the crate does not show.
    fn max_frame(&mut self, json: &mut Object) {
        let Self { contract, service, .. } = *self;
        let name = &service.item.name;
        let lengths = Direction::BOTH.into_iter().flat_map(|to| {
            let channel = &service.channels[to];
            let length = move |it| contract.content_lengths(channel, it);
            channel.messages.iter().map(move |it| (length(it), &it.item.name))
        });
        let lengths = lengths.filter_map(|(it, name)| Some((it.greatest.or(it.least)?, name)));
        let Some((longest, member)) = lengths.max() else { return };
        let stated = service.channels.to_server.max_frame.value;
        if self.old.get("max_frame").is_none() {
            let guess = longest.clamp(LEAST_MAX_FRAME, limits::FRAME_SIZE);
            json.set("max_frame", number(guess));
            self.remarks.notes.push(format!(
                "note: service `{name}` has a `max_frame` of {guess}, which is a guess; set it to the \
                 size of the device's buffers"
            ));
        } else if longest > stated {
            self.remarks.warnings.push(format!(
                "warning: `{member}` takes up to {longest} bytes, and service `{name}` has a \
                 `max_frame` of {stated}\n  = help: `max_frame` was not changed; raise it if the \
                 device's buffers are that large"
            ));
        }
    }
}
