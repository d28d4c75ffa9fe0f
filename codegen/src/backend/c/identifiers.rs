//! Refusing items that would get the same identifier, since C has one namespace for all of them.

use std::collections::{HashMap, HashSet};

use super::c_type::CType;
use super::memory::Memory;
use super::names::{self, Prefix};
use super::runtime;
use crate::backend::payload_constants::payload_constants;
use crate::contract::{Checked, Item, Payload, Style};
use crate::diagnostic::Faults;
use crate::source::Span;

/// What follows the name of a payload, channel or service in its types and functions.
const OF_PAYLOAD: &str = "t record decode decode_in encode encode_at peek_format write";
const OF_CHANNEL: &str = "message frame frame_reader feed feed_in finish decode_frame \
    decode_frame_in encode_frame encode_content frame_format read_content";
const OF_SERVICE: &str = "request request_tag request_none dispatcher dispatch dispatch_in finish \
    dispatch_packet dispatch_packet_in frame_format service keys read_content serve";
const FRAME_MACROS: [&str; 2] = ["MAX_FRAME", "MAX_ENCODED_FRAME_LEN"];

/// The macros that the generator adds to those of the runtime.
const OWN_MACROS: [&str; 4] =
    ["CONTRACT_H", "CONTRACT_CODECS_H", "CONTRACT_VERSION", "CONTRACT_FINGERPRINT"];

/// The macros of the standard headers that the output includes start with one of these.
const STANDARD_PREFIXES: &str = "DBL FLT INT INT8 INT16 INT32 INT64 INTMAX INTPTR LDBL PTRDIFF SIZE \
    UINT UINT8 UINT16 UINT32 UINT64 UINTMAX UINTPTR WCHAR WINT";

/// The identifiers that are taken, each with a description of its owner.
pub struct Identifiers<'a> {
    owners: HashMap<String, String>,
    /// The places that have an error already. An item gets only one, however many identifiers it has.
    reported: HashSet<Span>,
    faults: &'a mut Faults,
}

impl<'a> Identifiers<'a> {
    /// Gives every item of `contract` its identifiers, and reports each that is taken.
    pub fn claim_all(
        contract: &Checked,
        prefix: &Prefix,
        memory: &Memory,
        faults: &'a mut Faults,
    ) -> Self {
        let mut all = Self { owners: HashMap::new(), reported: faults.spans_with_errors(), faults };
        let own = OWN_MACROS.iter().map(|name| prefix.macro_name(name));
        for name in runtime_identifiers(prefix).into_iter().chain(own) {
            all.owners.insert(name, "the runtime".into());
        }
        for name in standard_types() {
            all.owners.insert(name, "the C library".into());
        }
        all.claim_value_types(contract, prefix, memory);
        all.claim_types(contract, prefix);
        for payload in &contract.payloads {
            all.claim_payload(payload, prefix);
        }
        all.claim_channels_and_services(contract, prefix);
        for constant in &contract.constants {
            let name = prefix.of_constant(&constant.item.name);
            if STANDARD_PREFIXES.split(' ').any(|it| it == prefix.upper) {
                all.owners.insert(name.clone(), "the C library".into());
            }
            all.claim("constant", &constant.item, [name]);
        }
        all
    }

    fn claim(&mut self, noun: &str, item: &Item, identifiers: impl IntoIterator<Item = String>) {
        let owner = format!("the {noun} `{}`", item.name);
        for identifier in identifiers {
            match self.owners.get(&identifier) {
                Some(first) => self.report(item, &first.clone(), &owner, &identifier),
                None => _ = self.owners.insert(identifier, owner.clone()),
            }
        }
    }

    fn report(&mut self, item: &Item, first: &str, second: &str, identifier: &str) {
        if self.reported.insert(item.span) {
            let message = format!("{first} and {second} both need the name `{identifier}` in C");
            self.faults.error(item.span, message).help(format!("rename `{}`", item.name));
        }
    }

    /// Claims the structs of shapes, such as `motor_option_u16`. In C++, a member cannot have the
    /// name of a type that its struct uses, so this also reports members that are named like one.
    fn claim_value_types(&mut self, contract: &Checked, prefix: &Prefix, memory: &Memory) {
        let of_payloads = contract.payloads.iter().map(|payload| prefix.within(&payload.item, "t"));
        let mut type_names = HashSet::<_>::from_iter(of_payloads.chain([prefix.name("unit")]));
        for c_type in &memory.used_types {
            let name = prefix.name(&c_type.stem(contract));
            type_names.extend((!c_type.is_built_in()).then(|| name.clone()));
            if !c_type.is_generated_struct() {
                continue;
            }
            // Only types with digits and `_` in their names can give two shapes one name.
            let named = c_type.all_parts().into_iter().find_map(|part| match part {
                CType::Named(id) | CType::Pointer(id) => Some(&contract[*id].item),
                _ => None,
            });
            if let Some(first) = self.owners.insert(name.clone(), "a shape".into()) {
                self.report(named.unwrap_or(&contract.item), &first, "another shape", &name);
            }
        }
        let groups = contract.types.iter().flat_map(|def| def.body.groups());
        let members = groups.flat_map(|(variant, fields)| {
            let named = fields.list.iter().filter(|_| fields.style == Style::Struct);
            named.map(|field| &field.item).chain(variant.map(|variant| &variant.item))
        });
        let messages = contract.all_channels().flat_map(|it| &it.messages).map(|it| &it.item);
        for item in members.chain(messages).filter(|item| type_names.contains(&names::member(item)))
        {
            let member = format!("the member `{}`", item.name);
            self.report(item, "a type", &member, &names::member(item));
        }
    }

    fn claim_types(&mut self, contract: &Checked, prefix: &Prefix) {
        for item in contract.type_items() {
            let name = prefix.of_type(item);
            let others = ["tag", "default", "zero"].map(|suffix| format!("{name}_{suffix}"));
            self.claim("type", item, [name].into_iter().chain(others));
        }
        for def in &contract.types {
            for variant in def.body.variants() {
                let name = prefix.of_case(&def.item, &variant.item);
                self.claim("variant", &variant.item, [name.clone(), name + "_default"]);
            }
            for flag in def.named_bits() {
                self.claim("flag", &flag.item, [prefix.of_case(&def.item, &flag.item)]);
            }
        }
        for part in &contract.pending {
            let name = prefix.name(&format!("pending_{}", names::upper_camel(&part.item)));
            self.claim("pending part", &part.item, [name]);
        }
    }

    fn claim_payload(&mut self, payload: &Payload, prefix: &Prefix) {
        let item = &payload.item;
        let constants = payload_constants(payload).into_iter().map(|constant| constant.name);
        let macros = constants.chain(["MAX_ENCODED_LEN"]).map(|it| prefix.macro_within(item, it));
        let functions = OF_PAYLOAD.split(' ').map(|suffix| prefix.within(item, suffix));
        self.claim("payload", item, functions.chain(macros));
    }

    fn claim_channels_and_services(&mut self, contract: &Checked, prefix: &Prefix) {
        let own_names = |item: &Item, suffixes: &str| {
            let macros = FRAME_MACROS.iter().map(|name| prefix.macro_within(item, name));
            Vec::from_iter(suffixes.split(' ').map(|it| prefix.within(item, it)).chain(macros))
        };
        for service in &contract.services {
            let item = &service.item;
            self.claim("service", item, own_names(item, OF_SERVICE));
            for member in service.calls_and_topics() {
                let verbs = ["reply", "to_stream", "to_packet"];
                let senders = verbs.map(|verb| prefix.of_sender(item, verb, member.item));
                let tag = prefix.of_request(item, member.item);
                self.claim(member.noun(), member.item, [tag].into_iter().chain(senders));
            }
        }
        for channel in contract.generated_channels() {
            self.claim("channel", &channel.item, own_names(&channel.item, OF_CHANNEL));
            for message in &channel.messages {
                let tag = prefix.of_message(&channel.item, &message.item);
                self.claim("message", &message.item, [tag]);
            }
        }
    }
}

/// The types of the standard headers that are named like a payload's type, such as `int_least8_t`.
fn standard_types() -> impl Iterator<Item = String> {
    let starts = ["int_least", "uint_least", "int_fast", "uint_fast"].into_iter();
    let integers = starts.flat_map(|start| [8, 16, 32, 64].map(|bits| format!("{start}{bits}_t")));
    integers.chain(["max_align_t".into()])
}

/// Returns the words of `text` that start with the contract's name.
fn prefixed_words<'t>(text: &'t str, prefix: &Prefix) -> impl Iterator<Item = &'t str> {
    let starts = [prefix.name(""), prefix.macro_name("")];
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    words.filter(move |word| starts.iter().any(|start| word.starts_with(start)))
}

/// The identifiers of the whole runtime, so that a contract that later needs more of it stays valid.
fn runtime_identifiers(prefix: &Prefix) -> Vec<String> {
    let of_file = |text: &str| Vec::from_iter(prefixed_words(text, prefix).map(String::from));
    runtime::files(prefix).flat_map(|file| of_file(&file.text)).collect()
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::backend::c::{emit, lower};
    use crate::load::Loaded;

    /// Otherwise a service called `rpc`, or a channel called `reader`, could be refused.
    #[test]
    fn no_payload_channel_or_service_can_need_a_name_of_the_runtime() {
        let prefix = Prefix { lower: "x".into(), upper: "X".into() };
        let suffixes = [OF_PAYLOAD, OF_CHANNEL, OF_SERVICE].join(" ");
        for identifier in runtime_identifiers(&prefix) {
            let mut suffixes = suffixes.split(' ');
            let clash = suffixes.find(|it| identifier[2..].ends_with(&format!("_{it}")));
            assert_eq!(clash, None, "in `{identifier}`");
        }
    }

    /// A name that the emitter defines without claiming it could clash with no error.
    #[test]
    fn every_name_in_the_public_header_is_claimed() {
        let cases = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/data/cases");
        for name in ["languages/showcase", "channels/link", "services/lamp", "services/desk"] {
            let (_, lowered) = Loaded::lowered(&cases.join(format!("{name}.json")), lower).unwrap();
            let prefix = &lowered.prefix;
            let mut faults = Faults::default();
            let claimed =
                Identifiers::claim_all(&lowered.contract, prefix, &lowered.memory, &mut faults);
            let files = emit(&lowered);
            let path = format!("include/{}.h", prefix.name("contract"));
            let (_, header) = files.iter().find(|(own, _)| *own == path).unwrap();
            let words = Vec::from_iter(prefixed_words(header, prefix));
            assert!(words.len() > 100);
            // A default's constants are numbered, and no item's name gives such an identifier.
            for word in words.into_iter().filter(|word| !word.contains("_default_data")) {
                assert!(claimed.owners.contains_key(word), "{name}: `{word}` is not claimed");
            }
        }
    }
}
