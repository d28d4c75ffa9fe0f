//! Implements serde's `SeqAccess`, `MapAccess`, `EnumAccess` and `VariantAccess` for the probe's
//! deserializer, [`Feed`].

use std::any::type_name;

use serde::de::value::{U32Deserializer, U64Deserializer};
use serde::de::{
    Deserialize, DeserializeSeed, EnumAccess, IgnoredAny, MapAccess, SeqAccess, VariantAccess,
    Visitor,
};

use super::discriminant;
use super::feed::Feed;
use super::graph::Caller;
use super::protocol::{Fault, NodeId, ReadCall};
use super::run::{BuildError, ChoiceKind, TypeIndex};
use super::tokens::Token;
use super::tracer::Tracer;

/// A tuple or struct that asks for more members than this is assumed to read for ever. The value is
/// the length of the longest array that a contract allows.
const MAX_MEMBERS: usize = 1 << 16;

pub fn type_index_of<T: Deserialize<'static>>(tracer: &mut Tracer) -> TypeIndex {
    tracer.register(typeid::of::<T>(), type_name::<T>(), |tracer, node| {
        T::deserialize(Feed { tracer, node }).map(|value| discriminant::of(&value))
    })
}

/// Calls `read` with a deserializer that records its calls at `node`. Used for a nested value such
/// as an option's content: serde does not reveal its Rust type, so it is traced as part of the
/// enclosing type.
pub fn within<T>(
    tracer: &mut Tracer,
    node: NodeId,
    read: impl FnOnce(Feed<'_>) -> Result<T, BuildError>,
) -> Result<T, BuildError> {
    tracer.log.open(node);
    let result = read(Feed { tracer, node });
    tracer.log.close();
    tracer.graph[node].has_value |= result.is_ok();
    result
}

impl Feed<'_> {
    fn attach(&mut self, slot: usize, ty: TypeIndex) -> Result<(), BuildError> {
        let part = self.tracer.types[ty].node;
        if self.tracer.graph.attach(self.node, slot, part) {
            Ok(())
        } else {
            Err(BuildError::Faulty)
        }
    }

    fn member<T: Deserialize<'static>>(&mut self, slot: usize) -> Result<T, BuildError> {
        let ty = type_index_of::<T>(self.tracer);
        self.attach(slot, ty)?;
        let node = self.tracer.enter(ty)?;
        let result = T::deserialize(Feed { tracer: self.tracer, node });
        self.tracer.leave();
        result
    }

    fn seeded<S: DeserializeSeed<'static>>(
        &mut self,
        slot: usize,
        seed: S,
    ) -> Result<S::Value, BuildError> {
        let node = self.tracer.graph.own_part(self.node, slot, type_name::<S::Value>());
        within(self.tracer, node, |feed| seed.deserialize(feed))
    }
}

/// Calls `visitor.visit_seq` with made-up values for the `length` members of a tuple or struct.
pub fn row<V: Visitor<'static>>(
    feed: Feed<'_>,
    call: ReadCall,
    length: usize,
    visitor: V,
) -> Result<V::Value, BuildError> {
    Members::row(feed, call, length, Caller::of::<V>())?.give(|members| visitor.visit_seq(members))
}

pub fn fields<V: Visitor<'static>>(
    feed: Feed<'_>,
    names: &[&str],
    visitor: V,
) -> Result<V::Value, BuildError> {
    feed.tracer.graph.name_members(feed.node, names);
    match feed.tracer.run.only_field {
        Some((node, position)) if node == feed.node && feed.tracer.run.frames.len() == 1 => {
            visitor.visit_map(OneField { feed, position })
        }
        _ => row(feed, ReadCall::Struct, names.len(), visitor),
    }
}

pub fn variant<V: Visitor<'static>>(
    feed: Feed<'_>,
    names: &[&str],
    visitor: V,
) -> Result<V::Value, BuildError> {
    let Feed { tracer, node } = feed;
    tracer.graph.name_members(node, names);
    let index = tracer.run.choose(node, ChoiceKind::Variant).max(0) as usize;
    tracer.log.push(Token::Variant(index as u32));
    let mut is_other = false;
    let result = visitor.visit_enum(VariantFeed {
        feed: Feed { tracer, node },
        index,
        is_other: &mut is_other,
    });
    if is_other || index >= names.len() {
        let outcome = result.as_ref().ok().map(discriminant::of);
        let outcomes = &mut tracer.graph[node].unknown_indexes;
        if !outcomes.contains(&outcome) {
            outcomes.push(outcome);
        }
    }
    if is_other {
        return Err(BuildError::NoSuchVariant);
    }
    let value = result?;
    if let Some(&variant) = tracer.graph[node].parts.get(index) {
        tracer.graph[variant].discriminant = Some(discriminant::of(&value));
    }
    Ok(value)
}

/// The `SeqAccess` and `MapAccess` that gives a visitor made-up members of a tuple or struct, or
/// made-up entries of a collection.
pub struct Members<'t> {
    feed: Feed<'t>,
    length: usize,
    given: usize,
    /// Whether a tuple or struct is being read, and not a collection. Each member of a tuple or
    /// struct is recorded as its own child in the graph, while the entries of a collection share
    /// one.
    is_row: bool,
}

impl<'t> Members<'t> {
    pub fn entries(length: usize, feed: Feed<'t>) -> Self {
        Self { feed, length, given: 0, is_row: false }
    }

    fn row(
        mut feed: Feed<'t>,
        call: ReadCall,
        length: usize,
        caller: Caller,
    ) -> Result<Self, BuildError> {
        feed.record_call(call, Some(caller))?;
        let Tracer { graph, run, .. } = &mut *feed.tracer;
        if !graph[feed.node].is_counted {
            graph[feed.node].length = length;
        }
        if run.frames.len() == 1 && caller.is_hand_written() {
            run.hand_written_row = Some(feed.node);
        }
        Ok(Self { feed, length, given: 0, is_row: true })
    }

    fn next_slot(&mut self) -> Result<Option<usize>, BuildError> {
        if self.given == self.length {
            return Ok(None);
        }
        if self.is_row && self.given == MAX_MEMBERS {
            self.feed.tracer.graph.mark_faulty(self.feed.node, Fault::Endless);
            return Err(BuildError::Faulty);
        }
        self.given += 1;
        Ok(Some(if self.is_row { self.given - 1 } else { 0 }))
    }

    pub fn give<T>(
        mut self,
        visit: impl FnOnce(&mut Self) -> Result<T, BuildError>,
    ) -> Result<T, BuildError> {
        let result = visit(&mut self);
        self.finish(result.as_ref().err());
        result
    }

    fn finish(self, error: Option<&BuildError>) {
        let Feed { tracer: Tracer { graph, run, .. }, node } = self.feed;
        let given = self.given;
        match error {
            None if self.is_row => graph.count(node, given),
            // A collection must read all its entries, or postcard would take the unread ones for
            // the next value.
            None => _ = graph.require(node, given == self.length),
            Some(BuildError::Blocked) if run.frames.len() == 1 => {
                let is_derived =
                    graph[node].call == Some(ReadCall::Struct) && graph[node].is_derived;
                run.blocked_struct = is_derived.then_some(node).or(run.blocked_struct);
            }
            Some(_) => {}
        }
    }
}

impl SeqAccess<'static> for Members<'_> {
    type Error = BuildError;

    fn next_element<T: Deserialize<'static>>(&mut self) -> Result<Option<T>, BuildError> {
        let Some(slot) = self.next_slot()? else { return Ok(None) };
        self.feed.member(slot).map(Some)
    }

    fn next_element_seed<S: DeserializeSeed<'static>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, BuildError> {
        let Some(slot) = self.next_slot()? else { return Ok(None) };
        self.feed.seeded(slot, seed).map(Some)
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.length - self.given).filter(|left| *left <= MAX_MEMBERS)
    }
}

impl MapAccess<'static> for Members<'_> {
    type Error = BuildError;

    fn next_key<K: Deserialize<'static>>(&mut self) -> Result<Option<K>, BuildError> {
        self.next_element()
    }

    fn next_key_seed<S: DeserializeSeed<'static>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, BuildError> {
        self.next_element_seed(seed)
    }

    fn next_value<V: Deserialize<'static>>(&mut self) -> Result<V, BuildError> {
        self.feed.member(1)
    }

    fn next_value_seed<S: DeserializeSeed<'static>>(
        &mut self,
        seed: S,
    ) -> Result<S::Value, BuildError> {
        self.feed.seeded(1, seed)
    }

    /// Reads one map entry. The key and value types are both registered first, so that the value's
    /// type is traced even if no key can be built.
    fn next_entry<K: Deserialize<'static>, V: Deserialize<'static>>(
        &mut self,
    ) -> Result<Option<(K, V)>, BuildError> {
        let types = [type_index_of::<K>(self.feed.tracer), type_index_of::<V>(self.feed.tracer)];
        self.feed.attach(0, types[0])?;
        self.feed.attach(1, types[1])?;
        let Some(key) = self.next_key()? else { return Ok(None) };
        Ok(Some((key, self.next_value()?)))
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.length - self.given)
    }
}

/// Offers a derived struct a single field by its index, to learn that field's type when an earlier
/// field cannot be built.
struct OneField<'t> {
    feed: Feed<'t>,
    position: usize,
}

impl OneField<'_> {
    fn past_the_last(&mut self) -> BuildError {
        self.feed.tracer.graph.count(self.feed.node, self.position);
        BuildError::Blocked
    }
}

impl MapAccess<'static> for OneField<'_> {
    type Error = BuildError;

    fn next_key_seed<S: DeserializeSeed<'static>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, BuildError> {
        let key = seed.deserialize(U64Deserializer::<BuildError>::new(self.position as u64));
        key.map(Some).map_err(|_| self.past_the_last())
    }

    fn next_value<V: Deserialize<'static>>(&mut self) -> Result<V, BuildError> {
        if typeid::of::<V>() == typeid::of::<IgnoredAny>() {
            return Err(self.past_the_last());
        }
        let ty = type_index_of::<V>(self.feed.tracer);
        self.feed.attach(self.position, ty).and(Err(BuildError::Blocked))
    }

    fn next_value_seed<S: DeserializeSeed<'static>>(
        &mut self,
        _: S,
    ) -> Result<S::Value, BuildError> {
        Err(BuildError::Blocked)
    }
}

struct VariantFeed<'t> {
    feed: Feed<'t>,
    index: usize,
    /// Set if the enum does not know the index, and reads on all the same.
    is_other: &'t mut bool,
}

impl<'t> EnumAccess<'static> for VariantFeed<'t> {
    type Error = BuildError;
    type Variant = Feed<'t>;

    fn variant_seed<S: DeserializeSeed<'static>>(
        self,
        seed: S,
    ) -> Result<(S::Value, Feed<'t>), BuildError> {
        let picked = seed.deserialize(U32Deserializer::<BuildError>::new(self.index as u32));
        let picked = picked.map_err(|_| BuildError::NoSuchVariant)?;
        let position = discriminant::of(&picked).value;
        Ok((picked, self.enter(position)?))
    }
}

impl<'t> VariantFeed<'t> {
    /// Returns the deserializer for the fields of the variant `self.index`. `position` is the index
    /// of the variant that a derived visitor actually picked. It differs from `self.index` if
    /// `#[serde(other)]` caught an unknown index.
    fn enter(self, position: i128) -> Result<Feed<'t>, BuildError> {
        let Self { feed: Feed { tracer, node }, index, is_other } = self;
        let known = &tracer.graph[node];
        *is_other =
            if known.is_derived { position != index as i128 } else { index >= known.names.len() };
        if *is_other {
            let other = known.other.unwrap_or_else(|| tracer.graph.add(""));
            tracer.graph[node].other = Some(other);
            return Ok(Feed { tracer, node: other });
        }
        if index > known.parts.len() {
            tracer.graph.mark_faulty(node, Fault::SparseIndexes);
            return Err(BuildError::Faulty);
        }
        let node = tracer.graph.own_part(node, index, "");
        Ok(Feed { tracer, node })
    }
}

impl VariantAccess<'static> for Feed<'_> {
    type Error = BuildError;

    fn unit_variant(mut self) -> Result<(), BuildError> {
        self.record_call(ReadCall::UnitStruct, None)
    }

    fn newtype_variant<T: Deserialize<'static>>(mut self) -> Result<T, BuildError> {
        self.record_call(ReadCall::TupleStruct, None)?;
        self.tracer.graph.count(self.node, 1);
        self.member(0)
    }

    fn newtype_variant_seed<S: DeserializeSeed<'static>>(
        mut self,
        seed: S,
    ) -> Result<S::Value, BuildError> {
        self.record_call(ReadCall::TupleStruct, None)?;
        self.tracer.graph.count(self.node, 1);
        self.seeded(0, seed)
    }

    fn tuple_variant<V: Visitor<'static>>(
        self,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, BuildError> {
        row(self, ReadCall::TupleStruct, length, visitor)
    }

    fn struct_variant<V: Visitor<'static>>(
        self,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, BuildError> {
        fields(self, names, visitor)
    }
}
