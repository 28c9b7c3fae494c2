//! The random streams: SplitMix64 for seeding, xoshiro256** for output.

const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
const FORK: u64 = 0xd1b5_4a32_d192_ed03;

pub(crate) fn mix(state: u64) -> u64 {
    let z = state.wrapping_add(GOLDEN);
    let z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}

/// One stream of random numbers.
#[derive(Clone, Debug)]
pub struct Stream {
    /// What further streams are forked from.
    pub seed: u64,
    pub(crate) words: [u64; 4],
}

impl Stream {
    /// The stream that a seed has for a label.
    pub fn fork(parent: u64, label: u64) -> Self {
        let seed = mix(mix(parent ^ FORK).wrapping_add(mix(label)));
        let words = [0, 1, 2, 3].map(|i| mix(seed.wrapping_add(GOLDEN.wrapping_mul(i))));
        Self { seed, words }
    }

    pub(crate) fn next(&mut self) -> u64 {
        let [a, b, c, d] = self.words;
        self.words = [
            a ^ d ^ b,
            b ^ c ^ a,
            c ^ a ^ (b << 17),
            (d ^ b).rotate_left(45),
        ];
        b.wrapping_mul(5).rotate_left(7).wrapping_mul(9)
    }

    pub(crate) fn below(&mut self, n: u64) -> u64 {
        loop {
            let product = u128::from(self.next()) * u128::from(n);
            let low = product as u64;
            // `2^64 mod n` is under n, so the division is seldom needed.
            if low >= n || low >= n.wrapping_neg() % n {
                return (product >> 64) as u64;
            }
        }
    }

    /// From `low` to `high`, both included. Always draws.
    pub fn between(&mut self, low: i64, high: i64) -> i64 {
        low + self.below((high - low + 1) as u64) as i64
    }

    /// The same, but a range of one value draws nothing.
    pub(crate) fn fixed_or_between(&mut self, min: u32, max: u32) -> u32 {
        if min == max {
            min
        } else {
            self.between(min.into(), max.into()) as u32
        }
    }
}
