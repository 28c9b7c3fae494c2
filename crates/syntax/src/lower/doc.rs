//! Attaches `///` comments to the item below them.

use super::Lowering;
use crate::scan::is_space;

impl Lowering<'_> {
    /// The documentation of the item that starts at `start`. Items ask in the order of the text.
    pub(super) fn doc(&mut self, start: usize) -> Option<String> {
        let passed = self
            .comments
            .iter()
            .take_while(|comment| comment.end <= start)
            .count();
        let above;
        (above, self.comments) = self.comments.split_at(passed);

        let is_blank = |c| is_space(c) || c == ',';
        let mut lines = Vec::new();
        let mut below = start;
        for comment in above.iter().rev() {
            let adjoins = self.source[comment.end..below]
                .chars()
                .all(|c| is_blank(c) || matches!(c, '\r' | '\n'));
            let before = self.source[..comment.start].trim_end_matches(is_blank);
            if !adjoins || !(before.is_empty() || before.ends_with(['\r', '\n'])) {
                break;
            }
            // A row of slashes is a rule across the page.
            if let Some(line) = self.source[comment.range()]
                .strip_prefix("///")
                .filter(|line| !line.starts_with('/'))
            {
                lines.push(line.strip_prefix(is_space).unwrap_or(line).trim_end());
            }
            below = comment.start;
        }
        lines.reverse();
        (!lines.is_empty()).then(|| lines.join("\n"))
    }
}
