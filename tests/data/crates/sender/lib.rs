//! Types that have `Serialize` and no `Deserialize`.

#![forbid(unsafe_code)]
#![deny(warnings)]

use std::borrow::Cow;
use std::collections::BTreeMap;

use readings::{Reading, Readings, Unit};
use serde::ser::{SerializeStruct, Serializer};
use serde::{Deserialize, Serialize};

pub const SLOTS: usize = 3;

#[derive(Serialize)]
pub enum Tell<'a> {
    Pong,
    #[serde(skip_serializing)]
    Local(fn()),
    Borrowed(Borrowed<'a>),
    Generic(Page<'a, u8>, Page<'a, &'a [u16]>, Reply<&'a Reading<'a>>),
    Tree(&'static Tree),
    #[deprecated(note = "send `Borrowed`")]
    Attributes(Attributes<'a>),
    #[serde(rename = "Custom")]
    ByHand { celsius: Celsius, packet: Packet, unit: Delegating, command: Command, ids: Ids },
    #[cfg(feature = "extra")]
    Extra,
    #[serde(skip)]
    Last,
}

#[derive(Serialize)]
pub struct Borrowed<'a> {
    name: &'a str,
    raw: &'a [u8],
    levels: Option<&'a [u16]>,
    rows: &'a [&'a [i32]],
    one: &'a Reading<'a>,
    many: Readings<'a>,
    exclusive: &'a mut Unit,
    pair: (u8, &'a bool),
    bounded: heapless::Vec<&'a Unit, SLOTS>,
    table: BTreeMap<u8, Reading<'a>>,
    outcome: Result<&'a u32, Level>,
    array: [Level; 2],
    shared: Cow<'a, [Reading<'a>]>,
    text: std::fmt::Arguments<'a>,
    unsized_parts: (Ref<'a, str>, Ref<'a, [Level]>, Ref<'a, u8>),
}

#[derive(Serialize)]
pub struct Ref<'a, T: ?Sized>(&'a T);

#[derive(Serialize)]
pub struct Page<'a, T, const N: usize = 2>
where
    T: Sized,
{
    first: &'a T,
    rest: heapless::Vec<T, N>,
}

#[derive(Serialize, Deserialize)]
pub enum Reply<T> {
    Busy,
    Done(Option<T>),
}

#[derive(Serialize)]
pub struct Tree {
    value: i16,
    children: &'static [Tree],
    next: Option<&'static Self>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Attributes<'a> {
    /// The first field.
    #[serde(rename(serialize = "sent", deserialize = "received"))]
    r#type: u8,
    #[serde(skip_serializing)]
    pub cache: Vec<std::thread::ThreadId>,
    #[serde(skip)]
    pub owner: &'a Unit,
    #[serde(skip_deserializing, default = "absent", alias = "old")]
    kept_field: bool,
    #[serde(with = "postcard::fixint::le")]
    little: u16,
    #[serde(serialize_with = "postcard::fixint::be::serialize")]
    big: u32,
    #[serde(serialize_with = "lengths")]
    first_lengths: Vec<Option<String>>,
    #[serde(serialize_with = "lengths")]
    second_lengths: Vec<Option<String>>,
    code: Code,
    converted: Converted,
    names: Names<'a>,
    outputs: Outputs,
}

fn lengths<S: Serializer>(texts: &[Option<String>], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(texts.iter().map(|text| text.as_ref().map(|it| it.len() as u16)))
}

#[derive(Clone, Serialize)]
pub enum Level {
    Low = 10,
    High = 20,
}

#[derive(serde_repr::Serialize_repr)]
#[repr(u16)]
pub enum Code {
    Fine = 200,
    Lost = 404,
}

#[derive(Clone, Serialize)]
#[serde(into = "Wire")]
pub struct Converted(bool);

#[derive(Serialize)]
pub enum Wire {
    On(bool),
    Spare,
}

impl From<Converted> for Wire {
    fn from(converted: Converted) -> Self {
        Self::On(converted.0)
    }
}

#[derive(Serialize)]
#[serde(transparent)]
pub struct Names<'a>(heapless::Vec<&'a str, 4>);

bitflags::bitflags! {
    #[derive(Serialize)]
    pub struct Outputs: u8 {
        const HEAT = 1;
        const FAN = 4;
    }
}

pub struct Celsius(f32);

impl Serialize for Celsius {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_i16((self.0 * 10.0) as i16)
    }
}

pub struct Packet {
    buffer: [u8; 40],
    length: usize,
}

impl Serialize for Packet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Packet", 2)?;
        fields.serialize_field("version", &1_u8)?;
        fields.serialize_field("body", &self.buffer[..self.length])?;
        fields.end()
    }
}

pub struct Delegating(Unit);

impl Serialize for Delegating {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

pub enum Command {
    Start,
    Stop,
}

impl Serialize for Command {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u8(if matches!(self, Self::Start) { 7 } else { 3 })
    }
}

/// Has both traits, which its source does not show.
pub struct Ids(Vec<u64>);

macro_rules! like_its_field {
    ($name:ident) => {
        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                self.0.serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                Deserialize::deserialize(input).map(Self)
            }
        }
    };
}

like_its_field!(Ids);
