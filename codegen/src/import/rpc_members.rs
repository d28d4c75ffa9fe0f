//! Turns the traced rows of a service into its calls and topics, keeping what the contract already
//! says about each. Every key is pinned here, and [`super::rpc_pins`] removes the pins that are not
//! needed once the shapes are merged.

use std::collections::HashSet;

use heck::ToKebabCase;
use itertools::Itertools;
use syn::Type;

use super::crate_source::{Def, RpcTrait, path_segments};
use super::document::{Document, service_messages};
use super::error::ImportError;
use super::json_edit::{Object, items, number, text};
use super::names::{first_free, normalized, sanitized};
use super::roots::{Root, Roots};
use super::rpc_standard::standard_messages;
use super::rpc_tables::{Row, TableService};
use crate::check::limits;
use crate::contract::Direction;
use crate::json::Json;
use crate::probe::protocol::{Address, Trace};

/// The keys of a call or topic that follow its address and shapes.
const REMARKS: [&str; 4] = ["origin", "deprecated", "doc", "since"];

/// A row, with what the probe found out about it.
struct Member<'a> {
    row: &'a Row<'a>,
    path: &'a str,
    /// The index in `Trace::roots` and the address of each of the row's messages.
    messages: Vec<(usize, &'a Address)>,
    /// The direction of a topic, if its table or the contract gives one.
    to: Option<&'a str>,
    /// The call or topic of the contract that this row was before.
    old: Option<&'a Json>,
}

impl Member<'_> {
    fn marker(&self) -> &str {
        &self.row.written.marker.name
    }

    fn is_call(&self) -> bool {
        self.row.written.kind == RpcTrait::Endpoint
    }

    /// Returns the direction, if it is known, and the key of each of the row's messages.
    fn keys(&self) -> Vec<(Option<Direction>, &[u8])> {
        let directions = match self.is_call() {
            true => vec![Some(Direction::ToServer), Some(Direction::ToClient)],
            false => vec![self.to.and_then(Direction::to_side)],
        };
        directions.into_iter().zip(self.messages.iter().map(|(_, it)| &it.key[..])).collect()
    }

    /// Whether this row repeats one of the protocol's own, with the same directions and keys.
    fn is_standard(&self) -> bool {
        let standard: Vec<_> = standard_messages().filter(|it| it.path == self.path).collect();
        let keys = self.keys();
        standard.len() == keys.len()
            && keys.into_iter().all(|(to, key)| {
                standard
                    .iter()
                    .any(|it| it.key.as_bytes() == key && to.is_none_or(|to| to == it.to))
            })
    }

    /// The key of the service that lists this member.
    fn list(&self) -> &'static str {
        if self.is_call() { "calls" } else { "topics" }
    }

    /// The marker's name without its suffix, such as `set-led` for `SetLedEndpoint`.
    fn plain_name(&self) -> String {
        let stem = self.marker().strip_suffix(self.row.written.kind.name());
        let names = stem.into_iter().chain([self.marker()]).map(ToKebabCase::to_kebab_case);
        names.filter_map(|name| sanitized(&name)).next().unwrap_or_else(|| "unnamed".into())
    }
}

/// Adds `service` and the payloads of its messages to `roots`. `next_root` is the index in
/// `trace.roots` of its first message, and is moved past its last.
pub fn add_service(
    roots: &mut Roots,
    service: &TableService<'_>,
    old: &Document<'_>,
    trace: &Trace,
    next_root: &mut usize,
) -> Result<(), ImportError> {
    let name = &*service.name;
    let written = old.service(name).unwrap_or(&Json::Null);
    let traced = service.rows.iter().filter_map(|row| {
        let positions = *next_root..*next_root + row.messages().len();
        *next_root = positions.end;
        let messages = positions.map(|at| Some((at, trace.roots.get(at)?.address.as_ref()?)));
        let messages: Vec<_> = messages.collect::<Option<_>>()?;
        let Address { path, is_to_server, .. } = messages.first()?.1;
        let to = is_to_server.map(|it| if it { "server" } else { "client" });
        Some(Member { row, path, messages, to, old: None })
    });
    let mut members: Vec<_> = traced.collect();
    refuse_unread_rows(&members)?;
    pair_with_old(&mut members, written);
    members.retain(|member| !member.is_standard());
    let (members, undirected): (Vec<_>, Vec<_>) =
        members.into_iter().partition(|it| it.is_call() || it.to.is_some());
    roots.undirected.extend(undirected.iter().map(|topic| explain_no_direction(topic, name)));
    refuse_standard_addresses(&members)?;
    refuse_repeated_paths(&members, name)?;

    let mut json = Object::of(Some(written));
    json.fill("protocol", Some("postcard-rpc"));
    json.set_before(&["max_frame", "calls", "topics"], "origin", &*service.origin);
    json.fill("max_frame", Some(number(limits::FRAME_SIZE)));
    let names = names_of(&members, name, old);
    let mut positions = Vec::new();
    for (list, followers) in [("calls", &["topics"][..]), ("topics", &[])] {
        let before = items(written, list);
        let place = |it: &Member<'_>| {
            before.iter().position(|old| it.old.is_some_and(|it| std::ptr::eq(it, *old)))
        };
        let own = members.iter().zip(&names).filter(|(member, _)| member.list() == list);
        let own = own.sorted_by_key(|(member, _)| place(member).unwrap_or(usize::MAX));
        let rows = own.map(|(member, name)| {
            positions.extend(member.messages.iter().map(|(position, _)| *position));
            member_json(member, name, &members)
        });
        match rows.collect::<Vec<_>>() {
            rows if !rows.is_empty() => json.set_before(followers, list, rows),
            _ if !before.is_empty() => json.remove(&[list]),
            _ => {}
        }
    }
    let json = Json::from(json);
    let payloads = service_messages(name, &json).into_iter().zip(positions);
    roots.payloads.extend(payloads.map(|((payload, _), whole)| Root {
        payload,
        whole,
        parts: None,
        origin: None,
        is_of_a_service: true,
    }));
    roots.services.push((name.into(), json));
    Ok(())
}

/// Fails if the compiled list of a table has a path that none of the `members` has.
fn refuse_unread_rows(members: &[Member<'_>]) -> Result<(), ImportError> {
    let standard = standard_messages().map(|it| -> &str { it.path });
    let known: HashSet<_> = members.iter().map(|it| it.path).chain(standard).collect();
    for member in members {
        let mut listed = member.messages.iter().flat_map(|(_, address)| &address.listed);
        if let Some(path) = listed.find(|path| !known.contains(path.as_str())) {
            return Err(ImportError::Request(format!(
                "a table in `{}` is compiled with a row for {path:?}, which cannot be read from \
                 its source",
                member.row.module
            )));
        }
    }
    Ok(())
}

/// Finds the call or topic of the service `written` that each of `members` was. A topic with no
/// direction of its own takes the contract's.
fn pair_with_old<'a>(members: &mut [Member<'a>], written: &'a Json) {
    let rules: [fn(&Member<'_>, &Json) -> bool; 4] = [
        |new, old| text(old, "path") == Some(new.path) && text(old, "to") == new.to,
        |new, old| text(old, "origin") == Some(new.marker()),
        |new, old| text(old, "path") == Some(new.path),
        |new, old| text(old, "name") == Some(&new.plain_name()),
    ];
    for list in ["calls", "topics"] {
        let mut unpaired = items(written, list);
        for is_same in rules {
            for member in members.iter_mut().filter(|it| it.list() == list && it.old.is_none()) {
                let position = unpaired.iter().position(|old| is_same(member, old));
                member.old = position.map(|at| unpaired.remove(at));
                member.to = member.to.or_else(|| text(member.old?, "to"));
            }
        }
    }
}

fn explain_no_direction(topic: &Member<'_>, service: &str) -> String {
    format!(
        "`{}` is in no `topics!` table, so it has no direction, and service `{service}` lacks it\n  \
         = help: move it into a table, or add it to `topics` with the right `to`, and import again: \
         {{ \"name\": \"{}\", \"path\": {}, \"to\": \"client\", \"shape\": \"unit\" }}",
        topic.marker(),
        topic.plain_name(),
        Json::from(topic.path)
    )
}

/// Fails if one of `members` has a path or key that no service may have in that direction.
fn refuse_standard_addresses(members: &[Member<'_>]) -> Result<(), ImportError> {
    let clashes = |member: &&Member<'_>| {
        standard_messages().filter(|it| it.path == member.path).any(|it| {
            let is_taken = |key| it.is_in_every_service || it.key.as_bytes() == key;
            member.keys().into_iter().any(|(to, key)| to == Some(it.to) && is_taken(key))
        })
    };
    let Some(member) = members.iter().find(clashes) else { return Ok(()) };
    Err(ImportError::Request(format!(
        "`{}::{}` has postcard-rpc's own path {:?}, but not that row's types and directions; a \
         service cannot have both, so give it another path",
        member.row.module,
        member.marker(),
        member.path
    )))
}

fn refuse_repeated_paths(members: &[Member<'_>], service: &str) -> Result<(), ImportError> {
    for to in Direction::BOTH.map(|to| to.to_string()) {
        let sent = members.iter().filter(|it| it.to.is_none_or(|own| own == to));
        let mut pairs = sent.sorted_by_key(|member| member.path).tuple_windows();
        if let Some((first, second)) = pairs.find(|(first, second)| first.path == second.path) {
            let [one, other] =
                [first, second].map(|it| format!("{}::{}", it.row.module, it.marker()));
            let help = if first.row.module == second.row.module {
                "a service can use a path only once in each direction, so change one of the paths"
                    .into()
            } else {
                format!("if they are for two devices, choose with `--service {service}=MODULE`")
            };
            let path = first.path;
            return Err(ImportError::Request(format!(
                "`{one}` and `{other}` both have the path {path:?}; {help}"
            )));
        }
    }
    Ok(())
}

/// Returns the name of each of `members`. One that the contract has keeps its name. A new one gets
/// a name that no other member has, and whose payloads' names are free too.
fn names_of(members: &[Member<'_>], service: &str, old: &Document<'_>) -> Vec<String> {
    let claims = |member: &Member<'_>, name: &str| {
        let roles = if member.is_call() { &["", "-request", "-response"][..] } else { &[""] };
        Vec::from_iter(roles.iter().map(|role| normalized(&format!("{service}-{name}{role}"))))
    };
    let kept: Vec<_> = members.iter().map(|member| text(member.old?, "name")).collect();
    let mut taken: HashSet<_> = old.payloads().iter().map(|(name, _)| normalized(name)).collect();
    for (member, name) in members.iter().zip(&kept) {
        taken.extend(name.iter().flat_map(|name| claims(member, name)));
    }
    let name_of = |(member, kept): (&Member<'_>, Option<&str>)| {
        let mut claim = |name: &str| {
            let is_free = claims(member, name).iter().all(|it| !taken.contains(it));
            taken.extend(claims(member, name).into_iter().filter(|_| is_free));
            is_free
        };
        kept.map(String::from).unwrap_or_else(|| match member.plain_name() {
            plain if claim(&plain) => plain,
            plain => {
                first_free(&sanitized(&member.marker().to_kebab_case()).unwrap_or(plain), claim)
            }
        })
    };
    members.iter().zip(kept).map(name_of).collect()
}

/// Returns the JSON of `member`, which is one of `all`. The merge fills in its shapes.
fn member_json(member: &Member<'_>, name: &str, all: &[Member<'_>]) -> Json {
    let mut json = Object::of(member.old);
    json.set("name", name);
    json.set("path", member.path);
    let keys = member.messages.iter().map(|(_, address)| Json::String(hex::encode(address.key)));
    if let Some(to) = member.to {
        json.set("to", to);
        json.set("shape", "unit");
        keys.for_each(|key| json.set_before(&REMARKS, "key", key));
    } else {
        let roles = ["request", "response"];
        roles.iter().for_each(|role| json.set(role, "unit"));
        let mut pins = Object::of(json.get("keys"));
        roles.iter().zip(keys).for_each(|(role, key)| pins.set_before(&["response"], role, key));
        json.set_before(&REMARKS, "keys", pins);
    }
    json.set_before(&REMARKS, "origin", member.marker());
    let own = member.row.written.marker.attributes.doc.as_deref();
    json.fill("doc", own.or_else(|| doc_of_first_message(member.row, all)));
    json.into()
}

/// Returns the first paragraph of the docs of a row's request or topic type, if that type is the
/// user's own, and no other message has it.
fn doc_of_first_message<'a>(row: &Row<'a>, all: &[Member<'a>]) -> Option<&'a str> {
    let def_of = |row: &Row<'a>, ty: &Type| {
        let Type::Path(named) = ty else { return None };
        let found = row.scope.find(&path_segments(&named.path), Def::is_type)?;
        found.scope.is_local().then_some(found.def)
    };
    let def = def_of(row, &row.messages().first()?.ty)?;
    let doc = def.attributes.doc.as_deref()?;
    let uses =
        all.iter().flat_map(|it| it.row.messages().iter().map(|field| def_of(it.row, &field.ty)));
    let is_its_own = uses.flatten().filter(|used| std::ptr::eq(*used, def)).count() == 1;
    doc.split("\n\n").next().filter(|_| is_its_own)
}
