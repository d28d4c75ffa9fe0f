//! A blocking client over TCP, on which callers and the client's threads take turns at the I/O.

use std::io::Write;
use std::net::{TcpListener, TcpStream};
use std::thread;
use std::time::Duration;

use service_lamp::ClientError;
use service_lamp::services::{ClientOptions, lamp};

use super::devices::{Lamp, serving, spawn};
use super::peer::{LONG, SHORT};

fn connected() -> (lamp::Client, TcpStream) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let socket = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
    let server = listener.accept().unwrap().0;
    server.set_nodelay(true).unwrap();
    (lamp::Client::over_tcp(socket, ClientOptions::new().timeout(LONG)), server)
}

fn serve(socket: &TcpStream) -> thread::JoinHandle<()> {
    let [reader, writer] = [(); 2].map(|()| socket.try_clone().unwrap());
    spawn(reader, writer, serving!(lamp, Lamp::default()))
}

#[test]
fn callers_and_a_subscriber_share_the_socket_and_dropping_the_client_shuts_it() {
    let (client, socket) = connected();
    let server = serve(&socket);
    let mut samples = client.sample();
    let subscriber = thread::spawn(move || samples.recv());
    thread::scope(|scope| {
        for start in [0, 1000, 2000] {
            let client = &client;
            scope.spawn(move || {
                for number in start..start + 200 {
                    let pending = client.pipeline().ping(!number);
                    client.brightness(1).unwrap();
                    assert_eq!(client.ping(number).unwrap(), number);
                    assert_eq!(pending.wait().unwrap(), !number);
                }
            });
        }
    });
    drop(client);
    assert!(matches!(subscriber.join().unwrap(), Err(ClientError::Closed)));
    server.join().unwrap();
}

#[test]
fn topics_arrive_while_no_caller_reads() {
    let (client, mut socket) = connected();
    serve(&socket);
    let mut lines = client.logging();
    (0..20).for_each(|number| assert_eq!(client.ping(number).unwrap(), number));
    socket.write_all(lamp::to_stream::logging("hi", &mut [0; 32]).unwrap()).unwrap();
    // A timeout of zero takes what has arrived, and does not read.
    while !lines.recv_timeout(Duration::ZERO).is_ok_and(|line| line == "hi") {
        thread::yield_now();
    }
    assert!(matches!(lines.recv_timeout(SHORT), Err(ClientError::TimedOut)));
}

#[test]
fn calls_time_out_on_a_full_socket_and_work_again_once_it_drains() {
    let (client, socket) = connected();
    let impatient = client.with_timeout(SHORT);
    // Fill the socket. A topic's method returns once it is written, and so shows when that fails.
    let mut unanswered = Vec::new();
    while impatient.brightness(1).is_ok() {
        unanswered.extend((0..16).map(|_| client.pipeline().echo(&[1; 1000])));
    }
    assert!(matches!(impatient.ping(1), Err(ClientError::TimedOut)));
    serve(&socket);
    assert_eq!(client.ping(2).unwrap(), 2);
    assert!(unanswered.into_iter().all(|it| it.wait().unwrap() == [1; 1000]));
}

#[test]
fn a_server_that_goes_away_loses_the_link() {
    let (client, socket) = connected();
    let pending = client.pipeline().ping(1);
    drop(socket);
    assert!(matches!(pending.wait(), Err(ClientError::LinkLost(_))));
}
