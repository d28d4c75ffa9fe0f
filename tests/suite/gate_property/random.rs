//! Random contracts. They use few scalars and few names, so that a swap often keeps the bytes.

use std::collections::BTreeMap;

use fastrand::Rng;

use super::model::{
    Channel, Contract, Definition, Envelope, Field, Header, Members, Message, Payload, Shape,
    Variant,
};

pub const FIELD_NAMES: &[&str] = &["x", "y", "lo", "hi", "min", "max", "min_x", "max_x"];
pub const VARIANT_NAMES: &[&str] = &["Get", "Set", "Ping", "CmdGet", "CmdSet", "CmdPing"];
pub const TYPE_NAMES: &[&str] =
    &["Point", "Span", "Room", "Seat", "RoomId", "SeatId", "Mode", "Left", "Right"];
/// Names for both payloads and messages.
pub const PAYLOAD_NAMES: &[&str] = &["reboot", "reset", "status", "log", "log-line", "reading"];
pub const CHANNEL_NAMES: &[&str] = &["uart", "usb", "usb-out"];

/// A contract that is being built or edited, with its source of random choices.
pub struct Draft {
    pub contract: Contract,
    /// The version that the edits started from, once there is one.
    pub released: Option<Contract>,
    pub rng: Rng,
    fresh_names: usize,
}

impl Draft {
    /// A random valid contract.
    pub fn random(rng: &mut Rng) -> Self {
        loop {
            let contract = Contract {
                payloads: Vec::new(),
                types: BTreeMap::new(),
                channels: Vec::new(),
                has_short_forms: rng.bool(),
            };
            let mut draft = Self { contract, released: None, rng: rng.fork(), fresh_names: 0 };
            draft.fill();
            if draft.contract.is_valid() {
                return draft;
            }
        }
    }

    fn fill(&mut self) {
        let count = self.rng.usize(2..=4);
        for name in self.names(PAYLOAD_NAMES, count) {
            let earlier = self.rng.choice(&self.contract.payloads).map(|each| each.shape.clone());
            let shape = earlier.filter(|_| self.one_in(5)).unwrap_or_else(|| self.shape(3));
            self.add_payload(name, shape, None);
        }
        if self.one_in(3) {
            let mut fields = vec![Field::new("format", Shape::U16)];
            fields.extend(self.fields(2));
            let shape = self.define("Settings".into(), Definition::Record(Members::Named(fields)));
            self.add_payload("settings".into(), shape, Some(Envelope { oldest: 1, current: 1 }));
        }
        let count = self.rng.usize(1..=2);
        for name in self.names(CHANNEL_NAMES, count) {
            self.add_channel(name);
        }
    }

    pub fn one_in(&mut self, chances: u32) -> bool {
        self.rng.u32(..chances) == 0
    }

    pub fn name(&mut self, pool: &[&str]) -> String {
        pool[self.rng.usize(..pool.len())].into()
    }

    /// `count` different names from `pool`.
    pub fn names(&mut self, pool: &[&str], count: usize) -> Vec<String> {
        let mut pool = pool.to_vec();
        self.rng.shuffle(&mut pool);
        pool.into_iter().take(count).map(String::from).collect()
    }

    /// A name that no version of this contract has had, such as `Group3` for the stem `Group`.
    pub fn fresh(&mut self, stem: &str) -> String {
        self.fresh_names += 1;
        format!("{stem}{}", self.fresh_names)
    }

    /// A type name that is not in use. It comes from the pool if the pool has one left.
    pub fn unused_type_name(&mut self) -> String {
        let mut pool = self.names(TYPE_NAMES, TYPE_NAMES.len()).into_iter();
        pool.find(|name| !self.contract.has_type(name)).unwrap_or_else(|| self.fresh("Type"))
    }

    /// A type name that neither this contract nor the released one has. To reuse the name of a type
    /// that was renamed is not an allowed edit.
    fn new_type_name(&mut self) -> String {
        let name = self.unused_type_name();
        let was_released = self.released.as_ref().is_some_and(|old| old.has_type(&name));
        if was_released { self.fresh("Type") } else { name }
    }

    /// Adds a type, and returns the shape that refers to it.
    pub fn define(&mut self, name: String, definition: Definition) -> Shape {
        self.contract.types.insert(name.clone(), definition);
        Shape::Named(name)
    }

    pub fn add_payload(&mut self, name: String, shape: Shape, envelope: Option<Envelope>) {
        let count = [0, 0, 0, 1, 1, 2][self.rng.usize(..6)];
        let sites = (0..count).map(|_| self.fresh("demo:net/http.post#body")).collect();
        self.contract.payloads.push(Payload { name, shape, sites, envelope });
    }

    pub fn add_channel(&mut self, name: String) {
        let header = (!self.one_in(8)).then(|| self.header());
        let count = if header.is_some() { self.rng.usize(1..=3) } else { 1 };
        let mut messages = Vec::new();
        for (id, name) in (1..).zip(self.names(PAYLOAD_NAMES, count)) {
            let payload = self.rng.choice(&self.contract.payloads).unwrap().name.clone();
            messages.push(Message { id, name: self.rng.bool().then_some(name), payload });
        }
        let max_frame = if self.one_in(6) { 12 } else { 256 };
        self.contract.channels.push(Channel { name, header, max_frame, messages });
    }

    fn header(&mut self) -> Header {
        let earlier = self.contract.channels.first().and_then(|channel| channel.header.clone());
        if let Some(earlier) = earlier.filter(|_| self.one_in(3)) {
            return earlier;
        }
        let mut fields = self.fields(1);
        fields.truncate(self.rng.usize(..3));
        fields.insert(self.rng.usize(..=fields.len()), Field::new("kind", Shape::U8));
        let type_name = self.fresh("Header");
        self.define(type_name.clone(), Definition::Record(Members::Named(fields)));
        Header { type_name, select: "kind".into() }
    }

    pub fn scalar(&mut self) -> Shape {
        match self.rng.u8(..16) {
            0 => Shape::Bool,
            1 | 2 => Shape::U16,
            3 => Shape::Text(Some(4)),
            4 => Shape::Text(self.rng.bool().then_some(2)),
            _ => Shape::U8,
        }
    }

    /// A shape that takes no bytes.
    pub fn empty_shape(&mut self) -> Shape {
        match self.rng.u8(..3) {
            0 => Shape::Unit,
            1 => Shape::Array(Shape::U8.into(), 0),
            _ => {
                let name = self.fresh("Marker");
                self.define(name, Definition::Record(Members::Positional(Vec::new())))
            }
        }
    }

    /// A shape with at most `depth` levels of new containers and types.
    pub fn shape(&mut self, depth: u32) -> Shape {
        let earlier = self.rng.choice(self.contract.types.keys()).cloned();
        if let Some(name) = earlier.filter(|_| depth < 3 && self.one_in(8)) {
            return Shape::Named(name);
        }
        if depth == 0 || self.one_in(2 * depth) {
            return if self.one_in(6) { self.wrapped_scalar() } else { self.scalar() };
        }
        let inner = depth - 1;
        match self.rng.u8(..20) {
            0 | 1 => Shape::Option(self.shape(inner).into()),
            2 | 3 => Shape::List(self.shape(inner).into(), self.rng.bool().then_some(2)),
            4 => Shape::Map(self.wrapped_scalar().into(), self.shape(inner).into()),
            5 => Shape::Result(self.shape(inner).into(), self.shape(inner).into()),
            6 => Shape::Tuple(vec![self.shape(inner), self.shape(inner)]),
            7 => Shape::Tuple(vec![self.array(Shape::U8), self.array(Shape::U8)]),
            8 => {
                let entry = self.shape(inner);
                self.array(entry)
            }
            9 => {
                let row = self.array(Shape::U8);
                self.array(row)
            }
            _ => {
                let definition = self.definition(inner);
                let name = self.new_type_name();
                self.define(name, definition)
            }
        }
    }

    fn array(&mut self, entry: Shape) -> Shape {
        Shape::Array(entry.into(), self.rng.usize(2..=3))
    }

    fn wrapped_scalar(&mut self) -> Shape {
        let scalar = self.scalar();
        let name = self.new_type_name();
        self.wrap(name, scalar)
    }

    /// Defines `name` as an alias or a newtype of `inner`.
    pub fn wrap(&mut self, name: String, inner: Shape) -> Shape {
        let wrapper = if self.rng.bool() {
            Definition::Alias(inner, None)
        } else {
            Definition::newtype(inner)
        };
        self.define(name, wrapper)
    }

    fn definition(&mut self, depth: u32) -> Definition {
        match self.rng.u8(..10) {
            0 => Definition::Alias(self.shape(depth), None),
            1 => Definition::Record(self.positional(depth)),
            2..=4 => {
                let count = self.rng.usize(2..=3);
                let names = self.names(VARIANT_NAMES, count).into_iter();
                Definition::Enum(names.map(|name| self.variant(name, depth)).collect())
            }
            _ => Definition::Record(Members::Named(self.fields(depth))),
        }
    }

    pub fn variant(&mut self, name: String, depth: u32) -> Variant {
        let members = match self.rng.u8(..4) {
            0 => self.positional(depth.min(1)),
            1 => Members::Named(self.fields(depth.min(1))),
            _ => Members::Positional(Vec::new()),
        };
        Variant { name, members, is_fallback: false }
    }

    fn positional(&mut self, depth: u32) -> Members {
        Members::Positional((0..self.rng.usize(1..=2)).map(|_| self.member(depth)).collect())
    }

    fn fields(&mut self, depth: u32) -> Vec<Field> {
        let count = self.rng.usize(1..=3);
        let names = self.names(FIELD_NAMES, count).into_iter();
        names.map(|name| Field::new(name, self.member(depth))).collect()
    }

    fn member(&mut self, depth: u32) -> Shape {
        if self.one_in(14) { self.empty_shape() } else { self.shape(depth) }
    }
}
