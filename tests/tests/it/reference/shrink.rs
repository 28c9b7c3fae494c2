//! Cuts a level down to the lines that a difference needs.

/// Removes lines and blocks for as long as `still_fails` holds of what is left.
pub fn shrink(text: &str, mut still_fails: impl FnMut(&str) -> bool) -> String {
    let mut lines: Vec<_> = text
        .lines()
        .filter(|line| !line.trim().is_empty())
        .collect();
    loop {
        let before = lines.len();
        let mut start = 0;
        while start < lines.len() {
            let shorter = [&lines[..start], &lines[end_of_block(&lines, start)..]].concat();
            if still_fails(&shorter.join("\n")) {
                lines = shorter;
            } else {
                start += 1;
            }
        }
        if lines.len() == before {
            return lines.join("\n");
        }
    }
}

/// The index after the line that closes every brace that the line at `start` opens.
fn end_of_block(lines: &[&str], start: usize) -> usize {
    let (mut opened, mut closed) = (0, 0);
    let length = lines[start..].iter().position(|line| {
        opened += line.matches('{').count();
        closed += line.matches('}').count();
        closed >= opened
    });
    start + length.unwrap_or(0) + 1
}
