//! Tests the help, the completions, and what `init` suggests.

use crate::support::Sandbox;

#[test]
fn help_ends_with_examples() {
    let run = Sandbox::new().run("capture --help");
    run.expect(0, &["Examples:\n  postcard-contract capture contract.json uart --port"]);
}

#[test]
fn completions_name_the_commands_and_their_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let phrases = ["postcard-contract", "monitor", "replies", "baud"];
        Sandbox::new().run(&format!("completions {shell}")).expect(0, &phrases);
    }
}

#[test]
#[ignore = "needs Bash"]
fn bash_completes_a_commands_flags_and_their_values() {
    let sandbox = Sandbox::new();
    sandbox.write("script", sandbox.run("completions bash").stdout);
    for (previous, word, completed) in [("lamp", "--on", "--only"), ("--format", "c", "csv")] {
        let script = format!(
            "source ./script; COMP_WORDS=(postcard-contract capture {previous} {word}); COMP_CWORD=3
             _postcard__contract postcard-contract {word} {previous}; echo ${{COMPREPLY[*]}}"
        );
        let mut bash = std::process::Command::new("bash");
        let output = bash.args(["-c", &script]).current_dir(sandbox.path("")).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stdout).trim(), completed, "{output:?}");
    }
}

#[test]
fn init_suggests_a_command_that_works_for_each_language() {
    let sandbox = Sandbox::new();
    let steps = sandbox.run("init protocol").expect(0, &["Rust", "TypeScript", "Python"]).stderr;
    let commands =
        Vec::from_iter(steps.lines().filter_map(|line| line.split_once("postcard-contract ")));
    let help = sandbox.run("generate --help").stdout;
    let languages = help.split_once("[possible values: ").unwrap().1.split_once(']').unwrap().0;
    assert_eq!(commands.len(), languages.split(", ").count());
    commands.into_iter().for_each(|(_, command)| _ = sandbox.run(command).expect(0, &[]));
}
