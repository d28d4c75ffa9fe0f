//! The package's features, and those of them that the contract settles.

use std::collections::BTreeMap;

use crate::backend::rust::plan::Enables::{
    Dependency, DependencyFeature, Feature, WeakDependencyFeature,
};
use crate::backend::rust::plan::{Enables, Features};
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
        Some(Spanned { value: true, span }) if !uses.has_heap => {
            faults.error(span, "views need a heap, which `\"alloc\": false` rules out");
        }
        Some(Spanned { value: true, .. }) => chosen.push("views"),
        Some(_) if uses.has_heap => _ = features.settled.insert("views", false),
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
        let implied: Vec<_> =
            chosen.iter().filter_map(|it| features.all.get(it)).flatten().collect();
        let is_on = |name| chosen.contains(&name) || implied.contains(&&Feature(name));
        features.settled = features.all.keys().map(|name| (*name, is_on(*name))).collect();
    }
    features
}

fn all(uses: &Uses) -> BTreeMap<&'static str, Vec<Enables>> {
    let mut data = vec![Feature("serde")];
    let mut serde = vec![Dependency("serde")];
    let mut defmt = vec![Dependency("defmt")];
    serde.extend(uses.serde_adapters.then_some(Dependency("serde_with")));
    serde.extend(uses.bounds.then_some(DependencyFeature("heapless", "serde")));
    defmt.extend(uses.bounds.then_some(DependencyFeature("heapless", "defmt")));
    if uses.ron {
        data.extend([Dependency("ron"), Dependency("strsim")]);
    }
    let mut all = BTreeMap::from([("serde", serde)]);
    if uses.has_heap {
        all.extend([("views", vec![Dependency("bumpalo")]), ("data", data), ("compact", vec![])]);
    } else {
        all.extend([("alloc", vec![WeakDependencyFeature("serde", "alloc")]), ("defmt", defmt)]);
        data.push(Feature("alloc"));
        all.extend(uses.ron.then_some(("data", data)));
    }
    if uses.channels {
        let std = Vec::from_iter((!uses.has_heap).then_some(Feature("alloc")));
        all.extend([
            ("embedded-io", vec![Dependency("embedded-io")]),
            ("embedded-io-async", vec![Dependency("embedded-io-async")]),
            ("tokio-util", [&std[..], &[Feature("std"), Dependency("tokio-util")]].concat()),
            ("std", std),
        ]);
    }
    all
}
