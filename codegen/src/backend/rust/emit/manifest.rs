//! Cargo.toml, and the setting that keeps rustfmt off the crate.

use toml::{Table, Value, toml};

use super::Crate;
use crate::backend::rust::uses::Uses;

pub fn emit(out: &mut Crate<'_>) {
    let (contract, options, uses) = (&*out.plan.contract, &out.plan.package, &out.plan.uses);
    let description = format!("Types and postcard codecs of the {} contract", contract.item.name);
    let mut package = toml! {
        name = (options.name.as_str())
        version = (contract.version.to_string())
        description = description
        edition = "2024"
        rust-version = "1.88"
    };
    package.extend(options.license.clone().map(|license| ("license".into(), license.into())));

    let mut dependencies = dependencies(uses);
    dependencies.extend(options.dependencies.clone());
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
        ("features", options.features.clone()),
        ("dependencies", dependencies),
    ];
    let manifest: Table =
        sections.into_iter().map(|(name, table)| (name.into(), Value::Table(table))).collect();
    out.text_file("Cargo.toml", "#", &manifest.to_string());
    out.text_file("rustfmt.toml", "#", &toml! { disable_all_formatting = true }.to_string());
}

/// `.ci/floors` builds with just these versions, so they must also suit each other.
fn dependencies(uses: &Uses) -> Table {
    let (mut dependencies, alloc) = if uses.heap {
        (toml! { bumpalo = { version = "3.17.0", optional = true } }, &["alloc"][..])
    } else {
        (toml! { defmt = { version = "1.0.1", optional = true } }, &[][..])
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
    if uses.registries {
        dependencies.extend(toml! {
            ron = { version = "0.12.0", optional = true, features = ["integer128"] }
            strsim = { version = "0.11.0", optional = true }
        });
    }
    dependencies
}
