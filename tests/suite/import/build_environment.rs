//! Tests that `import` builds a crate with its workspace's Cargo configuration, but for the host
//! target.

use std::process::Command;

use serde_json::json;

use super::crates::files;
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
fn a_build_script_sees_real_files_and_writes_only_to_their_copies() {
    let sandbox = Sandbox::with_app(
        "script-files",
        "mod shared; include!(concat!(env!(\"OUT_DIR\"), \"/count.rs\"));
         @ pub struct Slots([u8; COUNT]);",
    );
    sandbox.write("app/src/shared.rs", "#[derive(serde::Serialize)] struct Shared(u8);");
    sandbox.write(
        "app/build.rs",
        r#"#[path = "src/shared.rs"] mod shared;
        fn main() {
            let entries = std::fs::read_dir("slots").unwrap().flatten();
            let count = entries.filter(|it| it.file_type().unwrap().is_file()).count();
            let out = std::env::var("OUT_DIR").unwrap();
            std::fs::write(out + "/count.rs", format!("const COUNT: usize = {count};")).unwrap();
            std::fs::write("include/app.h", "new").unwrap();
        }"#,
    );
    sandbox.append(
        "app/Cargo.toml",
        "[build-dependencies]\nserde = { version = \"1\", features = [\"derive\"] }\n",
    );
    for file in ["app/slots/a", "app/slots/b", "app/include/app.h"] {
        sandbox.write(file, "old");
    }
    let before = files(&sandbox.path("app"));
    sandbox.import("app", &["Slots", "Shared"]).expect(0, &["parts: 0"]);
    assert_eq!(sandbox.contract()["constants"], json!({ "COUNT": 2 }));
    assert!(files(&sandbox.path("app")) == before);

    sandbox.write("app/slots/c", "");
    sandbox.run("import app --out contract.json --check").expect(1, &["\"COUNT\": 3"]);
}

#[test]
fn the_copy_has_what_cargo_tells_the_original() {
    let sandbox = Sandbox::named("told");
    let tables = "readme = \"ABOUT.md\"\nrust-version = \"1.70.0\"\n[workspace]\n\
                  [dependencies]\nserde = { version = \"1\", features = [\"derive\"] }\n";
    sandbox.write_published("a/b/app", tables, "");
    let manifest = sandbox.read("a/b/app/Cargo.toml").replace("2021", "2015");
    sandbox.write("a/b/app/Cargo.toml", manifest);
    sandbox.write("a/b/app/ABOUT.md", "12345");
    sandbox.write("far.txt", "1");
    sandbox.write(
        "a/b/app/src/main.rs",
        r#"#[macro_use] extern crate serde;
        #[derive(Serialize)] enum Told { Lengths(
            [u8; include_str!(concat!("../", env!("CARGO_PKG_README"))).len()],
            [u8; env!("CARGO_PKG_RUST_VERSION").len()],
            [u8; env!("CARGO_BIN_NAME").len()],
            [u8; include_str!("../../../../far.txt").len()],
        ) }
        #[no_mangle] extern "C" fn write() -> isize { 0 }
        fn main() {}"#,
    );
    sandbox.import("a/b/app", &["Told"]).expect(0, &[]);
    let lengths = [5, 6, 3, 1].map(|length| format!("array<u8, {length}>"));
    assert_eq!(sandbox.contract()["types"]["Told"]["enum"][0]["tuple"], json!(lengths));
}

#[test]
fn what_may_differ_in_the_users_own_build_gets_a_warning() {
    let sandbox = Sandbox::with_app(
        "may-differ",
        "#[cfg(target_pointer_width = \"16\")] pub type Word = u16;
         #[cfg(not(target_pointer_width = \"16\"))] pub type Word = u64;
         const DEPTH: usize = if cfg!(debug_assertions) { 8 } else { 2 };
         @ pub struct Log { words: [Word; DEPTH], #[cfg(embedded)] tick: u8 }",
    );
    sandbox.write("app/build.rs", "fn main() { std::env::var(\"TARGET\").unwrap(); }");
    let warnings = ["`Word` may differ", "`DEPTH` may differ", "`Log` has other members"];
    sandbox.import("app", &["Log"]).expect(0, &warnings);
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
    let sandbox = Sandbox::workspace("old-postcard", &["device", "relay", "app"]);
    sandbox.write_app("@ pub struct Count(u32);");
    // The device reaches `app` only through `relay`.
    sandbox.write("relay/src/lib.rs", "");
    sandbox.append("relay/Cargo.toml", "app.path = \"../app\"\n");
    sandbox.write("device/src/main.rs", "fn main() {}");
    let manifest = sandbox.read("device/Cargo.toml").replace("app.path = \"../app\"\n", "");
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
