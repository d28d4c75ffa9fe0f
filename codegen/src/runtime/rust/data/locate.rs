//! Finding where a part of a value is written, by parsing its RON again without its type.

use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use core::fmt;
use core::ops::Range;
use std::sync::OnceLock;

use ron::value::RawValue;
use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

/// Where a value is in a text. It is split into its parts once, when a path first leads into it.
#[derive(Clone, Debug)]
pub(crate) struct Outline {
    span: Range<usize>,
    parts: OnceLock<BTreeMap<String, Self>>,
}

impl Outline {
    /// The outline of `value`, which is a slice of `text`.
    pub(crate) fn of(value: &str, text: &str) -> Self {
        let start = value.as_ptr().addr() - text.as_ptr().addr();
        Self { span: start..start + value.len(), parts: OnceLock::new() }
    }

    /// The offset in `text` of the part at `path`, or else of the nearest part that holds it.
    pub(crate) fn locate(&self, text: &str, path: &str) -> usize {
        let mut place = self;
        for step in path.split('.').filter(|step| !step.is_empty()) {
            match place.parts(text).get(step) {
                Some(part) => place = part,
                None => break,
            }
        }
        // A whole file may open with comments and attributes.
        let ron = ron::Deserializer::from_str(&text[place.span.clone()]);
        ron.map_or(place.span.start, |ron| place.span.end - ron.remainder().len())
    }

    fn parts(&self, text: &str) -> &BTreeMap<String, Self> {
        self.parts.get_or_init(|| {
            let Parts(parts) = ron::from_str(&text[self.span.clone()]).unwrap_or_default();
            parts.into_iter().map(|(step, part)| (step, Self::of(part.get_ron(), text))).collect()
        })
    }
}

/// The text of each part of a value, by its name or position.
#[derive(Default)]
struct Parts<'de>(BTreeMap<String, &'de RawValue>);

impl<'de> Deserialize<'de> for Parts<'de> {
    fn deserialize<D: Deserializer<'de>>(ron: D) -> Result<Self, D::Error> {
        ron.deserialize_any(Self::default())
    }
}

impl<'de> Visitor<'de> for Parts<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value that has parts")
    }

    fn visit_some<D: Deserializer<'de>>(self, ron: D) -> Result<Self, D::Error> {
        ron.deserialize_any(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Self, A::Error> {
        while let Some(item) = items.next_element()? {
            self.0.insert(self.0.len().to_string(), item);
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut members: A) -> Result<Self, A::Error> {
        while let Some((name, member)) = members.next_entry()? {
            if let ron::Value::String(name) = name {
                self.0.insert(name, member);
            }
        }
        Ok(self)
    }
}
