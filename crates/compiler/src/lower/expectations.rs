//! `expect` blocks. They are only described here, and never reach the level.

use std::collections::HashMap;

use wavesmith::Ratio;
use wavesmith::authoring::expectation::{Expectation, Part, Player};
use wavesmith::authoring::{Count, Unit};
use wavesmith_syntax::{Expr, ExprKind, Field, Head, Item, Name, Statement};

use super::body::duplicate;
use super::{Body, Lowerer, Space, did_you_mean};
use crate::eval::{Node, Role};
use crate::vocabulary::BlockKind;
use crate::words::quoted;
use crate::{Code, FileId, Location};

const FILE: FileId = FileId::ROOT;
const PLAYERS: [&str; 5] = ["instant", "idle", "lifetime", "kills", "damage"];
const PLAYER_FORMS: &str = "`instant`, `idle`, `lifetime 4s`, `kills 2/s` or `damage 50/s`";

impl<'a> Lowerer<'a> {
    /// Comes last, when every segment is known.
    pub(super) fn lower_expectations(&mut self) {
        for statement in self.sources.parse(FILE).tree.statements() {
            if let Head::Expect { title } = &statement.head {
                self.lower_expectation(statement, title);
            }
        }
    }

    fn lower_expectation(&mut self, statement: &'a Statement, title: &Expr) {
        let mut body = self.open(FILE, statement, None, BlockKind::Expect);
        let signals = self.starting_signals(&body);
        let by_index = signals.iter().copied().collect();
        let checks = body
            .statements
            .iter()
            .filter(|(keyword, _)| *keyword == "check");
        let checks: Vec<_> = checks
            .map(|(_, check)| self.lower_check(check, &by_index))
            .collect();
        let (part, each_round) = self
            .measured_part(&mut body)
            .unwrap_or((Part::Level, false));
        let names = &self.blueprint.names.signals;
        let expectation = Expectation {
            title: match &title.kind {
                ExprKind::Text(title) => title.clone(),
                _ => String::new(),
            },
            span: statement.head_span.range(),
            signals: signals
                .iter()
                .map(|&(signal, value)| (names[signal as usize].clone(), value))
                .collect(),
            player: self.field(&mut body, "player", Self::player),
            seeds: self.field(&mut body, "seeds", Self::at_least_one),
            length: self.field(&mut body, "for", Self::ticks),
            part,
            each_round,
            checks: checks.iter().flatten().cloned().collect(),
        };
        if !self.close(body).faulty && checks.is_empty() {
            let error = Code::ChecksNothing.error(
                FILE.at(statement.head_span),
                "this expectation has no `check`",
            );
            self.report(error.with_help("add a line such as `check peak_alive <= 25`"));
        }
        self.expectations.push(expectation);
    }

    pub(crate) fn player(&mut self, node: Node<'a>) -> Option<Player> {
        let (word, value) = match node.kind() {
            ExprKind::Name(word) => (word, None),
            ExprKind::Phrase { word, value } => (
                word,
                Some(node.child(value).in_role(Role::Word(&word.text))),
            ),
            _ => return self.wrong_form(node, PLAYER_FORMS),
        };
        match (word.text.as_str(), value) {
            ("instant", None) => Some(Player::Instant),
            ("idle", None) => Some(Player::Idle),
            ("lifetime", Some(time)) => self.ticks(time).map(Player::Lifetime),
            ("kills", Some(rate)) => self.effort(rate).map(Player::Kills),
            ("damage", Some(rate)) => self.effort(rate).map(Player::Damage),
            _ => self.unknown_player(node, word),
        }
    }

    /// A rate, as so much a second.
    fn effort(&mut self, node: Node<'a>) -> Option<Ratio> {
        match self.fixed(node, Unit::Rate)? {
            rate if rate < Ratio::ZERO => {
                self.out_of_range(node, node.at(), rate, Unit::Rate, "cannot be negative")
            }
            rate => Some(rate * self.tick_rate.into()),
        }
    }

    fn unknown_player<T>(&mut self, node: Node<'a>, word: &Name) -> Option<T> {
        let error = |at: Location| {
            Code::UnknownWord.error(at, format!("{} is not a player", self.quote(at)))
        };
        let nearest = self
            .speller
            .nearest(&word.text, PLAYERS)
            .filter(|_| !PLAYERS.contains(&word.text.as_str()));
        self.fail(match nearest {
            Some(meant) => did_you_mean(error(node.file.at(word.span)), meant),
            None => error(node.at()).with_help(format!("a player is {PLAYER_FORMS}")),
        })
    }

    fn at_least_one(&mut self, node: Node<'a>) -> Option<u32> {
        match self.whole(node)? {
            0 => self.out_of_range(
                node,
                node.at(),
                Ratio::ZERO,
                Unit::Number,
                "must be at least 1",
            ),
            count => Some(count),
        }
    }

    /// Each signal's index and value.
    fn starting_signals(&mut self, expect: &Body<'a>) -> Vec<(u32, Ratio)> {
        let block = self
            .single(expect, "signals")
            .and_then(|statement| statement.block.as_ref());
        let (mut values, mut written) = (Vec::new(), HashMap::new());
        for item in block.iter().flat_map(|block| &block.items) {
            match item {
                Item::Field(field) => {
                    let at = FILE.at(field.name.span);
                    let first = *written.entry(&field.name.text).or_insert(at);
                    if first != at {
                        self.report(duplicate(at, first, &quoted(&field.name.text)));
                    }
                    values.extend(self.starting_signal(field));
                }
                Item::Statement(statement) if !statement.damaged => {
                    let error = Code::WrongType.error(
                        FILE.at(statement.head_span),
                        "a block of signals holds only their values",
                    );
                    self.report(error.with_help("write each like `players: 2`"));
                }
                _ => {}
            }
        }
        values
    }

    fn starting_signal(&mut self, Field { name, value, .. }: &'a Field) -> Option<(u32, Ratio)> {
        let (signal, unit) = self.settable(name)?;
        let value = self.fixed(Node::new(FILE, value, Role::Word(&name.text)), unit)?;
        Some((
            signal,
            if unit == Unit::Duration {
                value.round().into()
            } else {
                value
            },
        ))
    }

    /// Also says whether each of its rounds is measured in turn.
    fn measured_part(&mut self, body: &mut Body<'a>) -> Option<(Part, bool)> {
        let segment = self.field(body, "segment", |this, node| {
            this.reference(node, Space::Segment)
        });
        let phase = self.field(body, "phase", |this, node| {
            this.measured_phase(node, segment)
        });
        let round = self.field(body, "round", |this, node| match node.kind() {
            ExprKind::Name(word) if !this.is_value(word) => {
                this.choice(node, &["each"]).map(|_| None)
            }
            _ => this.at_least_one(node).map(Some),
        });
        self.at_most_one(
            &[body.key("phase"), body.key("round")],
            "a phase is measured in every round",
        );
        if let (Some(at), None) = (body.key("round"), body.key("segment")) {
            let error = Code::MissingField.error(at, "`round` needs a `segment`");
            return self.fail(
                error.with_help("say which segment it is a round of, as in `segment: night`"),
            );
        }
        match (segment, round, phase) {
            (_, _, Some(phase)) => Some((Part::Phase(phase), false)),
            (Some(segment), Some(round), _) => {
                let one =
                    self.measured_round(segment, round.unwrap_or(1), body.mapped.field("round")?)?;
                Some(if round.is_some() {
                    (one, false)
                } else {
                    (Part::Segment(segment), true)
                })
            }
            _ => Some((Part::Segment(segment?), false)),
        }
    }

    fn measured_phase(&mut self, node: Node<'a>, segment: Option<u32>) -> Option<u32> {
        let (file, name) = self.word(node, Space::AnyPhase)?;
        let is_near =
            segment.is_some() || self.symbols.find(Space::Phase(None), &name.text).is_some();
        let symbol = self.resolve_symbol(
            file,
            name,
            if is_near {
                Space::Phase(segment)
            } else {
                Space::AnyPhase
            },
        )?;
        Some(self.symbols.get(symbol).index as u32)
    }

    fn measured_round(&mut self, segment: u32, round: u32, at: Location) -> Option<Part> {
        let name = quoted(self.blueprint.names.segments.get(segment as usize)?);
        let message = match &self.blueprint.script.segments.get(segment as usize)?.rounds {
            None => format!("segment {name} does not repeat, so it has no rounds"),
            Some(Count::Exactly(rounds))
                if let Some(last) = rounds.as_constant().filter(|&last| last < round.into()) =>
            {
                format!("the last round of segment {name} is {}", last.floor())
            }
            Some(_) => return Some(Part::Round(segment, round)),
        };
        self.fail(Code::OutOfRange.error(at, message))
    }
}
