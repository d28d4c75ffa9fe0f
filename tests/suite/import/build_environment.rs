//! Tests that `import` builds a crate with its workspace's Cargo configuration, but for the host
//! target.

use serde_json::json;

use crate::support::{Sandbox, read_json};

#[test]
fn a_firmware_crate_is_built_for_the_host_with_its_patches_and_build_script() {
    let sandbox = Sandbox::with_app(
        "surroundings",
        "include!(concat!(env!(\"OUT_DIR\"), \"/sizes.rs\"));
         @ pub struct Frame {
             pub data: heapless::Vec<u8, MTU>,
             pub id: unpublished_ids::Id,
             /// With the script's cfg.
             #[cfg(wide)] pub more: u8,
             #[cfg(feature = \"extra\")] pub by_default: u8,
         }",
    );
    sandbox.write(
        "app/build.rs",
        r#"fn main() {
            let out = std::env::var("OUT_DIR").unwrap();
            let mtu = std::env::var("MTU").unwrap();
            std::fs::write(out + "/sizes.rs", format!("pub const MTU: usize = {mtu};")).unwrap();
            println!("cargo::rustc-check-cfg=cfg(wide)\ncargo::rustc-cfg=wide");
        }"#,
    );
    let config = "[build]\ntarget = \"thumbv6m-none-eabi\"\n[env]\nMTU = \"27\"\n";
    sandbox.write("app/.cargo/config.toml", config);
    let append = |path: &str, text: &str| sandbox.write(path, sandbox.read(path) + text);
    append("app/Cargo.toml", "unpublished-ids = \"1\"\n");
    append("Cargo.toml", "[patch.crates-io]\nunpublished-ids.path = \"ids\"\n");
    sandbox.write(
        "ids/Cargo.toml",
        "[package]\nname = \"unpublished-ids\"\nversion = \"1.0.0\"\nedition = \"2024\"\n",
    );
    sandbox.write("ids/src/lib.rs", "pub type Id = u64;");
    let manifest = sandbox.read("app/Cargo.toml");
    sandbox.write(
        "app/Cargo.toml",
        manifest.replace("extra = []", "extra = []\ndefault = [\"extra\"]"),
    );
    std::fs::remove_file(sandbox.path("Cargo.lock")).unwrap();

    sandbox
        .run("import app/Cargo.toml --out deep/contract.json --type Frame --no-default-features")
        .expect(0, &[]);
    let contract = read_json(sandbox.path("deep/contract.json"));
    assert_eq!(contract["constants"], json!({ "MTU": 27 }));
    assert_eq!(
        contract["types"]["Frame"]["struct"],
        json!([
            { "name": "data", "type": "bytes<MTU>" },
            { "name": "id", "type": "Id" },
            { "name": "more", "type": "u8", "doc": "With the script's cfg." },
        ])
    );
    assert!(!sandbox.path("Cargo.lock").exists() && !sandbox.path("target").exists());
}
