//! The examples at the end of each command's `--help`.

use clap::Command;

use super::compat::Program;

/// Each example starts with its command. An xtask's leaves out the words that name the contract.
const EXAMPLES: [&str; 28] = [
    "init protocol",
    "import firmware --type net::Report --out contract.json",
    "import --port /dev/ttyACM0 --out contract.json",
    "generate contract.json --out generated",
    "generate contract.json --out web/protocol --lang typescript --check",
    "regen --check",
    "compat contract.json",
    "compat contract.json --accept 'renamed temp to temperature'",
    "check contract.json --lang python",
    "pending contract.json --deny",
    "release contract.json",
    "verify contract.json firmware",
    "decode contract.json report message.bin --explain",
    "encode contract.json report value.json --hex",
    "encode contract.json uart --frame log.jsonl",
    "capture contract.json uart --port /dev/ttyUSB0 --baud 115200 --record run.rec",
    "capture contract.json uart run.rec --only reading --format csv",
    "call contract.json lamp",
    r#"call contract.json lamp set-led '{"index": 1, "rgb": [255, 0, 0]}' --port /dev/ttyACM0"#,
    "call contract.json lamp sample --port usb:16c0:27dd --timeout 10",
    "mock contract.json lamp --listen 127.0.0.1:4000",
    "mock contract.json lamp --pty --replies replies.jsonl",
    "monitor contract.json lamp --port tcp:127.0.0.1:4000",
    "monitor contract.json lamp run.rec",
    "vectors contract.json",
    "vectors contract.json uart --frames",
    "completions bash > ~/.local/share/bash-completion/completions/postcard-contract",
    "completions fish > ~/.config/fish/completions/postcard-contract.fish",
];

/// Gives each subcommand of `root` its examples.
pub fn add(root: Command, program: Program) -> Command {
    let line = |example: &str| match program {
        Program::Binary => format!("\n  postcard-contract {example}"),
        Program::Xtask => {
            let short = example.replace(" --out contract.json", "").replace(" contract.json", "");
            format!("\n  cargo xtask {short}")
        }
    };
    root.mut_subcommands(|command| {
        let own =
            EXAMPLES.into_iter().filter(|it| it.split(' ').next() == Some(command.get_name()));
        let lines = String::from_iter(own.map(line));
        command.after_help(format!("Examples:{lines}"))
    })
}

/// Asserts that each subcommand of `root` has an example, and that each example parses.
#[cfg(test)]
pub fn assert_all_parse(root: &Command, program: &str) {
    for command in root.get_subcommands() {
        let help = command.get_after_help().unwrap().to_string();
        let examples =
            Vec::from_iter(help.lines().filter_map(|line| line.trim().strip_prefix(program)));
        assert!(!examples.is_empty(), "`{}` has no example", command.get_name());
        for example in examples {
            let words = shlex::split(example).unwrap().into_iter().take_while(|word| word != ">");
            let parsed =
                root.clone().try_get_matches_from(["tool".into()].into_iter().chain(words));
            assert!(parsed.is_ok(), "{example}: {parsed:?}");
        }
    }
}
