//! Finding short bytes that two contracts read differently, because of one change.

use super::finding::{Reading, Witness};
use super::pair::{Pair, Side};
use super::readings::{Difference, Readings};
use super::setting::{Routes, Setting};
use crate::contract::Shape;
use crate::value::{Route, Sampler};

const ATTEMPTS: u64 = 48;
/// How many bytes to try from each writer, so that huge messages get few attempts.
const BUDGET: usize = 1 << 16;

/// Where in a message the contracts differ, and what each has there.
#[derive(Clone)]
pub struct Target<'c> {
    pub routes: Routes<'c>,
    pub shapes: Pair<Vec<&'c Shape>>,
}

/// How a message can show a change.
pub enum Evidence<'c> {
    Values(Target<'c>),
    /// The target is an enum, with the first of these variants that shows anything.
    Variants(Target<'c>, Vec<usize>),
    /// The target lacks a field. Each side says what it fills in.
    Defaults(Target<'c>, Pair<String>),
    /// The target lies too deep for the new side, in this message.
    Depth(Target<'c>, Setting<'c>),
}

impl<'c> Evidence<'c> {
    /// There is none if no message reaches the target, or another change always comes before it.
    ///
    /// Only a move can be shown by a message whose values read alike.
    pub fn witness(&self, setting: Setting<'c>, is_move: bool) -> Option<Witness> {
        match self {
            Self::Values(target) => best(setting, target, is_move, |side| {
                Some((target.routes[side].clone(), target.shapes[side].clone()))
            }),
            Self::Variants(target, indexes) => indexes.iter().find_map(|index| {
                best(setting, target, is_move, |side| {
                    let body = &setting.codecs[side].contract
                        [target.shapes[side].first()?.type_id()?]
                    .body;
                    let fields = &body.variants_in(setting.format).get(*index)?.fields;
                    Some((
                        target.routes[side].tagged(*index),
                        fields.shapes(setting.format).collect(),
                    ))
                })
            }),
            Self::Defaults(target, shown) => {
                let readings = least(setting, target).filter(|it| it.json.new.is_ok())?;
                Some(witness(setting, readings, shown.clone()))
            }
            Self::Depth(target, setting) => {
                let readings = least(*setting, target)?;
                let kind = readings.json.new.as_ref().err()?.kind();
                let shown = Pair { old: "reads all of it".into(), new: format!("refuses: {kind}") };
                Some(witness(*setting, readings, shown))
            }
        }
    }
}

/// The old side's least message that leads to `target`.
fn least(setting: Setting<'_>, target: &Target<'_>) -> Option<Readings> {
    let sampler = Sampler::new(setting.codecs.old, setting.format, 0);
    let bytes = sampler.message(&target.routes.old, &target.shapes.old, 0)?;
    Readings::of(bytes, Side::Old, setting.codecs)
}

/// `varied` says where a side's messages are to vary, if it can write any.
fn best<'c>(
    setting: Setting<'c>,
    target: &Target<'c>,
    is_move: bool,
    varied: impl Fn(Side) -> Option<(Route<'c>, Vec<&'c Shape>)>,
) -> Option<Witness> {
    let messages = Side::BOTH.into_iter().filter_map(|side| Some((side, varied(side)?)));
    let messages = messages.flat_map(|(writer, (route, shapes))| {
        let (codec, mut spent) = (setting.codecs[writer], 0);
        let sample = move |seed| {
            Sampler::new(codec, setting.format, seed).message(&route, &shapes, 1 << (seed % 6))
        };
        let within_budget = (0..ATTEMPTS).filter_map(sample).take_while(move |bytes| {
            let had_room = spent < BUDGET;
            spent += bytes.len();
            had_room
        });
        within_budget.filter_map(move |bytes| Readings::of(bytes, writer, setting.codecs))
    });
    let candidates = messages.filter_map(|readings| {
        let stretches = Pair::from_fn(|side| {
            setting.codecs[side].locate(&readings.bytes, &target.routes[side], &target.shapes[side])
        });
        // A reader that an earlier change has thrown off says nothing about this one.
        let stretches = stretches.both().filter(|both| both.old.start == both.new.start)?;
        let difference = readings.difference(stretches);
        let is_subtle = matches!(difference, Difference::Meaning { .. });
        // Old bytes are the ones that people have stored, and short ones are the easiest to read.
        let rank = (
            is_subtle,
            readings.differ_elsewhere(stretches),
            difference,
            readings.writer,
            readings.bytes.len(),
        );
        (is_move || !is_subtle).then_some((rank, stretches, readings))
    });
    let ((is_subtle, ..), stretches, readings) = candidates.min_by_key(|(rank, ..)| *rank)?;
    let mut shown = readings.describe(stretches);
    for side in Side::BOTH.into_iter().filter(|_| is_subtle) {
        let shapes = varied(side).into_iter().flat_map(|(_, shapes)| shapes);
        let shapes: Vec<_> =
            shapes.map(|shape| setting.codecs[side].contract.spell(shape)).collect();
        shown[side] += &format!(" as `{}`", shapes.join(", "));
    }
    Some(witness(setting, readings, shown))
}

fn witness(setting: Setting<'_>, readings: Readings, shown: Pair<String>) -> Witness {
    let Pair { old, new } = readings.json.map(|json| match json {
        Ok(json) => Reading::reads(json),
        Err(error) => Reading::Refuses(error.to_string()),
    });
    Witness { payload: setting.payload.into(), hex: hex::encode(readings.bytes), old, new, shown }
}
