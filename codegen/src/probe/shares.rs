//! Shares a long list of messages among several runs of the probe. The probe is a debug build, in
//! which the crate's serde code may read only a megabyte in a second.

use std::{panic, thread};

/// The fewest bytes of messages that are worth another run of the probe.
const MIN_SHARE: usize = 256 << 10;

/// Returns how many runs should share messages of `bytes` bytes in all.
pub fn count_for(bytes: usize) -> usize {
    thread::available_parallelism().map_or(1, usize::from).min(bytes / MIN_SHARE).max(1)
}

/// Deals `items` into `count` shares, and calls `answer` with each share and its number, all at the
/// same time. Returns the answers in the order of `items`.
///
/// Neighbours go to different shares, since they tend to cost about the same.
pub fn in_parallel<Item: Send, Answer: Send, Error: Send>(
    items: Vec<Item>,
    count: usize,
    answer: impl Fn(Vec<Item>, usize) -> Result<Vec<Answer>, Error> + Sync,
) -> Result<Vec<Answer>, Error> {
    let mut shares: Vec<_> = (0..count).map(|_| Vec::new()).collect();
    for (position, item) in items.into_iter().enumerate() {
        shares[position % count].push(item);
    }
    let answer = &answer;
    let mut answers = thread::scope(|scope| {
        let start = |(number, share)| scope.spawn(move || answer(share, number));
        let runs: Vec<_> = shares.into_iter().enumerate().map(start).collect();
        let ended =
            runs.into_iter().map(|run| run.join().unwrap_or_else(|it| panic::resume_unwind(it)));
        ended.map(|answers| answers.map(Vec::into_iter)).collect::<Result<Vec<_>, _>>()
    })?;
    Ok((0..count).cycle().map_while(|number| answers[number].next()).collect())
}

#[cfg(test)]
mod tests {
    use super::in_parallel;

    #[test]
    fn answers_keep_the_order_of_their_items() {
        for count in [1, 3, 4, 20] {
            let doubled = |share: Vec<u8>, _| Ok::<_, ()>(share.iter().map(|it| it * 2).collect());
            let expected = (0..10).map(|it| it * 2).collect();
            assert_eq!(in_parallel((0..10).collect(), count, doubled), Ok(expected));
        }
    }

    #[test]
    fn one_failed_share_fails_the_whole() {
        let answer = |share, number| if number == 1 { Err("stopped") } else { Ok(share) };
        assert_eq!(in_parallel(vec![1, 2, 3], 3, answer), Err("stopped"));
    }
}
