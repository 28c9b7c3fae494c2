//! The changes as Markdown, for a pull request.

use super::{Diff, PartDiff};
use crate::printable;

/// The parts after so many are folded away.
const OPEN_PARTS: usize = 5;

/// GitHub refuses a comment of more than 65,536 characters.
const MAX_BYTES: usize = 55_000;

const HEADINGS: &str = "| Part | Figure | Old | New | Change |\n|---|---|--:|--:|--:|\n";

impl Diff {
    /// The changes as GitHub's and GitLab's Markdown.
    pub fn to_markdown(&self) -> String {
        let [old, new] = self.titles.each_ref().map(|it| escaped(it));
        let mut text = format!("**{old}** → **{new}**: {}\n", self.conditions());
        let (open, folded) = self.parts.split_at(self.parts.len().min(OPEN_PARTS));
        if !open.is_empty() {
            text += &format!("\n{HEADINGS}{}", String::from_iter(open.iter().map(rows)));
        }
        if !folded.is_empty() {
            let noun = if folded.len() == 1 { "part" } else { "parts" };
            text += &format!(
                "\n<details><summary>{} more {noun}</summary>\n\n{HEADINGS}",
                folded.len()
            );
            let mut left = folded.iter();
            while text.len() < MAX_BYTES
                && let Some(part) = left.next()
            {
                text += &rows(part);
            }
            if left.len() > 0 {
                text += &format!(
                    "\nThe {} with the smallest changes are left out.\n",
                    left.len()
                );
            }
            text += "\n</details>\n";
        }
        text.extend(
            self.remarks()
                .iter()
                .map(|it| format!("\n{}\n", escaped(it))),
        );
        text
    }
}

fn rows(part: &PartDiff) -> String {
    let mut name = escaped(&part.key.to_string());
    let rows = part.changes.iter().map(|change| {
        let (name, label) = (std::mem::take(&mut name), escaped(&change.figure.label));
        format!("| {name} | {label} | {} |\n", change.cells().join(" | "))
    });
    rows.collect()
}

/// Keeps a name from becoming markup. A word joiner keeps it from becoming a mention, a reference or a link, which
/// forges make of plain text after they have removed the backslashes.
fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for character in printable(text).chars() {
        if "\\`*_[]<>|&~$!#".contains(character) {
            escaped.push('\\');
        }
        escaped.push(character);
        if "@#:".contains(character) || escaped.ends_with("www") {
            escaped.push_str("&#8288;");
        }
    }
    escaped
}
