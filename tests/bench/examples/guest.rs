//! The `codecs` benchmark as a wasm module. The host must provide the functions `now` and `print`.

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    fn print(text: *const u8, length: usize);
}

/// Runs the benchmark and prints its report or an error. Returns 0 on success and 1 on failure.
#[unsafe(no_mangle)]
pub extern "C" fn run() -> u32 {
    let (text, status) = match contract_bench::codecs::report() {
        Ok(report) => (report, 0),
        Err(error) => (format!("error: {error:#}"), 1),
    };
    // SAFETY: the pointer and length describe the live string `text`, which the host only reads.
    unsafe { print(text.as_ptr(), text.len()) };
    status
}
