//! Cargo.toml, and the setting that keeps rustfmt off the crate.

use toml::{Table, Value, toml};

use super::Crate;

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

    // `.ci/floors` builds with just these versions, so they must also suit each other.
    let mut dependencies = toml! {
        bumpalo = { version = "3.17.0", optional = true }
        serde = { version = "1.0.184", optional = true, default-features = false, features = ["alloc", "derive"] }
    };
    let mut serde = vec!["dep:serde"];
    if uses.serde_adapters {
        serde.push("dep:serde_with");
        dependencies.extend(toml! {
            serde_with = { version = "3.0.0", optional = true, default-features = false, features = ["alloc"] }
        });
    }
    if uses.bounds {
        serde.push("heapless/serde");
        dependencies.extend(toml! { heapless = { version = "0.9.4" } });
        // `heapless` implements the traits of `serde_core`, which earlier versions do not use.
        dependencies["serde"]["version"] = "1.0.220".into();
    }
    let mut data = vec!["serde"];
    if uses.registries {
        data.extend(["dep:ron", "dep:strsim"]);
        dependencies.extend(toml! {
            ron = { version = "0.12.0", optional = true, features = ["integer128"] }
            strsim = { version = "0.11.0", optional = true }
        });
    }
    dependencies.extend(options.dependencies.clone());
    let features = toml! {
        serde = serde
        views = ["dep:bumpalo"]
        data = data
        compact = []
    };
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
        ("features", features),
        ("dependencies", dependencies),
    ];
    let manifest: Table =
        sections.into_iter().map(|(name, table)| (name.into(), Value::Table(table))).collect();
    out.text_file("Cargo.toml", "#", &manifest.to_string());
    out.text_file("rustfmt.toml", "#", &toml! { disable_all_formatting = true }.to_string());
}
