//! Serves the lamp with postcard-rpc's own dispatcher, server loop and COBS transport.
//!
//! It prints the loopback address that it listens on, gives each connection a lamp of its own, and
//! exits when its standard input closes. Its keys have 1 byte, or with `--long-keys` 2, 4 or 8.

mod dispatchers;
mod lamp;
mod wire;

use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::process::ExitCode;
use std::{env, io, process, thread};

use dispatchers::{OneByte, calls_only, eight_bytes, four_bytes, two_bytes};
use lamp::Lamp;
use wire::serve;

fn main() -> io::Result<ExitCode> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let serve_lamp: fn(TcpStream) -> io::Result<()> = match arguments[..] {
        [] => |stream| serve(stream, OneByte(calls_only::Dispatcher::new(Lamp::default(), ()))),
        ["--long-keys" | "--long-keys=2"] => {
            |stream| serve(stream, two_bytes::Dispatcher::new(Lamp::default(), ()))
        }
        ["--long-keys=4"] => {
            |stream| serve(stream, four_bytes::Dispatcher::new(Lamp::default(), ()))
        }
        ["--long-keys=8"] => {
            |stream| serve(stream, eight_bytes::Dispatcher::new(Lamp::default(), ()))
        }
        _ => {
            eprintln!("usage: real-server [--long-keys[=2|4|8]]");
            return Ok(ExitCode::from(2));
        }
    };

    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
    println!("{}", listener.local_addr()?);
    thread::spawn(|| {
        let failed = io::copy(&mut io::stdin(), &mut io::sink()).is_err();
        process::exit(failed.into());
    });
    loop {
        let (stream, _) = listener.accept()?;
        thread::spawn(move || {
            if let Err(error) = serve_lamp(stream) {
                eprintln!("real-server: cannot serve a connection: {error}");
            }
        });
    }
}
