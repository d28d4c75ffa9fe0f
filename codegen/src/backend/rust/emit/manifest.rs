//! The generated crate's Cargo.toml, and a rustfmt.toml that keeps rustfmt from changing the crate.

use toml::{Table, Value, toml};

use super::{CratePlan, CrateWriter};
use crate::backend::header;
use crate::backend::rust::plan::Enables;

pub fn emit(out: &mut CrateWriter<'_>) {
    let contract = &*out.plan.contract;
    let options = &out.plan.package;
    let info = &contract.package;
    let description = info.description.clone().unwrap_or_else(|| header::description(contract));
    let mut package = toml! {
        name = (options.name.as_str())
        version = (contract.version.to_string())
        description = description
        edition = "2024"
        rust-version = "1.88"
    };
    let license = options.license.as_ref().or(info.license.as_ref());
    package.extend(license.map(|license| ("license".into(), license.as_str().into())));
    package.extend(info.repository.clone().map(|url| ("repository".into(), url.into())));
    package.extend(info.is_private.then(|| ("publish".into(), false.into())));

    let open =
        options.features.all.iter().filter(|(name, _)| options.features.is_left_to_cargo(name));
    let features = open
        .map(|(name, list)| (String::from(*name), Vec::from_iter(list.iter().map(spell)).into()));
    let sections: [(&str, Table); 4] = [
        ("package", package),
        // With `path` stated, Cargo can load the workspace, and so run the command that regenerates
        // the crate, even when `src` is missing. The crate has no tests, so `test = false` saves
        // building it again for them.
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

/// Returns the comment that tells the user of a generated module which dependencies their crate
/// needs.
pub fn as_comment(plan: &CratePlan) -> String {
    let needed = needed(plan).into_iter();
    let lines: String = needed.map(|(name, spec)| format!("//   {name} = {spec}\n")).collect();
    if lines.is_empty() {
        lines
    } else {
        format!("// The crate needs these dependencies:\n{lines}\n")
    }
}

/// Returns the dependencies for Cargo.toml. The contract can fix Cargo features as always on or
/// always off. An optional dependency is left out if every feature that enables it is always off,
/// and becomes required if one is always on.
fn needed(plan: &CratePlan) -> Table {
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
    for entry in enabled_by(&|name| features.fixed.get(name) == Some(&true)) {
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

/// Returns every dependency that the crate's features may need, at its minimum version.
/// `.ci/floors` builds with exactly these versions, so they must also work together.
fn dependencies(plan: &CratePlan) -> Table {
    let requires = &plan.requires;
    let alloc = plan.runtime().serde_features();
    let mut dependencies = toml! {
        bumpalo = { version = "3.17.0", optional = true }
        defmt = { version = "1.0.1", optional = true }
    };
    // `heapless` implements the traits of `serde_core`, which serde uses only from 1.0.220 on.
    let serde = if requires.bounds { "1.0.220" } else { "1.0.184" };
    dependencies.extend(toml! {
        serde = { version = serde, optional = true, default-features = false, features = ([alloc, &["derive"]].concat()) }
    });
    if requires.serde_adapters {
        dependencies.extend(toml! {
            serde_with = { version = "3.0.0", optional = true, default-features = false, features = (alloc.to_vec()) }
        });
    }
    if requires.bounds {
        dependencies.extend(toml! { heapless = { version = "0.9.4" } });
    }
    if requires.flags {
        dependencies.extend(toml! { bitflags = { version = "2.4.2" } });
    }
    if requires.ron {
        dependencies.extend(toml! {
            ron = { version = "0.12.0", optional = true, features = ["integer128"] }
            strsim = { version = "0.11.0", optional = true }
        });
    }
    if requires.crcs {
        dependencies.extend(toml! { crc = { version = "3.2.1" } });
    }
    if requires.channels {
        dependencies.extend(toml! {
            embedded-io = { version = "0.7.1", optional = true }
            embedded-io-async = { version = "0.7.0", optional = true }
            tokio-util = { version = "0.7.13", optional = true, features = ["codec"] }
        });
    }
    if requires.services {
        dependencies.extend(toml! {
            tokio = { version = "1.28.0", optional = true, features = ["io-util", "rt", "time"] }
        });
    }
    dependencies
}
