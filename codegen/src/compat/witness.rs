//! Finding short bytes that two contracts read differently.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::Both;
use super::finding::{Reading, Witness};
use crate::contract::Shape;
use crate::value::{Codec, Route, Sampler, Step};

const ATTEMPTS: u64 = 48;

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
    /// Unnamed members of like types have swapped, which JSON does not show.
    Meaning,
}

/// There is none only if no message can reach `place`.
pub fn find<'c>(
    payload: &str,
    codecs: Both<Codec<'c>>,
    format: u16,
    place: &Place<'c>,
) -> Option<Witness> {
    let attempts = (0..2).flat_map(|writer| (0..ATTEMPTS).map(move |seed| (writer, seed)));
    let candidates = attempts.filter_map(|(writer, seed)| {
        let fuel = 1 << (seed % 6);
        let bytes = Sampler::new(codecs[writer], format, seed).message(
            &place.routes[writer],
            place.shapes[writer].as_ref()?,
            fuel,
        )?;
        let mut steps: Both<Vec<Step>> = Default::default();
        let read = [0, 1].map(|side| codecs[side].decode(&bytes, Some(&mut steps[side])));
        let difference = match &read {
            _ if read[writer].is_err() => return None,
            [Ok(old), Ok(new)] => difference(&steps, old.to_string() == new.to_string()),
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
        Difference::Meaning
    } else if values(old).ne(values(new)) {
        Difference::Values
    } else if named(old) != named(new) {
        Difference::Names
    } else {
        Difference::Form
    }
}
