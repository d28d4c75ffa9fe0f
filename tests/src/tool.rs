//! The `postcard-contract` binary, for tests to spawn.
//!
//! With `RUN_AS_XTASK` set, it is instead an xtask for a working directory that is laid out like
//! this repository.

fn main() -> std::process::ExitCode {
    if std::env::var_os("RUN_AS_XTASK").is_some() {
        return postcard_contract::Xtask::new("contract/contract.json", "generated").run();
    }
    postcard_contract::main()
}
