//! For the `others` section, writes the generated types again with facet's derive and bitcode's.
//! For `languages`, writes them with postcard-bindgen's.
//! For `channels`, generates Manifold's types and the motor's with channels for their payloads.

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
    Ok(())
}

#[cfg(feature = "others")]
fn write_mirrors() -> anyhow::Result<()> {
    use std::path::{Path, PathBuf};
    use std::{env, fs};

    use quote::quote;

    let out = PathBuf::from(env::var("OUT_DIR")?);
    let mirror = mirror::Mirror::read(Path::new(SOURCE))?;

    // Two copies, since the `repr` that facet needs would cost bitcode its compact enums.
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
    // Its root is always a named type, and a list is none.
    let modules: Vec<_> = mirror.payloads().collect();
    let roots =
        modules.iter().map(|it| format_ident!("Payload{}", it.to_string().to_upper_camel_case()));
    let names = mirror.names();
    let roots = roots.collect::<Vec<_>>();
    let module = quote! {
        // postcard-bindgen knows no `Box`, and an `Rc` has the same bytes.
        use std::rc::Rc as Box;
        #types
        #(#[derive(postcard_bindgen::PostcardBindings)] pub struct #roots(payloads::#modules::Value);)*
        pub fn all() -> postcard_bindgen::__private::ContainerCollection {
            postcard_bindgen::generate_bindings!(#(#names,)* #(#roots),*)
        }
    };
    // It would leave this keyword of Python as it is.
    let module = module.to_string().replace(" from :", " from_ :");
    Ok(std::fs::write(std::env::var("OUT_DIR")? + "/bindgen.rs", module)?)
}

/// Each payload that has a workload gets the channel `{payload}`, and `{payload}-crc` too.
#[cfg(feature = "channels")]
fn write_channels() -> anyhow::Result<()> {
    use std::path::PathBuf;
    use std::{env, fs};

    use postcard_contract::Contract;
    use serde_json::{Value, json};

    let out = PathBuf::from(env::var("OUT_DIR")?);
    let workloads =
        "mod-declarations read-value txn-results ui-event ui-registrations ui-state-map";
    let contracts = [
        ("manifold", "../../contract/contract.json", workloads, 65536),
        ("motor", "../data/cases/firmware/motor.json", "message", 256),
    ];
    for (name, path, payloads, max_frame) in contracts {
        println!("cargo::rerun-if-changed={path}");
        let mut contract: Value = serde_json::from_slice(&fs::read(path)?)?;
        (contract["wit"], contract["channels"]) = (Value::Null, json!({}));
        (contract["rust"]["layout"], contract["rust"]["features"]) =
            (json!("module"), json!(["serde"]));
        for payload in payloads.split(' ') {
            let messages = json!([{ "name": "only", "payload": payload }]);
            let mut channel =
                json!({ "framing": "cobs", "max_frame": max_frame, "messages": messages });
            contract["channels"][payload] = channel.clone();
            channel["crc"] = json!("CRC_32_ISCSI");
            contract["channels"][format!("{payload}-crc")] = channel;
        }
        let path = out.join(format!("{name}.json"));
        fs::write(&path, contract.to_string())?;
        Contract::load(path)?.generate().write(out.join(name))?;
    }
    Ok(())
}
