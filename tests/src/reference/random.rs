//! The streams of the manual's "Random numbers", and the draws that are made from them.

use wavesmith::Ratio;

pub use crate::plain::stream::Stream;

/// The stream at the end of a chain of forks.
pub fn fork(seed: u64, labels: impl IntoIterator<Item = u64>) -> Stream {
    let mut labels = labels.into_iter();
    let first = Stream::fork(seed, labels.next().expect("a fork has a label"));
    labels.fold(first, |parent, label| Stream::fork(parent.seed, label))
}

/// Labels 2 to 5, under the director's seed or under another.
#[derive(Clone)]
pub struct GroupStreams {
    pub picks: Stream,
    pub spots: Stream,
    pub sizes: Stream,
    pub spread: Stream,
}

impl GroupStreams {
    pub fn under(seed: u64) -> Self {
        let [picks, spots, sizes, spread] = [2, 3, 4, 5].map(|label| fork(seed, [label]));
        Self {
            picks,
            spots,
            sizes,
            spread,
        }
    }
}

#[derive(Clone)]
pub struct Streams {
    pub lulls: Stream,
    pub phases: GroupStreams,
    pub jitter: Stream,
    pub fields: Stream,
    pub tests: Stream,
    pub salts: Stream,
    pub batches: Stream,
    pub spawns: GroupStreams,
    pub camp_seed: u64,
    pub property_seed: u64,
    pub batch_salts: Stream,
    pub group_seed: u64,
    pub bag_seed: u64,
}

impl Streams {
    pub fn new(seed: u64) -> Self {
        Self {
            lulls: fork(seed, [1]),
            phases: GroupStreams::under(seed),
            jitter: fork(seed, [6]),
            fields: fork(seed, [7]),
            tests: fork(seed, [8]),
            salts: fork(seed, [9]),
            batches: fork(seed, [10]),
            spawns: GroupStreams::under(fork(seed, [11]).seed),
            camp_seed: fork(seed, [12]).seed,
            property_seed: fork(seed, [2, 13]).seed,
            batch_salts: fork(seed, [2, 14]),
            group_seed: fork(seed, [2, 15]).seed,
            bag_seed: fork(seed, [2, 16]).seed,
        }
    }
}

/// The two ends of an `a to b`. A value that is no draw has equal ends.
#[derive(Clone, Copy)]
pub struct Draw {
    pub low: Ratio,
    pub high: Ratio,
    pub fine: bool,
}

impl Draw {
    pub fn fixed(value: Ratio) -> Self {
        Self {
            low: value,
            high: value,
            fine: true,
        }
    }

    pub fn make(self, stream: &mut Stream) -> Ratio {
        let (low, high) = (self.low, self.high);
        if low >= high {
            low
        } else if self.fine {
            low + (high - low) * Ratio::new(stream.between(0, 65_536), 65_536)
        } else if low.ceil() >= high.floor() {
            low.ceil().into()
        } else {
            stream.between(low.ceil(), high.floor()).into()
        }
    }
}

pub fn chance(share: Ratio, stream: &mut Stream) -> bool {
    (stream.below(share.denominator() as u64) as i64) < share.numerator()
}

/// One of the candidates, each as likely. With none, nothing is drawn.
pub fn one_of<T: Copy>(candidates: &[T], stream: &mut Stream) -> Option<T> {
    (!candidates.is_empty()).then(|| candidates[stream.below(candidates.len() as u64) as usize])
}

/// One of the entries, by weight. If they have no weight, nothing is drawn.
pub fn by_weight(
    entries: &[usize],
    weight: impl Fn(usize) -> u64,
    stream: &mut Stream,
) -> Option<usize> {
    let total: u64 = entries.iter().map(|&entry| weight(entry)).sum();
    if total == 0 {
        return None;
    }
    let (drawn, mut sum) = (stream.below(total), 0);
    entries.iter().copied().find(|&entry| {
        sum += weight(entry);
        sum > drawn
    })
}
