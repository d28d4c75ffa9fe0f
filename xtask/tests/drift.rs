//! Tests that the checked-in generated files match the contract, by running `xtask regen --check`.

use std::process::Command;

#[test]
fn generated_files_match_the_contract_from_any_directory() {
    let mut xtask = Command::new(env!("CARGO_BIN_EXE_xtask"));
    let output =
        xtask.args(["regen", "--check"]).current_dir(std::env::temp_dir()).output().unwrap();
    let [diff, advice] =
        [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(output.status.success(), "{diff}{advice}");
}
