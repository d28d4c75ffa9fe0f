//! Test messages for people who implement a contract in another language.

use std::collections::{HashSet, VecDeque};
use std::rc::Rc;

use crate::contract::{Checked, Form, Formats, Row, Shape};
use crate::value::{Codec, Route, Sampler};

/// How many values may be other than their least, in each of a payload's general messages.
const FUEL: [usize; 4] = [0, 8, 32, 128];

/// What a message is to show at the end of its route.
enum Aim<'c> {
    /// Values of these shapes, with this much fuel.
    Values(Vec<&'c Shape>, usize),
    /// A value of this shape that is as long as this, its bound.
    Full(&'c Shape, usize),
}

/// One `{payload, hex, value}` object a line. Each payload shows every variant that it can carry,
/// and every bound reached.
pub fn lines(contract: &Checked) -> String {
    let mut lines = String::new();
    for payload in &contract.payloads {
        let Some(codec) = Codec::of(contract, payload) else { continue };
        let general = FUEL.map(|fuel| (Route::default(), Aim::Values(codec.root(), fuel)));
        let mut seen = HashSet::new();
        for ((route, aim), seed) in general.into_iter().chain(aims(codec)).zip(0..) {
            let sampler = Sampler::new(codec, Formats::NEWEST, seed).portable();
            let message = match aim {
                Aim::Values(shapes, fuel) => sampler.message(&route, &shapes, fuel),
                Aim::Full(shape, bound) => sampler.message_of_length(&route, shape, bound),
            };
            // The round trip sorts the keys of maps.
            let Some(message) = message.and_then(|bytes| codec.decode(&bytes, None).ok()) else {
                continue;
            };
            let hex = hex::encode(message.to_bytes());
            if seen.insert(hex.clone()) {
                let (name, value) = (serde_json::json!(payload.item.name), message.to_json());
                lines += &format!("{{\"payload\":{name},\"hex\":\"{hex}\",\"value\":{value}}}\n");
            }
        }
    }
    lines
}

/// The shortest route to each variant and each bounded shape.
fn aims<'c>(codec: Codec<'c>) -> Vec<(Route<'c>, Aim<'c>)> {
    let (contract, mut found, mut entered) = (codec.contract, Vec::new(), HashSet::new());
    // Each row comes with how many of its shapes to enter, since an array's entries are all alike.
    let whole = |route, row: Row<'c>| (route, row.spread(), row.shapes.len());
    let mut todo = VecDeque::from([(Route::default(), codec.root(), usize::MAX)]);
    while let Some((route, row, distinct)) = todo.pop_front() {
        if !row.iter().all(|shape| contract.has_values(shape)) {
            continue;
        }
        let siblings: Rc<[_]> = row.into();
        for (position, shape) in siblings.iter().enumerate().take(distinct) {
            let route = route.among(&siblings, position);
            found.extend(shape.bound().map(|bound| (route.clone(), Aim::Full(shape, bound))));
            let form = match shape.form() {
                Form::Named(id) if entered.insert(id) => contract[id].body.form(Formats::NEWEST),
                form => form,
            };
            match form {
                Form::Leaf(_) | Form::Named(_) | Form::Repetition(_, Some(0)) => {}
                Form::Product(row) => todo.push_back(whole(route, row)),
                Form::Repetition(entry, _) => todo.push_back(whole(route.with_one_entry(), entry)),
                Form::Sum(cases) => {
                    for (tag, row) in cases {
                        let route = route.tagged(tag);
                        // The general messages show options both present and absent.
                        if shape.option_content().is_none() {
                            found.push((route.clone(), Aim::Values(row.spread(), 4)));
                        }
                        todo.push_back(whole(route, row));
                    }
                }
            }
        }
    }
    found
}
