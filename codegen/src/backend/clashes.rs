//! Refusing names that differ in the contract but become the same in an output language.

use std::collections::HashMap;

use crate::check::is_valid_name;
use crate::contract::{Checked, Class, Item, Service, Style};
use crate::diagnostic::Faults;

/// Finds contract names that become the same name in the output `language`, and reports them to
/// `faults`. Each method takes the function that converts a name to that language.
pub struct Clashes<'a> {
    pub contract: &'a Checked,
    pub language: &'static str,
    pub faults: &'a mut Faults,
}

impl<'a> Clashes<'a> {
    pub fn among(
        &mut self,
        items: impl Iterator<Item = &'a Item>,
        name_of: impl Fn(&Item) -> String,
    ) {
        let mut taken = HashMap::new();
        let language = self.language;
        let mut reported = None;
        for item @ Item { name, span, .. } in items.filter(|item| is_valid_name(&item.name)) {
            let first = *taken.entry(name_of(item)).or_insert(name);
            // A call's name is also part of the names of its payloads and messages.
            if first != name
                && reported.get_or_insert_with(|| self.faults.spans_with_errors()).insert(*span)
            {
                let both = name_of(item);
                let message = format!("`{first}` and `{name}` are both `{both}` in {language}");
                let help = match self.contract.services.iter().any(Service::is_postcard_rpc) {
                    true => {
                        "rename one of them; only the names of fields and variants affect \
                         postcard-rpc keys"
                    }
                    false => "rename one of them; names never go on the wire",
                };
                self.faults.error(*span, message).help(help);
            }
        }
    }

    pub fn among_types(&mut self, name_of: fn(&Item) -> String) {
        self.among(self.contract.type_items(), name_of);
    }

    /// Reports each clash among the variants of one enum, or among the messages of one channel.
    /// `name_of` gives an item's name in the output language.
    pub fn among_cases(&mut self, name_of: fn(&Item) -> String) {
        for channel in self.contract.generated_channels() {
            self.among(channel.messages.iter().map(|message| &message.item), name_of);
        }
        for def in &self.contract.types {
            self.among(def.body.variants().iter().map(|variant| &variant.item), name_of);
        }
    }

    /// Reports each clash among the flags of one type.
    pub fn among_flags(&mut self, name_of: fn(&Item) -> String) {
        for flags in self.contract.types.iter().filter_map(|def| def.flags.as_ref()) {
            self.among(flags.list.iter().map(|flag| &flag.item), name_of);
        }
    }

    /// Reports each clash among the fields of one struct, variant or packed record. `name_of` gives
    /// a field's name in the output language, and its second argument is true for a variant's
    /// field.
    pub fn among_fields(&mut self, name_of: impl Fn(&Item, bool) -> String) {
        let in_types = self.contract.types.iter().flat_map(|def| def.body.groups());
        let records = self.contract.payloads.iter().filter_map(|payload| match &payload.class {
            Class::Packed(fields) => Some((None, fields)),
            Class::Schema(_) | Class::Opaque { .. } => None,
        });
        for (variant, fields) in in_types.chain(records) {
            if fields.style == Style::Struct {
                let items = fields.list.iter().map(|field| &field.item);
                self.among(items, |item| name_of(item, variant.is_some()));
            }
        }
    }

    pub fn among_modules(
        &mut self,
        of_payload: fn(&str) -> String,
        of_channel: fn(&str) -> String,
    ) {
        let contract = self.contract;
        self.among(contract.payloads.iter().map(|it| &it.item), |item| of_payload(&item.name));
        let channels = contract.generated_channels();
        self.among(channels.map(|it| &it.item), |item| of_channel(&item.name));
    }

    /// Reports each clash among the modules of the services, or among the methods for the calls and
    /// topics of one service. Call this before [`Self::among_modules`] and [`Self::among_cases`].
    pub fn among_services(&mut self, module: fn(&str) -> String, method: fn(&Item) -> String) {
        let services = &self.contract.services;
        self.among(services.iter().map(|it| &it.item), |item| module(&item.name));
        services.iter().for_each(|service| self.among(service.members(), method));
    }

    /// Reports the contract's constants that `name_of` gives the same name in the output language.
    ///
    /// A versioned payload may also name a constant for its current format version. That name is
    /// reported if it is one of `in_payloads`, the constants that the generator itself defines in a
    /// payload's module.
    pub fn among_constants(&mut self, name_of: fn(&str) -> String, in_payloads: &[&str]) {
        self.among(self.contract.constants.iter().map(|it| &it.item), |item| name_of(&item.name));
        for constant in self.contract.schemas().filter_map(|(_, schema)| schema.constant.as_ref()) {
            if in_payloads.contains(&name_of(&constant.name).as_str()) {
                let name = &constant.name;
                let message = format!("a payload's module already has a constant `{name}`");
                self.faults.error(constant.span, message);
            }
        }
    }
}
