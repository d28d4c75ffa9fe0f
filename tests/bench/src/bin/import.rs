//! The `import` benchmark: the time that `import` and `verify` take on a crate of 1,000 types.

use std::fmt::Write;
use std::path::Path;
use std::process::{Command, ExitCode};
use std::time::Instant;
use std::{env, fs};

use anyhow::{Result, ensure};
use contract_bench::table::{Table, ratio};
use contract_bench::tool::{AS_TOOL, median};

const TYPES: usize = 1000;
const PER_MODULE: usize = 20;

const MANIFEST: &str = r#"[package]
name = "large"
version = "1.0.0"
edition = "2024"

[dependencies]
heapless = { version = "0.9", features = ["serde"] }
serde = { version = "1", features = ["derive"] }
serde_repr = "0.1"

[workspace]
"#;

/// Returns the source of the type `T{index}`. The last type in each module is a struct that refers,
/// directly or not, to all the others in that module.
fn definition(index: usize) -> String {
    let derive = "#[derive(serde::Serialize, serde::Deserialize)]";
    let before = |back: usize| format!("T{}", index - back);
    let body = match index % PER_MODULE % 5 {
        0 => format!(
            "#[derive(serde_repr::Serialize_repr, serde_repr::Deserialize_repr)]\n\
             #[repr(u16)]\npub enum T{index} {{ Low = 3, Mid = 40, High = 500 }}"
        ),
        1 => format!("{derive}\npub struct T{index}(pub u32);"),
        2 => format!(
            "{derive}\npub struct T{index} {{ /** Its id. */ id: {}, code: {}, label: Label, at: [f32; 3] }}",
            before(1),
            before(2)
        ),
        3 => format!(
            "{derive}\npub enum T{index} {{ Idle, One({0}), Many(Vec<{0}>), Moved {{ by: i32, to: u64 }} }}",
            before(1)
        ),
        _ => {
            let earlier = if index % PER_MODULE > 5 { before(5) } else { "u8".into() };
            format!(
                "{derive}\npub struct T{index} {{ now: {}, last: Option<{}>, earlier: {earlier} }}",
                before(1),
                before(2)
            )
        }
    };
    format!("/// The type of number {index}.\n{body}\n")
}

fn source() -> Result<String> {
    let mut source =
        "pub const LABEL: usize = 16;\npub type Label = heapless::String<LABEL>;\n".to_owned();
    let mut variants = String::new();
    let mut fields = String::new();
    for module in 0..TYPES / PER_MODULE {
        let types: String = (module * PER_MODULE..).take(PER_MODULE).map(definition).collect();
        writeln!(source, "pub mod m{module} {{\nuse crate::*;\n{types}}}\npub use m{module}::*;")?;
        let last = (module + 1) * PER_MODULE - 1;
        write!(variants, "M{module}(T{last}), ")?;
        write!(fields, "m{module}: T{last}, ")?;
    }
    let derive = "#[derive(serde::Serialize, serde::Deserialize)]";
    writeln!(
        source,
        "{derive}\npub enum Any {{ {variants} }}\n{derive}\npub struct All {{ {fields} }}"
    )?;
    Ok(source)
}

/// Runs `postcard-contract` in `dir`. Returns the seconds that it took, and its stderr.
fn run_tool(dir: &Path, arguments: &[String]) -> Result<(f64, String)> {
    let mut command = Command::new(env::current_exe()?);
    command.env(AS_TOOL, "1").env("CARGO_TARGET_DIR", dir.join("target"));
    let start = Instant::now();
    let output = command.args(arguments).current_dir(dir).output()?;
    let stderr = String::from_utf8(output.stderr)?;
    ensure!(output.status.success(), "{stderr}");
    Ok((start.elapsed().as_secs_f64(), stderr))
}

fn main() -> Result<ExitCode> {
    if env::var_os(AS_TOOL).is_some() {
        return Ok(postcard_contract::main());
    }
    let dir = tempfile::tempdir()?;
    let dir = dir.path();
    fs::create_dir_all(dir.join("large/src"))?;
    fs::write(dir.join("large/Cargo.toml"), MANIFEST)?;
    fs::write(dir.join("large/src/lib.rs"), source()?)?;

    let words = |text: &str| text.split(' ').map(String::from).collect::<Vec<_>>();
    let each: Vec<_> = (0..TYPES).map(|index| format!("--type T{index}")).collect();
    let payloads = [
        ("One enum of them all", "--type Any".into()),
        ("One struct of them all", "--type All".into()),
        ("A payload for each", each.join(" ")),
    ];
    let mut table = Table::new("Payloads", ["With the build", "`import`", "Ratio", "`verify`"]);
    for (name, types) in payloads {
        let import = || {
            _ = fs::remove_file(dir.join("large.json"));
            let (seconds, stderr) =
                run_tool(dir, &words(&format!("import large --out large.json {types}")))?;
            ensure!(
                stderr.contains(", types: 100") && stderr.contains("pending parts: 0"),
                "{stderr}"
            );
            Ok(seconds)
        };
        let cold = import()?;
        let warm = median(import)?;
        let verify = median(|| Ok(run_tool(dir, &words("verify large.json large"))?.0))?;
        let seconds = |seconds: f64| format!("{seconds:.2} s");
        table.row(name, [seconds(cold), seconds(warm), ratio(warm / cold), seconds(verify)]);
    }
    println!("## Importing\n\n{TYPES} types.\n\n{table}");
    Ok(ExitCode::SUCCESS)
}
