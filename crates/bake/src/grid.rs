use crate::{BakeError, Layout, MAX_CELLS, Volume};

/// A volume's cells, upright and centred on its shape. They are numbered along the first ground
/// axis, then the second, then upwards.
pub(crate) struct Grid {
    rows: [Row; 3],
}

impl Grid {
    pub(crate) fn new(volume: &Volume) -> Result<Self, BakeError> {
        volume.check()?;
        let shape = volume.shape.upright(volume.up);
        let mut rows = [0, 1, 2].map(|axis| Row::new(shape.extent(axis), volume));
        if volume.layout != Layout::Grid {
            rows[2].cells = 1;
        }
        let cells = rows.iter().map(|row| u128::from(row.cells)).product();
        if cells > u128::from(MAX_CELLS) {
            return Err(BakeError::TooManyCells { cells });
        }
        Ok(Self { rows })
    }

    pub(crate) fn cells(&self) -> u64 {
        self.rows.iter().map(|row| row.cells).product()
    }

    /// The whole-number point that a cell offers.
    pub(crate) fn point(&self, number: u64) -> [f64; 3] {
        let [first, second, _] = &self.rows;
        let line = number / first.cells;
        let cell = [
            number % first.cells,
            line % second.cells,
            line / second.cells,
        ];
        let hash = cell.iter().fold(0, |hash, index| mix(hash ^ index));
        [0, 1, 2].map(|axis| {
            let bits = (hash >> (21 * axis)) & 0x1f_ffff;
            self.rows[axis].place(cell[axis], bits as f64 / f64::from(1 << 21) - 0.5)
        })
    }
}

/// The cells along one axis.
struct Row {
    cells: u64,
    start: f64,
    width: f64,
    scatter: f64,
}

impl Row {
    fn new((low, high): (f64, f64), volume: &Volume) -> Self {
        let length = high - low;
        // A shape thinner than the spacing still gets one cell, as thin as itself.
        let width = volume.spacing.min(length);
        let cells = (length / volume.spacing).round().max(1.0);
        Self {
            cells: cells as u64,
            start: low + (length - cells * width) / 2.0,
            width,
            scatter: volume.scatter,
        }
    }

    /// `shift` is from -0.5 to 0.5. The result stays in its cell, so no two points are the same.
    fn place(&self, index: u64, shift: f64) -> f64 {
        let at = |cells: f64| self.start + (index as f64 + cells) * self.width;
        let wanted = at(0.5 + shift * self.scatter).floor();
        wanted.min(at(1.0).ceil() - 1.0).max(at(0.0).ceil())
    }
}

/// One step of SplitMix64. Baked points are promised to stay put, so this never changes.
fn mix(state: u64) -> u64 {
    let mut x = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
    x = (x ^ (x >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    x = (x ^ (x >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    x ^ (x >> 31)
}
