//! The small pieces that every chart is made of.

use std::fmt::{self, Write};

use crate::printable;

/// Displays text escaped for an HTML element or a quoted attribute.
pub(super) struct Text<'a>(pub(super) &'a str);

impl fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        printable(self.0)
            .chars()
            .try_for_each(|character| match character {
                '&' => f.write_str("&amp;"),
                '<' => f.write_str("&lt;"),
                '>' => f.write_str("&gt;"),
                '"' => f.write_str("&quot;"),
                '\'' => f.write_str("&#39;"),
                _ => f.write_char(character),
            })
    }
}

/// The tooltip of an SVG element, with a line for each item.
pub(super) fn tip(lines: &[&str]) -> String {
    let lines: Vec<_> = lines.iter().map(|line| Text(line).to_string()).collect();
    format!("<title>{}</title>", lines.join("\n"))
}

/// `body` is markup; the rest is text.
pub(super) fn section(id: &str, heading: &str, caption: &str, body: &str) -> String {
    format!(
        "<section id=\"{id}\">\n<h2>{} <small>{}</small></h2>\n{body}\n</section>",
        Text(heading),
        Text(caption)
    )
}

/// Keeps the place of a section that another seed may have.
pub(super) fn absent_section(id: &str) -> String {
    format!("<section id=\"{id}\" hidden></section>")
}

/// An item of a legend: a sample of the line that has this class, and what it means.
pub(super) fn key(class: &str, meaning: &str) -> String {
    format!(
        "<span><svg class=\"key {class}\" aria-hidden=\"true\"><line class=\"median\" x2=\"100%\" y1=\"50%\" y2=\"50%\"/></svg>{}</span>",
        Text(meaning)
    )
}

/// One row of a chart: a label, and a drawing as wide as the page allows. Across, a drawing is
/// measured in percent, so that its text keeps its size on any screen.
pub(super) fn lane(label: &str, height: usize, drawing: &str) -> String {
    format!(
        "<div class=\"lane\"><div class=\"label\">{label}</div><svg height=\"{height}\">{drawing}</svg></div>\n"
    )
}

pub(super) fn remark(text: &str) -> String {
    format!("<p class=\"remark\">{}</p>", Text(text))
}

/// A colour and a shape. Their counts share no factor, so 42 kinds all differ, and no two
/// neighbours differ by colour alone.
#[derive(Clone, Copy)]
pub(super) struct Mark(pub(super) usize);

const COLOURS: usize = 7;
const SHAPES: [&str; 6] = [
    "M-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0",
    "M-4-4h8v8h-8z",
    "M0-5L5 4H-5z",
    "M0-5.5L5.5 0 0 5.5-5.5 0z",
    "M-1.7-5h3.4v3.3H5v3.4H1.7V5h-3.4V1.7H-5v-3.4h3.3z",
    "M0 5L5-4H-5z",
];

impl Mark {
    pub(super) fn class(self) -> String {
        format!("c{}", self.0 % COLOURS)
    }

    /// Centred on the origin.
    pub(super) fn shape(self) -> String {
        format!(
            "<path class=\"{}\" d=\"{}\"/>",
            self.class(),
            SHAPES[self.0 % SHAPES.len()]
        )
    }

    pub(super) fn icon(self) -> String {
        format!(
            "<svg class=\"icon\" viewBox=\"-6 -6 12 12\" aria-hidden=\"true\">{}</svg>",
            self.shape()
        )
    }
}
