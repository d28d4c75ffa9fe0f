//! Checks that firmware built from the `station` test contract decodes messages on its 32-bit
//! target as the desktop does.

use std::collections::BTreeSet;
use std::env;
use std::num::NonZero;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use station::ErrorKind;
use station::payloads::request;
use station::types::{Numbers, Request};

use crate::image::Image;
use crate::{probe, qemu};

/// Payload names, each with the selector bytes to send before its test vectors. `probe::answer`
/// uses that byte to pick the decoder. `settings` has several, to re-encode in each format version.
const CHOICES: [(&str, &[u8]); 3] =
    [("request", &[0]), ("report", &[1]), ("settings", &[2, 5, 6, 7, 8, 9])];

/// Returns the requests to send to the `station` test firmware, each a selector byte and a message.
/// The messages are the contract's test vectors, corrupted copies of those, and random bytes for
/// the two payloads that are not postcard values (`log` and `samples`).
pub fn probes() -> Result<Vec<Vec<u8>>> {
    let mut rng = fastrand::Rng::with_seed(7);
    let mut probes = Vec::new();
    for line in vectors()?.lines() {
        let vector: serde_json::Value = serde_json::from_str(line)?;
        let bytes = hex::decode(vector["hex"].as_str().context("a vector has no bytes")?)?;
        let choices = CHOICES.iter().filter(|(payload, _)| vector["payload"] == *payload);
        for choice in choices.flat_map(|(_, choices)| *choices) {
            let perturbed = (0..4).flat_map(|_| contract_oracle::perturbations(&mut rng, &bytes));
            probes
                .extend(perturbed.chain([bytes.clone()]).map(|it| [&[*choice], &it[..]].concat()));
        }
    }
    for (choice, length) in
        [3, 4].into_iter().flat_map(|it| (0..26).map(move |length| (it, length)))
    {
        probes.push([choice].into_iter().chain((0..length).map(|_| rng.u8(..))).collect());
    }
    probes.retain(|probe| probe.len() <= 256);
    Ok(probes)
}

/// Returns the test messages that `postcard-contract vectors` prints for the `station` contract.
fn vectors() -> Result<String> {
    let mut tool = tool();
    tool.current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."));
    tool.args(["vectors", "tests/data/cases/firmware/station.json"]);
    let output = tool.stderr(Stdio::inherit()).output()?;
    ensure!(output.status.success(), "`postcard-contract vectors` failed");
    Ok(String::from_utf8(output.stdout)?)
}

/// Returns a command that runs `postcard-contract`. Cargo builds it, unless `CONTRACT_TOOL` gives
/// the path of one that is built already.
fn tool() -> Command {
    env::var_os("CONTRACT_TOOL").map(Command::new).unwrap_or_else(|| {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["run", "--quiet", "--package=postcard-contract", "--"]);
        cargo
    })
}

/// Whether the firmware `station` and the desktop give the same reply to each request in `probes`,
/// and the replies include a success and most kinds of error.
pub fn agree(station: &Image, probes: &[Vec<u8>]) -> Result<bool> {
    let mut statuses = BTreeSet::new();
    for (probe, reply) in probes.iter().zip(qemu::exchange(station, probes)?) {
        let expected = probe::answer(probe, &mut [0; 256]).to_vec();
        // The reply `[0]` means success with an empty message, and is also how the firmware reports
        // that its codec functions disagreed. A request whose first byte is 0 to 2 selects a
        // payload whose messages are never empty, so there `[0]` is a failure.
        if reply != expected || (reply == [0] && probe[0] < 3) {
            println!("  {probe:02x?} gives {reply:02x?}, and on the desktop {expected:02x?}");
            return Ok(false);
        }
        statuses.insert(reply[0]);
    }
    Ok(statuses.len() >= 17 && statuses.contains(&0))
}

/// Whether the device refuses a `usize` that does not fit in 32 bits.
pub fn refuses_a_wide_size(station: &Image) -> Result<bool> {
    let numbers = Numbers(0, 0, 0, 0, 0, 0.0, false, NonZero::<u32>::MIN, 1 << 32, 0);
    let probe = [vec![0], request::encode(&Request::Count(numbers))].concat();
    Ok(qemu::exchange(station, &[probe])? == [[ErrorKind::TooLargeForTarget as u8 + 1, 19]])
}
