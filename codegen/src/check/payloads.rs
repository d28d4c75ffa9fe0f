//! Checks the contract's `payloads`, of all three classes: `schema` (a postcard value), `packed`
//! (fixed-width records) and `opaque` (undescribed bytes). Also parses each payload's `sites`: the
//! WIT parameters and results that carry it.

use std::collections::HashMap;

use super::{Resolver, limits, shape};
use crate::contract::{Class, Envelope, Fields, Item, Payload, Schema, Site, Trailing};
use crate::json::{Spanned, Text};
use crate::model::{self, Table, Versioning};

/// Whether the `sites` of every payload could be read.
pub fn has_every_site(model: &model::Contract) -> bool {
    let is_whole = |payload: &model::Payload| {
        !payload.object.is_faulty("sites")
            && payload.sites.iter().flatten().all(|it| it.0.is_some())
    };
    let mut payloads = Table::entries(&model.payloads).iter();
    !model.object.is_faulty("payloads") && payloads.all(|(_, it)| it.as_ref().is_some_and(is_whole))
}

impl<'m> Resolver<'m, '_> {
    pub(super) fn payloads(
        &mut self,
        written: &'m [(Text, Option<model::Payload>)],
    ) -> Vec<Payload> {
        let mut claims = HashMap::new();
        let mut payloads = Vec::new();
        for (name, payload) in written {
            let Some(payload) = payload else {
                self.item(name, &None, &None);
                self.placeholders += 1;
                continue;
            };
            let item = self.item(name, &payload.doc, &payload.since);
            let item = self.deprecated(item, &payload.deprecated);
            let mut sites = Vec::new();
            for site in payload.sites.iter().flatten().flat_map(|site| &site.0) {
                if let Some(first) = claims.insert(&site.value, &name.value) {
                    let message = format!("site `{}` is already claimed by `{first}`", site.value);
                    self.faults.error(site.span, message);
                }
                sites.extend(self.site(site));
            }
            let class = self.class(&item, payload);
            self.placeholders += usize::from(class.is_none() || payload.object.has_faulty_key());
            payloads.push(Payload {
                item,
                owner: payload.owner.as_ref().map(|owner| owner.value.clone()),
                origin: payload.origin.clone(),
                sites,
                class: class.unwrap_or(Class::Opaque { described_by: None }),
                is_of_a_service: false,
            });
        }
        payloads
    }

    fn site(&mut self, site: &Text) -> Option<Site> {
        let name = site.value.clone();
        let span = site.span;
        let pieces = || {
            let (package, rest) = name.split_once('/')?;
            let (interface, rest) = rest.split_once('.')?;
            let (function, parameter) = rest.split_once('#')?;
            Some([package, interface, function, parameter])
        };
        let is_word = |piece: &str| {
            !piece.is_empty() && piece.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'#')
        };
        if pieces().is_some_and(|pieces| pieces.into_iter().all(is_word)) {
            return Some(Site { name, span });
        }
        let help = "write `package/interface.function#parameter` or `…#result`";
        self.faults.error(span, format!("malformed site `{name}`")).help(help);
        None
    }

    fn class(&mut self, item: &Item, payload: &'m model::Payload) -> Option<Class> {
        use model::Class::{Opaque, Packed, Schema};
        fn span<T>(key: &Option<Spanned<T>>) -> Option<crate::source::Span> {
            key.as_ref().map(|key| key.span)
        }

        // If `class` is faulty or forgotten, the other keys show which class to check them for.
        let is_faulty = |key| payload.object.is_faulty(key);
        let class = payload.class.unwrap_or(match (&payload.shape, &payload.record) {
            (None, Some(_)) => Packed,
            (None, None) if payload.described_by.is_some() || is_faulty("class") => Opaque,
            _ => Schema,
        });
        if class != Schema && payload.class.is_none() && !is_faulty("class") {
            let message = format!("{class} payload `{}` is missing `class`", item.name);
            self.faults.error(item.span, message).help(format!("add `\"class\": \"{class}\"`"));
        }
        // Each tuple holds a JSON key, its span if the payload has that key, the payload class that
        // the key is for, and whether that class requires it.
        let keys = [
            ("shape", span(&payload.shape), Schema, true),
            ("versioning", span(&payload.versioning), Schema, false),
            ("envelope", span(&payload.envelope), Schema, false),
            ("trailing", span(&payload.trailing), Schema, false),
            ("record", span(&payload.record), Packed, true),
            ("described_by", span(&payload.described_by), Opaque, false),
        ];
        for (key, span, wanted_by, required) in keys {
            match span {
                _ if is_faulty("class") || is_faulty(key) => {}
                Some(span) if class != wanted_by => {
                    let message = format!("`{key}` is for {wanted_by} payloads, not {class} ones");
                    self.faults.error(span, message);
                }
                None if class == wanted_by && required => {
                    let message = format!("{class} payload `{}` is missing `{key}`", item.name);
                    self.faults.error(item.span, message).help(model::missing_keys::help(key));
                }
                _ => {}
            }
        }
        Some(match class {
            Schema => Class::Schema(self.schema(payload)?),
            Packed => Class::Packed(self.record(item, payload.record.as_ref()?)),
            Opaque => Class::Opaque {
                described_by: payload.described_by.as_ref().map(|text| text.value.clone()),
            },
        })
    }

    fn schema(&mut self, payload: &model::Payload) -> Option<Schema> {
        let text = payload.shape.as_ref();
        let shape = text.and_then(|text| shape::resolve(text, &self.scope, self.faults));
        let has_envelope = payload.envelope.is_some() || payload.object.is_faulty("envelope");
        match (&payload.versioning, &payload.envelope) {
            _ if payload.object.is_faulty("versioning") => {}
            (None | Some(Spanned { value: Versioning::Track, .. }), Some(written)) => {
                let message = "`envelope` needs `\"versioning\": \"envelope\"`";
                self.faults.error(written.span, message);
            }
            (Some(Spanned { value: Versioning::Envelope, span }), _) if !has_envelope => {
                let help = "add `\"envelope\": { \"current\": 1 }`";
                self.faults.error(*span, "an envelope payload is missing `envelope`").help(help);
            }
            _ => {}
        }
        let is_envelope =
            payload.versioning.as_ref().map_or(has_envelope, |it| it.value == Versioning::Envelope);
        let written = payload.envelope.as_ref().filter(|_| is_envelope);
        // No format mark is at fault with the highest format, so that stands for an unknown one.
        let current = written.and_then(|it| it.value.current.0).unwrap_or(u16::MAX);
        let oldest = written.and_then(|it| it.value.oldest).unwrap_or(current);
        if let Some(written) = written.filter(|_| oldest > current) {
            let message = format!("oldest format {oldest} is after current {current}");
            self.faults.error(written.span, message);
        }
        let envelope = is_envelope.then_some(Envelope { oldest, current });
        let states_oldest = written.map_or(is_envelope, |Spanned { value, .. }| {
            value.oldest.is_some() || value.object.is_faulty("oldest")
        });
        let constant = written.and_then(|it| it.value.constant.as_ref());
        let constant = constant.map(|name| self.item(name, &None, &None));
        let trailing = payload.trailing.as_ref().map_or(Trailing::Refuse, |written| written.value);
        Some(Schema {
            shape: shape?,
            shape_span: text?.span,
            envelope,
            states_oldest,
            constant,
            trailing,
        })
    }

    fn record(
        &mut self,
        item: &Item,
        written: &'m Spanned<Vec<model::Tried<model::Field>>>,
    ) -> Fields {
        let fields = self.named_fields(item, &written.value);
        for field in written.value.iter().filter_map(|field| field.0.as_ref()) {
            let marks = field.added_in.or(field.removed_in);
            let has_default = field.default.is_some() || field.assumed.is_some();
            if field.optional.is_some() || has_default || marks.is_some() {
                let message = "a packed field cannot be optional, or have `default`, `added_in` or \
                               `removed_in`";
                let span = field.name.0.as_ref().map_or(field.object.brace(), |name| name.span);
                self.faults.error(span, message);
            }
        }
        let mut all_numbers = true;
        for field in fields.list.iter().filter(|field| field.shape.packed_size().is_none()) {
            let message = "a packed field is a fixed-width number, or an array of them";
            let help = "a record is little-endian, and has no `usize`, `isize` or `nonzero`";
            let fault = self.faults.error(field.shape_span, message);
            fault.help =
                field.shape.parts().iter().find_map(|part| part.int()).map(|_| help.into());
            all_numbers = false;
        }
        let name = &item.name;
        let size = fields.packed_size();
        let limit = limits::RECORD_SIZE;
        if all_numbers && !(1..=limit).contains(&size) {
            let message = format!("a record of `{name}` takes {size} bytes");
            let help = format!("a record must take from 1 to {limit} bytes");
            self.faults.error(item.span, message).help(help);
        }
        fields
    }
}
