//! Finds the places in a contract that an edit can change.

use fastrand::Rng;

use crate::gate_property::model::{Contract, Definition, Field, Members, Message, Shape, Variant};
use crate::gate_property::random::Draft;

/// Removes a random item from `items` and returns it.
pub fn take<T>(rng: &mut Rng, items: &mut Vec<T>) -> Option<T> {
    rng.choice(0..items.len()).map(|index| items.remove(index))
}

pub fn pick<T>(rng: &mut Rng, items: impl IntoIterator<Item = T>) -> Option<T> {
    take(rng, &mut items.into_iter().collect())
}

pub fn insert<T>(rng: &mut Rng, items: &mut Vec<T>, item: T) {
    items.insert(rng.usize(..=items.len()), item);
}

/// Swaps the contents of two random places.
pub fn swap_two<'a, T: 'a>(
    rng: &mut Rng,
    places: impl IntoIterator<Item = &'a mut T>,
) -> Option<()> {
    let mut places = places.into_iter().collect();
    std::mem::swap(take(rng, &mut places)?, take(rng, &mut places)?);
    Some(())
}

impl Shape {
    fn parts_mut(&mut self) -> Vec<&mut Self> {
        match self {
            Self::Option(inner) | Self::List(inner, _) | Self::Array(inner, _) => vec![inner],
            Self::Map(first, second) | Self::Result(first, second) => vec![first, second],
            Self::Tuple(elements) => elements.iter_mut().collect(),
            _ => Vec::new(),
        }
    }
}

impl Members {
    fn shapes_mut(&mut self) -> Vec<&mut Shape> {
        match self {
            Self::Named(fields) => fields.iter_mut().map(|field| &mut field.shape).collect(),
            Self::Positional(shapes) => shapes.iter_mut().collect(),
        }
    }
}

impl Definition {
    fn members_mut(&mut self) -> Vec<&mut Members> {
        match self {
            Self::Record(members) => vec![members],
            Self::Enum(variants) => variants.iter_mut().map(|each| &mut each.members).collect(),
            Self::Alias(..) | Self::Flags(_) | Self::Preset(..) => Vec::new(),
        }
    }

    /// The fields of a struct, or those of each struct variant of an enum.
    pub fn field_lists(&mut self) -> impl Iterator<Item = &mut Vec<Field>> {
        self.members_mut().into_iter().filter_map(|members| match members {
            Members::Named(fields) => Some(fields),
            Members::Positional(_) => None,
        })
    }
}

impl Contract {
    /// The members of every struct, tuple type and variant.
    pub fn member_lists(&mut self) -> impl Iterator<Item = &mut Members> {
        self.types.values_mut().flat_map(Definition::members_mut)
    }

    /// The fields of every struct and struct variant.
    pub fn field_lists(&mut self) -> impl Iterator<Item = &mut Vec<Field>> {
        self.types.values_mut().flat_map(Definition::field_lists)
    }

    pub fn variant_lists(&mut self) -> impl Iterator<Item = &mut Vec<Variant>> {
        self.types.values_mut().filter_map(|definition| match definition {
            Definition::Enum(variants) => Some(variants),
            _ => None,
        })
    }

    pub fn messages_mut(&mut self) -> impl Iterator<Item = &mut Message> {
        self.channels.iter_mut().flat_map(|channel| &mut channel.messages)
    }

    /// Shapes from anywhere in the contract, none of which lies inside another. The search goes
    /// into the parts of each shape for which `stop` is false.
    pub fn shapes_where(&mut self, mut stop: impl FnMut(&Shape) -> bool) -> Vec<&mut Shape> {
        let mut queue: Vec<_> = self.payloads.iter_mut().map(|each| &mut each.shape).collect();
        for definition in self.types.values_mut() {
            match definition {
                Definition::Alias(shape, _) => queue.push(shape),
                _ => {
                    queue.extend(definition.members_mut().into_iter().flat_map(Members::shapes_mut))
                }
            }
        }
        let mut found = Vec::new();
        while let Some(shape) = queue.pop() {
            if stop(shape) { found.push(shape) } else { queue.extend(shape.parts_mut()) }
        }
        found
    }

    /// Writes out the name of each message that carries `payload`, so that the name stays when the
    /// message gets another payload or id.
    pub fn pin_message_names(&mut self, payload: &str) {
        for channel in &mut self.channels {
            let names: Vec<_> = channel.messages.iter().map(|each| channel.name_of(each)).collect();
            for (message, name) in channel.messages.iter_mut().zip(names) {
                if message.payload == payload {
                    message.name = Some(name);
                }
            }
        }
    }

    /// Makes each message that carries the payload `from` carry `to`.
    pub fn redirect_messages(&mut self, from: &str, to: &str) {
        let messages = self.messages_mut().filter(|message| message.payload == from);
        messages.for_each(|message| message.payload = to.into());
    }
}

impl Draft {
    /// A random shape at any depth for which `is_wanted` is true.
    pub fn pick_shape(&mut self, is_wanted: impl Fn(&Shape) -> bool) -> Option<&mut Shape> {
        let stop =
            |shape: &Shape| is_wanted(shape) && (shape.parts().is_empty() || self.rng.bool());
        let shapes = self.contract.shapes_where(stop);
        pick(&mut self.rng, shapes)
    }

    pub fn pick_type(&mut self, is_wanted: impl Fn(&Definition) -> bool) -> Option<String> {
        let types = self.contract.types.iter().filter(|(_, definition)| is_wanted(definition));
        pick(&mut self.rng, types).map(|(name, _)| name.clone())
    }

    pub fn pick_payload(&mut self) -> Option<String> {
        self.rng.choice(&self.contract.payloads).map(|payload| payload.name.clone())
    }
}
