//! Finding short bytes that two contracts read differently, because of one change.

use super::finding::{Reading, Witness};
use super::pair::{Pair, Side};
use super::readings::{Difference, Readings};
use super::setting::{Routes, Setting};
use crate::contract::{Form, Shape, Tag};
use crate::runtime::wire::{Error, ErrorKind};
use crate::value::{Codec, Route, Sampler};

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
    /// The same, where only this side's messages come to harm.
    WrittenBy(Side, Target<'c>),
    /// The target is an enum or result, with the first of these tags that shows anything.
    Cases(Target<'c>, Vec<Tag>),
    /// This side writes the target at this length, which the other refuses or takes as a set.
    Length(Side, Target<'c>, usize),
    /// Any message, with a byte after it.
    Padding,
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
            Self::WrittenBy(writer, target) => best(setting, target, is_move, |side| {
                (side == *writer)
                    .then(|| (target.routes[side].clone(), target.shapes[side].clone()))
            }),
            Self::Cases(target, tags) => tags.iter().find_map(|wanted| {
                best(setting, target, is_move, |side| {
                    let form = match target.shapes[side].first()?.form() {
                        Form::Named(id) => {
                            setting.codecs[side].contract[id].body.form(setting.format)
                        }
                        form => form,
                    };
                    let Form::Sum(cases) = form else { return None };
                    let (tag, row) =
                        cases.into_iter().find(|(tag, _)| tag.to_bytes() == wanted.to_bytes())?;
                    Some((target.routes[side].tagged(tag), row.spread()))
                })
            }),
            Self::Length(writer, target, length) => of_length(setting, *writer, target, *length),
            Self::Padding => {
                let whole =
                    Target { routes: Routes::default(), shapes: setting.codecs.map(Codec::root) };
                let bytes = [least(setting, &whole)?.bytes, vec![0]].concat();
                let readings = Readings::of(bytes, Side::Old, setting.codecs)?;
                let is_padding =
                    |error: &&Error| matches!(error.kind(), ErrorKind::TrailingBytes { .. });
                let error = readings.json.new.as_ref().err().filter(is_padding)?;
                let shown =
                    Pair { old: "ignores the last byte".into(), new: format!("refuses: {error}") };
                Some(witness(setting, readings, shown))
            }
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

fn of_length(
    setting: Setting<'_>,
    writer: Side,
    target: &Target<'_>,
    length: usize,
) -> Option<Witness> {
    let (sampler, shape) =
        (Sampler::new(setting.codecs[writer], setting.format, 0), target.shapes[writer][0]);
    let bytes = sampler.message_of_length(&target.routes[writer], shape, length)?;
    let readings = Readings::of(bytes, writer, setting.codecs)?;
    let unit = if shape.is_string() || shape.is_bytes() { "bytes" } else { "entries" };
    let mut shown = Pair::from_fn(|_| format!("reads {length} {unit}"));
    shown[writer.other()] = match &readings.json[writer.other()] {
        Err(error) if matches!(error.kind(), ErrorKind::BoundExceeded { .. }) => {
            format!("refuses: {error}")
        }
        Ok(_) if target.shapes[writer.other()][0].is_set() => {
            "keeps one, since they are equal".into()
        }
        _ => return None,
    };
    Some(witness(setting, readings, shown))
}

/// `varied` says where a side's messages are to vary, if it can write any.
fn best<'c>(
    setting: Setting<'c>,
    target: &Target<'c>,
    is_move: bool,
    varied: impl Fn(Side) -> Option<(Route<'c>, Vec<&'c Shape>)>,
) -> Option<Witness> {
    // The least values say little, but zero is all that tells a `nonzero` from its integer.
    best_of(setting, target, is_move, &varied, |seed| 1 << (seed % 6))
        .or_else(|| best_of(setting, target, is_move, &varied, |seed| seed as usize % 2))
}

/// `fuel` is that of the attempt with each seed.
fn best_of<'c>(
    setting: Setting<'c>,
    target: &Target<'c>,
    is_move: bool,
    varied: impl Fn(Side) -> Option<(Route<'c>, Vec<&'c Shape>)>,
    fuel: fn(u64) -> usize,
) -> Option<Witness> {
    let messages = Side::BOTH.into_iter().filter_map(|side| Some((side, varied(side)?)));
    let messages = messages.flat_map(|(writer, (route, shapes))| {
        let (codec, mut spent) = (setting.codecs[writer], 0);
        let sample = move |seed| {
            Sampler::new(codec, setting.format, seed).message(&route, &shapes, fuel(seed))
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
            shapes.map(|shape| setting.codecs[side].contract.spell_with_aliases(shape)).collect();
        shown[side] += &format!(" as `{}`", shapes.join(", "));
    }
    Some(witness(setting, readings, shown))
}

fn witness(setting: Setting<'_>, readings: Readings, shown: Pair<String>) -> Witness {
    let Pair { old, new } = readings.json.map(|json| match json {
        Ok(json) => Reading::reads(json),
        Err(error) => Reading::Refuses(error.to_string()),
    });
    let (payload, hex) = (setting.payload.into(), hex::encode(readings.bytes));
    Witness { channel: None, payload, hex, old, new, shown }
}
