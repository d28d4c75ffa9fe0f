//! The `postcard-contract` binary, for tests to spawn.

fn main() -> std::process::ExitCode {
    postcard_contract::main()
}
