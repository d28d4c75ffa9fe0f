//! Follows each page of the manual in a scratch directory, one code block after another.
//! - A block whose fence names a file, as in `json file=a.json`, writes that file.
//! - A `diff file=…` block edits that file.
//! - In a `console` block, each command after `$ ` must print the lines below it, on either
//!   stream. A line `…` stands for any lines.
//! - A `mock` that ends in `&` runs until the end of its page, on a free port instead of 4000.
//!
//! `rust` blocks run from tests/src/lib.rs.

use std::io::{self, Read, Write};
use std::process::{Command, Stdio};

use super::pages::{Page, pages};
use crate::devices::process::Running;
use crate::support::{Sandbox, repository, stored_release, with_slashes};

/// The address at which the pages' mocks listen.
const MOCK_ADDRESS: &str = "127.0.0.1:4000";

/// A command line that runs the tool, in the form `[echo TEXT | ]postcard-contract …` or
/// `cargo xtask …`.
struct ToolCommand<'a> {
    input: &'a str,
    is_xtask: bool,
    arguments: &'a str,
}

impl<'a> ToolCommand<'a> {
    fn parse(line: &'a str) -> Option<Self> {
        let (input, line) = match line.strip_prefix("echo ") {
            Some(rest) => rest.rsplit_once(" | ")?,
            None => ("", line),
        };
        let xtask = line.strip_prefix("cargo xtask ");
        let arguments = xtask.or(line.strip_prefix("postcard-contract "))?;
        Some(Self { input: input.trim_matches('\''), is_xtask: xtask.is_some(), arguments })
    }

    fn in_sandbox(&self, sandbox: &Sandbox) -> Command {
        let (first, rest) = self.arguments.split_once(' ').unwrap_or((self.arguments, ""));
        let mut command = sandbox.command(first);
        command.args(shlex::split(rest).unwrap());
        if self.is_xtask {
            command.env("RUN_AS_XTASK", "1");
        }
        command
    }
}

/// Runs `line`, with a shell unless it is the tool. Returns whether it succeeded, and its stdout
/// and stderr interleaved.
fn run(sandbox: &Sandbox, line: &str) -> (bool, String) {
    let tool = ToolCommand::parse(line);
    let mut command = tool.as_ref().map(|tool| tool.in_sandbox(sandbox)).unwrap_or_else(|| {
        let mut shell = Command::new("sh");
        shell.args(["-c", line]).current_dir(sandbox.path("")).env_remove("CARGO_TARGET_DIR");
        shell
    });
    let (mut reader, writer) = io::pipe().unwrap();
    command.stdin(Stdio::piped()).stdout(writer.try_clone().unwrap()).stderr(writer);
    let mut child = command.spawn().unwrap();
    // `command` holds the pipe's write ends, and reading reaches the end only once they are closed.
    drop(command);
    // Ignore a broken pipe: a command that fails early does not read its input.
    _ = writeln!(child.stdin.take().unwrap(), "{}", tool.map_or("", |tool| tool.input));
    let mut output = String::new();
    reader.read_to_string(&mut output).unwrap();
    (child.wait().unwrap().success(), output)
}

/// Starts the mock that `line` runs in the background, if it does. Returns it with its address.
fn start_mock(sandbox: &Sandbox, line: &str) -> Option<(Running, String)> {
    let line = line.strip_suffix(" &")?.replace(MOCK_ADDRESS, "127.0.0.1:0");
    let mut mock = Running::start(&mut ToolCommand::parse(&line)?.in_sandbox(sandbox));
    let address = mock.line();
    Some((mock, address))
}

/// Whether the `actual` output matches the lines `shown` on a page, where a line `…` matches any
/// number of lines.
fn matches(shown: &[&str], actual: &[&str]) -> bool {
    match (shown, actual) {
        (["…", shown @ ..], _) => (0..=actual.len()).any(|skip| matches(shown, &actual[skip..])),
        ([first, shown @ ..], [line, actual @ ..]) => {
            with_slashes(first.trim_end()) == with_slashes(line.trim_end())
                && matches(shown, actual)
        }
        _ => shown.is_empty() && actual.is_empty(),
    }
}

/// Returns `text` with the `diff` applied. The diff's old lines must occur exactly once.
fn patched(text: &str, diff: &[&str]) -> String {
    let without = |sign: char| {
        let lines = diff.iter().filter(|line| !line.starts_with(sign));
        lines.map(|line| &line[1..]).collect::<Vec<_>>().join("\n")
    };
    let (old, new) = (without('+'), without('-'));
    assert_eq!(text.matches(&old).count(), 1, "the file must have this once:\n{old}");
    text.replace(&old, &new)
}

/// Returns the folder that `page` starts in. It is empty, apart from files of this repository that
/// the page refers to.
fn starting_folder(page: &Page) -> Sandbox {
    let sandbox = Sandbox::new();
    if page.text.contains("diff file=contract/contract.json") {
        // A stored copy keeps the page's edits valid after someone makes them to the real contract.
        sandbox.copy_in(&stored_release("6ff17af").join("manifold"), "contract");
    } else if page.text.contains("contract/contract.json") {
        sandbox.copy_in(&repository().join("contract"), "contract");
    }
    if page.text.contains("app/Cargo.toml") {
        // This gives the page's crate the versions of serde that are already downloaded.
        sandbox.copy_in(&repository().join("Cargo.lock"), "app/Cargo.lock");
    }
    sandbox
}

fn follow(page: &Page) {
    let sandbox = starting_folder(page);
    let mut commands = 0;
    let mut mock = None;
    for (info, lines) in page.blocks() {
        if let Some(path) = info.strip_prefix("diff file=") {
            sandbox.write(path, patched(&sandbox.read(path), &lines));
        } else if let Some((_, path)) = info.split_once(" file=") {
            sandbox.write(path, lines.join("\n") + "\n");
        } else if info == "console" {
            for example in lines.chunk_by(|_, next| !next.starts_with("$ ")) {
                let command = example[0].strip_prefix("$ ").unwrap();
                let shown = &example[1..];
                let started = start_mock(&sandbox, command).map(|it| mock.insert(it).1.clone());
                let address = mock.as_ref().map_or(MOCK_ADDRESS, |(_, address)| address);
                let (succeeded, output) = match started {
                    Some(address) => (true, address),
                    None => run(&sandbox, &command.replace(MOCK_ADDRESS, address)),
                };
                let output = output.replace(address, MOCK_ADDRESS);
                let actual: Vec<_> = output.trim_end().lines().collect();
                // A command that is meant to fail must show some of its output.
                let hides_failure = !succeeded && shown.iter().all(|line| *line == "…");
                let is_right = matches(shown, &actual) && !hides_failure;
                assert!(is_right, "{}: `{command}` printed:\n{output}", page.path);
                commands += 1;
            }
        }
    }
    let path = &page.path;
    assert_eq!(commands, page.commands().count(), "{path} has a command outside a `console` block");
}

fn needs_only_the_tool(page: &Page) -> bool {
    page.commands().all(|command| ToolCommand::parse(command).is_some())
}

#[test]
fn commands_print_what_the_pages_show() {
    pages().filter(needs_only_the_tool).for_each(|page| follow(&page));
}

#[test]
#[ignore = "needs a shell, Python and a C compiler; `.ci/languages` runs it"]
fn guides_that_run_other_programs_work_from_start_to_finish() {
    let guides: Vec<_> = pages().filter(|page| !needs_only_the_tool(page)).collect();
    assert!(!guides.is_empty());
    guides.iter().for_each(follow);
}

#[test]
fn every_page_with_rust_is_a_doctest() {
    let listed = include_str!("../../src/lib.rs");
    for page in pages() {
        let is_doctest = |info: &str| info.starts_with("rust") && !info.contains("ignore");
        let has_doctest = page.blocks().any(|(info, _)| is_doctest(info));
        assert!(
            !has_doctest || listed.contains(&page.path),
            "add {} to tests/src/lib.rs",
            page.path
        );
    }
}

#[test]
fn only_an_ellipsis_skips_lines() {
    assert!(matches(&["a", "…", "d"], &["a", "b", "c", "d"]));
    assert!(matches(&["a", "…"], &["a"]));
    assert!(!matches(&["a", "…", "c"], &["a", "c", "d"]));
    assert!(!matches(&["a"], &["a", "b"]));
    assert!(!matches(&["a", "b"], &["a"]));
}
