//! Finding where a field or entry is written in RON text, for error messages. The text is parsed a
//! second time, as untyped RON.

use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use core::fmt;
use core::ops::Range;
use std::sync::OnceLock;

use ron::value::RawValue;
use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

/// Where a value is written in RON text: its byte range, and an `Outline` for each of its fields or
/// entries. The nested outlines are computed on first use.
#[derive(Clone, Debug)]
pub(crate) struct Outline {
    span: Range<usize>,
    parts: OnceLock<BTreeMap<String, Self>>,
}

impl Outline {
    /// Records the byte range of `value` within `text`. `value` must be a subslice of `text`.
    pub(crate) fn of(value: &str, text: &str) -> Self {
        let start = value.as_ptr().addr() - text.as_ptr().addr();
        Self { span: start..start + value.len(), parts: OnceLock::new() }
    }

    /// Returns the offset in `text` of the field or entry at `path`, such as `inputs.2`. If the
    /// text omits it, returns the offset of the nearest enclosing value.
    pub(crate) fn locate(&self, text: &str, path: &str) -> usize {
        let mut outline = self;
        for segment in path.split('.').filter(|segment| !segment.is_empty()) {
            match outline.parts(text).get(segment) {
                Some(part) => outline = part,
                None => break,
            }
        }
        // Skip the comments and attributes that may come before a file's top-level value.
        let ron = ron::Deserializer::from_str(&text[outline.span.clone()]);
        ron.map_or(outline.span.start, |ron| outline.span.end - ron.remainder().len())
    }

    fn parts(&self, text: &str) -> &BTreeMap<String, Self> {
        self.parts.get_or_init(|| {
            let Parts(parts) = ron::from_str(&text[self.span.clone()]).unwrap_or_default();
            parts
                .into_iter()
                .map(|(segment, part)| (segment, Self::of(part.get_ron(), text)))
                .collect()
        })
    }
}

/// The RON text of each field or entry of a value, keyed by field name or index.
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
