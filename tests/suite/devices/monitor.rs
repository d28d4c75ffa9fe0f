//! Runs `monitor` in a pseudo-terminal, and reads its screen as a terminal would show it.

use std::net::UdpSocket;

use rustix::process::Signal;
use rustix::termios::{self, Winsize};
use serde_json::json;

use super::process::{Mock, PATIENCE, Running};
use super::pty::{Pty, in_new_session};
use crate::services::lamp;
use crate::support::{Sandbox, json_lines};

struct Terminal {
    pty: Pty,
    before: String,
    parser: vt100::Parser,
    /// All that the monitor has written.
    output: Vec<u8>,
    monitor: Running,
}

impl Terminal {
    fn start(sandbox: &Sandbox, arguments: &str, no_color: &str) -> Self {
        let pty = Pty::new();
        termios::tcsetwinsize(
            &pty.master,
            Winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 },
        )
        .unwrap();
        let before = pty.state();
        let mut command =
            in_new_session(sandbox, &[], &format!("monitor contract.json lamp {arguments}"));
        let monitor = Running::start(
            command.env("NO_COLOR", no_color).stdin(pty.stdio()).stdout(pty.stdio()),
        );
        let parser = vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0);
        Self { pty, before, parser, output: Vec::new(), monitor }
    }

    fn read(&mut self) {
        let bytes = self.pty.received();
        self.parser.process(&bytes);
        self.output.extend(bytes);
    }

    /// Types `keys`, and waits until the screen has `text`.
    #[track_caller]
    fn expect(&mut self, keys: &str, text: &str) {
        self.pty.send(keys);
        let start = std::time::Instant::now();
        while !self.parser.screen().contents().contains(text) {
            assert!(
                start.elapsed() < PATIENCE,
                "no `{text}` in:\n{}",
                self.parser.screen().contents()
            );
            self.read();
        }
    }

    /// Waits for the monitor to exit, and asserts that it has left the terminal as it was.
    #[track_caller]
    fn assert_restored(mut self, status: i32, phrases: &[&str]) {
        super::process::wait_until("the monitor exits", || {
            self.read();
            self.monitor.child.try_wait().unwrap().is_some()
        });
        self.monitor.finish().expect(status, phrases);
        self.read();
        let screen = self.parser.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor());
        assert_eq!(screen.contents(), "");
        assert_eq!(self.pty.state(), self.before);
    }
}

#[test]
fn a_call_is_made_on_a_serial_port_and_both_directions_are_recorded() {
    let sandbox = Sandbox::with(&lamp());
    let mock = Mock::start(&sandbox, "lamp --pty");
    let mut terminal =
        Terminal::start(&sandbox, &format!("--port {} --record run.rec", mock.address), "");
    terminal.expect("", "← sample {");
    terminal.expect("cj\r", "Request: 5");
    terminal.expect("\x7f3\r", "get-led, after ");
    terminal.pty.send("\x03");
    terminal.assert_restored(0, &[]);

    let frames =
        json_lines(&sandbox.run("capture contract.json lamp run.rec --only get-led").stdout);
    assert_eq!(Vec::from_iter(frames.iter().map(|frame| &frame["to"])), ["server", "client"]);
    assert_eq!(frames[0]["value"], 3);

    let mut terminal = Terminal::start(&sandbox, "run.rec", "");
    terminal.expect("", "end of the file");
    terminal.expect("fget-led\r", "→ get-led 3");
    terminal.pty.send("q");
    terminal.assert_restored(0, &[]);
}

#[test]
fn a_signal_or_an_unplugged_device_leaves_both_terminals_restored() {
    let sandbox = Sandbox::with(&lamp());
    for signal in [Signal::TERM, Signal::INT] {
        let device = Pty::new();
        let before = device.state();
        let mut terminal = Terminal::start(&sandbox, &device.path, "");
        terminal.expect("", "0 frames");
        terminal.monitor.signal(signal);
        terminal.assert_restored(0, &[]);
        assert_eq!(device.state(), before);
    }
    let device = Pty::new();
    let mut terminal = Terminal::start(&sandbox, &device.path, "");
    terminal.expect("", "live");
    drop(device);
    terminal.expect("", "unplugged");
    terminal.pty.send("q");
    terminal.assert_restored(2, &["unplugged"]);
}

#[test]
fn closing_the_terminal_ends_the_monitor_and_restores_the_port() {
    let sandbox = Sandbox::with(&lamp());
    let device = Pty::new();
    let before = device.state();
    let mut terminal = Terminal::start(&sandbox, &device.path, "");
    terminal.expect("", "live");
    let Terminal { pty, mut monitor, .. } = terminal;
    drop(pty);
    assert!([0, 2].contains(&monitor.finish().status));
    assert_eq!(device.state(), before);
}

#[test]
fn a_devices_text_reaches_the_terminal_as_text_and_no_color_is_obeyed() {
    let sandbox = Sandbox::with(&lamp());
    let frame =
        json!({ "to": "client", "message": "logging", "value": "\u{1b}]0;x\u{7}\u{9b}2J\u{7f}" });
    let bytes = sandbox.pipe("encode contract.json lamp --frame", frame.to_string()).bytes;
    sandbox.write("bytes", [&bytes[..], b"noise\0"].concat());
    let mut terminal = Terminal::start(&sandbox, "bytes", "1");
    terminal.expect("", r#"value  "\u001b]0;x\u0007\u009b2J\u007f""#);
    terminal.expect("", "← ! malformed framing");
    let output = String::from_utf8_lossy(&terminal.output);
    assert!(!output.contains(['\u{7}', '\u{7f}', '\u{9b}']) && !output.contains("\u{1b}]"));
    let screen = terminal.parser.screen();
    let mut cells =
        (0..24).flat_map(|row| (0..80).map(move |column| screen.cell(row, column).unwrap()));
    assert!(cells.all(|cell| [cell.fgcolor(), cell.bgcolor()] == [vt100::Color::Default; 2]));
}

#[test]
fn a_call_on_udp_can_be_made_again_once_the_device_is_back() {
    let device = UdpSocket::bind("127.0.0.1:0").unwrap();
    device.set_read_timeout(Some(PATIENCE)).unwrap();
    let address = device.local_addr().unwrap();
    let sandbox = Sandbox::with(&lamp());
    let mut terminal = Terminal::start(&sandbox, &format!("--port udp:{address}"), "");
    terminal.expect("", "c call");
    terminal.expect("cj\r\r", "waiting for the reply");
    let mut request = [0; 64];
    let (_, monitor) = device.recv_from(&mut request).unwrap();

    // While a socket is connected, the system refuses packets to it from any other sender.
    device.connect(address).unwrap();
    terminal.expect("\r", "nothing listens on the UDP port");

    device.connect(monitor).unwrap();
    terminal.expect("\r", "waiting for the reply");
    device.recv(&mut request).unwrap();
    device.send(b"noise").unwrap();
    terminal.expect("", "1 bad  live");
    terminal.pty.send("\x03");
    terminal.assert_restored(0, &[]);
}

#[test]
fn it_needs_a_terminal() {
    Sandbox::with(&lamp())
        .run("monitor contract.json lamp contract.json")
        .expect(2, &["needs a terminal"]);
}
