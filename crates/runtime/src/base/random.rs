//! The random streams. Their output is frozen, which is why they do not come from a crate.

const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
const FORK_SALT: u64 = 0xd1b5_4a32_d192_ed03;

/// Each source of randomness has a stream of its own, so that using one never shifts another.
#[derive(Clone, Copy)]
pub(crate) enum Label {
    Timing = 1,
    Picks = 2,
    Positions = 3,
    Forms = 4,
    Spreads = 5,
    Jitters = 6,
    Fields = 7,
    Conditions = 8,
    Salts = 9,
    Batches = 10,
    Spawns = 11,
    Camps = 12,
    Properties = 13,
    BatchSalts = 14,
    GroupFields = 15,
    Deals = 16,
    ShuffledSpots = 17,
    VacantSpots = 18,
}

/// One SplitMix64 output.
pub(crate) const fn mix(state: u64) -> u64 {
    let mut z = state.wrapping_add(GOLDEN);
    z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}

/// The seed of the stream that `label` splits off `seed`.
pub(crate) const fn fork(seed: u64, label: u64) -> u64 {
    mix(mix(seed ^ FORK_SALT).wrapping_add(mix(label)))
}

/// xoshiro256**.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Stream {
    pub seed: u64,
    pub words: [u64; 4],
}

impl Stream {
    pub fn new(seed: u64) -> Self {
        let words = [0, 1, 2, 3].map(|i| mix(seed.wrapping_add(GOLDEN.wrapping_mul(i))));
        Self { seed, words }
    }

    pub fn forked(seed: u64, label: Label) -> Self {
        Self::new(fork(seed, label as u64))
    }

    /// All-zero words give zeros for ever, and `below` would never return.
    pub fn is_stuck(&self) -> bool {
        self.words == [0; 4]
    }

    #[inline]
    pub fn next(&mut self) -> u64 {
        let [a, b, c, d] = self.words;
        let (c, d) = (c ^ a, d ^ b);
        self.words = [a ^ d, b ^ c, c ^ (b << 17), d.rotate_left(45)];
        b.wrapping_mul(5).rotate_left(7).wrapping_mul(9)
    }

    /// From 0 to `bound - 1`, by Lemire's method. It draws even when `bound` is 1.
    #[inline]
    pub fn below(&mut self, bound: u64) -> u64 {
        let product = u128::from(self.next()) * u128::from(bound);
        // Only a low half below `bound` can be biased, which is rare unless `bound` is huge.
        if (product as u64) < bound {
            return self.draw_until_unbiased(product, bound);
        }
        (product >> 64) as u64
    }

    #[cold]
    fn draw_until_unbiased(&mut self, mut product: u128, bound: u64) -> u64 {
        while (product as u64) < bound.wrapping_neg() % bound {
            product = u128::from(self.next()) * u128::from(bound);
        }
        (product >> 64) as u64
    }

    /// From `low` to `high`, both included.
    #[inline]
    pub fn between(&mut self, low: i64, high: i64) -> i64 {
        let offset = match high.abs_diff(low).checked_add(1) {
            Some(count) => self.below(count),
            None => self.next(),
        };
        low.wrapping_add_unsigned(offset)
    }

    /// As `between`, but a range of one value draws nothing.
    #[inline]
    pub fn vary(&mut self, min: u32, max: u32) -> u32 {
        if min >= max {
            min
        } else {
            self.between(min.into(), max.into()) as u32
        }
    }
}

/// The streams that decide what a group is and where it goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct GroupStreams {
    pub picks: Stream,
    pub positions: Stream,
    pub forms: Stream,
    pub spreads: Stream,
}

impl GroupStreams {
    pub fn new(seed: u64) -> Self {
        Self {
            picks: Stream::forked(seed, Label::Picks),
            positions: Stream::forked(seed, Label::Positions),
            forms: Stream::forked(seed, Label::Forms),
            spreads: Stream::forked(seed, Label::Spreads),
        }
    }
}

/// The streams that decide when phases spawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct PaceStreams {
    pub timing: Stream,
    pub jitters: Stream,
}

impl PaceStreams {
    pub fn new(seed: u64) -> Self {
        Self {
            timing: Stream::forked(seed, Label::Timing),
            jitters: Stream::forked(seed, Label::Jitters),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mix_is_splitmix64() {
        assert_eq!(mix(0), 0xe220_a839_7b1d_cdaf);
    }

    #[test]
    fn a_stream_is_xoshiro256_star_star() {
        let mut stream = Stream {
            seed: 0,
            words: [1, 2, 3, 4],
        };
        let outputs = [(); 4].map(|()| stream.next());
        assert_eq!(
            outputs,
            [11520, 0, 1_509_978_240, 1_215_971_899_390_074_240]
        );
    }

    #[test]
    fn below_draws_again_when_the_low_half_is_biased() {
        // 2^64 mod this bound is 2^63 - 1, which rejects the first four outputs above.
        let bound = (1 << 63) + 1;
        let mut stream = Stream {
            seed: 0,
            words: [1, 2, 3, 4],
        };
        let mut outputs = stream;
        let accepted = core::iter::repeat_with(|| u128::from(outputs.next()) * u128::from(bound))
            .find(|product| *product as u64 >= (1 << 63) - 1);
        assert_eq!(
            Some(u128::from(stream.below(bound))),
            accepted.map(|product| product >> 64)
        );
        assert_eq!(stream, outputs);
    }
}
