//! Timing that holds up on a busy machine.

use std::hint::black_box;
use std::time::{Duration, Instant};

/// Long enough to dwarf the clock's cost, and short enough to often escape preemption.
const SAMPLE: Duration = Duration::from_micros(500);

/// One contender's trip through all of its inputs.
pub type Pass<'a> = Box<dyn FnMut() + 'a>;

/// The pass that gives each of `inputs` to `step`. Only the call of the whole pass is dynamic.
pub fn pass<'a, T>(inputs: &'a [T], mut step: impl FnMut(&'a T) + 'a) -> Pass<'a> {
    Box::new(move || inputs.iter().for_each(|input| step(black_box(input))))
}

/// Makes the optimizer produce `value`, and drops it. A reference spares a large value a copy.
#[inline(always)]
pub fn consume<T>(value: T) {
    black_box(&value);
}

/// The best time of each pass in seconds, over as many rounds as fit in `budget`.
///
/// Noise only ever adds time, and taking turns gives each contender the same quiet moments.
pub fn race(passes: &mut [Pass<'_>], budget: Duration) -> Vec<f64> {
    let mut best = vec![f64::INFINITY; passes.len()];
    let start = Instant::now();
    while start.elapsed() < budget {
        for (pass, best) in passes.iter_mut().zip(&mut best) {
            *best = best.min(sample(pass));
        }
    }
    best
}

fn sample(pass: &mut Pass<'_>) -> f64 {
    // The previous contender has left the caches and the allocator in a state of its own.
    pass();
    let (start, mut count) = (Instant::now(), 0_u32);
    loop {
        pass();
        count += 1;
        let elapsed = start.elapsed();
        if elapsed >= SAMPLE {
            return elapsed.as_secs_f64() / f64::from(count);
        }
    }
}

/// The mean that suits ratios.
pub fn geometric_mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    (values.map(f64::ln).sum::<f64>() / count).exp()
}
