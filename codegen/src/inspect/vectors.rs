//! Test messages for people who implement a contract in another language.

use std::collections::{HashSet, VecDeque};
use std::rc::Rc;

use crate::contract::{Checked, Formats, Shape};
use crate::value::{Codec, Route, Sampler};

/// How many values may be other than their least, in each of a payload's general messages.
const FUEL: [usize; 4] = [0, 8, 32, 128];

/// One `{payload, hex, value}` object a line. Each payload shows every variant that it can carry.
pub fn lines(contract: &Checked) -> String {
    let mut lines = String::new();
    for payload in &contract.payloads {
        let Some(codec) = Codec::of(contract, payload) else { continue };
        let general = FUEL.map(|fuel| (Route::default(), codec.root(), fuel));
        let mut seen = HashSet::new();
        for ((route, shapes, fuel), seed) in general.into_iter().chain(variants(codec)).zip(0..) {
            let message = Sampler::new(codec, Formats::NEWEST, seed).message(&route, &shapes, fuel);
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

/// The shortest route to each variant, its fields, and fuel for them.
fn variants<'c>(codec: Codec<'c>) -> Vec<(Route<'c>, Vec<&'c Shape>, usize)> {
    let (contract, mut found, mut entered) = (codec.contract, Vec::new(), HashSet::new());
    let mut todo = VecDeque::from([(Route::default(), codec.root())]);
    while let Some((route, row)) = todo.pop_front() {
        if row.iter().any(|shape| contract.least_wire(shape).is_none()) {
            continue;
        }
        let siblings: Rc<[_]> = row.into();
        // An array's entries are all alike.
        let is_repeat = |at: usize| at > 0 && std::ptr::eq(siblings[at], siblings[at - 1]);
        for (position, shape) in siblings.iter().enumerate().filter(|(at, _)| !is_repeat(*at)) {
            let route = route.among(&siblings, position);
            match shape {
                Shape::Option(_) | Shape::List(_) | Shape::Map(..) => {
                    todo.push_back((route.tagged(1), shape.children()))
                }
                Shape::Array(entry, length) => todo.push_back((route, vec![entry; *length])),
                Shape::Tuple(_) => todo.push_back((route, shape.children())),
                Shape::Named(id) if entered.insert(*id) => {
                    for (index, (variant, fields)) in contract[*id].body.groups().enumerate() {
                        let route =
                            if variant.is_some() { route.tagged(index) } else { route.clone() };
                        let shapes: Vec<_> = fields.shapes(Formats::NEWEST).collect();
                        found.extend(variant.map(|_| (route.clone(), shapes.clone(), 4)));
                        todo.push_back((route, shapes));
                    }
                }
                _ => {}
            }
        }
    }
    found
}
