//! Writes the text of hovers and of completions' documentation. Editors differ in what they can show, so features
//! describe content here and do not write images or tables themselves.
//!
//! Whatever the user wrote must go through [`code`], [`HoverBuilder::doc`], [`HoverBuilder::source`] or
//! [`HoverBuilder::table`], so that it is never read as markup.

mod builder;
mod chart;
mod escape;
mod sparkline;
pub(crate) mod words;

pub use builder::MarkupStyle;
pub(crate) use builder::{HoverBuilder, MAX_ROWS};
pub(crate) use chart::{LineChart, TimelineChart, formation_svg, time_quarters};
pub(crate) use escape::{code, escaped};
pub(crate) use sparkline::sparkline;
pub(crate) use words::capitalised;
