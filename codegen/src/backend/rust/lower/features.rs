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
        // No feature that another turns on leads to a third.
        let implied = chosen.iter().filter_map(|name| features.all.get(name)).flatten();
        let on: Vec<_> = implied.chain(&chosen).collect();
        features.settled = features.all.keys().map(|name| (*name, on.contains(&name))).collect();
    }
    features
}

fn all(uses: &Uses) -> BTreeMap<&'static str, Vec<&'static str>> {
    let (mut serde, mut data, mut defmt) = (vec!["dep:serde"], vec!["serde"], vec!["dep:defmt"]);
    serde.extend(uses.serde_adapters.then_some("dep:serde_with"));
    serde.extend(uses.bounds.then_some("heapless/serde"));
    defmt.extend(uses.bounds.then_some("heapless/defmt"));
    if uses.ron {
        data.extend(["dep:ron", "dep:strsim"]);
    }
    if uses.heap {
        let views = vec!["dep:bumpalo"];
        return [("serde", serde), ("views", views), ("data", data), ("compact", vec![])].into();
    }
    let alloc = vec!["serde?/alloc"];
    let mut all = BTreeMap::from([("alloc", alloc), ("defmt", defmt), ("serde", serde)]);
    if uses.ron {
        data.push("alloc");
        all.insert("data", data);
    }
    all
}
