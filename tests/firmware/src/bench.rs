//! Measures the flash, instructions and stack that the motor contract's generated codec uses,
//! against postcard with serde, and the flash of the lamp's server.

use std::fmt::Write;
use std::iter;

use anyhow::{Result, ensure};
use contract_oracle::random_value;
use fastrand::Rng;
use motor::payloads::message;
use motor::types::Packet;

use crate::image::Image;
use crate::qemu;
use crate::toolchain::Programs;

pub const PROGRAMS: [&str; 5] =
    ["with-nothing", "with-generated", "with-serde", "with-uart", "lamp"];

/// The resources that one codec uses to decode and encode the sample messages.
pub struct Cost {
    /// The program's size in bytes, minus the size of the same program without a codec.
    pub flash: usize,
    /// The instructions executed to decode and encode all the sample messages.
    pub instructions: usize,
    /// The peak stack use in bytes, including the decoded value.
    pub stack: usize,
}

pub struct Comparison {
    pub opt_level: &'static str,
    pub generated: Cost,
    pub serde: Cost,
    /// The size in bytes of the lamp's firmware, minus that of a program that only uses the UART.
    pub server_flash: usize,
}

pub fn compare(programs: &Programs, opt_level: &'static str) -> Result<Comparison> {
    let [nothing, generated, serde, uart, lamp] = PROGRAMS.map(|name| programs.get(name));
    let base = nothing?.flash.len();
    Ok(Comparison {
        opt_level,
        generated: cost(&generated?, base)?,
        serde: cost(&serde?, base)?,
        server_flash: lamp?.flash.len() - uart?.flash.len(),
    })
}

fn cost(image: &Image, base: usize) -> Result<Cost> {
    let requests = sample_messages();
    let (replies, trace) = qemu::trace(image, &requests)?;
    ensure!(replies == requests, "{} does not write back what it read", image.path.display());

    let entry = image.address_of("round_trip")?;
    let mut trace = trace.iter();
    let mut cost = Cost { flash: image.flash.len() - base, instructions: 0, stack: 0 };
    let mut calls = 0;
    while let Some(call) = trace.find(|registers| registers.program_counter | 1 == entry) {
        calls += 1;
        cost.instructions += 1;
        for registers in trace
            .by_ref()
            .take_while(|registers| registers.program_counter | 1 != call.link_register)
        {
            cost.instructions += 1;
            cost.stack = cost.stack.max((call.stack_pointer - registers.stack_pointer) as usize);
        }
    }
    ensure!(calls == requests.len(), "the log has {calls} calls for {} messages", requests.len());
    Ok(cost)
}

/// Returns 40 random messages: five of each of `Packet`'s eight variants.
fn sample_messages() -> Vec<Vec<u8>> {
    let of_variant = |index: u8| {
        let mut rng = Rng::with_seed(index.into());
        let packets = iter::from_fn(move || random_value::<Packet>(&mut rng, None));
        let messages = packets.map(|packet| message::encode(&packet));
        messages.filter(move |message| message[0] == index).take(5)
    };
    (0..8).flat_map(of_variant).collect()
}

pub fn table(comparisons: &[Comparison]) -> String {
    let mut table =
        "| opt-level | Measure | Generated | postcard with serde | Ratio |\n".to_owned();
    table += "|---|---|--:|--:|--:|\n";
    for Comparison { opt_level, generated, serde, .. } in comparisons {
        for (measure, ours, theirs) in [
            ("Flash, bytes", generated.flash, serde.flash),
            ("Instructions", generated.instructions, serde.instructions),
            ("Peak stack, bytes", generated.stack, serde.stack),
        ] {
            let ratio = ours as f64 / theirs as f64;
            _ = writeln!(table, "| {opt_level} | {measure} | {ours} | {theirs} | {ratio:.2}× |");
        }
    }
    table += "\n| opt-level | The lamp's server, bytes of flash |\n|---|--:|\n";
    for Comparison { opt_level, server_flash, .. } in comparisons {
        _ = writeln!(table, "| {opt_level} | {server_flash} |");
    }
    table
}
