//! The generated crate's Cargo features, and which of them the contract fixes as on or off.

use std::collections::BTreeMap;

use crate::backend::rust::plan::Enables::{
    Dependency, DependencyFeature, Feature, WeakDependencyFeature,
};
use crate::backend::rust::plan::{Enables, Features};
use crate::backend::rust::requirements::Requirements;
use crate::diagnostic::Faults;
use crate::json::Spanned;
use crate::model;

pub fn read(
    rust: Option<&model::Rust>,
    requires: &Requirements,
    is_module: bool,
    faults: &mut Faults,
) -> Features {
    let mut features = Features { all: all(requires), fixed: BTreeMap::new() };
    let Some(rust) = rust else { return features };
    let mut chosen = Vec::new();
    match rust.views {
        Some(Spanned { value: true, span }) if !requires.has_heap => {
            faults.error(span, "views need a heap, but the contract has `\"alloc\": false`");
        }
        Some(Spanned { value: true, .. }) => chosen.push("views"),
        Some(_) if requires.has_heap => _ = features.fixed.insert("views", false),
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
        // Find the features that the chosen ones enable. One step is enough, because each feature
        // lists every feature that it enables, even indirectly.
        let implied: Vec<_> =
            chosen.iter().filter_map(|it| features.all.get(it)).flatten().collect();
        let is_on = |name| chosen.contains(&name) || implied.contains(&&Feature(name));
        features.fixed = features.all.keys().map(|name| (*name, is_on(*name))).collect();
    }
    features
}

fn all(requires: &Requirements) -> BTreeMap<&'static str, Vec<Enables>> {
    let mut data = vec![Feature("serde")];
    let mut serde = vec![Dependency("serde")];
    let mut defmt = vec![Dependency("defmt")];
    serde.extend(requires.serde_adapters.then_some(Dependency("serde_with")));
    serde.extend(requires.bounds.then_some(DependencyFeature("heapless", "serde")));
    defmt.extend(requires.bounds.then_some(DependencyFeature("heapless", "defmt")));
    if requires.ron {
        data.extend([Dependency("ron"), Dependency("strsim")]);
    }
    let mut all = BTreeMap::from([("serde", serde)]);
    if requires.has_heap {
        all.extend([("views", vec![Dependency("bumpalo")]), ("data", data), ("compact", vec![])]);
    } else {
        all.extend([("alloc", vec![WeakDependencyFeature("serde", "alloc")]), ("defmt", defmt)]);
        data.push(Feature("alloc"));
        all.extend(requires.ron.then_some(("data", data)));
    }
    if requires.channels {
        let std = Vec::from_iter((!requires.has_heap).then_some(Feature("alloc")));
        let mut tokio = [&std[..], &[Feature("std"), Dependency("tokio-util")]].concat();
        tokio.extend(requires.services.then_some(Dependency("tokio")));
        all.extend([
            ("embedded-io", vec![Dependency("embedded-io")]),
            ("embedded-io-async", vec![Dependency("embedded-io-async")]),
            ("tokio-util", tokio),
            ("std", std),
        ]);
    }
    all
}
