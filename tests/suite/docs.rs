//! Runs the examples in README.md and docs/*.md. Each page gets one scratch directory, which
//! starts with the Manifold contract as contract/contract.json, and this repository's lock file as
//! app/Cargo.lock. A page's code blocks run in order.
//! - A block whose fence names a file, as in `json file=a.json`, writes that file there.
//! - In a `console` block, each `$ [echo TEXT | ]postcard-contract …` must print the lines below
//!   it, on either stream; a line `…` skips any lines. `rust` blocks run from tests/src/lib.rs.
//! - A `mock` that ends in `&` runs until the end of its page, on a free port in place of 4000.

use std::io::{self, Read, Write};
use std::process::Command;
use std::{fs, iter};

use crate::devices::process::Running;
use crate::support::{
    Sandbox, entries, included_files, manifold, read_json, repository, with_slashes,
};

/// Yields each documentation page as its path from the repository's root and its text.
fn pages() -> impl Iterator<Item = (String, String)> {
    let docs = entries(repository().join("docs")).into_iter();
    let docs = docs.filter(|(_, path)| path.extension().is_some_and(|end| end == "md"));
    let names =
        iter::once("README.md".into()).chain(docs.map(|(name, _)| format!("docs/{name}.md")));
    names.map(|name| {
        let text = fs::read_to_string(repository().join(&name)).unwrap();
        (name, text)
    })
}

/// Yields the info string and the lines of each fenced code block in `text`.
fn blocks(text: &str) -> impl Iterator<Item = (&str, Vec<&str>)> {
    let mut lines = text.lines();
    iter::from_fn(move || {
        let info = lines.find_map(|line| line.trim_start().strip_prefix("```"))?;
        Some((info, lines.by_ref().take_while(|line| line.trim() != "```").collect()))
    })
}

/// The address at which the pages' mocks listen.
const MOCK_ADDRESS: &str = "127.0.0.1:4000";

/// The command that runs the tool with `arguments`, which may be quoted as in a shell.
fn command(sandbox: &Sandbox, arguments: &str) -> Option<Command> {
    let (first, rest) = arguments.split_once(' ').unwrap_or((arguments, ""));
    let mut command = sandbox.command(first);
    command.args(shlex::split(rest)?);
    Some(command)
}

/// Starts the mock that `line` runs in the background, if it does. Returns it with its address.
fn start_mock(sandbox: &Sandbox, line: &str) -> Option<(Running, String)> {
    let arguments = line.strip_prefix("$ postcard-contract ")?.strip_suffix(" &")?;
    let mut mock =
        Running::start(&mut command(sandbox, &arguments.replace(MOCK_ADDRESS, "127.0.0.1:0"))?);
    let address = mock.line();
    Some((mock, address))
}

/// Runs the shell command in `line`, and returns its stdout and stderr interleaved. Returns `None`
/// if `line` is not a command that these tests can run.
fn run(sandbox: &Sandbox, line: &str) -> Option<String> {
    let line = line.strip_prefix("$ ")?;
    let (input, line) = match line.strip_prefix("echo ") {
        Some(rest) => rest.rsplit_once(" | ")?,
        None => ("", line),
    };
    let (mut reader, writer) = io::pipe().unwrap();
    let mut command = command(sandbox, line.strip_prefix("postcard-contract ")?)?;
    let mut child = command.stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
    // `command` holds the pipe's write ends, and reading reaches the end only once they are closed.
    drop(command);
    // Ignore a broken pipe: a command that fails early does not read its input.
    _ = writeln!(child.stdin.take().unwrap(), "{}", input.trim_matches('\''));
    let mut output = String::new();
    reader.read_to_string(&mut output).unwrap();
    child.wait().unwrap();
    Some(output)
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

#[test]
fn commands_print_what_the_pages_show() {
    for (page, text) in pages() {
        let sandbox = Sandbox::new();
        let mut commands = 0;
        let mut mock = None;
        sandbox.write("app/Cargo.lock", fs::read(repository().join("Cargo.lock")).unwrap());
        sandbox.write("contract/contract.json", fs::read(manifold()).unwrap());
        for (name, text) in included_files(&read_json(manifold())) {
            sandbox.write(&format!("contract/{name}"), text);
        }
        for (info, lines) in blocks(&text) {
            if let Some((_, path)) = info.split_once(" file=") {
                sandbox.write(path, lines.join("\n") + "\n");
            } else if info == "console" {
                for example in lines.chunk_by(|_, next| !next.starts_with("$ ")) {
                    let command = example[0];
                    let shown = &example[1..];
                    let started = start_mock(&sandbox, command).map(|it| mock.insert(it).1.clone());
                    let address = mock.as_ref().map_or(MOCK_ADDRESS, |(_, address)| address);
                    let line = command.replace(MOCK_ADDRESS, address);
                    let Some(output) = started.or_else(|| run(&sandbox, &line)) else {
                        panic!("{page}: cannot run `{command}`; put it in an `sh` block");
                    };
                    let output = output.replace(address, MOCK_ADDRESS);
                    let actual: Vec<_> = output.trim_end().lines().collect();
                    assert!(matches(shown, &actual), "{page}: `{command}` printed:\n{output}");
                    commands += 1;
                }
            }
        }
        let prompts = text.lines().filter(|line| line.trim_start().starts_with("$ "));
        assert_eq!(commands, prompts.count(), "{page} has a command outside a `console` block");
    }
}

#[test]
fn every_page_with_rust_is_a_doctest() {
    let listed = include_str!("../src/lib.rs");
    for (page, text) in pages() {
        let has_rust = blocks(&text).any(|(info, _)| info.starts_with("rust"));
        assert!(!has_rust || listed.contains(&page), "add {page} to tests/src/lib.rs");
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
