//! The list that `call` prints when it is given no name.

use crate::contract::{Checked, Service};
use crate::diagnostic::one_line;
use crate::value::FrameCodec;

/// A line for each call and topic, with an example of what a client sends.
pub fn listing(contract: &Checked, service: &Service) -> String {
    let codec = FrameCodec::new(contract, &service.channels.to_server);
    let lines = service.calls_and_topics().map(|member| {
        let name = &member.item.name;
        let example = member.to_server().filter(|message| !contract.is_empty_message(message));
        let example =
            example.and_then(|_| codec.example_json(name)).map(|json| format!(" '{json}'"));
        let shape = |message| contract.spell_with_aliases(contract.shape_of(message));
        let shapes =
            Vec::from_iter(member.messages.iter().map(|(_, message)| shape(message))).join(" -> ");
        let to = member.topic_direction().map(|to| format!(" to the {to}")).unwrap_or_default();
        let doc = member.item.doc.iter().filter_map(|doc| doc.lines().next()).map(String::from);
        let remarks =
            doc.chain(member.item.deprecated.iter().map(|why| format!("Deprecated: {why}")));
        let remarks = String::from_iter(remarks.map(|it| format!("\n    {}", one_line(&it))));
        format!(
            "{name}{}\n    {}{to}: {shapes}{remarks}\n",
            example.unwrap_or_default(),
            member.noun()
        )
    });
    lines.collect()
}
