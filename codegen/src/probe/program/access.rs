//! Feeding the members of rows, the entries of collections, and variants.

use std::any::type_name;

use serde::de::value::{U32Deserializer, U64Deserializer};
use serde::de::{
    Deserialize, DeserializeSeed, EnumAccess, IgnoredAny, MapAccess, SeqAccess, VariantAccess,
    Visitor,
};

use super::discriminant;
use super::feed::Feed;
use super::graph::Asker;
use super::mirror::Token;
use super::report::{Ask, Fault, NodeId};
use super::run::{PointKind, Stop, UnitId};
use super::tracer::Tracer;

/// A row that asks for more members than any array may have is taken to have no end.
const MOST_MEMBERS: usize = 1 << 16;

pub fn unit_of<T: Deserialize<'static>>(tracer: &mut Tracer) -> UnitId {
    tracer.unit(typeid::of::<T>(), type_name::<T>(), |tracer, node| {
        T::deserialize(Feed { tracer, node }).map(|value| discriminant::of(&value))
    })
}

/// Feeds a part whose type cannot be run by itself.
pub fn within<T>(
    tracer: &mut Tracer,
    node: NodeId,
    read: impl FnOnce(Feed<'_>) -> Result<T, Stop>,
) -> Result<T, Stop> {
    tracer.log.open(node);
    let result = read(Feed { tracer, node });
    tracer.log.close();
    tracer.graph[node].has_value |= result.is_ok();
    result
}

impl Feed<'_> {
    fn attach(&mut self, slot: usize, unit: UnitId) -> Result<(), Stop> {
        let part = self.tracer.units[unit].node;
        if self.tracer.graph.attach(self.node, slot, part) { Ok(()) } else { Err(Stop::Faulty) }
    }

    fn member<T: Deserialize<'static>>(&mut self, slot: usize) -> Result<T, Stop> {
        let unit = unit_of::<T>(self.tracer);
        self.attach(slot, unit)?;
        let node = self.tracer.enter(unit)?;
        let result = T::deserialize(Feed { tracer: self.tracer, node });
        self.tracer.leave();
        result
    }

    fn seeded<S: DeserializeSeed<'static>>(
        &mut self,
        slot: usize,
        seed: S,
    ) -> Result<S::Value, Stop> {
        let node = self.tracer.graph.own_part(self.node, slot, type_name::<S::Value>());
        within(self.tracer, node, |feed| seed.deserialize(feed))
    }
}

pub fn row<V: Visitor<'static>>(
    feed: Feed<'_>,
    ask: Ask,
    length: usize,
    visitor: V,
) -> Result<V::Value, Stop> {
    Members::row(feed, ask, length, Asker::of::<V>())?.give(|members| visitor.visit_seq(members))
}

pub fn fields<V: Visitor<'static>>(
    feed: Feed<'_>,
    names: &[&str],
    visitor: V,
) -> Result<V::Value, Stop> {
    feed.tracer.graph.name_members(feed.node, names);
    match feed.tracer.run.only_field {
        Some((node, position)) if node == feed.node && feed.tracer.run.frames.len() == 1 => {
            visitor.visit_map(OneField { feed, position })
        }
        _ => row(feed, Ask::Struct, names.len(), visitor),
    }
}

pub fn variant<V: Visitor<'static>>(
    feed: Feed<'_>,
    names: &[&str],
    visitor: V,
) -> Result<V::Value, Stop> {
    let Feed { tracer, node } = feed;
    tracer.graph.name_members(node, names);
    let index = tracer.run.choose(node, PointKind::Variant).max(0) as usize;
    tracer.log.push(Token::Variant(index as u32));
    let value = visitor.visit_enum(Variant { feed: Feed { tracer, node }, index })?;
    if let Some(&variant) = tracer.graph[node].parts.get(index) {
        tracer.graph[variant].discriminant = Some(discriminant::of(&value));
    }
    Ok(value)
}

pub struct Members<'t> {
    feed: Feed<'t>,
    length: usize,
    given: usize,
    /// Whether each has a slot of its own, where the entries of a collection share theirs.
    is_row: bool,
}

impl<'t> Members<'t> {
    pub fn entries(length: usize, feed: Feed<'t>) -> Self {
        Self { feed, length, given: 0, is_row: false }
    }

    fn row(mut feed: Feed<'t>, ask: Ask, length: usize, asker: Asker) -> Result<Self, Stop> {
        feed.ask(ask, Some(asker))?;
        let Tracer { graph, run, .. } = &mut *feed.tracer;
        if !graph[feed.node].is_counted {
            graph[feed.node].length = length;
        }
        if run.frames.len() == 1 && asker.is_hand_written() {
            run.hand_written_row = Some(feed.node);
        }
        Ok(Self { feed, length, given: 0, is_row: true })
    }

    fn next_slot(&mut self) -> Result<Option<usize>, Stop> {
        if self.given == self.length {
            return Ok(None);
        }
        if self.is_row && self.given == MOST_MEMBERS {
            self.feed.tracer.graph.blame(self.feed.node, Fault::Endless);
            return Err(Stop::Faulty);
        }
        self.given += 1;
        Ok(Some(if self.is_row { self.given - 1 } else { 0 }))
    }

    pub fn give<T>(mut self, visit: impl FnOnce(&mut Self) -> Result<T, Stop>) -> Result<T, Stop> {
        let result = visit(&mut self);
        self.finish(result.as_ref().err());
        result
    }

    fn finish(self, stop: Option<&Stop>) {
        let Feed { tracer: Tracer { graph, run, .. }, node } = self.feed;
        let given = self.given;
        match stop {
            None if self.is_row => graph.count(node, given),
            // Postcard would go on from the entries that were left.
            None => _ = graph.require(node, given == self.length),
            Some(Stop::Blocked) if run.frames.len() == 1 => {
                let is_derived = graph[node].ask == Some(Ask::Struct) && graph[node].is_derived;
                run.blocked_struct = is_derived.then_some(node).or(run.blocked_struct);
            }
            Some(_) => {}
        }
    }
}

impl SeqAccess<'static> for Members<'_> {
    type Error = Stop;

    fn next_element<T: Deserialize<'static>>(&mut self) -> Result<Option<T>, Stop> {
        let Some(slot) = self.next_slot()? else { return Ok(None) };
        self.feed.member(slot).map(Some)
    }

    fn next_element_seed<S: DeserializeSeed<'static>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Stop> {
        let Some(slot) = self.next_slot()? else { return Ok(None) };
        self.feed.seeded(slot, seed).map(Some)
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.length - self.given).filter(|left| *left <= MOST_MEMBERS)
    }
}

impl MapAccess<'static> for Members<'_> {
    type Error = Stop;

    fn next_key<K: Deserialize<'static>>(&mut self) -> Result<Option<K>, Stop> {
        self.next_element()
    }

    fn next_key_seed<S: DeserializeSeed<'static>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Stop> {
        self.next_element_seed(seed)
    }

    fn next_value<V: Deserialize<'static>>(&mut self) -> Result<V, Stop> {
        self.feed.member(1)
    }

    fn next_value_seed<S: DeserializeSeed<'static>>(&mut self, seed: S) -> Result<S::Value, Stop> {
        self.feed.seeded(1, seed)
    }

    /// Meets the value's type even if the key's has no value.
    fn next_entry<K: Deserialize<'static>, V: Deserialize<'static>>(
        &mut self,
    ) -> Result<Option<(K, V)>, Stop> {
        let units = [unit_of::<K>(self.feed.tracer), unit_of::<V>(self.feed.tracer)];
        self.feed.attach(0, units[0])?;
        self.feed.attach(1, units[1])?;
        let Some(key) = self.next_key()? else { return Ok(None) };
        Ok(Some((key, self.next_value()?)))
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.length - self.given)
    }
}

/// Has a derived struct name the type of one field, when those before it cannot be got past.
struct OneField<'t> {
    feed: Feed<'t>,
    position: usize,
}

impl OneField<'_> {
    fn past_the_last(&mut self) -> Stop {
        self.feed.tracer.graph.count(self.feed.node, self.position);
        Stop::Blocked
    }
}

impl MapAccess<'static> for OneField<'_> {
    type Error = Stop;

    fn next_key_seed<S: DeserializeSeed<'static>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Stop> {
        let key = seed.deserialize(U64Deserializer::<Stop>::new(self.position as u64));
        key.map(Some).map_err(|_| self.past_the_last())
    }

    fn next_value<V: Deserialize<'static>>(&mut self) -> Result<V, Stop> {
        if typeid::of::<V>() == typeid::of::<IgnoredAny>() {
            return Err(self.past_the_last());
        }
        let unit = unit_of::<V>(self.feed.tracer);
        self.feed.attach(self.position, unit).and(Err(Stop::Blocked))
    }

    fn next_value_seed<S: DeserializeSeed<'static>>(&mut self, _: S) -> Result<S::Value, Stop> {
        Err(Stop::Blocked)
    }
}

struct Variant<'t> {
    feed: Feed<'t>,
    index: usize,
}

impl<'t> EnumAccess<'static> for Variant<'t> {
    type Error = Stop;
    type Variant = Feed<'t>;

    fn variant_seed<S: DeserializeSeed<'static>>(
        self,
        seed: S,
    ) -> Result<(S::Value, Feed<'t>), Stop> {
        let picked = seed.deserialize(U32Deserializer::<Stop>::new(self.index as u32));
        let picked = picked.map_err(|_| Stop::NoSuchVariant)?;
        let position = discriminant::of(&picked).value;
        Ok((picked, self.enter(position)?))
    }
}

impl<'t> Variant<'t> {
    /// `position` is that of the variant which a derive has picked.
    fn enter(self, position: i128) -> Result<Feed<'t>, Stop> {
        let Self { feed: Feed { tracer, node }, index } = self;
        let known = &mut tracer.graph[node];
        let is_other =
            if known.is_derived { position != index as i128 } else { index >= known.names.len() };
        if is_other {
            known.is_open = true;
            return Err(Stop::NoSuchVariant);
        }
        if index > known.parts.len() {
            tracer.graph.blame(node, Fault::SparseIndexes);
            return Err(Stop::Faulty);
        }
        let node = tracer.graph.own_part(node, index, "");
        Ok(Feed { tracer, node })
    }
}

impl VariantAccess<'static> for Feed<'_> {
    type Error = Stop;

    fn unit_variant(mut self) -> Result<(), Stop> {
        self.ask(Ask::UnitStruct, None)
    }

    fn newtype_variant<T: Deserialize<'static>>(mut self) -> Result<T, Stop> {
        self.ask(Ask::TupleStruct, None)?;
        self.tracer.graph.count(self.node, 1);
        self.member(0)
    }

    fn newtype_variant_seed<S: DeserializeSeed<'static>>(
        mut self,
        seed: S,
    ) -> Result<S::Value, Stop> {
        self.ask(Ask::TupleStruct, None)?;
        self.tracer.graph.count(self.node, 1);
        self.seeded(0, seed)
    }

    fn tuple_variant<V: Visitor<'static>>(
        self,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Stop> {
        row(self, Ask::TupleStruct, length, visitor)
    }

    fn struct_variant<V: Visitor<'static>>(
        self,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Stop> {
        fields(self, names, visitor)
    }
}
