//! `live(…)` and `once(…)`. They apply to a whole field from anywhere inside it, so they are not part of a value:
//! the evaluator notes them while it reads the field, together with what the field depends on.

use wavesmith::authoring::{Op, Unit};
use wavesmith_syntax::ExprKind;

use super::{Evaluator, Node, Role, Scalar};
use crate::report::Reports;
use crate::vocabulary::{ReadAt, Timing};
use crate::{Code, Diagnostic, Edit, Location, Span};

/// The field that is being read.
#[derive(Clone, Copy, Debug)]
pub(super) struct Field<'a> {
    role: Role<'a>,
    at: Location,
    /// `None` for a constant, whose uses decide.
    timing: Option<Timing>,
}

impl Default for Field<'_> {
    fn default() -> Self {
        Self {
            role: Role::Phrase("this value"),
            at: Location::default(),
            timing: Some(ReadAt::Build.only()),
        }
    }
}

/// The first place at which each of these was met in a field.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Marks {
    live: Option<Location>,
    once: Option<Location>,
    /// Whether a `once` is around a whole ramp, span or value.
    all_once: bool,
    pub(super) inputs: Inputs,
}

/// What a value depends on.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Inputs {
    draw: Option<Location>,
    /// Where a signal, `time` or the like is written, outside any `once`. That may be in a constant.
    changing: Option<Location>,
    /// The same for `round`, which changes only as the top level sees it.
    round: Option<Location>,
}

impl Marks {
    /// Whether there is neither a `live` nor a `once`.
    pub(super) fn is_empty(&self) -> bool {
        self.live.is_none() && self.once.is_none()
    }

    /// Where the field reads something that changes, unless it says how that is meant.
    fn unfollowed(&self, round_changes: bool) -> Option<Location> {
        let Inputs {
            changing, round, ..
        } = self.inputs;
        let input = changing.or(round.filter(|_| round_changes));
        input.filter(|_| self.live.is_none() && !self.all_once)
    }
}

/// Shorthand for whatever holds the [`Evaluator`].
pub(crate) trait Evaluates<'a>: Reports {
    fn evaluator(&mut self) -> &mut Evaluator<'a>;

    /// Runs `read` on the value of a field, and fails if that uses `live` in a way that `timing` does not allow.
    fn read_field<T>(
        &mut self,
        node: Node<'a>,
        timing: Timing,
        read: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<(T, Marks)> {
        let outer = self.evaluator().enter_field(node, Some(timing));
        let first_formula = self.evaluator().recorded_formulas();
        let value = read(self);
        let marks = self.evaluator().leave_field(outer);
        let value = value?;
        self.evaluator().check_live(node.role, timing, marks)?;
        (self.evaluator()).record_field(node, timing, marks.live.is_some(), first_formula);
        Some((value, marks))
    }
}

impl<'a> Evaluates<'a> for Evaluator<'a> {
    fn evaluator(&mut self) -> &mut Self {
        self
    }
}

impl<'a> Evaluator<'a> {
    /// Returns what [`leave_field`](Self::leave_field) puts back.
    pub(super) fn enter_field(
        &mut self,
        node: Node<'a>,
        timing: Option<Timing>,
    ) -> (Field<'a>, Marks) {
        let field = Field {
            role: node.role,
            at: node.at(),
            timing,
        };
        (
            std::mem::replace(&mut self.field, field),
            std::mem::take(&mut self.marks),
        )
    }

    pub(super) fn leave_field(&mut self, (field, marks): (Field<'a>, Marks)) -> Marks {
        self.field = field;
        std::mem::replace(&mut self.marks, marks)
    }

    /// Whether there is a `live` in as much of the field as has been read.
    pub(crate) fn is_live(&self) -> bool {
        self.marks.live.is_some()
    }

    /// Removes each `live(…)` and `once(…)` that is around the whole of a value, and notes them.
    pub(crate) fn unwrap_marks(&mut self, mut node: Node<'a>) -> Option<Node<'a>> {
        while let Some((is_live, inner)) = mark(node) {
            self.count_copies_if_named(node, 1)?;
            if is_live {
                self.note_live(node.at())?;
            } else {
                self.marks.once.get_or_insert(node.at());
                self.marks.all_once = true;
            }
            node = inner;
        }
        Some(node)
    }

    pub(super) fn live(&mut self, call: Node<'a>, inner: Node<'a>) -> Option<Scalar> {
        self.note_live(call.at())?;
        self.scalar(inner)
    }

    pub(super) fn once(&mut self, call: Node<'a>, inner: Node<'a>) -> Option<Scalar> {
        let before = self.marks.inputs;
        let value = self.scalar(inner);
        self.marks.once.get_or_insert(call.at());
        self.marks.inputs = Inputs {
            draw: self.marks.inputs.draw,
            ..before
        };
        value
    }

    fn note_live(&mut self, at: Location) -> Option<()> {
        let Some(Timing { read, live: None }) = self.field.timing else {
            self.marks.live.get_or_insert(at);
            return Some(());
        };
        self.excuse(self.field.at);
        let message = format!(
            "{} cannot be live: it is read {}",
            self.field.role,
            read.describe()
        );
        let help = match read {
            ReadAt::EachTick | ReadAt::EachPick => {
                "it already changes as the level plays, so it needs no `live`"
            }
            _ => {
                "only `cap`, `rate`, `every`, `weight`, `group`, `batch`, `speed`, `near` and the values of a `with` can be live"
            }
        };
        self.fail(Code::MisplacedLive.error(at, message).with_help(help))
    }

    /// A value that the runtime reads from the level.
    pub(super) fn input(&mut self, node: Node<'a>, unit: Unit, op: Op) -> Scalar {
        self.note_input(node, op);
        Scalar::reading(unit, op, node.at())
    }

    pub(super) fn note_input(&mut self, node: Node<'a>, op: Op) {
        let Inputs {
            changing, round, ..
        } = &mut self.marks.inputs;
        let first = if op == Op::Round { round } else { changing };
        first.get_or_insert(node.written_at());
    }

    pub(super) fn note_draw(&mut self, at: Location) {
        self.marks.inputs.draw.get_or_insert(at);
    }

    /// Takes on the marks of a constant that is used at `at`.
    pub(super) fn note_constant(&mut self, marks: Marks, at: Location) -> Option<()> {
        let (own, new) = (&mut self.marks.inputs, marks.inputs);
        own.draw = own.draw.or(new.draw.map(|_| at));
        if !marks.all_once {
            (own.changing, own.round) = (own.changing.or(new.changing), own.round.or(new.round));
        }
        self.marks.once = self.marks.once.or(marks.once.map(|_| at));
        marks.live.map_or(Some(()), |_| self.note_live(at))
    }

    fn check_live(&mut self, role: Role<'a>, timing: Timing, marks: Marks) -> Option<()> {
        let Some((live, read)) = marks.live.zip(timing.live) else {
            return Some(());
        };
        if let Some(draw) = marks.inputs.draw.filter(|_| !timing.may_draw_when_live()) {
            return self.fail(self.misplaced_draw(draw, &format!("a live {role}"), read));
        }
        if let Some(once) = marks.once {
            let message = format!("`once` does nothing here, since the whole of {role} is live");
            self.report(
                Code::NoEffect
                    .warning(once, message)
                    .with_label(live, "this makes it live")
                    .with_help(
                        "to keep one part from changing, store it in a signal with `set`, and use the signal here",
                    ),
            );
        }
        Some(())
    }

    /// Fails if a value that is read again and again holds a draw or `chance`.
    pub(crate) fn refuse_draws(&mut self, scalar: &Scalar, what: &str, read: ReadAt) -> Option<()> {
        match scalar.find_step(Op::is_draw) {
            Some(at) => self.fail(self.misplaced_draw(at, what, read)),
            None => Some(()),
        }
    }

    fn misplaced_draw(&self, at: Location, what: &str, read: ReadAt) -> Diagnostic {
        let message = format!(
            "{what} is read {}, so it cannot be random, but {} is",
            read.describe(),
            self.quote(at)
        );
        Code::MisplacedDraw
            .error(at, message)
            .with_help("store the random value in a signal with `set`, and use the signal here")
    }

    /// Warns of a field that could be live, is not, and reads something that changes.
    pub(crate) fn warn_if_read_once(
        &mut self,
        node: Node<'a>,
        timing: Timing,
        marks: Marks,
        round_changes: bool,
    ) {
        let Some((input, live)) = marks.unfollowed(round_changes).zip(timing.live) else {
            return;
        };
        let (at, input_text) = (node.at(), self.quote(input));
        let message = format!(
            "{} is read {}, so it does not change with {input_text}",
            node.role,
            timing.read.describe()
        );
        let mut warning = Code::ReadOnce.warning(at, message);
        if input.file != at.file || at.span.to(input.span) != at.span {
            warning = warning.with_label(input, "it is read here");
        }
        let help = if marks.inputs.draw.is_none() || timing.may_draw_when_live() {
            warning = wrap_fix(warning, at, "live");
            format!(
                "write `live(…)` to read it {}, or `once(…)` if reading it once is intended",
                live.describe()
            )
        } else {
            "write `once(…)` if reading it once is intended; it cannot be live, since it is random"
                .to_owned()
        };
        self.report(wrap_fix(warning, at, "once").with_help(help));
    }

    /// For an error about a value that is not fixed: the same with a fix, if making the field live would mend it.
    pub(super) fn suggest_live(&self, role: Role<'a>, error: Diagnostic) -> Diagnostic {
        let is_possible = self.field.role == role
            && self.marks.inputs.draw.is_none()
            && self.marks.once.is_none();
        match self
            .field
            .timing
            .and_then(|it| it.live)
            .filter(|_| is_possible)
        {
            Some(live) => wrap_fix(error, self.field.at, "live")
                .with_help(format!("write `live(…)` to read it {}", live.describe())),
            None => error,
        }
    }
}

/// For `live(x)` or `once(x)`: whether it is the former, and `x`.
pub(super) fn mark(node: Node<'_>) -> Option<(bool, Node<'_>)> {
    let ExprKind::Call {
        function,
        arguments,
    } = node.kind()
    else {
        return None;
    };
    match (function.text.as_str(), &arguments[..]) {
        (word @ ("live" | "once"), [inner]) => Some((word == "live", node.child(inner))),
        _ => None,
    }
}

fn wrap_fix(diagnostic: Diagnostic, value: Location, word: &str) -> Diagnostic {
    let insert = |offset, text: &str| Edit::new(value.file.at(Span::at(offset)), text);
    let edits = [
        insert(value.span.start, &format!("{word}(")),
        insert(value.span.end, ")"),
    ];
    diagnostic.with_fix_of_edits(format!("write `{word}(…)`"), edits)
}
