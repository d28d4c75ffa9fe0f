//! Writing a contract from a device's description.

use std::collections::{BTreeSet, HashSet};

use heck::ToKebabCase;
use itertools::Itertools;
use postcard_schema::key::hash::fnv1a64_owned::hash_ty_path_owned;
use postcard_schema::schema::owned::OwnedNamedType;

use super::description::{Description, Part, TopicDirection};
use super::shapes::{Definitions, Names, PRIMITIVES};
use crate::contract::{Checked, Direction, Key, KeyDeriver, Service};
use crate::import::{Object, blank_contract, lay_out, number, standard_messages};
use crate::json::Json;
use crate::load::{LoadError, Loaded};

/// A device does not say how long its frames may be. With this, a client takes any likely one.
pub const MAX_FRAME: usize = 64 << 10;

/// The calls and topics that a device has, without postcard-rpc's own.
pub struct Discovered<'d> {
    members: Vec<Member<'d>>,
    types: Vec<OwnedNamedType>,
    /// The paths of those that are left out, because an earlier one has that path and direction.
    pub repeated_paths: Vec<&'d str>,
}

struct Member<'d> {
    path: &'d str,
    /// A call's request and response, or a topic's one message.
    messages: Vec<(Direction, Key)>,
}

/// What tells one message of a service from any other: its path, the side that it goes to, and its
/// key.
type MessageId<'a> = (&'a str, String, Key);

impl<'d> Discovered<'d> {
    pub fn new(description: &'d Description) -> Self {
        let key = |bytes: &[u8; 8]| Key::new(u64::from_be_bytes(*bytes));
        let primitive = |(ty, name): (_, &str)| OwnedNamedType { name: name.into(), ty };
        let mut types = Vec::from(PRIMITIVES.map(primitive));
        let mut members = Vec::new();
        for part in description.parts.iter().unique() {
            members.push(match part {
                Part::Type(named) => {
                    types.push(named.clone());
                    continue;
                }
                Part::Endpoint { path, request_key, response_key } => {
                    let keys = [request_key, response_key].map(key);
                    Member { path, messages: Direction::BOTH.into_iter().zip(keys).collect() }
                }
                Part::Topic { path, key: bytes, direction } => {
                    let to = match direction {
                        TopicDirection::ToServer => Direction::ToServer,
                        TopicDirection::ToClient => Direction::ToClient,
                    };
                    Member { path, messages: vec![(to, key(bytes))] }
                }
            });
        }
        let is_standard = |member: &Member<'_>| {
            standard_messages().any(|it| it.path == member.path && it.to == member.messages[0].0)
        };
        members.retain(|member| !is_standard(member));
        let mut taken = HashSet::new();
        let mut is_repeated = |member: &mut Member<'d>| {
            let addresses =
                Vec::from_iter(member.messages.iter().map(|(to, _)| (member.path, *to)));
            let is_repeated = addresses.iter().any(|address| taken.contains(address));
            taken.extend(addresses.into_iter().filter(|_| !is_repeated));
            is_repeated
        };
        let repeated_paths = members.extract_if(.., &mut is_repeated).map(|it| it.path).collect();
        Self { members, types, repeated_paths }
    }

    /// Returns a line for each path at which the device and `service` differ.
    pub fn differences_from(&self, service: &Service) -> Vec<String> {
        let id = |path, to: Direction, key| -> MessageId<'_> { (path, to.to_string(), key) };
        let members = self.members.iter();
        let theirs =
            members.flat_map(|it| it.messages.iter().map(|(to, key)| id(it.path, *to, *key)));
        let members = Vec::from_iter(service.calls_and_topics().filter(|it| !it.is_standard));
        let ours = members.iter().flat_map(|member| {
            member.messages.iter().filter_map(|(to, it)| Some(id(member.path?, *to, it.key?)))
        });
        let [theirs, ours]: [BTreeSet<_>; 2] = [theirs.collect(), ours.collect()];
        let paths = theirs.symmetric_difference(&ours).map(|(path, ..)| *path).dedup();
        let lines = paths.map(|path| {
            match [&theirs, &ours].map(|ids| ids.iter().any(|(own, ..)| *own == path)) {
                [true, false] => format!("only the device has `{path}`"),
                [false, true] => format!("only the contract has `{path}`"),
                _ => format!("`{path}` has a different type or direction on the device"),
            }
        });
        lines.collect()
    }

    /// Returns a contract called `name`, whose one service has that name too. `file` names the
    /// contract in an error.
    pub fn contract(&self, name: &str, file: &str) -> Result<Loaded, LoadError> {
        let types = self.members.iter().map(|member| {
            Vec::from_iter(member.messages.iter().map(|(_, key)| self.type_with(member.path, *key)))
        });
        let types = Vec::from_iter(types);
        let load = |json| Loaded::from_bytes(file.into(), lay_out(&json).as_bytes());
        // Keys can be derived only from a checked contract, so the first has them all pinned.
        let pinned = load(self.json(name, &types, |_| true))?.checked;
        let derived = derived_keys(&pinned);
        load(self.json(name, &types, |key| !derived.contains(&key)))
    }

    /// A description does not say which type a path has, so each is tried until one gives the key.
    fn type_with(&self, path: &str, key: Key) -> Option<&OwnedNamedType> {
        self.types.iter().find(|named| hash_ty_path_owned(path, named) == key.as_bytes())
    }

    /// `types` has the type of each message of each member, if the device sent it.
    fn json(
        &self,
        name: &str,
        types: &[Vec<Option<&OwnedNamedType>>],
        is_pinned: impl Fn(Key) -> bool,
    ) -> Json {
        let mut definitions = Definitions::default();
        let mut names = Names::default();
        let mut calls = Vec::new();
        let mut topics = Vec::new();
        for (Member { path, messages }, types) in self.members.iter().zip(types) {
            let name = names.claim(&path.to_kebab_case());
            let mut row =
                Object::from_iter([("name", Json::from(&*name)), ("path", Json::from(*path))]);
            let roles: &[&str] = if let [(to, _)] = messages[..] {
                row.set("to", &*to.to_string());
                &["shape"]
            } else {
                &["request", "response"]
            };
            let mut pins = Vec::new();
            for ((role, (_, key)), named) in roles.iter().zip(messages).zip(types) {
                let shape = match named {
                    Some(named) => definitions.shape(named),
                    None => definitions.add_pending(
                        &format!("{name}-{role}"),
                        "a type that the device did not send",
                    ),
                };
                row.set(role, &*shape);
                pins.extend(is_pinned(*key).then(|| (*role, Json::String(key.to_string()))));
            }
            if messages.len() == 1 {
                row.fill("key", pins.pop().map(|(_, key)| key));
                topics.push(row.into());
            } else {
                row.fill("keys", (!pins.is_empty()).then(|| Object::from_iter(pins)));
                calls.push(row.into());
            }
        }

        let doc = "Imported from a device. A device does not report its `max_frame`, or the bounds \
                   of its strings and collections.";
        let mut service = Object::from_iter([
            ("doc", doc.into()),
            ("protocol", "postcard-rpc".into()),
            ("max_frame", number(MAX_FRAME)),
        ]);
        for (list, rows) in [("calls", calls), ("topics", topics)] {
            service.fill(list, Some(rows).filter(|rows: &Vec<Json>| !rows.is_empty()));
        }
        let mut contract = blank_contract(name, "0.1.0");
        for (table, entries) in [("types", definitions.types), ("pending", definitions.pending)] {
            contract.fill(table, (!entries.is_empty()).then(|| Object::from_iter(entries)));
        }
        contract.set("services", Object::from_iter([(name, Json::from(service))]));
        contract.into()
    }
}

/// The keys of the messages that need no pin, because their paths and shapes give those keys.
fn derived_keys(contract: &Checked) -> BTreeSet<Key> {
    let mut deriver = KeyDeriver::new(contract);
    let members = contract.services.iter().flat_map(Service::calls_and_topics);
    let messages =
        members.flat_map(|it| it.messages.into_iter().map(move |(_, message)| (it.path, message)));
    let derived = messages.filter_map(|(path, message)| {
        deriver.key(path?, contract.shape_of(message)).ok().filter(|key| Some(*key) == message.key)
    });
    derived.collect()
}
