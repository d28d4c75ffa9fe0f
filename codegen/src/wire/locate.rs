//! Finding where a part of a value is written, by parsing its RON again without its type.

use alloc::vec::Vec;
use core::fmt;

use ron::value::RawValue;
use serde::de::{
    Deserialize, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor,
};

/// The offset in `text` of the part at `path`, or else of the nearest part that holds it.
pub(crate) fn locate(text: &str, path: &str) -> usize {
    let steps: Vec<&str> = path.split('.').filter(|step| !step.is_empty()).collect();
    let found = (0..=steps.len()).rev().find_map(|length| {
        ron::Options::default().from_str_seed(text, Seek(&steps[..length])).ok()?
    });
    found.map_or(0, |part| part.as_ptr().addr() - text.as_ptr().addr())
}

/// Follows the steps, and gives the text that it ends at.
struct Seek<'p>(&'p [&'p str]);

impl Seek<'_> {
    fn enter(&self, name: &str) -> Option<Self> {
        let (step, rest) = self.0.split_first()?;
        (*step == name).then_some(Self(rest))
    }
}

impl<'de> DeserializeSeed<'de> for Seek<'_> {
    type Value = Option<&'de str>;

    fn deserialize<D: Deserializer<'de>>(self, ron: D) -> Result<Self::Value, D::Error> {
        match self.0 {
            [] => <&RawValue>::deserialize(ron).map(|raw| Some(raw.trim().get_ron())),
            _ => ron.deserialize_any(self),
        }
    }
}

impl<'de> Visitor<'de> for Seek<'_> {
    type Value = Option<&'de str>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value that has parts")
    }

    fn visit_some<D: Deserializer<'de>>(self, ron: D) -> Result<Self::Value, D::Error> {
        self.deserialize(ron)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        let position = self.0.first().and_then(|step| step.parse().ok());
        let mut found = None;
        for _ in 0..position.unwrap_or(0) {
            items.next_element::<IgnoredAny>()?;
        }
        if let (Some(_), [_, rest @ ..]) = (position, self.0) {
            found = items.next_element_seed(Seek(rest))?.flatten();
        }
        while items.next_element::<IgnoredAny>()?.is_some() {}
        Ok(found)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<Self::Value, A::Error> {
        let mut found = None;
        while let Some(name) = members.next_key::<ron::Value>()? {
            match if let ron::Value::String(name) = name { self.enter(&name) } else { None } {
                Some(inside) => found = members.next_value_seed(inside)?,
                None => _ = members.next_value::<IgnoredAny>()?,
            }
        }
        Ok(found)
    }
}
