//! Tests that `import` builds a crate with its workspace's Cargo configuration, but for the host
//! target.

use std::process::Command;

use serde_json::json;

use crate::support::{Run, Sandbox, read_json};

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
    sandbox.append("app/Cargo.toml", "unpublished-ids = \"1\"\n");
    sandbox.append("Cargo.toml", "[patch.crates-io]\nunpublished-ids.path = \"unpublished-ids\"\n");
    sandbox.write_published("unpublished-ids", "", "pub type Id = u64;");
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

#[test]
fn a_run_with_fewer_features_does_not_unpin_a_dependency() {
    let sandbox = Sandbox::with_app(
        "pinned",
        "@ pub struct Plain; #[cfg(feature = \"adler2\")] @ pub struct Sum(u32);",
    );
    // The requirement admits newer versions than the one in the lock file.
    sandbox.append("app/Cargo.toml", "adler2 = { version = \"=2.0.0\", optional = true }\n");
    let mut lock = Command::new(env!("CARGO"));
    lock.args(["update", "--quiet", "--workspace"]).current_dir(sandbox.path(""));
    assert!(lock.status().unwrap().success());
    sandbox.write("app/Cargo.toml", sandbox.read("app/Cargo.toml").replace("=2.0.0", "2"));

    // The crate stops the build with a message that has the dependency's version in its path.
    sandbox.run("import app --out plain.json --type Plain").expect(0, &[]);
    sandbox.append(
        "app/src/lib.rs",
        "#[cfg(feature = \"adler2\")] const _: u32 = adler2::adler32_slice();",
    );
    let run = sandbox.run("import app --out sum.json --type Sum --features adler2");
    run.expect(2, &["adler2-2.0.0"]);
}

#[test]
fn a_crate_that_is_used_with_postcard_0_7_is_refused() {
    let sandbox = Sandbox::workspace("old-postcard", &["device", "app"]);
    sandbox.write_app("@ pub struct Count(u32);");
    sandbox.write("device/src/main.rs", "fn main() {}");
    let manifest = sandbox.read("device/Cargo.toml");
    let old = manifest.replace("postcard = { version = \"1\"", "postcard = { version = \"0.7\"");
    sandbox.write("device/Cargo.toml", old);
    for dir in ["device", "app"] {
        sandbox.import(dir, &["Count"]).expect(2, &["`device` uses postcard 0.7"]);
    }
}

#[test]
fn a_vendored_crate_is_told_how_to_vendor_the_probes_dependencies() {
    let sandbox = Sandbox::named("vendored");
    sandbox.write_published("app", "[workspace]\n", "pub struct Count;");
    sandbox.write("app/vendor/.keep", "");
    let config = "source.crates-io.replace-with = \"here\"\nsource.here.directory = \"vendor\"\n";
    sandbox.write("app/.cargo/config.toml", config);
    sandbox.import("app", &["Count"]).expect(2, &["cargo vendor --sync "]);
}

/// An xtask gets `CARGO` and `RUSTUP_TOOLCHAIN` from the cargo that started it.
#[test]
#[cfg(unix)]
fn the_crates_toolchain_file_decides_under_an_xtask() {
    use std::os::unix::fs::PermissionsExt;

    let sandbox = Sandbox::with_app("toolchain", "@ pub struct Count(u32);");
    sandbox.write("rust-toolchain.toml", "toolchain.channel = \"1.90\"\n");
    // This stands in for rustup, which reads the toolchain file unless the variable is set.
    sandbox.write(
        "bin/cargo",
        "#!/bin/sh\necho \"using ${RUSTUP_TOOLCHAIN:-the file}\" >&2\nexit 1\n",
    );
    std::fs::set_permissions(sandbox.path("bin/cargo"), PermissionsExt::from_mode(0o755)).unwrap();
    let mut import = sandbox.command("import app --out contract.json --type Count");
    import.env("PATH", sandbox.path("bin")).env("CARGO", env!("CARGO"));
    Run::of(import.env("RUSTUP_TOOLCHAIN", "stable"), "").expect(2, &["using the file"]);
}
