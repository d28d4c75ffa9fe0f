//! Tests `call`.

use std::io::{ErrorKind, Write};
use std::net::TcpListener;

use serde_json::json;

use super::process::{Mock, Running};
use super::scripted::Scripted;
use crate::services::{desk, lamp};
use crate::support::{Sandbox, json_lines};

const GET_LED: &str = "call contract.json lamp get-led 2 --timeout 60";

#[test]
fn the_list_needs_no_port_and_each_example_in_it_can_be_sent() {
    let sandbox = Sandbox::with(&lamp());
    let mock = Mock::on_loopback(&sandbox, "lamp");
    let phrases =
        ["call: SetLed -> result<unit, LedError>", "topic to the client: Sample", "Deprecated"];
    let list = sandbox.run("call contract.json lamp").expect(0, &phrases).stdout;
    let commands = Vec::from_iter(list.lines().filter(|line| !line.starts_with(' ')));
    assert_eq!(commands.len(), 12);
    for command in commands.into_iter().filter(|it| !["sample", "logging"].contains(it)) {
        let command = command.replace('\'', "");
        sandbox
            .run(&format!("call contract.json lamp {command} {} --timeout 60", mock.tcp()))
            .expect(0, &[]);
    }
}

#[test]
fn a_wrong_request_is_a_located_error_and_the_port_is_not_opened() {
    let sandbox = Sandbox::with(&lamp());
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let long = format!("echo {}", json!(vec![1; 1024]));
    for (arguments, status, phrases) in [
        (r#"set-led {"index":1,"rgb":[1,2,256]}"#, 1, ["$.rgb[2]", "<request>:1:23"]),
        (r#"set-led {"indx":1}"#, 1, ["did you mean `index`", "<request>:1:2"]),
        ("set-led {", 1, ["invalid JSON", "<request>:1:"]),
        ("get-led -1", 1, ["from 0 to 255", "<request>:1:1"]),
        (&long, 1, ["frame too long", "<request>:1:1"]),
        (&long, 1, ["1024 bytes with the header", "the payload has 1026"]),
        ("get-led Off", 1, ["invalid JSON", r#"in a shell, '"Off"'"#]),
        ("set-led", 2, ["needs a request", r#"such as '{"index":"#]),
        ("set-lid 1", 2, ["unknown call or topic", "did you mean `set-led`?"]),
        ("sample 1", 2, ["the device sends `sample`", "takes no JSON"]),
        ("info --timeout 0", 2, ["--timeout", "above 0"]),
        ("info --baud 9600", 2, ["`--baud`", "for a serial port"]),
    ] {
        let port = listener.local_addr().unwrap();
        sandbox
            .run(&format!("call contract.json lamp {arguments} --port tcp:{port}"))
            .expect(status, &phrases);
    }
    listener.set_nonblocking(true).unwrap();
    assert_eq!(listener.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
}

#[test]
fn the_reply_is_found_among_noise_topics_and_replies_to_other_calls() {
    let sandbox = Sandbox::with(&lamp());
    let (mut device, mut tool) = Scripted::start(&sandbox, "lamp", GET_LED);
    let request = device.request();
    assert_eq!((&request["message"], &request["value"]), (&json!("get-led"), &json!(2)));
    let ours = json!({ "sequence": request["header"]["sequence"] });
    let other = json!({ "sequence": request["header"]["sequence"].as_u64().unwrap() ^ 1 });
    device.stream.write_all(b"boot\r\n\0").unwrap();
    device.send(&[
        json!({ "header": other, "message": "get-led", "value": [1, 1, 1] }),
        json!({ "header": other, "message": "error", "value": "UnknownKey" }),
        json!({ "header": ours, "message": "sample", "value": { "number": 1, "temp": 2 } }),
        json!({ "header": ours, "message": "get-led", "value": [7, 8, 9] }),
    ]);
    assert_eq!(tool.finish().expect(0, &[]).stdout, "[7,8,9]\n");
}

#[test]
fn a_service_with_its_own_header_matches_the_sequence_number_and_the_reply_id() {
    let sandbox = Sandbox::with(&desk());
    let call = r#"call contract.json keyboard label {"row":1,"column":2} --timeout 60"#;
    let (mut device, mut tool) = Scripted::start(&sandbox, "keyboard", call);
    let header = device.request()["header"].take();
    assert_eq!((&header["version"], &header["command"]), (&json!(2), &json!(3)));
    device.send(&[
        json!({ "header": { "seq": 0 }, "message": "label", "value": { "Ok": "late" } }),
        json!({ "header": { "seq": header["seq"] }, "message": "get-layer", "value": 1 }),
        json!({ "header": { "seq": header["seq"] }, "message": "label", "value": { "Ok": "\u{1b}[2J\u{9b}\u{202e}" } }),
    ]);
    assert_eq!(tool.finish().expect(0, &[]).stdout, "{\"Ok\":\"\\u001b[2J\\u009b\\u202e\"}\n");
}

#[test]
fn an_error_from_the_server_or_a_reply_that_does_not_decode_is_status_1() {
    let sandbox = Sandbox::with(&lamp());
    let (mut device, mut tool) = Scripted::start(&sandbox, "lamp", GET_LED);
    let header = json!({ "key": "59", "sequence": device.request()["header"]["sequence"] });
    device.send(&[json!({ "header": header, "message": "error", "value": "UnknownKey" })]);
    assert_eq!(tool.finish().expect(1, &["UnknownKey", "no such path"]).stdout, "");

    let (mut device, mut tool) =
        Scripted::start(&sandbox, "lamp", "call contract.json lamp ping 1 --timeout 60");
    let header = device.request()["header"].take();
    device.send_rpc(header["key"].as_str().unwrap(), &header["sequence"], &[1, 1]);
    assert_eq!(tool.finish().expect(1, &["does not decode", "trailing byte"]).stdout, "");
}

#[test]
fn silence_is_status_1_and_a_closed_connection_is_status_2() {
    let sandbox = Sandbox::with(&lamp());
    let (_device, mut tool) =
        Scripted::start(&sandbox, "lamp", "call contract.json lamp info --timeout 0.1");
    tool.finish().expect(1, &["timed out: no reply to `info` within 0.1 s"]);

    let (mut device, mut tool) = Scripted::start(&sandbox, "lamp", GET_LED);
    device.request();
    drop(device);
    tool.finish().expect(2, &["closed the connection"]);
}

#[test]
fn a_topic_to_the_server_is_sent_and_nothing_is_waited_for() {
    let sandbox = Sandbox::with(&lamp());
    let (mut device, mut tool) =
        Scripted::start(&sandbox, "lamp", "call contract.json lamp brightness 9");
    assert_eq!(tool.finish().expect(0, &[]).stdout, "");
    let request = device.request();
    assert_eq!((&request["message"], &request["value"]), (&json!("brightness"), &json!(9)));
}

#[test]
fn following_a_topic_prints_its_messages_and_reports_those_that_do_not_decode() {
    let sandbox = Sandbox::with(&lamp());
    let sample = |number: u8| json!({ "number": number, "temp": -5 });
    let frame = |number| json!({ "message": "sample", "value": sample(number) });
    let (mut device, mut tool) =
        Scripted::start(&sandbox, "lamp", "call contract.json lamp sample");
    // Nor is the end of a frame that began before the port was opened.
    device.stream.write_all(b"rest\0").unwrap();
    device.send(&[frame(1), json!({ "message": "logging", "value": "hello" })]);
    assert_eq!(tool.json_line(), sample(1));
    device.send_rpc("e43e36a9866562b8", &json!(0), &[]);
    device.stream.write_all(b"noise\0").unwrap();
    // A topic that the contract lacks is no loss.
    device.send_rpc("0102030405060708", &json!(0), &[]);
    device.send(&[frame(2)]);
    drop(device);
    assert_eq!(
        json_lines(&tool.finish().expect(1, &["bad payload", "may have held a message: 2"]).stdout),
        [sample(2)]
    );
}

#[test]
fn following_a_topic_ends_with_its_reader_or_its_time_and_fails_if_nothing_came() {
    let sandbox = Sandbox::with(&lamp());
    let mock = Mock::on_loopback(&sandbox, "lamp --rate 200");
    let mut tool = Running::start(
        &mut sandbox.command(&format!("call contract.json lamp sample {}", mock.tcp())),
    );
    tool.line();
    tool.stop_reading();
    tool.finish().expect(0, &[]);
    let silent = format!("call contract.json lamp logging {} --timeout 0.1", mock.tcp());
    sandbox.run(&silent).expect(1, &["no message of `logging`"]);
}

#[test]
fn a_service_with_no_framing_is_refused_on_a_stream() {
    let sandbox = Sandbox::with(&desk());
    let phrases = ["`framing` is `none`", "`usb:` or `udp:`"];
    sandbox.run("call contract.json datagrams double 1 --port no-such-port").expect(2, &phrases);
    sandbox.run("capture contract.json datagrams --port no-such-port").expect(2, &phrases);
}

#[test]
fn a_command_that_would_never_hear_from_a_device_on_udp_says_so() {
    let sandbox = Sandbox::with(&lamp());
    let socket = std::net::UdpSocket::bind("127.0.0.1:0").unwrap();
    for command in ["call contract.json lamp sample", "capture contract.json lamp"] {
        let run = sandbox.run(&format!("{command} --port udp:{}", socket.local_addr().unwrap()));
        run.expect(2, &["only to a client that has made a call"]);
    }
}
