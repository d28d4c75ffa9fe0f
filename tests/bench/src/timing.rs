//! Timing that holds up on a busy machine.

use std::hint::black_box;
use std::time::Duration;

/// Long enough to dwarf the clock's cost, and short enough to often escape preemption.
const SAMPLE: Duration = Duration::from_micros(500);

/// One contender's trip through all of its inputs.
pub type Lap<'a> = Box<dyn FnMut() + 'a>;

/// The lap that gives each of `inputs` to `step`. Only the call of the whole lap is dynamic.
pub fn lap<'a, T>(inputs: &'a [T], mut step: impl FnMut(&'a T) + 'a) -> Lap<'a> {
    Box::new(move || inputs.iter().for_each(|input| step(black_box(input))))
}

/// Makes the optimizer produce `value`, and drops it. A reference spares a large value a copy.
#[inline(always)]
pub fn consume<T>(value: T) {
    black_box(&value);
}

/// The best time of each lap in seconds, over as many rounds as fit in `budget`.
///
/// Noise only ever adds time, and taking turns gives each contender the same quiet moments.
pub fn race(laps: &mut [Lap<'_>], budget: Duration) -> Vec<f64> {
    let mut best = vec![f64::INFINITY; laps.len()];
    let start = now();
    while now() - start < budget.as_secs_f64() {
        for (lap, best) in laps.iter_mut().zip(&mut best) {
            *best = best.min(sample(lap));
        }
    }
    best
}

fn sample(lap: &mut Lap<'_>) -> f64 {
    let mut time = |count: u32| {
        let start = now();
        (0..count).for_each(|_| lap());
        (now() - start) / f64::from(count)
    };
    // The previous contender has left the caches and the allocator in a state of its own.
    time(1);
    // The clock is read only around the sample, since in wasm that is a call to the host.
    let count = (SAMPLE.as_secs_f64() / time(1)).ceil().min(1e4);
    time(count as u32)
}

/// Seconds since some moment.
#[cfg(not(target_family = "wasm"))]
fn now() -> f64 {
    use std::sync::LazyLock;
    use std::time::Instant;

    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed().as_secs_f64()
}

#[cfg(target_family = "wasm")]
#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn now() -> f64;
}

/// The mean that suits ratios.
pub fn geometric_mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    (values.map(f64::ln).sum::<f64>() / count).exp()
}
