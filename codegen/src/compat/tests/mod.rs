//! Random edits, judged by real messages: what is allowed harms none, and what is refused harms some.

mod edits;

use std::sync::Arc;

use fastrand::Rng;
use serde_json::Value;

use super::finding::{Finding, Severity};
use super::pair::{Pair, Side};
use super::rule::{Rule, Verdict};
use super::version::{Version, compare};
use crate::contract::{self, Checked, Formats};
use crate::inspect::on_deep_stack;
use crate::load::Loaded;
use crate::value::{Codec, Route, Sampler};

/// The text of the step that passes over trailing bytes.
const IGNORED: &str = "ignored";

fn load(mut contract: Value) -> Option<Arc<Checked>> {
    for (index, variant) in contract["types"]["Tree"]["enum"].as_array_mut()?.iter_mut().enumerate()
    {
        variant["index"] = index.into();
    }
    Some(Loaded::from_bytes(String::new(), contract.to_string().as_bytes()).ok()?.checked)
}

/// What a side reads, without names or grouping: each byte's value, and the 7s that it fills in.
fn meaning(codec: Codec<'_>, bytes: &[u8]) -> Option<(Vec<String>, usize)> {
    let mut steps = Vec::new();
    let message = codec.decode(bytes, Some(&mut steps)).ok()?;
    let values =
        steps.into_iter().flat_map(|step| match serde_json::from_str::<Vec<u8>>(&step.text) {
            // A list or array of bytes is one step, and its bytes may be wrapped on the other side.
            Ok(bytes) => {
                let count =
                    (bytes.len() < step.bytes.len()).then(|| format!("length {}", bytes.len()));
                count.into_iter().chain(bytes.iter().map(u8::to_string)).collect()
            }
            Err(_) if step.is_name && step.text != IGNORED => {
                vec![format!("variant {}", bytes[step.bytes.start])]
            }
            Err(_) => vec![step.text],
        });
    let (values, mut todo, mut sevens) = (values.collect(), vec![message.value()], 0);
    while let Some(value) = todo.pop() {
        sevens +=
            usize::from(matches!(value, contract::Value::Unsigned(7) | contract::Value::Signed(7)));
        if let contract::Value::Bytes(bytes) = value {
            sevens += bytes.iter().filter(|byte| **byte == 7).count();
        }
        todo.extend(value.children());
    }
    Some((values, sevens))
}

/// The least message with 100 forks to the left of its tree, if the contract has them as it was made.
fn deep_message(codec: Codec<'_>, format: u16) -> Option<Vec<u8>> {
    let mut bytes = Sampler::new(codec, format, 0).message(&Route::default(), &codec.root(), 0)?;
    bytes.pop();
    Some([bytes, vec![3; 100], vec![0; 101]].concat())
}

/// The worst that happens to `writer`'s messages in the formats that both sides read.
fn harm(codecs: Pair<Codec<'_>>, writer: Side, tally: &mut Tally) -> Verdict {
    let formats =
        if codecs.old.version_field().is_some() { vec![1, 2, 3] } else { vec![Formats::NEWEST] };
    let messages = formats.into_iter().flat_map(|format| {
        let sampler = move |seed| Sampler::new(codecs[writer], format, seed);
        let random = (0..8).filter_map(move |seed| {
            sampler(seed).message(&Route::default(), &codecs[writer].root(), 30)
        });
        random.chain(deep_message(codecs.old, format).filter(|_| writer == Side::Old))
    });
    let verdicts = messages.filter_map(|bytes| judge(codecs, writer, &bytes));
    verdicts.inspect(|_| tally.messages += 1).max().unwrap()
}

/// What becomes of the flags, quantities and fallbacks in a message whose bytes both sides read alike.
fn judge_notes(codecs: Pair<Codec<'_>>, writer: Side, bytes: &[u8]) -> Verdict {
    let steps = codecs.map(|codec| {
        let mut steps = Vec::new();
        _ = codec.decode(bytes, Some(&mut steps));
        steps
    });
    let verdicts = steps[writer.other()].iter().filter(|it| !it.note.is_empty()).map(|received| {
        match steps[writer].iter().find(|sent| sent.bytes == received.bytes) {
            None => Verdict::Safe,
            Some(sent) if sent.note.is_empty() && !sent.is_name => Verdict::Safe,
            Some(sent) if (&sent.text, &sent.note) == (&received.text, &received.note) => {
                Verdict::Safe
            }
            Some(sent) if sent.note.is_empty() && writer == Side::New => Verdict::Fallback,
            Some(_) => Verdict::Misread,
        }
    });
    verdicts.max().unwrap_or(Verdict::Safe)
}

fn judge(codecs: Pair<Codec<'_>>, writer: Side, bytes: &[u8]) -> Option<Verdict> {
    let sent = meaning(codecs[writer], bytes)?;
    Some(match meaning(codecs[writer.other()], bytes) {
        None => Verdict::Refused,
        Some(received) if received == sent => judge_notes(codecs, writer, bytes),
        // A reader that drops the end of a message has the rest intact.
        Some((received, _))
            if received
                .strip_suffix(&[IGNORED.into()])
                .is_some_and(|it| sent.0.starts_with(it)) =>
        {
            Verdict::Safe
        }
        Some(_) => Verdict::Misread,
    })
}

#[derive(Debug, Default)]
struct Tally {
    messages: usize,
    faulty: usize,
    allowed: usize,
    proven: usize,
    too_deep: usize,
    other_defaults: usize,
    other_meanings: usize,
}

fn check(seed: u64, tally: &mut Tally) {
    let mut rng = Rng::with_seed(seed);
    let old = edits::random_contract(&mut rng);
    let mut new = old.clone();
    // A third are only tidied, a third only meddled with, and a third both.
    let moves_names = !seed.is_multiple_of(3) && edits::meddle(&mut new, &mut rng) == Some(true);
    for _ in 0..if seed % 3 == 1 { 0 } else { rng.u8(1..4) } {
        edits::tidy(&mut new, &mut rng);
    }
    let story = format!("seed {seed}:\n{}\n{}", old["types"], new["types"]);
    // An edit may leave a type with no finite value, or a default that no longer fits.
    let Some(contracts) = Pair { old, new }.map(load).both() else { return tally.faulty += 1 };
    let contracts = contracts.as_ref().map(|contract| &**contract);
    let codecs = contracts.map(|contract| Codec::of(contract, &contract.payloads[0]).unwrap());
    let findings = compare(contracts.map(|contract| Version {
        contract,
        loads_any_type: false,
        entry_size: &|_| None,
    }));
    let breaking: Vec<&Finding<'_>> =
        findings.iter().filter(|it| it.severity == Severity::Breaking).collect();

    let harms = Pair::from_fn(|writer| harm(codecs, writer, tally));
    for writer in Side::BOTH {
        let claims =
            findings.iter().map(|it| Pair { old: it.old_to_new, new: it.new_to_old }[writer]);
        assert!(
            harms[writer] <= claims.max().unwrap_or(Verdict::Safe),
            "{story}\n{harms:?}\n{findings:#?}"
        );
    }
    if breaking.is_empty() {
        assert!(
            harms.old == Verdict::Safe && harms.new < Verdict::Misread,
            "{story}\n{findings:#?}"
        );
        return tally.allowed += 1;
    }
    let witnesses = breaking.iter().filter_map(|it| hex::decode(&it.witness.as_ref()?.hex).ok());
    let witnesses: Vec<_> = witnesses.collect();
    let is_harmed = |bytes: &Vec<u8>| {
        Side::BOTH.into_iter().any(|side| judge(codecs, side, bytes) > Some(Verdict::Safe))
    };
    assert!(!witnesses.is_empty(), "{story}\n{findings:#?}");
    // A shape that takes other values is a change even where the bytes overlap.
    let is_by_rule =
        |finding: &&Finding<'_>| finding.rule == Rule::ShapeChanged && !seed.is_multiple_of(3);
    assert!(
        moves_names || witnesses.iter().any(is_harmed) || breaking.iter().any(is_by_rule),
        "{story}\n{findings:#?}"
    );
    tally.proven += usize::from(witnesses.iter().any(is_harmed));
    tally.too_deep += usize::from(breaking.iter().any(|it| it.rule == Rule::DepthChanged));
    tally.other_defaults += usize::from(breaking.iter().any(|it| it.rule == Rule::DefaultChanged));
    let of_meaning =
        [Rule::FlagMoved, Rule::UnitsChanged, Rule::FallbackChanged, Rule::FallbackRemoved];
    tally.other_meanings += usize::from(breaking.iter().any(|it| of_meaning.contains(&it.rule)));
}

#[test]
fn verdicts_agree_with_real_messages() {
    let mut tally = Tally::default();
    let count = std::env::var("RANDOM_EDITS").map_or(600, |count| count.parse().unwrap());
    on_deep_stack(|| (0..count).for_each(|seed| check(seed, &mut tally))).unwrap();
    let Tally { messages, faulty, allowed, proven, too_deep, other_defaults, other_meanings } =
        tally;
    assert!(messages > 15_000 && faulty < count as usize / 20, "{tally:?}");
    assert!(allowed > 150 && proven > 200 && too_deep > 20 && other_defaults > 1, "{tally:?}");
    assert!(other_meanings > 1, "{tally:?}");
    println!("{tally:?}");
}
