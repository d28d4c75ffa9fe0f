//! The fingerprint: a hash of what a contract's writers put on the wire, and of what it means.
//!
//! Devices in the field hold this number, so the text that is hashed must never change for a
//! contract that is valid today. docs/reference/contract.md lists what is in it.

use std::collections::{BTreeSet, HashMap};

use super::{
    Body, Channel, Checked, Class, Direction, Fields, Formats, Item, Measure, Payload, Service,
    Shape, Style, TypeDef, TypeId,
};

impl Checked {
    pub fn fingerprint(&self) -> u64 {
        let mut writer = Writer {
            contract: self,
            digest: CRC.digest(),
            types: Vec::new(),
            numbers: HashMap::new(),
        };
        by_name(&self.payloads, |it| &it.item).for_each(|payload| writer.payload(payload));
        by_name(&self.channels, |it| &it.item).for_each(|channel| writer.channel(channel));
        by_name(&self.services, |it| &it.item).for_each(|service| writer.service(service));
        let mut written = 0;
        while let Some(id) = writer.types.get(written) {
            writer.definition(*id);
            written += 1;
        }
        writer.type_names();
        writer.digest.finalize()
    }
}

static CRC: crc::Crc<u64> = crc::Crc::<u64>::new(&crc::CRC_64_XZ);

/// A name without its letter case, `-` and `_`, which are only spelling.
fn folded(item: &Item) -> String {
    item.name.replace(['_', '-'], "").to_lowercase()
}

/// The names of a type's variants, flags or named fields. A tuple type has none.
fn member_names(def: &TypeDef) -> BTreeSet<String> {
    match (&def.flags, &def.body) {
        (Some(flags), _) => flags.list.iter().map(|flag| folded(&flag.item)).collect(),
        (None, Body::Enum(variants)) => variants.iter().map(|it| folded(&it.item)).collect(),
        (None, Body::Record(fields)) if fields.style == Style::Struct => {
            fields.in_format(Formats::NEWEST).map(|field| folded(&field.item)).collect()
        }
        (None, Body::Record(_)) => BTreeSet::new(),
    }
}

fn by_name<T>(all: &[T], item: impl Fn(&T) -> &Item) -> impl Iterator<Item = &T> {
    let mut all: Vec<_> = all.iter().collect();
    all.sort_by_cached_key(|it| (folded(item(it)), &item(it).name));
    all.into_iter()
}

/// Describes a contract to the hash, as a series of words.
struct Writer<'c> {
    contract: &'c Checked,
    digest: crc::Digest<'static, u64>,
    /// The types that have been mentioned so far. A type is known by its position here.
    types: Vec<TypeId>,
    numbers: HashMap<TypeId, usize>,
}

impl Writer<'_> {
    fn word(&mut self, word: impl ToString) {
        self.digest.update(word.to_string().as_bytes());
        self.digest.update(b"\n");
    }

    fn payload(&mut self, payload: &Payload) {
        self.word(format_args!("payload {} {}", folded(&payload.item), payload.class.name()));
        match &payload.class {
            Class::Schema(schema) => {
                if let Some(envelope) = schema.envelope {
                    self.word(format_args!("format {}", envelope.current));
                }
                self.shape(&schema.shape, None);
            }
            Class::Packed(fields) => self.fields(fields),
            Class::Opaque { .. } => {}
        }
    }

    fn channel(&mut self, channel: &Channel) {
        let Channel { item, framing, crc, max_frame, header, messages, .. } = channel;
        let crc = crc.map_or("none", |crc| crc.name);
        self.word(format_args!("channel {} {framing} {crc} {}", folded(item), max_frame.value));
        if let Some(header) = header {
            self.shape(&Shape::Named(header.id), None);
        }
        if let Some(select) = channel.select() {
            self.word(format_args!("select {}", select.position));
        }
        for message in by_name(messages, |it| &it.item) {
            let payload = folded(&self.contract.payload_of(message).item);
            let id = message.id.unwrap_or(0);
            self.word(format_args!("message {} {id} {payload}", folded(&message.item)));
            if let Some(key) = message.key {
                self.word(format_args!("key {key}"));
            }
        }
    }

    fn service(&mut self, service: &Service) {
        self.word(format_args!("service {}", folded(&service.item)));
        if let Some(sequence) = service.sequence {
            self.word(format_args!("sequence {}", sequence.position));
        }
        Direction::BOTH.into_iter().for_each(|to| self.channel(&service.channels[to]));
    }

    fn definition(&mut self, id: TypeId) {
        let def = &self.contract[id];
        self.word("type");
        match &def.body {
            Body::Record(fields) => self.fields(fields),
            Body::Enum(variants) => {
                let mut variants: Vec<_> = variants.iter().collect();
                variants.sort_by_key(|variant| variant.tag.number);
                for variant in variants {
                    let name = folded(&variant.item);
                    let tag = variant.tag;
                    self.word(format_args!("variant {name} {} {}", tag.int, tag.number));
                    self.fields(&variant.fields);
                }
            }
        }
        for flag in by_name(def.named_bits(), |it| &it.item) {
            self.word(format_args!("flag {} {}", folded(&flag.item), flag.bit));
        }
    }

    /// Writes the name of each type that its members' names do not tell from the others, such as
    /// `Min { v }` beside `Max { v }`. If two such types swap places, nothing else changes.
    fn type_names(&mut self) {
        let defs: Vec<_> = self.types.iter().map(|id| &self.contract[*id]).collect();
        let members: Vec<_> = defs.iter().map(|def| member_names(def)).collect();
        let mut counts = HashMap::<_, usize>::new();
        members.iter().for_each(|names| *counts.entry(names).or_default() += 1);
        for (def, names) in defs.iter().zip(&members) {
            let is_needed = names.is_empty() || counts[names] > 1;
            self.word(if is_needed { folded(&def.item) } else { String::new() });
        }
    }

    fn fields(&mut self, fields: &Fields) {
        for field in fields.in_format(Formats::NEWEST) {
            self.word(format_args!("field {}", folded(&field.item)));
            self.shape(&field.shape, self.contract.measure_of(field));
        }
    }

    /// `measure` is that of the field or alias that holds `shape`. It is written at the number.
    fn shape(&mut self, shape: &Shape, measure: Option<&Measure>) {
        let contract = self.contract;
        if let Some((id, inner)) = shape.aliased() {
            self.word(format_args!("alias {}", folded(&contract[id].item)));
            return self.shape(inner, measure.or(contract[id].measure.as_ref()));
        }
        if let Some(id) = shape.type_id() {
            return self.named(id, measure);
        }
        let spelling = contract.spelling(shape);
        let parts = shape.children();
        let word = match spelling.word.as_str() {
            "bytes" => "list",
            word if word.starts_with("pending(") => "pending",
            word => word,
        };
        self.word(format_args!("{word} {}", parts.len()));
        if let Some(length) = spelling.length {
            self.word(format_args!("length {}", length.value));
        }
        if let Some(Measure { units, scale, .. }) = measure.filter(|_| parts.is_empty()) {
            let units = units.as_deref().unwrap_or_default();
            self.word(format_args!("measure {:x} {units}", scale.to_bits()));
        }
        parts.into_iter().for_each(|part| self.shape(part, measure));
    }

    fn named(&mut self, id: TypeId, measure: Option<&Measure>) {
        let def = &self.contract[id];
        // A newtype of numbers is written as its content, so that it takes its holder's measure.
        if let Some(content) = def.body.newtype()
            && self.contract.is_numeric(&Shape::Named(id))
        {
            self.word(format_args!("newtype {}", folded(&def.item)));
            return self.shape(&content.shape, measure);
        }
        let number = *self.numbers.entry(id).or_insert_with(|| {
            self.types.push(id);
            self.types.len()
        });
        self.word(format_args!("named {number}"));
    }
}
