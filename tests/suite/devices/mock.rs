//! Tests `mock`.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpStream, UdpSocket};

use serde_json::{Value, json};

use super::process::{Mock, PATIENCE, Running};
use super::scripted::cobs;
use crate::random_contract::random_contracts;
use crate::services::{desk, lamp, with_keys};
use crate::support::{Sandbox, json_lines, seeds};

/// Sends `bytes` to `mock`, and returns the frames with which it answers.
fn answers(sandbox: &Sandbox, service: &str, mock: &Mock, bytes: &[u8]) -> Vec<Value> {
    let mut stream = TcpStream::connect(&mock.address).unwrap();
    stream.write_all(bytes).unwrap();
    stream.shutdown(Shutdown::Write).unwrap();
    let mut answer = Vec::new();
    stream.read_to_end(&mut answer).unwrap();
    json_lines(
        &sandbox.pipe(&format!("capture contract.json {service}"), answer).expect(0, &[]).stdout,
    )
}

/// Makes each call that `call` lists for `service`, and follows each topic. Returns how many there were.
fn use_all_of(sandbox: &Sandbox, service: &str, is_a_stream: bool) -> usize {
    let mock = Mock::on_loopback(sandbox, &format!("{service} --rate 100"));
    let port = format!("{}:{}", if is_a_stream { "tcp" } else { "udp" }, mock.address);
    let list = sandbox.run(&format!("call contract.json {service}")).expect(0, &[]).stdout;
    let lines = Vec::from_iter(list.lines());
    // A message that holds a pending part has no value, and so no test frame.
    let vectors =
        json_lines(&sandbox.run(&format!("vectors contract.json {service} --frames")).stdout);
    let is_usable = |pair: &&[&str]| {
        let name = pair[0].split(' ').next().unwrap();
        let has_values =
            |to: &str| vectors.iter().any(|it| it["message"] == name && it["to"] == to);
        match pair[1].trim().split(':').next().unwrap() {
            "call" => has_values("server") && has_values("client"),
            "topic to the server" => has_values("server"),
            "topic to the client" => {
                has_values("client") && is_a_stream && !name.ends_with("logging")
            }
            _ => false,
        }
    };
    let used = lines.windows(2).filter(is_usable).map(|pair| {
        let mut command =
            sandbox.command(&format!("call contract.json {service} --timeout 60 --port {port}"));
        let mut tool = Running::start(command.args(shlex::split(pair[0]).unwrap()));
        if !pair[1].contains("to the server") {
            tool.json_line();
        }
        tool.stop_reading();
        tool.finish().expect(0, &[]);
    });
    used.count()
}

#[test]
fn every_kind_of_service_is_served_with_samples() {
    let random = random_contracts(seeds()).map(|(_, contract)| contract);
    let mut used = 0;
    for contract in [lamp(), desk()].into_iter().chain(random) {
        let sandbox = Sandbox::with(&contract);
        for (name, service) in contract["services"].as_object().into_iter().flatten() {
            used += use_all_of(&sandbox, name, service["framing"] != "none");
        }
    }
    assert!(used > 40, "only {used} calls and topics were used");
}

#[test]
fn the_values_of_a_file_are_sent_in_turn() {
    let sandbox = Sandbox::with(&lamp());
    let replies = [
        json!({ "message": "get-brightness", "value": 10 }),
        json!({ "time": 1.5, "offset": 0, "to": "server", "message": "brightness", "value": 1 }),
        json!({ "time": 1.6, "to": "client", "header": { "key": "ab" }, "message": "get-brightness", "value": 20 }),
        json!({ "message": "logging", "value": "one" }),
        json!({ "message": "logging", "value": "two" }),
    ];
    sandbox.write(
        "replies",
        format!("\u{feff}{}", String::from_iter(replies.map(|it| format!("{it:#}\r\n")))),
    );
    let mock = Mock::on_loopback(&sandbox, "lamp --replies replies --rate 100");

    let request = r#"{"message": "get-brightness"}"#.repeat(3);
    let requests = sandbox.pipe("encode contract.json lamp --frame --to server", request).bytes;
    let mut frames = answers(&sandbox, "lamp", &mock, &requests);
    frames.retain(|frame| frame["message"] == "get-brightness");
    assert_eq!(Vec::from_iter(frames.iter().map(|frame| &frame["value"])), [10, 20, 10]);
    let call = format!("call contract.json lamp get-brightness {} --timeout 60", mock.tcp());
    assert_eq!(sandbox.run(&call).stdout, "20\n", "the next client gets the next response");

    let mut log = Running::start(
        &mut sandbox.command(&format!("call contract.json lamp logging {}", mock.tcp())),
    );
    assert_eq!([(); 3].map(|()| log.json_line()), ["one", "two", "one"]);
}

#[test]
fn a_faulty_file_of_replies_is_a_located_error_and_nothing_is_served() {
    let sandbox = Sandbox::with(&lamp());
    for (reply, phrase) in [
        (json!({ "message": "get-brightness", "value": 256 }), "from 0 to 255"),
        (json!({ "message": "get-brightnes", "value": 1 }), "did you mean `get-brightness`?"),
        (json!({ "get-brightness": 1 }), r#"write each reply as `{"message": NAME"#),
        (json!({ "value": 1 }), "missing key `message`"),
        (json!({ "message": "echo", "value": vec![1; 1024] }), "frame too long"),
    ] {
        sandbox.write("replies", format!("{}\n{reply}\n", json!({ "message": "blink" })));
        let run = sandbox.run("mock contract.json lamp --listen 127.0.0.1:0 --replies replies");
        assert_eq!(run.expect(1, &[phrase, "replies:2:"]).stdout, "");
    }
}

#[test]
fn faults_are_answered_as_postcard_rpc_answers_them() {
    let sandbox = Sandbox::with(&lamp());
    let mock = Mock::on_loopback(&sandbox, "lamp --rate 0");
    let requests = [
        "e0 917c6cf224efede8 01000000 2a ff", // A ping, with a trailing byte.
        "e0 0102030405060708 02000000",       // An unknown key.
        "e0 917c6cf224efede8 03000000",       // A ping with no number.
        "e1 917c6cf224efede8 04000000 2a",    // An unknown version.
        "00 bd 05 07", // A ping with a folded key and a short sequence number.
    ];
    let bytes = requests.map(|it| cobs(&hex::decode(it.replace(' ', "")).unwrap())).concat();
    let frames = answers(&sandbox, "lamp", &mock, &[b"noise\0", &bytes[..]].concat());
    let replies =
        Value::from_iter(frames.iter().map(|it| json!([it["header"]["sequence"], it["value"]])));
    assert_eq!(replies, json!([[1, 42], [2, "UnknownKey"], [3, "DeserFailed"], [5, 7]]));
}

#[test]
fn topics_come_no_faster_than_their_rate_and_their_values_vary() {
    let sandbox = Sandbox::with(&lamp());
    let mock = Mock::on_loopback(&sandbox, "lamp --rate 100");
    let start = std::time::Instant::now();
    let mut capture =
        Running::start(&mut sandbox.command(&format!("capture contract.json lamp {}", mock.tcp())));
    let values = [(); 20].map(|()| capture.json_line()["value"].take());
    assert!(start.elapsed().as_millis() >= 200);
    assert!(values.iter().any(|value| *value != values[0]));
}

#[test]
fn postcard_rpc_has_no_framing_in_packets_and_topics_go_to_whoever_has_called() {
    let sandbox =
        Sandbox::with(&with_keys(&lamp(), "/services/lamp", json!({ "framing": "none" })));
    let mock = Mock::on_loopback(&sandbox, "lamp --rate 100");
    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    socket.set_read_timeout(Some(PATIENCE)).unwrap();
    let ping = hex::decode("e0917c6cf224efede8010000002a").unwrap();
    socket.send_to(&ping, &mock.address).unwrap();
    let mut buffer = [0; 64];
    let packets =
        [(); 2].map(|()| socket.recv(&mut buffer).map(|count| buffer[..count].to_vec()).unwrap());
    assert_eq!(packets[0], ping);
    assert!(hex::encode(&packets[1]).starts_with("e0e43e36a9866562b8"), "{packets:?}");

    // A contract whose framing is COBS drops it on such a port, as on USB.
    let call = format!("call contract.json lamp ping 7 --port udp:{} --timeout 60", mock.address);
    assert_eq!(Sandbox::with(&lamp()).run(&call).expect(0, &[]).stdout, "7\n");
    sandbox.run("mock contract.json lamp --pty").expect(2, &["use `--listen`"]);
}

#[test]
fn it_listens_only_where_it_is_told() {
    let sandbox = Sandbox::with(&lamp());
    sandbox.run("mock contract.json lamp").expect(2, &["--listen", "--pty"]);
    for address in ["4000", ":4000"] {
        sandbox
            .run(&format!("mock contract.json lamp --listen {address}"))
            .expect(2, &["cannot serve on"]);
    }
    let mock = Mock::on_loopback(&sandbox, "lamp");
    assert!(mock.address.starts_with("127.0.0.1:") && !mock.address.ends_with(":0"));
    sandbox
        .run(&format!("mock contract.json lamp --listen {}", mock.address))
        .expect(2, &["cannot serve on"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_pseudo_terminal_serves_one_client_after_another() {
    let sandbox = Sandbox::with(&desk());
    let mock = Mock::start(&sandbox, "keyboard --pty --rate 1000");
    for _ in 0..3 {
        let call =
            format!("call contract.json keyboard get-layer --port {} --timeout 60", mock.address);
        assert!(sandbox.run(&call).expect(0, &[]).stdout.trim().parse::<u8>().is_ok());
    }
}
