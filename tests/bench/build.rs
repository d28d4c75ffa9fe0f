//! For the `others` section, writes the generated types again with facet's derive and bitcode's.

#[cfg(feature = "others")]
#[path = "src/mirror/mod.rs"]
#[expect(dead_code, reason = "the `compile` section uses the rest")]
mod mirror;

const SOURCE: &str = "../../generated/src";

fn main() -> anyhow::Result<()> {
    println!("cargo::rerun-if-changed={SOURCE}");
    #[cfg(feature = "others")]
    write_mirrors()?;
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
