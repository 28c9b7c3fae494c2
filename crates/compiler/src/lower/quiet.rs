//! What runs on one clock: phases, lulls and cycles.

use wavesmith::authoring::Item;
use wavesmith::{Cycle, Phase, Window};
use wavesmith_syntax::{Block, Expr, Head, Statement};

use super::Lowerer;
use super::phases::Previous;
use crate::eval::Role;
use crate::vocabulary::BlockKind;
use crate::{Code, FileId};

/// How many of each have been lowered. They are numbered across the level.
#[derive(Debug, Default)]
pub(super) struct Numbering {
    pub phases: usize,
    windows: usize,
    cycles: usize,
}

impl<'a> Lowerer<'a> {
    /// `statements` are those of `block` that belong there.
    pub(super) fn lower_clock(
        &mut self,
        block: &'a Block,
        statements: &[(&'static str, &'a Statement)],
    ) -> (Vec<Phase>, Vec<Window>, Vec<Cycle>) {
        let (mut phases, mut windows, mut cycles) = (Vec::new(), Vec::new(), Vec::new());
        let mut previous = Previous::EndsAt(0);
        for item in &block.items {
            match item {
                wavesmith_syntax::Item::Statement(statement) => {
                    if let Head::Phase { name, timing } = &statement.head {
                        phases.push(self.phase(statement, name, timing.as_ref(), &mut previous));
                    }
                }
                // It may have been meant as a phase.
                wavesmith_syntax::Item::Junk(junk) if junk.block.is_some() => {
                    previous = Previous::Unknown
                }
                _ => {}
            }
        }
        for &(keyword, statement) in statements {
            match &statement.head {
                Head::Lull {
                    time,
                    trigger: None,
                } => windows.extend(self.window(statement, time)),
                Head::Lull { .. } if !statement.damaged => self.report(
                    Code::MisplacedItem
                        .error(
                            FileId::ROOT.at(statement.head_span),
                            "this lull belongs in a phase",
                        )
                        .with_help(
                            "outside a phase, a lull is a span of time, as in `lull 45s..50s`",
                        ),
                ),
                Head::Group if keyword == "cycle" => cycles.extend(self.cycle(statement)),
                _ => {}
            }
        }
        (phases, windows, cycles)
    }

    fn window(&mut self, statement: &'a Statement, time: &'a Expr) -> Option<Window> {
        let mut body = self.open(FileId::ROOT, statement, None, BlockKind::Actions);
        body.add_head(
            statement,
            "span",
            time,
            Role::Phrase("a lull outside a phase"),
        );
        let (start, end) = self.field(&mut body, "span", Self::time_span)?;
        self.place(Item::Window(self.numbering.windows), body);
        self.numbering.windows += 1;
        Some(Window { start, end })
    }

    fn cycle(&mut self, statement: &'a Statement) -> Option<Cycle> {
        let mut body = self.open(FileId::ROOT, statement, None, BlockKind::Cycle);
        let [length, every, from, until] = ["length", "every", "from", "until"]
            .map(|name| self.field(&mut body, name, Self::ticks));
        self.place(Item::Cycle(self.numbering.cycles), body);
        self.numbering.cycles += 1;
        let cycle = Cycle::new(
            from.unwrap_or(0),
            every.unwrap_or(u64::MAX),
            length.unwrap_or(1),
        );
        Some(cycle.until(until.unwrap_or(u64::MAX)))
    }
}
