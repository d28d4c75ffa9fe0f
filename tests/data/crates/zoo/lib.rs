//! One of each thing that `import` must get right.

mod coded;
mod hidden;
pub mod net;
mod written_by_hand;

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};
use std::marker::PhantomData;
use std::net::{IpAddr, SocketAddr};
use std::num::{NonZero, NonZeroU8};
use std::ops::Range;
use std::time::Duration;

use serde::{Deserialize, Serialize};

pub use self::coded::Coded;
pub use self::hidden::*;
pub use self::written_by_hand::ByHand;

/// How long a label may be.
pub const LABEL: usize = 4 * 4;
const SLOTS: usize = LABEL / 2;

/// What a person calls a thing.
pub type Label = heapless::String<LABEL>;
type Few<T> = heapless::Vec<T, 2>;

/// The types of the standard library.
///
/// Its second paragraph has "quotes".
#[derive(Serialize, Deserialize)]
pub struct Standard<'a> {
    /// Borrowed.
    pub text: &'a str,
    pub raw: &'a [u8],
    #[serde(borrow)]
    pub either: Cow<'a, str>,
    pub boxed: Box<(i8, char, [f64; 2])>,
    pub sizes: (usize, isize, u128),
    pub id: NonZeroU8,
    pub count: Option<NonZero<usize>>,
    pub wait: Duration,
    pub peer: SocketAddr,
    pub host: IpAddr,
    pub span: Range<u16>,
    pub outcome: Result<(), bool>,
    pub queue: VecDeque<u8>,
    pub seen: BTreeSet<i32>,
    pub table: BTreeMap<String, Vec<u64>>,
    pub index: HashMap<u8, i16>,
    pub nothing: PhantomData<u8>,
}

#[derive(Serialize, Deserialize)]
pub struct Bounded {
    pub label: Label,
    pub others: heapless::Vec<Label, SLOTS>,
    pub blob: heapless::Vec<u8, { LABEL + 1 }>,
    pub digits: [u8; units::DIGITS],
    pub pairs: heapless::LinearMap<u8, [u8; 3], 5>,
    pub tags: heapless::index_set::FnvIndexSet<u16, 4>,
    pub few: Few<Few<bool>>,
    pub length: units::Metres,
    pub count: units::Count,
}

#[derive(Serialize, Deserialize)]
pub struct Page<T, const N: usize> {
    /// What is on it.
    pub items: heapless::Vec<T, N>,
}

#[derive(Serialize, Deserialize)]
pub struct Pages(pub Page<u8, 4>, pub Page<net::Config, 2>, pub Option<Page<u8, 4>>);

/// Its first variant has no end, and its holder is met on the way to its last.
#[derive(Serialize, Deserialize)]
pub enum Expr {
    Add(Box<Expr>, Box<Expr>),
    Call { callee: Box<Call> },
    Number(i64),
}

#[derive(Serialize, Deserialize)]
pub struct Call {
    pub first: Expr,
    pub rest: Option<Box<Call>>,
    pub tree: Tree,
}

#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub struct Tree(Vec<Tree>);

fn three() -> u8 {
    3
}

fn computed() -> u8 {
    three() + 1
}

#[derive(Default, Serialize, Deserialize)]
pub enum Pace {
    Slow,
    #[default]
    Usual,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Options", rename_all = "camelCase")]
pub struct Attributes {
    #[serde(skip)]
    pub cache: Vec<u8>,
    /// Its doc follows it past the skipped field.
    pub first_field: u8,
    #[serde(rename = "type", alias = "a_kind", alias = "z_kind")]
    pub kind: u8,
    #[serde(rename = "a.b")]
    pub dotted: u8,
    #[serde(default)]
    pub note: String,
    #[serde(default)]
    pub pace: Pace,
    #[serde(default = "three")]
    pub tries: u8,
    #[serde(default = "computed")]
    pub unknown: u8,
    #[serde(with = "postcard::fixint::be")]
    pub stamp: u32,
    #[serde(with = "postcard::fixint::le")]
    pub offset: i16,
    #[cfg(feature = "extra")]
    pub extra: bool,
    #[cfg_attr(not(feature = "extra"), serde(skip))]
    pub also: u16,
    pub r#loop: Marker,
}

#[derive(Serialize, Deserialize)]
pub struct Marker;

macro_rules! made {
    ($name:ident: $($variant:ident = $value:expr),*) => {
        #[derive(Serialize, Deserialize)]
        #[repr(u16)]
        pub enum $name { $($variant = $value),* }
    };
}

made!(Made: Low = 1 << 4, High = LABEL as u16 * 100);
