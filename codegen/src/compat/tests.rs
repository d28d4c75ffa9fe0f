//! Random edits: what is called safe really is, and what is called breaking has its proof.

use std::sync::Arc;

use fastrand::Rng;
use serde_json::{Value, json};

use super::compare;
use super::finding::{Reading, Severity};
use super::pair::{Pair, Side};
use super::rule::Verdict;
use crate::contract::{Checked, Formats};
use crate::load::Loaded;
use crate::value::{Codec, Route, Sampler};

const SHAPES: [&str; 24] = [
    "u8",
    "u16",
    "u32",
    "u64",
    "i16",
    "i32",
    "bool",
    "f32",
    "char",
    "string",
    "bytes",
    "list<u8>",
    "list<u16>",
    "option<u16>",
    "option<u32>",
    "map<u16, string>",
    "map<u32, string>",
    "list<tuple<u16, string>>",
    "array<u16, 2>",
    "array<u16, 3>",
    "Pair",
    "list<Tree>",
    "option<Root>",
    "option<pending(Later)>",
];

fn random_contract(rng: &mut Rng) -> Value {
    let mut field = |name: &str| json!({ "name": name, "type": rng.choice(SHAPES) });
    let root = [field("a"), field("b"), field("c"), json!({ "name": "tree", "type": "Tree" })];
    let variants = json!([
        { "name": "Leaf" },
        { "name": "Stub" },
        { "name": "Data", "struct": [field("d"), field("e")] },
        { "name": "Fork", "struct": [{ "name": "left", "type": "Tree" }, { "name": "right", "type": "Tree" }] },
    ]);
    json!({
        "format": 1, "name": "example", "version": "1.0.0", "track": { "id": "1", "status": "released" },
        "payloads": { "message": { "class": "schema", "owner": "o", "shape": "Root", "versioning": "track" } },
        "types": {
            "Root": { "struct": root },
            "Tree": { "enum": variants },
            "Pair": { "struct": [{ "name": "x", "type": "u16" }, { "name": "y", "type": "u16" }] },
        },
        "pending": { "Later": { "work": "w" } },
    })
}

/// Returns whether the edit may change the JSON of a value that it leaves intact.
fn edit(contract: &mut Value, rng: &mut Rng) -> bool {
    let lists = [
        "/Root/struct",
        "/Pair/struct",
        "/Tree/enum/2/struct",
        "/Tree/enum/3/struct",
        "/Tree/enum",
    ];
    let list =
        contract["types"].pointer_mut(rng.choice(lists).unwrap()).and_then(Value::as_array_mut);
    let Some(list) = list.filter(|list| !list.is_empty()) else { return false };
    let (at, other, fresh) =
        (rng.usize(..list.len()), rng.usize(..list.len()), format!("n{}", rng.u32(..)));
    let shape = list[at]["type"].as_str().map(String::from);
    match (rng.u8(..8), shape) {
        (0, _) => list.swap(at, other),
        (1, _) => drop(list.remove(at)),
        (2, Some(_)) => list.insert(at + 1, json!({ "name": fresh, "type": rng.choice(SHAPES) })),
        (2..5, None) => list.insert(at + 1, json!({ "name": fresh })),
        (3, Some(shape)) => {
            list[at]["type"] = shape.replace("16", "32").replace("pending(Later)", "Pair").into()
        }
        (4, Some(shape)) => {
            list[at]["type"] = fresh.as_str().into();
            contract["types"][fresh] = json!({ "tuple": [shape] });
        }
        (5 | 6, Some(_)) => {
            list[at]["type"] = rng.choice(SHAPES).into();
            return true;
        }
        _ => {
            list[at]["name"] = fresh.into();
            return true;
        }
    }
    false
}

fn load(mut contract: Value) -> Option<Arc<Checked>> {
    for (index, variant) in contract["types"]["Tree"]["enum"].as_array_mut()?.iter_mut().enumerate()
    {
        variant["index"] = index.into();
    }
    Some(Loaded::from_bytes(String::new(), contract.to_string().as_bytes()).ok()?.checked)
}

#[test]
fn verdicts_hold_for_random_messages() {
    let (mut crossings, mut witnesses, mut refused) = (0, 0, 0);
    for seed in 0..600 {
        let mut rng = Rng::with_seed(seed);
        let old = random_contract(&mut rng);
        let mut new = old.clone();
        let changes_names = edit(&mut new, &mut rng);
        let old = load(old).unwrap_or_else(|| panic!("seed {seed} is refused before its edit"));
        // An edit may leave a type with no finite value, or a list with empty entries.
        let Some(new) = load(new) else {
            refused += 1;
            continue;
        };
        let contracts = Pair { old: &*old, new: &*new };
        let findings = compare(contracts, &|_| false);
        let codecs = contracts.map(|contract| Codec::of(contract, &contract.payloads[0]).unwrap());

        for finding in findings.iter().filter(|finding| finding.severity == Severity::Breaking) {
            let witness =
                finding.witness.as_ref().unwrap_or_else(|| panic!("seed {seed}: {finding:?}"));
            let bytes = hex::decode(&witness.hex).unwrap();
            let Pair { old: before, new: after } = codecs.map(|codec| {
                codec.decode(&bytes, None).ok().map(|message| message.to_json().to_string())
            });
            assert_ne!(before, after, "seed {seed}");
            assert_eq!(before.is_some(), matches!(witness.old, Reading::Reads(_)));
            witnesses += 1;
        }
        for writer in Side::BOTH {
            let verdicts = findings
                .iter()
                .map(|finding| Pair { old: finding.old_to_new, new: finding.new_to_old }[writer]);
            let verdict = verdicts.max().unwrap_or(Verdict::Safe);
            for message in (0..20).take_while(|_| verdict != Verdict::Misread) {
                let sampler = Sampler::new(codecs[writer], Formats::NEWEST, message);
                let bytes = sampler.message(&Route::default(), &codecs[writer].root(), 30).unwrap();
                let [sent, received] = [writer, writer.other()].map(|side| {
                    let mut steps = Vec::new();
                    let json = codecs[side].decode(&bytes, Some(&mut steps)).ok()?;
                    let values = steps
                        .into_iter()
                        .map(|step| (step.bytes, (!step.is_name).then_some(step.text)));
                    Some(if changes_names {
                        json!(values.collect::<Vec<_>>())
                    } else {
                        json!(json)
                    })
                });
                assert!(sent.is_some());
                if verdict == Verdict::Safe || received.is_some() {
                    assert_eq!(sent, received, "seed {seed}: {findings:?}");
                    crossings += 1;
                }
            }
        }
    }
    assert!(refused < 10, "{refused} edits were refused");
    assert!(crossings > 5000 && witnesses > 200, "{crossings} crossings, {witnesses} witnesses");
}
