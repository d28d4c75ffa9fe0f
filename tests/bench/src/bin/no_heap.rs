//! The `no-heap` benchmark: the speed on a desktop of a crate that was generated for firmware, with
//! and without its `alloc` feature.

use std::time::Duration;

use anyhow::{Result, ensure};
use contract_bench::table::Table;
use contract_bench::timing::{Lap, best_times, consume, lap};
use fastrand::Rng;

macro_rules! generated {
    ($($name:ident)*) => {$(
        mod $name {
            include!(concat!(env!("OUT_DIR"), "/", stringify!($name), "/mod.rs"));
        }
    )*};
}

generated!(motor_alloc motor_plain station_alloc station_plain);

const BUDGET: Duration = Duration::from_secs(10);
const MESSAGES: usize = 1000;
const BUFFER_LEN: usize = 4096;
const HEADINGS: [&str; 5] = [
    "`decode`",
    "`encode_to_slice`",
    "`encode`",
    "`decode`, no `alloc`",
    "`encode_to_slice`, no `alloc`",
];

/// Returns the decoded values of `$messages`, and the benchmark closures that decode them and encode
/// them into a slice. Fails unless the values encode to the same messages.
macro_rules! checked_laps {
    ($messages:expr, $decode:expr, $encode_to_slice:expr) => {{
        let values = $messages.iter().map(|message| $decode(message));
        let values = &*values.collect::<Result<Vec<_>, _>>()?.leak();
        let mut buffer = [0; BUFFER_LEN];
        for (value, message) in values.iter().zip($messages) {
            ensure!($encode_to_slice(value, &mut buffer)? == message, "a codec changes a message");
        }
        let decode = lap($messages, |message| consume($decode(message)));
        (values, [decode, lap(values, move |it| consume($encode_to_slice(it, &mut buffer)))])
    }};
}

/// Returns the benchmark closures for random messages of one payload: postcard's three, and then one
/// for each of [`HEADINGS`].
macro_rules! contenders {
    ($with_alloc:ident, $plain:ident, $payload:ident) => {{
        use $plain::payloads::$payload as plain;
        use $with_alloc::payloads::$payload::{Value, decode, encode, encode_to_slice};

        let mut rng = Rng::with_seed(1);
        let values = (0..MESSAGES).filter_map(|_| contract_oracle::random_value(&mut rng, None));
        // A value that holds a pending part has no message.
        let messages = values.filter_map(|value: Value| postcard::to_stdvec(&value).ok());
        let messages = &*messages.collect::<Vec<_>>().leak();

        let (values, [from_bytes, to_slice]) =
            checked_laps!(messages, postcard::from_bytes::<Value>, postcard::to_slice);
        let (_, ours) = checked_laps!(messages, decode, encode_to_slice);
        let (_, without_alloc) = checked_laps!(messages, plain::decode, plain::encode_to_slice);
        let theirs = [from_bytes, to_slice, lap(values, |it| consume(postcard::to_stdvec(it)))];
        let to_vec = lap(values, |value| consume(encode(value)));
        theirs
            .into_iter()
            .chain(ours)
            .chain([to_vec])
            .chain(without_alloc)
            .collect::<Vec<Lap<'_>>>()
    }};
}

fn main() -> Result<()> {
    let workloads = [
        ("motor", contenders!(motor_alloc, motor_plain, message)),
        ("station", contenders!(station_alloc, station_plain, request)),
    ];
    let names = workloads.each_ref().map(|(name, _)| *name);
    let mut laps: Vec<_> = workloads.into_iter().flat_map(|(_, laps)| laps).collect();
    let times = best_times(&mut laps, BUDGET);
    let rows = names.into_iter().zip(times.as_chunks().0).map(|(name, times)| {
        let [from_bytes, to_slice, to_stdvec, ours @ ..]: [f64; 8] = *times;
        let theirs = [from_bytes, to_slice, to_stdvec, from_bytes, to_slice];
        (name, std::array::from_fn(|column| theirs[column] / ours[column]))
    });
    println!("## With no heap\n\nSpeed as a multiple of postcard's.\n");
    println!("{}", Table::of_ratios(HEADINGS, &rows.collect::<Vec<_>>()));
    Ok(())
}
