//! `cargo xtask bench wasm`: runs the `codecs` benchmark as wasm, in V8 and in wasmtime.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use wasmtime::{Caller, Engine, Extern, Linker, Module, Store};

use crate::guests::Toolchain;
use crate::sizes;

pub fn run(toolchain: &Toolchain) -> Result<()> {
    for (features, title) in [("", "default features"), ("compact", "`compact`")] {
        let module = toolchain.build_benchmark(features)?;
        println!("## Wasm in V8, with {title}\n");
        in_v8(&module)?;
        println!("## Wasm in wasmtime, with {title}\n");
        in_wasmtime(&module)?;
    }
    println!("## The guest's size\n\n{}", sizes::table(&sizes::measure(toolchain)?));
    Ok(())
}

fn in_v8(module: &Path) -> Result<()> {
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("v8/run.mjs");
    let status = Command::new("node").arg(script).arg(module).arg("run").status();
    ensure!(status.context("cannot run node, which V8 needs")?.success(), "V8's run failed");
    Ok(())
}

fn in_wasmtime(module: &Path) -> Result<()> {
    let engine = Engine::default();
    let start = std::time::Instant::now();
    let mut linker = Linker::new(&engine);
    linker.func_wrap("host", "now", move || start.elapsed().as_secs_f64())?;
    linker.func_wrap("host", "print", print)?;
    let mut store = Store::new(&engine, ());
    let instance = linker.instantiate(&mut store, &Module::from_file(&engine, module)?)?;
    let status = instance.get_typed_func::<(), u32>(&mut store, "run")?.call(&mut store, ())?;
    ensure!(status == 0, "wasmtime's run failed");
    Ok(())
}

fn print(mut caller: Caller<'_, ()>, text: u32, length: u32) -> wasmtime::Result<()> {
    let Some(Extern::Memory(memory)) = caller.get_export("memory") else {
        wasmtime::bail!("the module exports no memory");
    };
    let mut bytes = vec![0; length as usize];
    memory.read(&caller, text as usize, &mut bytes)?;
    println!("{}", String::from_utf8_lossy(&bytes));
    Ok(())
}
