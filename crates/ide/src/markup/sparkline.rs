//! Plots values with block characters, for editors that cannot show images.

const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// One bar for each value, from the lowest to the highest of them.
pub(crate) fn sparkline(values: &[f64]) -> String {
    let low = values.iter().copied().fold(f64::INFINITY, f64::min);
    let high = values.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    let bar = |value: &f64| match high > low {
        true => BARS[((value - low) / (high - low) * (BARS.len() - 1) as f64).round() as usize],
        false => BARS[BARS.len() / 2 - 1],
    };
    values.iter().map(bar).collect()
}
