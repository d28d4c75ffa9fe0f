//! The desktop side of the lamp example. It uses the client of the same generated crate as the
//! firmware, with the `std` feature on.

use std::io::Write;
use std::process::{ChildStdin, ChildStdout};

use anyhow::Result;
use lamp::services::ClientOptions;
use lamp::services::lamp::Client;
use lamp::types::{LedError, Sample, SetLed};

use crate::qemu::TIMEOUT;

/// Calls the lamp and follows its topics. Returns whether all that it sends is as expected.
pub fn talk(from_device: ChildStdout, mut to_device: ChildStdin) -> Result<bool> {
    // First the lamp gets noise that is longer than any frame, and half a frame.
    to_device.write_all(&[&[0x55; 2000][..], &[0, 9, 0xe0, 0x91]].concat())?;
    let lamp = Client::with_options(from_device, to_device, ClientOptions::new().timeout(TIMEOUT));
    let checks = [answers_calls(&lamp)?, answers_calls_in_flight(&lamp)?, has_topics(&lamp)?];
    println!("  calls, calls in flight and topics: {checks:?}");
    Ok(checks == [true; 3] && lamp.bad_frames() == 0)
}

fn answers_calls(lamp: &Client) -> Result<bool> {
    let rgb = [255, 0, 9];
    let bytes = Vec::from_iter((0..=255).cycle().take(1000));
    Ok(lamp.info()?.label == "lamp"
        && lamp.set_led(&SetLed { index: 3, rgb })? == Ok(())
        && lamp.set_led(&SetLed { index: 4, rgb })? == Err(LedError::NoSuchLed(4))
        && lamp.get_led(3)? == Some(rgb)
        && lamp.echo(&bytes)?.decode()? == bytes)
}

fn answers_calls_in_flight(lamp: &Client) -> Result<bool> {
    let pings = Vec::from_iter((0..16).map(|number| lamp.pipeline().ping(number)));
    let responses = pings.into_iter().map(|ping| ping.wait()).collect::<Result<Vec<_>, _>>()?;
    Ok(responses.into_iter().eq(0..16))
}

fn has_topics(lamp: &Client) -> Result<bool> {
    let samples = lamp.sample();
    let mut log = lamp.logging();
    lamp.brightness(200)?;
    lamp.burst(20)?;
    let samples = samples.take(20).collect::<Result<Vec<_>, _>>()?;
    Ok(samples.into_iter().eq((0..20).map(|number| Sample { number, temp: 2150 }))
        && log.recv()?.decode()? == "burst"
        && lamp.get_brightness()? == 200)
}
