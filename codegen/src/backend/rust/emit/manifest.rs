//! Cargo.toml, and the setting that keeps rustfmt off the crate.

use toml::{Table, Value, toml};

use super::{Crate, Plan};
use crate::backend::rust::plan::Enables;

pub fn emit(out: &mut Crate<'_>) {
    let contract = &*out.plan.contract;
    let options = &out.plan.package;
    let description = format!("Types and postcard codecs of the {} contract", contract.item.name);
    let mut package = toml! {
        name = (options.name.as_str())
        version = (contract.version.to_string())
        description = description
        edition = "2024"
        rust-version = "1.88"
    };
    package.extend(options.license.clone().map(|license| ("license".into(), license.into())));

    let open = options.features.all.iter().filter(|(name, _)| options.features.is_open(name));
    let features = open
        .map(|(name, list)| (String::from(*name), Vec::from_iter(list.iter().map(spell)).into()));
    let sections: [(&str, Table); 4] = [
        ("package", package),
        // With the path stated, Cargo loads the workspace, and so can run regen, when src is gone.
        // The crate has no tests, so building it again for them would only take time.
        (
            "lib",
            toml! {
                path = "src/lib.rs"
                test = false
            },
        ),
        ("features", features.collect()),
        ("dependencies", needed(out.plan)),
    ];
    let manifest: Table =
        sections.into_iter().map(|(name, table)| (name.into(), Value::Table(table))).collect();
    out.text_file("Cargo.toml", "#", &manifest.to_string());
    out.text_file("rustfmt.toml", "#", &toml! { disable_all_formatting = true }.to_string());
}

fn spell(entry: &Enables) -> String {
    match *entry {
        Enables::Feature(name) => name.into(),
        Enables::Dependency(name) => format!("dep:{name}"),
        Enables::DependencyFeature(name, feature) => format!("{name}/{feature}"),
        Enables::WeakDependencyFeature(name, feature) => format!("{name}?/{feature}"),
    }
}

/// Tells the user of a module what its crate must depend on.
pub fn as_comment(plan: &Plan) -> String {
    let needed = needed(plan).into_iter();
    let lines: String = needed.map(|(name, spec)| format!("//   {name} = {spec}\n")).collect();
    if lines.is_empty() {
        lines
    } else {
        format!("// The crate needs these dependencies:\n{lines}\n")
    }
}

/// The dependencies, as the features that the contract settles leave them.
fn needed(plan: &Plan) -> Table {
    let features = &plan.package.features;
    let mut needed = dependencies(plan);
    let enabled_by = |is_meant: &dyn Fn(&str) -> bool| -> Vec<Enables> {
        features.all.iter().filter(|(name, _)| is_meant(name)).flat_map(|it| it.1.clone()).collect()
    };
    let possible = enabled_by(&|name| features.may_be_on(name));
    needed.retain(|name, spec| {
        let enables_it = |entry: &Enables| matches!(entry, Enables::Dependency(it) if *it == name);
        spec.get("optional").is_none() || possible.iter().any(enables_it)
    });
    for entry in enabled_by(&|name| features.settled.get(name) == Some(&true)) {
        let (name, feature) = match entry {
            Enables::Feature(_) => continue,
            Enables::Dependency(name) => (name, None),
            Enables::DependencyFeature(name, feature)
            | Enables::WeakDependencyFeature(name, feature) => (name, Some(feature)),
        };
        let Some(Value::Table(spec)) = needed.get_mut(name) else { continue };
        spec.remove("optional");
        if let Some(feature) = feature
            && let Value::Array(list) = spec.entry("features").or_insert(Value::Array(Vec::new()))
        {
            list.push(feature.into());
        }
    }
    needed.extend(plan.package.dependencies.clone());
    needed
}

/// `.ci/floors` builds with just these versions, so they must also suit each other.
fn dependencies(plan: &Plan) -> Table {
    let uses = &plan.uses;
    let alloc = plan.runtime().serde_features();
    let mut dependencies = toml! {
        bumpalo = { version = "3.17.0", optional = true }
        defmt = { version = "1.0.1", optional = true }
    };
    // `heapless` implements the traits of `serde_core`, which earlier versions do not use.
    let serde = if uses.bounds { "1.0.220" } else { "1.0.184" };
    dependencies.extend(toml! {
        serde = { version = serde, optional = true, default-features = false, features = ([alloc, &["derive"]].concat()) }
    });
    if uses.serde_adapters {
        dependencies.extend(toml! {
            serde_with = { version = "3.0.0", optional = true, default-features = false, features = (alloc.to_vec()) }
        });
    }
    if uses.bounds {
        dependencies.extend(toml! { heapless = { version = "0.9.4" } });
    }
    if uses.ron {
        dependencies.extend(toml! {
            ron = { version = "0.12.0", optional = true, features = ["integer128"] }
            strsim = { version = "0.11.0", optional = true }
        });
    }
    if uses.crcs {
        dependencies.extend(toml! { crc = { version = "3.2.1" } });
    }
    if uses.channels {
        dependencies.extend(toml! {
            embedded-io = { version = "0.7.1", optional = true }
            embedded-io-async = { version = "0.7.0", optional = true }
            tokio-util = { version = "0.7.13", optional = true, features = ["codec"] }
        });
    }
    dependencies
}
