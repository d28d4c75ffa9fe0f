//! Finding a witness: a short message that two contracts read differently because of one change.

use super::finding::{Reading, Witness};
use super::pair::{Pair, Side};
use super::payload_pair::{PayloadPair, Target};
use super::readings::{Difference, Readings};
use crate::contract::{Form, Shape, Tag};
use crate::runtime::wire::{Error, ErrorKind};
use crate::value::{Codec, Extent, Route, Sampler};

/// How many sample messages each contract writes in one search.
const ATTEMPTS: u64 = 48;
/// How many bytes each contract writes in one search, so that long messages get only four attempts.
const BUDGET: usize = 4 << 10;

/// How a message can show a change.
pub enum Evidence<'c> {
    /// The target's values are read differently.
    Values(Target<'c>),
    /// Like `Values`, but the values may be read alike, as values of these two types or measures.
    Names(Target<'c>, Pair<String>),
    /// Like `Values`, but only the messages that this contract writes show it.
    WrittenBy(Side, Target<'c>),
    /// The target is an enum or result, and has the first of these tags that shows anything.
    Cases(Target<'c>, Vec<Tag>),
    /// Like `Cases`, but no variant has these tags, so only a reader with a fallback takes them.
    UnknownTags(Target<'c>, Vec<Tag>),
    /// The target is an integer with these bits. Each string says what a contract calls them.
    Bits(Target<'c>, u128, Pair<String>),
    /// This contract writes the target at this length, which the other refuses or reads as a set.
    Length(Side, Target<'c>, usize),
    /// Any message has a byte after it.
    Padding,
    /// The target is a field that its format lacks. Each string says what a contract fills in.
    Defaults(Target<'c>, Pair<String>),
    /// The target lies too deep for the new contract, in this payload.
    Depth(Target<'c>, PayloadPair<'c>),
}

/// Where one contract's sample messages get random values: the route there, and their shapes.
type Varied<'c> = Option<(Route<'c>, Vec<&'c Shape>)>;

impl<'c> Evidence<'c> {
    /// There is none if no message reaches the target, or if another change always comes before it.
    pub fn witness(&self, payload: PayloadPair<'c>) -> Option<Witness> {
        let payload = if let Self::Depth(_, own) = self { *own } else { payload };
        let codecs = payload.codecs()?;
        let whole = |target: &Target<'c>, side| {
            Some((target.routes[side].clone(), target.shapes[side].clone()))
        };
        let (readings, shown) = match self {
            Self::Values(target) => clearest(codecs, target, None, |side| whole(target, side))?,
            Self::Names(target, types) => {
                clearest(codecs, target, Some(types), |side| whole(target, side))?
            }
            Self::WrittenBy(writer, target) => clearest(codecs, target, None, |side| {
                whole(target, side).filter(|_| side == *writer)
            })?,
            Self::Cases(target, tags) => tags.iter().find_map(|tag| {
                clearest(codecs, target, None, |side| inside_case(codecs[side], target, side, *tag))
            })?,
            Self::UnknownTags(target, tags) => tags.iter().find_map(|tag| {
                let varied = |side| Some((target.routes[side].tagged(*tag), Vec::new()));
                clearest(codecs, target, None, varied)
            })?,
            Self::Bits(target, bits, shown) => (with_bits(codecs, target, *bits)?, shown.clone()),
            Self::Length(writer, target, length) => of_length(codecs, *writer, target, *length)?,
            Self::Padding => {
                let bytes = [shortest(codecs, &payload.whole(None))?.bytes, vec![0]].concat();
                let readings = Readings::of(bytes, Side::Old, codecs)?;
                let is_padding =
                    |error: &&Error| matches!(error.kind(), ErrorKind::TrailingBytes { .. });
                let new =
                    format!("refuses: {}", readings.json.new.as_ref().err().filter(is_padding)?);
                (readings, Pair { old: "ignores the last byte".into(), new })
            }
            Self::Defaults(target, shown) => {
                (shortest(codecs, target).filter(|it| it.json.new.is_ok())?, shown.clone())
            }
            Self::Depth(target, _) => {
                let readings = shortest(codecs, target)?;
                let new = format!("refuses: {}", readings.json.new.as_ref().err()?.kind());
                (readings, Pair { old: "reads all of it".into(), new })
            }
        };
        let Pair { old, new } = readings.json.map(|json| {
            json.map_or_else(|error| Reading::Refuses(error.to_string()), Reading::reads)
        });
        let payload = payload.payloads.new.item.name.clone();
        Some(Witness { channel: None, payload, hex: hex::encode(readings.bytes), old, new, shown })
    }
}

/// The content of the case of `target`, an enum or result, whose tag has the bytes of `wanted`.
fn inside_case<'c>(codec: Codec<'c>, target: &Target<'c>, side: Side, wanted: Tag) -> Varied<'c> {
    let form = match target.shapes[side].first()?.form() {
        Form::Named(id) => codec.contract[id].body.form(target.format),
        form => form,
    };
    let Form::Sum(cases) = form else { return None };
    let (tag, row) = cases.into_iter().find(|(tag, _)| tag.to_bytes() == wanted.to_bytes())?;
    Some((target.routes[side].tagged(tag), row.spread()))
}

/// The old contract's shortest message that reaches `target`.
fn shortest(codecs: Pair<Codec<'_>>, target: &Target<'_>) -> Option<Readings> {
    let bytes = Sampler::new(codecs.old, target.format, 0).message(
        &target.routes.old,
        &target.shapes.old,
        0,
    )?;
    Readings::of(bytes, Side::Old, codecs)
}

/// An old message with `bits` at `target`, if the new contract reads the same number there.
fn with_bits(codecs: Pair<Codec<'_>>, target: &Target<'_>, bits: u128) -> Option<Readings> {
    let int = target.shapes.old.first()?.int()?;
    let sampler = Sampler::new(codecs.old, target.format, 0);
    let bytes = sampler.message_with_bits(&target.routes.old, int, bits)?;
    let readings = Readings::of(bytes, Side::Old, codecs)?;
    let difference = readings.difference(extents(codecs, target, &readings)?);
    matches!(difference, Difference::Names { .. } | Difference::Types { .. }).then_some(readings)
}

/// Where each contract reads `target`. It is `None` if an earlier change has thrown one reader off,
/// since that reader then says nothing about this change.
fn extents(
    codecs: Pair<Codec<'_>>,
    target: &Target<'_>,
    readings: &Readings,
) -> Option<Pair<Extent>> {
    let extents = Pair::from_fn(|side| {
        codecs[side].locate(&readings.bytes, &target.routes[side], &target.shapes[side])
    });
    extents.both().filter(|both| both.old.start == both.new.start)
}

fn of_length(
    codecs: Pair<Codec<'_>>,
    writer: Side,
    target: &Target<'_>,
    length: usize,
) -> Option<(Readings, Pair<String>)> {
    let shape = target.shapes[writer][0];
    let sampler = Sampler::new(codecs[writer], target.format, 0);
    let readings = Readings::of(
        sampler.message_of_length(&target.routes[writer], shape, length)?,
        writer,
        codecs,
    )?;
    let unit = if shape.is_string() || shape.is_bytes() { "bytes" } else { "entries" };
    let mut shown = Pair::from_fn(|_| format!("reads {length} {unit}"));
    shown[writer.other()] = match &readings.json[writer.other()] {
        Err(error) if matches!(error.kind(), ErrorKind::BoundExceeded { .. }) => {
            format!("refuses: {error}")
        }
        Ok(_) if target.shapes[writer.other()][0].is_set() => {
            "keeps only one of the entries, since they are equal".into()
        }
        _ => return None,
    };
    Some((readings, shown))
}

/// The sample message that shows the change at `target` most clearly, with what each contract reads
/// there. If `types` is given, that may be a message whose JSON is the same in both.
fn clearest<'c>(
    codecs: Pair<Codec<'c>>,
    target: &Target<'c>,
    types: Option<&Pair<String>>,
    varied: impl Fn(Side) -> Varied<'c>,
) -> Option<(Readings, Pair<String>)> {
    // Minimal values show little, so they come second. Only zero tells a `nonzero` from its
    // integer.
    let fuels: [fn(u64) -> usize; 2] = [|seed| 1 << (seed % 6), |seed| seed as usize % 2];
    let ((reads_alike, ..), extents, readings) = fuels.into_iter().find_map(|fuel| {
        let writers = Side::BOTH.into_iter().filter_map(|side| Some((side, varied(side)?)));
        let samples = writers.flat_map(|(writer, (route, shapes))| {
            let sample = move |seed| {
                Sampler::new(codecs[writer], target.format, seed).message(
                    &route,
                    &shapes,
                    fuel(seed),
                )
            };
            within_budget((0..ATTEMPTS).filter_map(sample), BUDGET, |it| it.len().min(BUDGET / 4))
                .filter_map(move |bytes| Readings::of(bytes, writer, codecs))
        });
        let ranked = samples.filter_map(|readings| {
            let extents = extents(codecs, target, &readings)?;
            let difference = readings.difference(extents);
            let reads_alike = matches!(difference, Difference::Types { .. });
            // Old bytes are the ones that people have stored, and short ones are the easiest to
            // read.
            let rank = (
                reads_alike,
                readings.differ_elsewhere(extents),
                difference,
                readings.writer,
                readings.bytes.len(),
            );
            (types.is_some() || !reads_alike).then_some((rank, extents, readings))
        });
        ranked.min_by_key(|(rank, ..)| *rank)
    })?;
    let mut shown = readings.describe(extents);
    if let Some(types) = types.filter(|_| reads_alike) {
        Side::BOTH.into_iter().for_each(|side| shown[side] += &format!(" as `{}`", types[side]));
    }
    Some((readings, shown))
}

/// Takes `samples` until their lengths add up to `budget`.
pub fn within_budget<T>(
    samples: impl Iterator<Item = T>,
    budget: usize,
    length: impl Fn(&T) -> usize,
) -> impl Iterator<Item = T> {
    let mut spent = 0;
    samples.take_while(move |sample| {
        let had_room = spent < budget;
        spent += length(sample) + 1;
        had_room
    })
}
