//! Finding short bytes that two contracts read differently.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::Both;
use super::finding::{Reading, Witness};
use crate::contract::Shape;
use crate::value::{Codec, Route, Sampler, Step};

const ATTEMPTS: usize = 48;
/// How many bytes to try from each writer, so that huge messages get few attempts.
const BUDGET: usize = 1 << 16;

/// Where in a message the contracts differ, and what each has there, if anything.
pub struct Place<'c> {
    pub routes: Both<Route<'c>>,
    pub shapes: Both<Option<Rc<[&'c Shape]>>>,
}

impl<'c> Place<'c> {
    pub fn root(codecs: Both<Codec<'c>>) -> Self {
        Self { routes: Default::default(), shapes: codecs.map(|codec| Some(codec.root().into())) }
    }
}

/// How two readings differ, the most telling first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Difference {
    Values,
    Refusal,
    /// The same values, under other names.
    Names,
    Form,
    /// Unnamed members of like types have swapped, which JSON does not show. Equal values hide even that.
    Meaning {
        repeated_values: usize,
    },
}

/// There is none only if no message can reach `place`.
pub fn find<'c>(
    payload: &str,
    codecs: Both<Codec<'c>>,
    format: u16,
    place: &Place<'c>,
) -> Option<Witness> {
    let messages = |writer: usize| {
        let sample = move |seed: usize| {
            let sampler = Sampler::new(codecs[writer], format, seed as u64);
            sampler.message(&place.routes[writer], place.shapes[writer].as_ref()?, 1 << (seed % 6))
        };
        let mut spent = 0;
        let affordable = move |bytes: &Vec<u8>| {
            let had_room = spent < BUDGET;
            spent += bytes.len();
            had_room
        };
        let samples = (0..ATTEMPTS).filter_map(sample);
        samples.take_while(affordable).map(move |bytes| (writer, bytes))
    };
    let candidates = (0..2).flat_map(messages).filter_map(|(writer, bytes)| {
        let mut steps: Both<Vec<Step>> = Default::default();
        let read = [0, 1].map(|side| {
            codecs[side].decode(&bytes, Some(&mut steps[side])).map(|message| message.to_json())
        });
        let difference = match &read {
            _ if read[writer].is_err() => return None,
            [Ok(old), Ok(new)] => difference(&steps, old.get() == new.get()),
            _ => Difference::Refusal,
        };
        Some(((difference, writer, bytes.len()), bytes, read))
    });
    let (_, bytes, read) = candidates.min_by(|a, b| a.0.cmp(&b.0))?;
    let [old, new] = read
        .map(|read| read.map_or_else(|error| Reading::Refuses(error.to_string()), Reading::Reads));
    Some(Witness { payload: payload.into(), hex: hex::encode(bytes), old, new })
}

fn difference([old, new]: &Both<Vec<Step>>, is_same_json: bool) -> Difference {
    fn values(steps: &[Step]) -> impl Iterator<Item = &String> {
        steps.iter().filter(|step| !step.is_name).map(|step| &step.text)
    }
    fn named(steps: &[Step]) -> BTreeSet<(&String, &String)> {
        steps.iter().map(|step| (&step.path, &step.text)).collect()
    }
    if is_same_json {
        let distinct: BTreeSet<_> = values(old).collect();
        Difference::Meaning { repeated_values: values(old).count() - distinct.len() }
    } else if values(old).ne(values(new)) {
        Difference::Values
    } else if named(old) != named(new) {
        Difference::Names
    } else {
        Difference::Form
    }
}
