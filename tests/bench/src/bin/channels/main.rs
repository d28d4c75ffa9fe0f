//! The `channels` benchmark: the speed of reading a stream of COBS frames.

mod readers;

mod manifold {
    include!(concat!(env!("OUT_DIR"), "/manifold/mod.rs"));
}

mod motor {
    include!(concat!(env!("OUT_DIR"), "/motor/mod.rs"));
}

use std::time::Duration;

use anyhow::{Result, ensure};
use contract_bench::payload::{self, Payload};
use contract_bench::table::{Table, ratio};
use contract_bench::timing::{Lap, best_times, consume};
use contract_bench::workload::Workload;
use fastrand::Rng;

use self::readers::{StreamReader, accumulator, from_feed, with_cobs_crate};

const BUDGET: Duration = Duration::from_secs(10);
/// The bytes that one read from a file or socket typically returns.
const PAGE: usize = 4096;
/// The size in bytes of a full-speed USB packet.
const PACKET: usize = 64;

/// One payload's messages as a stream of frames, with a constructor for each reader to compare.
struct Stream {
    name: &'static str,
    frames: usize,
    plain: Vec<u8>,
    with_crc: Vec<u8>,
    accumulator: fn() -> StreamReader,
    generated: fn() -> StreamReader,
    generated_with_crc: fn() -> StreamReader,
    cobs_crate: fn() -> StreamReader,
}

macro_rules! generated {
    ($channel:ident) => {
        || {
            let mut reader = $channel::Reader::new();
            from_feed(move |input| Some(reader.feed(input)?.map(consume).is_ok()))
        }
    };
}

macro_rules! stream {
    ($name:expr, $messages:expr, $root:ident::{$payload:ident, $with_crc:ident}) => {{
        use $root::channels::{$payload as plain_channel, $with_crc as crc_channel};
        use $root::payloads::$payload::{Value, decode};

        let mut plain = Vec::new();
        let mut with_crc = Vec::new();
        let messages = $messages;
        let mut buffer = vec![0; crc_channel::MAX_ENCODED_LEN];
        for message in &messages {
            let value = decode(message)?;
            plain.extend(postcard::to_stdvec_cobs(&value)?);
            with_crc.extend(&*crc_channel::encode_to_slice(&crc_channel::Message::Only(value), &mut buffer)?);
        }
        Stream {
            name: $name,
            frames: messages.len(),
            plain,
            with_crc,
            accumulator: accumulator::<Value, { plain_channel::MAX_ENCODED_LEN }>,
            generated: generated!(plain_channel),
            generated_with_crc: generated!(crc_channel),
            cobs_crate: || with_cobs_crate(|bytes| decode(bytes).map(consume).is_ok()),
        }
    }};
    ($workload:ident, $payload:ident, $with_crc:ident) => {
        stream!(manifold::payloads::$payload::NAME, messages::<payload::$workload>()?, manifold::{$payload, $with_crc})
    };
}

fn messages<P: Payload>() -> Result<Vec<Vec<u8>>> {
    Ok(Workload::<P>::load()?.messages)
}

fn motor_packets() -> Result<Vec<Vec<u8>>> {
    let mut rng = Rng::with_seed(1);
    let packets = (0..1000)
        .filter_map(|_| contract_oracle::random_value::<motor::types::Packet>(&mut rng, None));
    Ok(packets.map(|packet| postcard::to_stdvec(&packet)).collect::<Result<_, _>>()?)
}

fn main() -> Result<()> {
    let streams = [
        stream!(ModDeclarations, mod_declarations, mod_declarations_crc),
        stream!(ReadValue, read_value, read_value_crc),
        stream!(TxnResults, txn_results, txn_results_crc),
        stream!(UiEvent, ui_event, ui_event_crc),
        stream!(UiRegistrations, ui_registrations, ui_registrations_crc),
        stream!(UiStateMap, ui_state_map, ui_state_map_crc),
        stream!("motor, with no heap", motor_packets()?, motor::{message, message_crc}),
    ];
    println!("## Channels\n\nSpeed as a multiple of `CobsAccumulator`'s.\n\n{}", ratios(&streams)?);
    println!("Nanoseconds per byte, from 1 MB to 10 MB:\n\n{}", growth(&streams[6])?);
    Ok(())
}

/// Returns a benchmark closure that reads `stream` in pieces of `length` bytes. Fails if `read`
/// does not find exactly `frames` valid frames, so that a broken reader is never timed.
fn checked_lap(
    mut read: StreamReader,
    stream: &[u8],
    length: usize,
    frames: usize,
) -> Result<Lap<'_>> {
    ensure!(read(stream, length) == frames, "a reader does not find {frames} frames");
    Ok(Box::new(move || consume(read(stream, length))))
}

fn ratios(streams: &[Stream]) -> Result<Table> {
    let mut laps = Vec::new();
    for it in streams {
        for (read, stream, length) in [
            (it.accumulator, &it.plain, PAGE),
            (it.generated, &it.plain, PAGE),
            (it.generated_with_crc, &it.with_crc, PAGE),
            (it.cobs_crate, &it.plain, PAGE),
            (it.accumulator, &it.plain, PACKET),
            (it.generated, &it.plain, PACKET),
        ] {
            laps.push(checked_lap(read(), stream, length, it.frames)?);
        }
    }
    let times = best_times(&mut laps, BUDGET);
    let rows = streams.iter().zip(times.as_chunks().0).map(|(stream, times)| {
        let [theirs, ours, with_crc, cobs, theirs_by_packets, ours_by_packets] = *times;
        (
            stream.name,
            [theirs / ours, theirs_by_packets / ours_by_packets, theirs / with_crc, theirs / cobs],
        )
    });
    let headings = ["`Reader`", "64 bytes at a time", "With a CRC-32", "On the `cobs` crate"];
    Ok(Table::of_ratios(headings, &rows.collect::<Vec<_>>()))
}

fn growth(good: &Stream) -> Result<Table> {
    let mut rng = Rng::with_seed(2);
    let noise: Vec<_> = (0..1 << 16).map(|_| rng.u8(..)).collect();
    let kinds = [
        ("Frames", &good.with_crc, good.frames, PAGE),
        ("Frames, a byte at a time", &good.with_crc, good.frames, 1),
        ("Noise", &noise, 0, PAGE),
        ("One endless frame", &vec![1; 1000], 0, PAGE),
    ];
    let mut table = Table::new("Stream", ["1 MB", "10 MB", "Ratio"]);
    for (name, unit, frames, length) in kinds {
        let streams = [1, 10]
            .map(|factor| 1_000_000 / unit.len() * factor)
            .map(|times| (unit.repeat(times), frames * times));
        let laps = streams.iter().map(|(stream, frames)| {
            checked_lap((good.generated_with_crc)(), stream, length, *frames)
        });
        let times = best_times(&mut laps.collect::<Result<Vec<_>>>()?, BUDGET / 5);
        let [small, large] = [0, 1].map(|it| times[it] * 1e9 / streams[it].0.len() as f64);
        table.row(name, [format!("{small:.2}"), format!("{large:.2}"), ratio(large / small)]);
    }
    Ok(table)
}
