//! Types whose `Serialize` is not the mirror of their `Deserialize`, where that is easy to miss.

use postcard::fixint::{be, le};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

const MAGIC: u32 = 0xcafe_babe;

fn magic<'de, D: Deserializer<'de>>(input: D) -> Result<u32, D::Error> {
    Some(u32::deserialize(input)?).filter(|it| *it == MAGIC).ok_or(D::Error::custom("not ours"))
}

/// It has a value only if the constant is tried.
#[derive(Serialize, Deserialize)]
pub struct Header {
    #[serde(deserialize_with = "magic")]
    magic: u32,
    #[serde(serialize_with = "le::serialize")]
    length: u32,
}

#[derive(Serialize, Deserialize)]
pub enum Event {
    Idle,
    Tick(#[serde(serialize_with = "le::serialize")] u32),
}

#[derive(Deserialize)]
pub struct Swapped(u8, u8);

impl Serialize for Swapped {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        (self.1, self.0).serialize(out)
    }
}

#[derive(Clone, Copy, Deserialize)]
pub enum OffByOne {
    First,
    Second,
}

impl Serialize for OffByOne {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_unit_variant("OffByOne", *self as u32 + 1, "")
    }
}

#[derive(Serialize, Deserialize)]
pub struct TwoOrders(
    #[serde(serialize_with = "be::serialize", deserialize_with = "le::deserialize")] u32,
);

#[derive(Serialize, Deserialize)]
#[serde(from = "u8")]
pub struct Even(u8);

impl From<u8> for Even {
    fn from(number: u8) -> Self {
        Self(number & !1)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Secret(String);

impl TryFrom<String> for Secret {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        if text == "sesame" { Ok(Self(text)) } else { Err("no") }
    }
}

#[derive(Serialize, Deserialize)]
pub struct All {
    header: Header,
    /// It refuses a third entry.
    events: heapless::Vec<Event, 2>,
    swapped: Swapped,
    off: Option<OffByOne>,
    orders: TwoOrders,
    secret: Option<Secret>,
    #[cfg(debug_assertions)]
    trace: u8,
}
