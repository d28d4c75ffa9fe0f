//! Finding short bytes that two contracts read differently.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::finding::{Reading, Witness};
use super::pair::{Pair, Side};
use crate::contract::Shape;
use crate::value::{Codec, Route, Sampler, Step};

const ATTEMPTS: u64 = 48;
/// How many bytes to try from each writer, so that huge messages get few attempts.
const BUDGET: usize = 1 << 16;

/// Where in a message the contracts differ, and what each has there, if anything.
pub struct Target<'c> {
    pub routes: Pair<Route<'c>>,
    pub shapes: Pair<Option<Rc<[&'c Shape]>>>,
}

impl<'c> Target<'c> {
    pub fn whole_message(codecs: Pair<Codec<'c>>) -> Self {
        Self { routes: Default::default(), shapes: codecs.map(|codec| Some(codec.root().into())) }
    }
}

/// How two readings differ, the most telling first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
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

/// There is none only if no message can reach `target`.
pub fn find<'c>(
    payload: &str,
    codecs: Pair<Codec<'c>>,
    format: u16,
    target: &Target<'c>,
) -> Option<Witness> {
    let candidates = Side::BOTH.into_iter().flat_map(|writer| {
        let messages = messages(
            codecs[writer],
            format,
            &target.routes[writer],
            target.shapes[writer].as_deref(),
        );
        messages.filter_map(move |bytes| Candidate::read(bytes, writer, codecs))
    });
    // Old bytes are the ones that people have stored, and short ones are the easiest to read.
    let best = candidates.min_by_key(|it| (it.difference, it.writer, it.bytes.len()))?;
    let Pair { old, new } = best.readings;
    Some(Witness { payload: payload.into(), hex: hex::encode(best.bytes), old, new })
}

/// Messages of one side, with varied values of `shapes` at the end of `route`.
fn messages<'c>(
    codec: Codec<'c>,
    format: u16,
    route: &Route<'c>,
    shapes: Option<&[&Shape]>,
) -> impl Iterator<Item = Vec<u8>> {
    let sample =
        move |seed| Sampler::new(codec, format, seed).message(route, shapes?, 1 << (seed % 6));
    let mut spent = 0;
    (0..ATTEMPTS).filter_map(sample).take_while(move |bytes| {
        let had_room = spent < BUDGET;
        spent += bytes.len();
        had_room
    })
}

/// A message, and what each side makes of it.
struct Candidate {
    bytes: Vec<u8>,
    writer: Side,
    readings: Pair<Reading>,
    difference: Difference,
}

impl Candidate {
    /// A message that its own writer refuses shows nothing.
    fn read(bytes: Vec<u8>, writer: Side, codecs: Pair<Codec<'_>>) -> Option<Self> {
        let mut steps = Pair::<Vec<Step>>::default();
        let json = Pair::from_fn(|side| {
            codecs[side].decode(&bytes, Some(&mut steps[side])).map(|message| message.to_json())
        });
        let difference = match (&json.old, &json.new) {
            _ if json[writer].is_err() => return None,
            (Ok(old), Ok(new)) => difference(&steps, old.get() == new.get()),
            _ => Difference::Refusal,
        };
        let readings = json.map(|json| {
            json.map_or_else(|error| Reading::Refuses(error.to_string()), Reading::Reads)
        });
        Some(Self { bytes, writer, readings, difference })
    }
}

fn difference(Pair { old, new }: &Pair<Vec<Step>>, is_same_json: bool) -> Difference {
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
