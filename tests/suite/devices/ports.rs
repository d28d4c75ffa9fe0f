//! Tests how commands set up and restore a terminal device.

use std::time::SystemTime;

use rustix::process::Signal;
use rustix::termios::{self, ControlModes, SpecialCodeIndex};
use serde_json::{Value, json};

use super::process::{Running, wait_until};
use super::pty::{Pty, in_new_session};
use crate::support::{Sandbox, contract, json_lines};

/// Each frame of the channel `link` is a length of 1 and any byte, and the service `echo` is alike.
fn sandbox() -> Sandbox {
    let mut contract = contract("u8", json!({}));
    let link =
        json!({ "framing": "varint", "max_frame": 8, "messages": [{ "payload": "message" }] });
    let call = json!({ "name": "echo", "request": "u8", "response": "u8" });
    contract["channels"] = json!({ "link": link });
    contract["services"] =
        json!({ "echo": { "framing": "varint", "max_frame": 8, "calls": [call] } });
    Sandbox::with(&contract)
}

fn every_byte() -> Vec<u8> {
    (0..=255).flat_map(|byte| [1, byte]).collect()
}

fn start_capture(sandbox: &Sandbox, pty: &Pty, flags: &str) -> Running {
    let arguments = format!("capture contract.json link {flags} {}", pty.path);
    let capture = Running::start(&mut in_new_session(sandbox, &[], &arguments.replace("  ", " ")));
    pty.wait_until_raw();
    capture
}

fn assert_reads_every_byte(capture: &mut Running, pty: &Pty) {
    pty.send(every_byte());
    (0..=255).for_each(|byte| assert_eq!(capture.json_line()["value"], byte));
    assert_eq!(pty.received(), [0; 0], "nothing is echoed");
}

#[test]
fn every_byte_arrives_unchanged_and_each_signal_restores_the_port() {
    let sandbox = sandbox();
    for (flags, signal) in [("--port", Signal::INT), ("", Signal::TERM), ("--port", Signal::QUIT)] {
        let pty = Pty::new();
        pty.change(|settings| {
            settings.set_speed(9600).unwrap();
            settings.control_modes |= ControlModes::CSTOPB | ControlModes::CRTSCTS;
        });
        // The driver has already turned this frame's `0d` into `0a`, and echoed it.
        pty.send([1, 0x0d]);
        wait_until("the frame is echoed", || !pty.received().is_empty());
        let before = pty.state();
        let mut capture = start_capture(&sandbox, &pty, flags);
        assert_reads_every_byte(&mut capture, &pty);
        assert_eq!(pty.settings().output_speed(), 9600);
        assert!(
            pty.settings().control_modes.contains(ControlModes::CSTOPB | ControlModes::CRTSCTS)
        );
        assert!(termios::tcgetsid(&pty.master).is_err(), "it is the terminal of no session");
        capture.signal(signal);
        capture.finish().expect(0, &["frames: 256\n  message: 256"]);
        assert_eq!(pty.state(), before);
    }
}

#[test]
fn baud_sets_the_speed_until_the_command_ends() {
    let sandbox = sandbox();
    let pty = Pty::new();
    let before = pty.state();
    let mut capture = start_capture(&sandbox, &pty, "--baud 250000");
    assert_eq!(pty.settings().output_speed(), 250_000);
    capture.stop_reading();
    // A process that another test is starting may hold the pipe open for a moment.
    wait_until("a frame meets the closed pipe", || {
        pty.send([1, 1]);
        capture.child.try_wait().unwrap().is_some()
    });
    capture.finish().expect(0, &[]);
    assert_eq!(pty.state(), before);
    sandbox
        .run("capture contract.json link contract.json --baud 9600")
        .expect(2, &["for a serial port"]);
}

#[test]
fn a_port_that_pyserial_has_left_is_waited_on_and_each_frame_has_its_time() {
    let pty = Pty::new();
    let least_bytes = || pty.settings().special_codes[SpecialCodeIndex::VMIN];
    // pyserial leaves a port raw, with reads that return at once if there is no byte.
    pty.change(|settings| {
        settings.make_raw();
        settings.special_codes[SpecialCodeIndex::VMIN] = 0;
    });
    let sandbox = sandbox();
    let mut capture = start_capture(&sandbox, &pty, "");
    wait_until("the port is set up", || least_bytes() == 1);
    let now = || SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs_f64();
    let before = now();
    pty.send([1, 7]);
    let time = capture.json_line()["time"].as_f64().unwrap();
    assert!((before - 1.0..now() + 1.0).contains(&time), "{time}");
    capture.signal(Signal::INT);
    capture.finish().expect(0, &[]);
    assert_eq!(least_bytes(), 0);
}

#[test]
fn unplugging_is_an_error_that_loses_no_frame() {
    let sandbox = sandbox();
    let pty = Pty::new();
    let mut capture = start_capture(&sandbox, &pty, "--record run.rec --port");
    pty.send([1, 7]);
    let frame = capture.json_line();
    let Pty { master, path, .. } = pty;
    drop(master);
    capture.finish().expect(2, &[&format!("{path}: the device was unplugged"), "frames: 1"]);
    assert_eq!(
        json_lines(&sandbox.run("capture contract.json link run.rec").expect(0, &[]).stdout),
        [frame]
    );
}

#[test]
fn a_recording_has_every_frame_that_was_printed_before_the_process_was_killed() {
    let sandbox = sandbox();
    let pty = Pty::new();
    let mut capture = start_capture(&sandbox, &pty, "--record run.rec");
    pty.send(every_byte());
    let live: Vec<Value> = (0..256).map(|_| capture.json_line()).collect();
    drop(capture);
    assert_eq!(
        json_lines(&sandbox.run("capture contract.json link run.rec").expect(0, &[]).stdout),
        live
    );
}

#[test]
#[ignore = "needs GNU coreutils"]
fn a_hang_up_ends_a_capture_unless_it_runs_under_nohup() {
    let sandbox = sandbox();
    let pty = Pty::new();
    let before = pty.state();
    let arguments = format!("capture contract.json link {}", pty.path);
    let mut capture = Running::start(&mut in_new_session(&sandbox, &["nohup"], &arguments));
    pty.wait_until_raw();
    capture.signal(Signal::HUP);
    std::thread::sleep(std::time::Duration::from_millis(100));
    assert_reads_every_byte(&mut capture, &pty);
    capture.signal(Signal::TERM);
    capture.finish().expect(0, &[]);

    // The tests may themselves run under `nohup`.
    let mut capture =
        Running::start(&mut in_new_session(&sandbox, &["env", "--default-signal=HUP"], &arguments));
    pty.wait_until_raw();
    capture.signal(Signal::HUP);
    capture.finish().expect(0, &["frames: 0"]);
    assert_eq!(pty.state(), before);
}

#[test]
fn a_missing_or_busy_port_is_refused_with_the_ports_that_exist() {
    let sandbox = sandbox();
    let pty = Pty::new();
    let mut first = start_capture(&sandbox, &pty, "--port");
    for (port, phrase) in [
        (&*format!("--port {}", pty.path), "the port is busy"),
        (&pty.path, "the port is busy"),
        ("--port no-such-port", "no-such-port: there is no such port"),
        ("/dev/no-such-port", "/dev/no-such-port: there is no such port"),
        ("--port contract.json", "this is not a serial port"),
    ] {
        let error =
            sandbox.run(&format!("capture contract.json link {port}")).expect(2, &[phrase]).stderr;
        assert!(
            error.contains("These ports exist:\n  ") || error.contains("has no serial port"),
            "{error}"
        );
    }
    assert_reads_every_byte(&mut first, &pty);
}

#[test]
fn a_call_sends_its_bytes_unchanged_and_ignores_a_reply_that_was_waiting() {
    let sandbox = sandbox();
    let pty = Pty::new();
    pty.change(|settings| settings.make_raw());
    pty.send([1, 99]);
    wait_until("the old reply has arrived", || pty.has_unread_bytes());
    pty.change(|settings| {
        settings.output_modes |= termios::OutputModes::OPOST | termios::OutputModes::ONLCR
    });
    let before = pty.state();
    let arguments = format!("call contract.json echo echo 10 --timeout 60 --port {}", pty.path);
    let mut call = Running::start(&mut sandbox.command(&arguments));
    let mut request = Vec::new();
    wait_until("the request comes", || {
        request.extend(pty.received());
        request.len() >= 2
    });
    assert_eq!(request, [1, 10]);
    pty.send([1, 13]);
    assert_eq!(call.finish().expect(0, &[]).stdout, "13\n");
    assert_eq!(pty.state(), before);
}

#[test]
fn a_port_that_the_shell_has_redirected_is_made_raw_too() {
    let sandbox = sandbox();
    let pty = Pty::new();
    let before = pty.state();
    let mut capture =
        Running::start(sandbox.command("capture contract.json link").stdin(pty.stdio()));
    pty.wait_until_raw();
    assert_reads_every_byte(&mut capture, &pty);
    capture.signal(Signal::INT);
    capture.finish().expect(0, &[]);

    sandbox.write(
        "log",
        String::from_iter((0..=255).map(|byte| format!("{}\n", json!({ "value": byte })))),
    );
    let mut encode = sandbox.command("encode contract.json link --frame log");
    Running::start(encode.stdout(pty.stdio())).finish().expect(0, &[]);
    assert_eq!(pty.received(), every_byte());
    assert_eq!(pty.state(), before);
}

#[test]
fn decode_reads_a_port_unchanged_until_it_is_interrupted() {
    let sandbox = sandbox();
    let pty = Pty::new();
    let before = pty.state();
    let mut decode =
        Running::start(&mut sandbox.command(&format!("decode contract.json message {}", pty.path)));
    pty.wait_until_raw();
    pty.send([0x0d]);
    wait_until("the byte has been read", || !pty.has_unread_bytes());
    decode.signal(Signal::INT);
    assert_eq!(decode.finish().expect(0, &[]).stdout, "13\n");
    assert_eq!(pty.state(), before);
}

#[test]
fn the_users_own_terminal_is_left_as_it_is_for_typing() {
    let sandbox = sandbox();
    for file in ["-", "/dev/tty"] {
        let pty = Pty::new();
        let before = pty.state();
        let mut command =
            in_new_session(&sandbox, &[], &format!("capture contract.json link --hex {file}"));
        let mut capture = Running::start(command.stdin(pty.stdio()));
        pty.send("01 2a\r01 2b\r");
        assert_eq!(capture.json_line(), json!({ "offset": 0, "message": "message", "value": 42 }));
        assert_eq!(pty.state(), before);
        // Ctrl-D.
        pty.send([4; 4]);
        capture.finish().expect(0, &["frames: 2"]);
    }
}

#[test]
fn the_users_own_terminal_is_not_a_port() {
    let pty = Pty::new();
    let sandbox = sandbox();
    let mut command = in_new_session(&sandbox, &[], "capture contract.json link --port /dev/tty");
    Running::start(command.stdin(pty.stdio())).finish().expect(2, &["that you are typing in"]);
}

#[test]
fn stopping_in_the_middle_of_a_frame_is_no_fault_of_the_device() {
    let sandbox = sandbox();
    let pty = Pty::new();
    let mut capture = start_capture(&sandbox, &pty, "--record run.rec");
    pty.send([1, 7, 1]);
    capture.line();
    capture.signal(Signal::INT);
    let phrases = ["frames: 1", "bytes left over: 1"];
    assert_eq!(capture.finish().expect(0, &phrases).stdout, "");
    sandbox.run("capture contract.json link run.rec").expect(0, &phrases);
}

#[test]
fn a_send_that_is_held_up_can_time_out_or_be_interrupted() {
    let sandbox = sandbox();
    let pty = Pty::new();
    let before = pty.state();
    sandbox.write("log", r#"{"value": 10}"#.repeat(40_000));
    let mut encode = sandbox.command("encode contract.json link --frame log");
    let mut encode = Running::start(encode.stdout(pty.stdio()));
    pty.wait_until_raw();
    encode.signal(Signal::INT);
    encode.finish().expect(2, &["interrupted"]);
    assert_eq!(pty.state(), before);

    termios::tcflow(&pty.slave, termios::Action::OOff).unwrap();
    let call = format!("call contract.json echo echo 1 --timeout 0.1 --port {}", pty.path);
    sandbox.run(&call).expect(1, &["timed out: the device is not accepting any more bytes"]);
}
