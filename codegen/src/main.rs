//! The `postcard-contract` binary.

fn main() -> std::process::ExitCode {
    postcard_contract::main()
}
