//! Tests `import` on crates that build only for a device.

use serde_json::json;

use crate::support::{Sandbox, record, with_slashes};

const DEVICE: &str = "[build]\ntarget = \"thumbv7em-none-eabihf\"\n\
    rustflags = [\"-Clink-arg=-nostartfiles\", \"-Ctarget-cpu=cortex-m4\", \"--cfg\", \"big_board\"]\n";

/// Creates a workspace whose `app` is a binary for a microcontroller, with `source` after the
/// lines that every firmware has. It depends on `hal`, which no host can build, and on `halt`.
fn firmware(name: &str, source: &str) -> Sandbox {
    let sandbox = Sandbox::workspace(name, &["app"]);
    sandbox.write("app/.cargo/config.toml", DEVICE);
    sandbox.write_published("units", "[features]\nwide = []\n",
        "#![no_std] #[cfg(feature = \"wide\")] pub type Raw = u32; #[cfg(not(feature = \"wide\"))] pub type Raw = u8;");
    sandbox.write_published(
        "hal",
        "[dependencies]\nunits = { version = \"1\", features = [\"wide\"] }\n",
        "#![no_std] compile_error!(\"this is only for the device\");",
    );
    sandbox.write_published(
        "halt",
        "",
        "#![no_std] #[panic_handler] fn halt(_: &core::panic::PanicInfo) -> ! { loop {} }",
    );
    sandbox.append("app/Cargo.toml", "halt = \"1\"\nunits = \"1\"\n[target.'cfg(target_os = \"none\")'.dependencies]\nhal = \"1\"\n");
    sandbox.append("Cargo.toml", "[patch.crates-io]\n");
    for name in ["units", "hal", "halt"] {
        sandbox.append("Cargo.toml", &format!("{name}.path = \"{name}\"\n"));
    }
    write_main(&sandbox, source);
    sandbox
}

fn write_main(sandbox: &Sandbox, source: &str) {
    let source = source.replace('@', "#[derive(Serialize, Deserialize)]");
    let start = "#![no_std] #![no_main] #![deny(warnings)] use halt as _; use serde::{Deserialize, Serialize};\
        core::arch::global_asm!(\"cpsid i\");\
        #[hal::entry] fn main() -> ! { loop { unsafe { core::arch::asm!(\"wfi\") } } }";
    sandbox.write("app/src/main.rs", format!("{start}\n{source}"));
}

#[test]
fn firmware_is_cut_down_to_its_types_which_keep_the_devices_members() {
    let sandbox = firmware(
        "firmware",
        "use core::fmt::Write as _;
         use hal::{gpio::{self, Pin}, prelude::*, Format};
         mod codec;
         #[hal::app(device = hal::chip)]
         mod tasks {
             use super::*;
             @ #[derive(Format)] #[format(compact)]
             struct Saved {
                 #[serde(with = \"codec\")] level: u16,
                 raw: units::Raw,
                 name: Name,
                 #[cfg(target_os = \"none\")] on_device: bool,
                 #[cfg(unix)] on_host: bool,
                 #[cfg(big_board)] by_flag: i8,
             }
             impl Saved { fn apply(&self, pin: Pin) { gpio::set(pin) } }
             impl From<Pin> for Saved { fn from(pin: Pin) -> Self { pin.load() } }
             impl Default for Saved { fn default() -> Self { hal::flash::read() } }
             #[hal::task] async fn blink<P: hal::Led>(led: P) -> ! where P: Sized {
                 #[derive(Serialize, Deserialize)] struct Pattern(u8);
                 loop { led.toggle().await }
             }
         }
         #[derive(Deserialize)] struct Name(u8);
         impl Serialize for Name {
             fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                 let mut log = heapless::String::<8>::new();
                 _ = write!(log, \"{}\", self.0);
                 serializer.serialize_newtype_struct(\"Name\", &self.0)
             }
         }",
    );
    sandbox.write(
        "app/src/codec.rs",
        "\u{feff}use serde::{Deserialize, Deserializer, Serializer};\r\n\
         pub fn serialize<S: Serializer>(it: &u16, to: S) -> Result<S::Ok, S::Error> { to.serialize_u64((*it).into()) }\r\n\
         pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<u16, D::Error> { Ok(u64::deserialize(from)? as u16) }\r\n\
         pub fn reset() { hal::reset() }\r\n",
    );
    sandbox
        .import("app", &["Saved", "Pattern"])
        .expect(0, &["only the items that its payloads need"]);
    let contract = sandbox.contract();
    // `Raw` is a `u32` because `hal`, which was not built, turns on a feature of `units`.
    assert_eq!(contract["types"]["Raw"], json!({ "alias": "u32" }));
    assert_eq!(
        contract["types"]["Saved"],
        record(&["level: u64", "raw: Raw", "name: Name", "on_device: bool", "by_flag: i8"])
    );
    sandbox.run("verify contract.json app").expect(0, &["payloads: 2"]);
}

#[test]
fn nothing_stands_in_for_device_code_that_a_type_needs() {
    let sandbox = firmware("needs-the-device", "");
    let refused = |source: &str, phrases: &[&str]| {
        write_main(&sandbox, source);
        let run = sandbox.import("app", &["Saved"]).expect(2, &[]);
        let stderr = with_slashes(&run.stderr);
        assert!(phrases.iter().all(|it| stderr.contains(it)), "{stderr}");
        assert!(!stderr.contains("library_0") && !stderr.contains("binary_app"), "{stderr}");
    };
    // Without the import, `Option` would be the standard one.
    refused(
        "use hal::Option;\n@ struct Saved(Option<u8>);",
        &["this is only for the device", "unresolved import `hal`", "app/src/main.rs:2"],
    );
    refused(
        "@ #[serde(from = \"u8\")] struct Saved(u8);
         impl From<u8> for Saved { fn from(raw: u8) -> Self { Self(hal::calibrate(raw)) } }",
        &["calls a function that does not build", "app/src/main.rs:3"],
    );

    sandbox.write("app/build.rs", "fn main() { panic!(\"no cross compiler\") }");
    refused(
        "@ struct Saved { #[cfg(has_fpu)] gain: f32 }",
        &["`cfg(has_fpu)`", "no cross compiler"],
    );
    write_main(&sandbox, "@ struct Saved { gain: f32 } #[cfg(has_fpu)] fn enable() {}");
    sandbox.import("app", &["Saved"]).expect(0, &["wrote"]);
}

#[test]
fn a_local_dependency_is_cut_down_too() {
    let sandbox = Sandbox::workspace("board", &["app", "board"]);
    sandbox.write(
        "board/src/lib.rs",
        "#![no_std]
         mod pins { #[derive(serde::Serialize, serde::Deserialize)] pub enum Led { Red, Blue } }
         pub use pins::*;
         struct Heap;
         unsafe impl core::alloc::GlobalAlloc for Heap {
             unsafe fn alloc(&self, _: core::alloc::Layout) -> *mut u8 { core::ptr::null_mut() }
             unsafe fn dealloc(&self, _: *mut u8, _: core::alloc::Layout) {}
         }
         #[global_allocator] static HEAP: Heap = Heap;
         #[panic_handler] fn halt(_: &core::panic::PanicInfo) -> ! { loop {} }",
    );
    sandbox.write_app("@ pub struct Blink(board::Led);");
    let run = sandbox.import("app", &["Blink"]).expect(0, &["types: 2"]);
    assert!(!run.stderr.contains("only the items"), "{}", run.stderr);

    sandbox.append("board/src/lib.rs", "pub fn sleep() { core::arch::nowhere::sleep() }");
    sandbox.run("import app --out contract.json").expect(0, &["only the items", "up to date"]);
}

#[test]
fn files_that_a_macro_declares_have_the_devices_members_too() {
    let sandbox = firmware(
        "declared-by-macro",
        "cfg_select! { target_os = \"none\" => { mod chosen; } _ => { mod absent; } }
         cfg_if::cfg_if! { if #[cfg(unix)] { mod absent; } else {
             #[derive(Serialize)] struct Inline<'a> { #[cfg(target_os = \"none\")] adc: &'a u16 }
             fn read() -> u16 { hal::adc() }
         } }
         mod outer { include!(\"included.rs\"); }
         macro_rules! declare { () => { mod declared; } }
         declare!();
         @ struct Holder(declared::Sample);",
    );
    sandbox.append("app/Cargo.toml", "cfg-if = \"1\"\n");
    let source = "#[derive(serde::Serialize, serde::Deserialize)]
        pub(crate) struct Sample { #[cfg(target_os = \"none\")] adc: u16 }";
    for file in ["chosen", "included", "declared"] {
        sandbox.write(&format!("app/src/{file}.rs"), source);
    }
    let run = sandbox.import("app", &["chosen::Sample", "outer::Sample", "Inline", "Holder"]);
    assert!(!run.expect(0, &["types: 5"]).stderr.contains("warning"));
    for name in ["ChosenSample", "OuterSample", "DeclaredSample", "Inline"] {
        assert_eq!(sandbox.contract()["types"][name], record(&["adc: u16"]), "{name}");
    }
}

#[test]
fn the_private_types_of_modules_that_a_macro_registers_are_found() {
    let sandbox = firmware("registered", "#[macro_use] mod macros; mod apps;");
    sandbox.write(
        "app/src/macros.rs",
        "macro_rules! register { ($($id:literal => $app:ident),*) => {
             $(mod $app;)*
             pub fn spawn(id: u8, spawner: hal::Spawner) { $(if id == $id { spawner.spawn($app::run) })* }
         } }",
    );
    sandbox.write("app/src/apps/mod.rs", "register!(1 => lfo, 2 => mixer);");
    for (app, field) in [("lfo", "rate: u16"), ("mixer", "muted: bool")] {
        let source = format!(
            "use serde::{{Deserialize, Serialize}}; use hal::Led;
             #[derive(Serialize, Deserialize)] struct Storage {{ {field} }}
             #[hal::task] pub async fn run(led: Led) {{ led.on() }}"
        );
        sandbox.write(&format!("app/src/apps/{app}.rs"), source);
    }
    sandbox.import("app", &["Storage"]).expect(2, &["may be any of", "`app::apps::lfo::Storage`"]);
    sandbox.import("app", &["apps::lfo::Storage", "apps::mixer::Storage"]).expect(0, &[]);
    let types = &sandbox.contract()["types"];
    assert_eq!(types["LfoStorage"], record(&["rate: u16"]));
    assert_eq!(types["MixerStorage"], record(&["muted: bool"]));
}
