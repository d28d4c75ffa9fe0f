//! Generates the code that some benchmarks need. For `others` and `languages`, it copies Manifold's
//! generated types with the derives of facet, bitcode and postcard-bindgen. For `channels`, it
//! generates the Manifold and motor contracts with channels added for their payloads. For
//! `no-heap`, it generates the two firmware contracts with and without `alloc`.

#[cfg(any(feature = "others", feature = "languages"))]
#[path = "src/mirror/mod.rs"]
#[allow(dead_code, reason = "each section uses a part of it")]
mod mirror;

const SOURCE: &str = "../../generated/src";

fn main() -> anyhow::Result<()> {
    println!("cargo::rerun-if-changed={SOURCE}");
    #[cfg(feature = "others")]
    write_mirrors()?;
    #[cfg(feature = "languages")]
    write_bindings()?;
    #[cfg(feature = "channels")]
    write_channels()?;
    #[cfg(feature = "no-heap")]
    write_no_heap()?;
    Ok(())
}

#[cfg(feature = "others")]
fn write_mirrors() -> anyhow::Result<()> {
    use std::path::{Path, PathBuf};
    use std::{env, fs};

    use quote::quote;

    let out = PathBuf::from(env::var("OUT_DIR")?);
    let mirror = mirror::Mirror::read(Path::new(SOURCE))?;

    // Write one copy of the types for facet and another for bitcode. facet needs `#[repr(u8)]` on
    // enums, which would stop the compiler from giving bitcode's enums a compact layout.
    let facet = mirror.emit(quote!(#[derive(facet::Facet)]), quote!(#[repr(u8)]));
    fs::write(out.join("facet.rs"), facet.to_string())?;

    let derives = quote!(#[derive(bitcode::Encode, bitcode::Decode, serde::Deserialize)]);
    let bitcode = mirror.without_recursion().emit(derives, quote!());
    fs::write(out.join("bitcode.rs"), bitcode.to_string())?;
    Ok(())
}

#[cfg(feature = "languages")]
fn write_bindings() -> anyhow::Result<()> {
    use heck::ToUpperCamelCase;
    use quote::{format_ident, quote};

    let mirror = mirror::Mirror::read(SOURCE.as_ref())?;
    let types = mirror.emit(quote!(#[derive(postcard_bindgen::PostcardBindings)]), quote!());
    // postcard-bindgen encodes only named types, so wrap each payload, which may be a list, in a
    // struct.
    let modules: Vec<_> = mirror.payloads().collect();
    let roots =
        modules.iter().map(|it| format_ident!("Payload{}", it.to_string().to_upper_camel_case()));
    let names = mirror.names();
    let roots = roots.collect::<Vec<_>>();
    let module = quote! {
        // postcard-bindgen does not support `Box`. An `Rc` has the same bytes.
        use std::rc::Rc as Box;
        #types
        #(#[derive(postcard_bindgen::PostcardBindings)] pub struct #roots(payloads::#modules::Value);)*
        pub fn all() -> postcard_bindgen::__private::ContainerCollection {
            postcard_bindgen::generate_bindings!(#(#names,)* #(#roots),*)
        }
    };
    // postcard-bindgen does not escape a field named `from`, which is a keyword in Python.
    let module = module.to_string().replace(" from :", " from_ :");
    Ok(std::fs::write(std::env::var("OUT_DIR")? + "/bindgen.rs", module)?)
}

/// Generates modules in which each benchmarked payload has two COBS channels: `{payload}` without a
/// CRC, and `{payload}-crc` with one.
#[cfg(feature = "channels")]
fn write_channels() -> anyhow::Result<()> {
    use serde_json::json;

    let workloads =
        "mod-declarations read-value txn-results ui-event ui-registrations ui-state-map";
    let contracts = [
        ("manifold", "../../contract/contract.json", workloads, 65536),
        ("motor", "../data/cases/firmware/motor.json", "message", 256),
    ];
    for (name, path, payloads, max_frame) in contracts {
        let mut channels = json!({});
        for payload in payloads.split(' ') {
            let messages = json!([{ "name": "only", "payload": payload }]);
            let mut channel =
                json!({ "framing": "cobs", "max_frame": max_frame, "messages": messages });
            channels[payload] = channel.clone();
            channel["crc"] = json!("CRC_32_ISCSI");
            channels[format!("{payload}-crc")] = channel;
        }
        write_module(name, path, &["serde"], channels)?;
    }
    Ok(())
}

#[cfg(feature = "no-heap")]
fn write_no_heap() -> anyhow::Result<()> {
    for name in ["motor", "station"] {
        let path = format!("../data/cases/firmware/{name}.json");
        for (suffix, features) in [("alloc", &["alloc", "serde"][..]), ("plain", &[])] {
            write_module(&format!("{name}_{suffix}"), &path, features, serde_json::json!({}))?;
        }
    }
    Ok(())
}

/// Generates the contract at `path` as the module `name`, with `features` on and with `channels` in
/// place of its own.
#[cfg(any(feature = "channels", feature = "no-heap"))]
fn write_module(
    name: &str,
    path: &str,
    features: &[&str],
    channels: serde_json::Value,
) -> anyhow::Result<()> {
    use std::path::PathBuf;
    use std::{env, fs};

    use postcard_contract::Contract;
    use serde_json::{Value, json};

    println!("cargo::rerun-if-changed={path}");
    let mut contract: Value = serde_json::from_slice(&fs::read(path)?)?;
    contract["wit"] = Value::Null;
    contract["channels"] = channels;
    contract["rust"]["include"] = json!([]);
    contract["rust"]["layout"] = json!("module");
    contract["rust"]["features"] = json!(features);
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let path = out.join(format!("{name}.json"));
    fs::write(&path, contract.to_string())?;
    Contract::load(path)?.generate().write(out.join(name))?;
    Ok(())
}
