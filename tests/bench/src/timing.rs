//! Times competing functions in short, interleaved samples, which limits noise on a busy machine.

use std::hint::black_box;
use std::time::Duration;

/// The target length of one timing sample: long enough that reading the clock is negligible, and
/// short enough that many samples are not preempted.
const SAMPLE: Duration = Duration::from_micros(500);

/// A benchmark closure: each call runs the measured operation once on each of its inputs.
pub type Lap<'a> = Box<dyn FnMut() + 'a>;

/// Returns a closure that calls `operation` on each of `inputs`. The loop is inside the box, so
/// there is one dynamic call per pass over the inputs, and not one per input.
pub fn lap<'a, T>(inputs: &'a [T], mut operation: impl FnMut(&'a T) + 'a) -> Lap<'a> {
    Box::new(move || inputs.iter().for_each(|input| operation(black_box(input))))
}

/// Stops the optimizer from removing the computation of `value`, and then drops it. `black_box`
/// gets a reference so that a large value is not copied.
#[inline(always)]
pub fn consume<T>(value: T) {
    black_box(&value);
}

/// Runs the benchmark closures `laps` in turn until `budget` is used up, and returns the best time
/// of each in seconds.
///
/// The minimum is used because noise only adds time. Taking turns exposes every closure to the same
/// conditions.
pub fn best_times(laps: &mut [Lap<'_>], budget: Duration) -> Vec<f64> {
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
    // Warm up with one untimed run, since another benchmark has just used the caches and the
    // allocator.
    time(1);
    // Work out how many runs take about `SAMPLE`, and time them together, so that the clock is read
    // only twice. In wasm, reading the clock is a call to the host.
    let count = (SAMPLE.as_secs_f64() / time(1)).ceil().min(1e4);
    time(count as u32)
}

/// Returns the seconds since this function was first called.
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

/// Returns the geometric mean of `values`, which is the right average for ratios.
pub fn geometric_mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    (values.map(f64::ln).sum::<f64>() / count).exp()
}
