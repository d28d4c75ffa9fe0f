//! Compares the paths, directions and keys of a postcard-rpc service with those of the crate's
//! rows.

use crate::contract::{Checked, Service, ServiceMember};
use crate::diagnostic::one_line;
use crate::source::{Source, Span};

/// A call or topic whose frames the contract and the crate would not send to the same place.
pub struct WrongAddress {
    span: Span,
    text: String,
}

impl WrongAddress {
    /// Formats the finding for display. `source` is the text of the contract.
    pub fn text(&self, source: &Source) -> String {
        let line = source.line(self.span.start);
        format!("error: {}\n  --> {}:{line}\n\n", one_line(&self.text), one_line(&source.name))
    }
}

/// The calls and topics that contract.json lists.
fn members(service: &Service) -> impl Iterator<Item = ServiceMember<'_>> {
    service.calls_and_topics().filter(|member| !member.is_standard)
}

fn path_of<'c>(member: &ServiceMember<'c>) -> &'c str {
    member.path.unwrap_or_default()
}

/// Compares the services called `names` of the user's `contract` with those of `traced`, which an
/// import has made from it. An import keeps the name of each member that the crate still has.
pub fn compare(contract: &Checked, traced: &Checked, names: &[String]) -> Vec<WrongAddress> {
    let mut findings = Vec::new();
    for service in contract.services.iter().filter(|it| names.contains(&it.item.name)) {
        let name = &service.item.name;
        let real = traced.services.iter().filter(|it| it.item.name == *name);
        let mut rows: Vec<_> = real.flat_map(members).collect();
        for member in members(service) {
            let is_it = |row: &ServiceMember<'_>| {
                row.noun() == member.noun() && row.item.name == member.item.name
            };
            let faults = match rows.iter().position(is_it) {
                Some(position) => differences(&member, &rows.remove(position)),
                None => vec![format!(
                    "the crate has no {} with the path `{}`",
                    member.noun(),
                    path_of(&member)
                )],
            };
            findings.extend(faults.into_iter().map(|fault| WrongAddress {
                span: member.item.span,
                text: format!("{name}.{}: {fault}", member.item.name),
            }));
        }
        findings.extend(rows.into_iter().map(|row| WrongAddress {
            span: service.item.span,
            text: format!(
                "{name}: the contract lacks the crate's {} with the path `{}`",
                row.noun(),
                path_of(&row)
            ),
        }));
    }
    findings
}

fn differences(ours: &ServiceMember<'_>, theirs: &ServiceMember<'_>) -> Vec<String> {
    let mut faults = Vec::new();
    let directions = ours.topic_direction().zip(theirs.topic_direction());
    if let Some((to, real)) = directions.filter(|(to, real)| to != real) {
        faults.push(format!("the contract sends it to the {to}, and the crate to the {real}"));
    }
    let [path, real] = [ours, theirs].map(path_of);
    if path != real {
        // Another path gives other keys, so those would tell nothing more.
        faults.push(format!("the contract has the path `{path}`, and the crate `{real}`"));
        return faults;
    }
    for ((to, message), (_, real)) in ours.messages.iter().zip(&theirs.messages) {
        if let Some((key, real)) = message.key.zip(real.key).filter(|(key, real)| key != real) {
            let verb = if message.pinned_at.is_some() { "pins" } else { "derives" };
            let what = directions.map_or(format!("{} key", ours.role(*to)), |_| "key".into());
            faults.push(format!("the contract {verb} the {what} {key}, and the crate has {real}"));
        }
    }
    faults
}
