//! Comparing the calls and topics of two services.

use std::collections::HashMap;

use super::addresses::{Addresses, Collision};
use crate::compat::api_change::{ApiChange, ItemKind};
use crate::compat::finding::Finding;
use crate::compat::label::Label;
use crate::compat::pair::{Match, Pair, Side};
use crate::compat::rule::{Rule, Verdict};
use crate::compat::spelling::Spelling;
use crate::compat::{fingerprint, schema_edits};
use crate::contract::{ChannelMessage, Checked, Direction, Payload, Service, ServiceMember};
use crate::diagnostic::one_line;

/// A finding, with the old messages that it affects in each direction.
pub struct Found<'c> {
    pub finding: Finding<'c>,
    pub messages: Vec<(Direction, &'c ChannelMessage)>,
    /// One of those messages, with the folded key that the new contract takes for one of its own.
    pub misread: Option<(Direction, ChannelMessage)>,
}

impl<'c> Found<'c> {
    pub fn new(finding: Finding<'c>, messages: Vec<(Direction, &'c ChannelMessage)>) -> Self {
        Self { finding, messages, misread: None }
    }
}

struct Members<'a, 'c> {
    contracts: Pair<&'c Checked>,
    services: Pair<&'c Service>,
    spelling: &'a Spelling,
    addresses: Addresses<'c>,
    found: &'a mut Vec<Found<'c>>,
    kept: Vec<Pair<&'c Payload>>,
}

/// Returns the payloads of the messages that keep their ids or keys.
pub fn compare<'c>(
    contracts: Pair<&'c Checked>,
    services: Pair<&'c Service>,
    spelling: &Spelling,
    found: &mut Vec<Found<'c>>,
) -> Vec<Pair<&'c Payload>> {
    let lists = services.map(|service| Vec::from_iter(service.calls_and_topics()));
    let lists = lists.as_ref().map(Vec::as_slice);
    let addresses = Addresses::new(lists, services.map(Service::shortest_key_width));
    let mut this = Members { contracts, services, spelling, addresses, found, kept: Vec::new() };
    // A member whose name is gone is paired with the one that has its kind, and its path or id.
    let address = |it: &ServiceMember<'c>| (it.topic_direction(), it.path, it.messages[0].1.id);
    let numbers: HashMap<_, _> = lists.old.iter().map(address).zip(0..).collect();
    let name = |it: &ServiceMember<'c>| {
        (it.topic_direction(), (!it.is_standard).then(|| spelling.key(&it.item.name)))
    };
    for found in lists.match_up(name, |_, it| numbers.get(&address(it)).copied()) {
        match found {
            Match::Both(members) => this.compare_member(members),
            Match::Removed(old) => this.report_removed(old),
            Match::Added(new) => this.report_added(new),
        }
    }
    this.kept
}

fn label(service: &Service, member: &ServiceMember<'_>) -> Label {
    Label::of(&service.item).member(ItemKind::Variant, member.item)
}

fn collides<'c>(
    label: &Label,
    Collision { to, folded_key, other_name: old_name }: Collision<'_>,
) -> Finding<'c> {
    let (harm, old_to_new, new_to_old) = match to {
        Direction::ToServer => {
            ("that server would mistake it for", Verdict::Safe, Verdict::Misread)
        }
        Direction::ToClient => (
            "a new client could not distinguish it from that server's",
            Verdict::Refused,
            Verdict::Refused,
        ),
    };
    let message = format!(
        "it is new, but an older server folds its key to {folded_key}, so {harm} `{old_name}`"
    );
    let finding = Finding { message, ..label.added(Rule::KeyCollides) };
    finding
        .change(Pair { old: old_name, new: &folded_key.to_string() })
        .verdicts(old_to_new, new_to_old)
}

/// Adds to `finding` that a peer with the contract `reader` takes a folded key for one of its own.
fn with_misreading<'c>(
    mut finding: Finding<'c>,
    reader: Side,
    collision: Option<Collision<'_>>,
) -> Finding<'c> {
    let Some(Collision { to, folded_key, other_name }) = collision else { return finding };
    let (verdict, which_peer, which_key) = match reader {
        Side::Old => (&mut finding.new_to_old, "an older", "new"),
        Side::New => (&mut finding.old_to_new, "a new", "old"),
    };
    *verdict = Verdict::Misread;
    let peer = if to == Direction::ToServer { "server" } else { "client" };
    finding.message += &format!(
        "; its {which_key} key folds to {folded_key}, which {which_peer} {peer} mistakes for its \
         own `{other_name}`"
    );
    finding.detail(&format!(", {which_key} key taken for {other_name}"))
}

impl<'c> Members<'_, 'c> {
    fn report_removed(&mut self, old: &ServiceMember<'c>) {
        let rule = old.topic_direction().map_or(Rule::CallRemoved, |_| Rule::TopicRemoved);
        let finding = label(self.services.old, old).removed(rule, self.services.new.item.span);
        self.report_given_up(Some(finding), old, old.messages.clone(), None);
    }

    /// Reports a change after which the `messages` of `old` may have lost their ids or keys.
    /// `kept_as` is the new member that stands for `old`.
    ///
    /// If another message has one of those, or has a key that folds to the same, the finding says
    /// so. That also keeps an accepted change from covering a later release that uses it again.
    fn report_given_up(
        &mut self,
        finding: Option<Finding<'c>>,
        old: &ServiceMember<'c>,
        messages: Vec<(Direction, &'c ChannelMessage)>,
        kept_as: Option<&ServiceMember<'c>>,
    ) {
        let Some(mut finding) = finding else { return };
        let holders = messages.iter().filter_map(|it| self.addresses.holder(Side::New, *it));
        let mut successors = Vec::from_iter(holders.map(|it| &it.item.name));
        successors.retain(|name| kept_as.is_none_or(|member| member.item.name != **name));
        successors.dedup();
        for name in successors {
            let noun = if self.services.new.is_postcard_rpc() { "key" } else { "id" };
            finding.message += &format!("; `{name}` now has its {noun}");
            finding = finding.detail(&format!(", followed by {name}"));
            finding = finding.verdicts(Verdict::Misread, Verdict::Misread);
        }
        let misread_by_new = |&(to, message): &(_, &ChannelMessage)| {
            let collision = self.addresses.misreading(Side::New, old, (to, message), kept_as)?;
            let folded = ChannelMessage { key: Some(collision.folded_key), ..message.clone() };
            Some((collision, (to, folded)))
        };
        let (collision, misread) = messages.iter().find_map(misread_by_new).unzip();
        finding = with_misreading(finding, Side::New, collision);
        if let Some(new) = kept_as {
            let is_affected = |it: &&(_, _)| messages.iter().any(|(to, _)| *to == it.0);
            for message in new.messages.iter().filter(is_affected) {
                let collision = self.addresses.misreading(Side::Old, new, *message, Some(old));
                finding = with_misreading(finding, Side::Old, collision);
                // Nothing beneath the change is compared, so a further edit must be another change.
                finding = finding.detail(&self.content(message.1));
            }
        }
        self.found.push(Found { finding, messages, misread });
    }

    fn report_added(&mut self, new: &ServiceMember<'c>) {
        let rule = new.topic_direction().map_or(Rule::CallAdded, |_| Rule::TopicAdded);
        let api = match new.topic_direction() {
            _ if !self.services.new.is_postcard_rpc() => Some(ApiChange::MessageAdded),
            Some(Direction::ToClient) => None,
            Some(Direction::ToServer) | None => Some(ApiChange::ServerMethodAdded),
        };
        let label = label(self.services.new, new);
        let collision = self.addresses.collision_of(new);
        let mut finding = collision.map_or(label.added(rule), |it| collides(&label, it)).api(api);
        let payloads = new.messages.iter().map(|(_, it)| self.contracts.new.payload_of(it));
        finding.payloads.extend(payloads.map(|payload| &*payload.item.name));
        self.found.push(Found::new(finding, Vec::new()));
    }

    fn compare_member(&mut self, members: Pair<&ServiceMember<'c>>) {
        let labels = Pair::from_fn(|side| label(self.services[side], members[side]));
        let messages = || members.old.messages.clone();
        let items = members.map(|member| member.item);
        if let Some(finding) = labels.renamed(ItemKind::Variant, items) {
            let is_the_same = self.spelling.same(items) || members.old.is_standard;
            let finding = if is_the_same { finding } else { finding.unconfirmed() };
            self.found.push(Found::new(finding, messages()));
        }
        if let Some(paths) = members.map(|it| it.path).both().filter(Pair::differs) {
            let paths = paths.map(|path| format!("`{}`", one_line(path)));
            let finding = labels.changed(Rule::PathChanged, "path", paths);
            return self.report_given_up(finding, members.old, messages(), Some(members.new));
        }
        // A reply has its call's id, so one edit of `id` may change the ids of both messages.
        let ids = members.map(|it| Vec::from_iter(it.messages.iter().filter_map(|it| it.1.id)));
        if ids.differs() && ids.old.len() == ids.new.len() {
            let finding = self.other_ids(&labels, members, ids);
            return self.report_given_up(finding, members.old, messages(), Some(members.new));
        }
        for pair in members.map(|member| &member.messages).zip() {
            let to = pair.old.0;
            let messages = pair.map(|(_, message)| *message);
            let finding = self.compare_keys(&labels, members, to, messages);
            self.report_given_up(finding, members.old, vec![*pair.old], Some(members.new));
            if !messages.map(|message| message.key).differs() {
                self.kept
                    .push(Pair::from_fn(|side| self.contracts[side].payload_of(messages[side])));
            }
        }
    }

    fn other_ids(
        &self,
        labels: &Pair<Label>,
        members: Pair<&ServiceMember<'c>>,
        ids: Pair<Vec<i128>>,
    ) -> Option<Finding<'c>> {
        let shown = ids.map(|ids| match ids[..] {
            [id, reply_id] if id != reply_id => format!("{id}, with reply id {reply_id}"),
            _ => ids[0].to_string(),
        });
        // An old peer misreads a new id that the old contract gave to another message.
        let is_reused = members.new.messages.iter().any(|message| {
            let holder = self.addresses.holder(Side::Old, *message);
            holder.is_some_and(|holder| holder.item.name != members.old.item.name)
        });
        let new_to_old = if is_reused { Verdict::Misread } else { Verdict::Refused };
        Some(labels.changed(Rule::IdChanged, "id", shown)?.verdicts(Verdict::Refused, new_to_old))
    }

    /// Reports a key that has changed, or a pinned key whose shape has. `messages` are those of
    /// `members` in the direction `to`.
    fn compare_keys(
        &self,
        labels: &Pair<Label>,
        members: Pair<&ServiceMember<'c>>,
        to: Direction,
        messages: Pair<&'c ChannelMessage>,
    ) -> Option<Finding<'c>> {
        let keys = messages.map(|message| message.key).both()?;
        let is_pinned = messages.map(|message| message.pinned_at.is_some());
        if !keys.differs() && !is_pinned.new {
            return None;
        }
        let role = members.old.role(to);
        let labels = labels.as_ref().map(|label| label.inside(&format!(".{role}")));
        let shapes = Pair::from_fn(|side| self.contracts[side].shape_of(messages[side]));
        let edits = schema_edits::describe(self.contracts, shapes, &format!("the {role}"));
        let api = edits.as_ref().map(|_| ApiChange::Restructured);
        let Pair { old, new } = keys;
        let finding = if keys.differs() {
            let cause = edits.unwrap_or_else(|| pin_edit(is_pinned).into());
            let mut message =
                format!("its {role} key was {old}, and is now {new}, because {cause}");
            let request_keys = members.map(|member| member.to_server()?.key).both();
            if request_keys.is_some_and(|keys| !keys.differs()) {
                message += "; the request keeps its key, so a server still runs the call";
            }
            labels.finding(Rule::KeyChanged, message).api(api)
        } else {
            let message = format!("its {role} key is pinned to {new}, but {}", edits?);
            labels.finding(Rule::PinnedShapeChanged, message).unconfirmed_with(
                "such an edit to a Rust type changes its real key, so import the service again; if \
                 the device's key is still this one, accept the change",
            )
        };
        Some(finding.change(keys))
    }

    /// What a message of the new contract holds, for a change after which that is not compared.
    fn content(&self, message: &ChannelMessage) -> String {
        fingerprint::of_payload(self.contracts.new, self.contracts.new.payload_of(message))
    }
}

/// The cause of a new key whose path and schema are the same.
fn pin_edit(is_pinned: Pair<bool>) -> &'static str {
    match is_pinned {
        Pair { old: true, new: true } => "its pin has changed",
        Pair { old: true, new: false } => "its pin is removed",
        Pair { old: false, .. } => "it is now pinned",
    }
}
