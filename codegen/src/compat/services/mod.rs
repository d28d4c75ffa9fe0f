//! Comparing services: their frames, and which call or topic each id or key stands for.

mod addresses;
mod members;
mod settings;

use self::members::Found;
use super::api_change::ItemKind;
use super::finding::{Finding, Severity};
use super::frame_witness::{MAX_WITNESSES, witness};
use super::label::Label;
use super::pair::{Match, Pair};
use super::rule::Rule;
use super::spelling::Spelling;
use crate::contract::{ChannelMessage, Checked, Direction, Payload, Service};
use crate::value::FrameCodec;

/// The parts of two services whose bytes are still to compare.
pub struct Kept<'c> {
    pub headers: Option<Pair<&'c Payload>>,
    /// The requests, responses and topics that keep their ids or keys.
    pub payloads: Vec<Pair<&'c Payload>>,
}

/// Adds to `findings` all that differs between the services but their payloads' bytes.
pub fn compare<'c>(
    contracts: Pair<&'c Checked>,
    spelling: &Spelling,
    findings: &mut Vec<Finding<'c>>,
) -> Vec<Kept<'c>> {
    let mut searches = 0..MAX_WITNESSES;
    let compare_pair = |services: Pair<&'c Service>| {
        let items = services.map(|service| &service.item);
        let labels = items.map(Label::of);
        let renamed = labels.renamed(ItemKind::Module, items);
        findings.extend(renamed.map(|it| if spelling.same(items) { it } else { it.unconfirmed() }));

        let all = messages_of(services.old);
        let of_settings = settings::compare(contracts, services, &labels).into_iter();
        let mut found = Vec::from_iter(of_settings.map(|it| Found::new(it, all.clone())));
        let mut payloads = Vec::new();
        if !services.map(Service::is_postcard_rpc).differs() {
            payloads = members::compare(contracts, services, spelling, &mut found);
        }
        for Found { mut finding, messages, misread } in found {
            let affected = messages.iter().map(|(_, it)| &*contracts.old.payload_of(it).item.name);
            finding.payloads.extend(affected);
            if finding.severity == Severity::Breaking && searches.next().is_some() {
                // The new contract would only refuse the whole key of a message that it misreads.
                let misread = misread.as_ref().map(|(to, message)| vec![(*to, message)]);
                let messages = misread.unwrap_or(messages);
                finding.witness = Direction::BOTH.into_iter().find_map(|to| {
                    let codecs = Pair::from_fn(|it| {
                        FrameCodec::new(contracts[it], &services[it].channels[to])
                    });
                    let own = messages.iter().filter(|it| it.0 == to).map(|it| it.1);
                    witness(codecs.as_ref(), own, finding.rule)
                });
            }
            findings.push(finding);
        }
        Kept { headers: services.map(|it| Some(&it.header()?.payload)).both(), payloads }
    };
    let (pairs, unpaired) = pair_up(contracts, spelling);
    let kept = pairs.into_iter().map(compare_pair).collect();
    findings.extend(unpaired);
    kept
}

/// Pairs each old service with the new one that has its name, or else all its calls and topics.
/// Also returns a finding for each service that is left.
fn pair_up<'c>(
    contracts: Pair<&'c Checked>,
    spelling: &Spelling,
) -> (Vec<Pair<&'c Service>>, Vec<Finding<'c>>) {
    let mut pairs = Vec::new();
    let mut added = Vec::new();
    let mut findings = Vec::new();
    let lists = contracts.map(|contract| &contract.services[..]);
    let succeeds = |old: &Service, new: &Service| {
        old.members().all(|old| new.members().any(|new| spelling.same(Pair { old, new })))
    };
    // In reverse, so that the added services are known before the removed ones.
    for found in lists.match_up(|it| spelling.key(&it.item.name), |_, _| None).into_iter().rev() {
        match found {
            Match::Added(new) => added.push(new),
            Match::Both(pair) => pairs.push(pair),
            Match::Removed(old) if let Some(at) = added.iter().position(|it| succeeds(old, it)) => {
                pairs.push(Pair { old, new: added.remove(at) })
            }
            Match::Removed(old) => findings
                .push(Label::of(&old.item).removed(Rule::ServiceRemoved, contracts.new.item.span)),
        }
    }
    findings.extend(added.iter().map(|new| Label::of(&new.item).added(Rule::ServiceAdded)));
    (pairs, findings)
}

fn messages_of(service: &Service) -> Vec<(Direction, &ChannelMessage)> {
    let of_direction = |to| service.channels[to].messages.iter().map(move |message| (to, message));
    Direction::BOTH.into_iter().flat_map(of_direction).collect()
}
