//! The package's features, and those of them that the contract settles.

use std::collections::BTreeMap;

use crate::backend::rust::plan::Features;
use crate::backend::rust::uses::Uses;
use crate::diagnostic::Faults;
use crate::json::Spanned;
use crate::model;

pub fn read(
    rust: Option<&model::Rust>,
    uses: &Uses,
    is_module: bool,
    faults: &mut Faults,
) -> Features {
    let mut features = Features { all: all(uses), settled: BTreeMap::new() };
    let Some(rust) = rust else { return features };
    let mut chosen = Vec::new();
    match rust.views {
        Some(Spanned { value: true, span }) if !uses.heap => {
            faults.error(span, "views need a heap, which `\"alloc\": false` rules out");
        }
        Some(Spanned { value: true, .. }) => chosen.push("views"),
        Some(_) if uses.heap => _ = features.settled.insert("views", false),
        _ => {}
    }
    for name in rust.features.iter().flatten() {
        if !is_module {
            let help = "a crate's users choose its features in their Cargo.toml";
            faults.error(name.span, "`features` needs `\"layout\": \"module\"`").help(help);
            break;
        } else if !features.all.contains_key(&*name.value) {
            faults.unknown(name.span, "feature", &name.value, features.all.keys().copied());
        } else if !features.may_be_on(&name.value) {
            faults.error(name.span, "`\"views\": false` rules this out");
        }
        chosen.push(&name.value);
    }
    if is_module {
        // Each feature lists all that it leads to.
        let implied = chosen.iter().filter_map(|name| features.all.get(name)).flatten();
        let on: Vec<_> = implied.chain(&chosen).collect();
        features.settled = features.all.keys().map(|name| (*name, on.contains(&name))).collect();
    }
    features
}

fn all(uses: &Uses) -> BTreeMap<&'static str, Vec<&'static str>> {
    let mut data = vec!["serde"];
    let mut serde = vec!["dep:serde"];
    let mut defmt = vec!["dep:defmt"];
    serde.extend(uses.serde_adapters.then_some("dep:serde_with"));
    serde.extend(uses.bounds.then_some("heapless/serde"));
    defmt.extend(uses.bounds.then_some("heapless/defmt"));
    if uses.ron {
        data.extend(["dep:ron", "dep:strsim"]);
    }
    let mut all = BTreeMap::from([("serde", serde)]);
    if uses.heap {
        all.extend([("views", vec!["dep:bumpalo"]), ("data", data), ("compact", vec![])]);
    } else {
        all.extend([("alloc", vec!["serde?/alloc"]), ("defmt", defmt)]);
        data.push("alloc");
        all.extend(uses.ron.then_some(("data", data)));
    }
    if uses.channels {
        let std = Vec::from_iter((!uses.heap).then_some("alloc"));
        all.extend([
            ("embedded-io", vec!["dep:embedded-io"]),
            ("embedded-io-async", vec!["dep:embedded-io-async"]),
            ("tokio-util", [&std[..], &["std", "dep:tokio-util"]].concat()),
            ("std", std),
        ]);
    }
    all
}
