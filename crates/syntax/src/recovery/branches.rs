//! Repairs `else`, which is the only item whose meaning depends on the item before it.

use super::heads::{Place, pass_head};
use super::{Pieces, Recovery};
use crate::error::{edit, syntax_error};
use crate::piece::{Piece, starts_with};
use crate::scan::Kind;
use crate::{Code, Span};

/// Follows the blocks of a text, to know where an `else` may stand.
#[derive(Default)]
pub(super) struct Branches {
    /// Whether the last item is an `if` or an `else if`.
    after_if: bool,
    /// The same for the item of each open block.
    outer: Vec<bool>,
}

impl Branches {
    pub fn depth(&self) -> usize {
        self.outer.len()
    }

    pub fn after_if(&self) -> bool {
        self.after_if
    }

    /// Takes a brace or a separator.
    pub fn pass(&mut self, piece: &Piece) {
        match piece.kind {
            Kind::OpenBrace => self.outer.push(std::mem::take(&mut self.after_if)),
            Kind::CloseBrace => self.after_if = self.outer.pop().unwrap_or(false),
            _ => {}
        }
    }

    /// Takes a repaired head, which may have become several items. Only the last of them counts.
    pub fn start_item(&mut self, mut head: &[Piece]) {
        while !head.is_empty() {
            if let [first, rest @ ..] = pass_head(&mut head) {
                self.after_if = first.is("if") && !starts_with(rest, &[Kind::Colon]);
            }
            if let [end, rest @ ..] = head {
                self.pass(end);
                head = rest;
            }
        }
    }
}

impl<'a> Recovery<'a> {
    /// Repairs the start of a head that is an `else`, or was meant as one. The `else` of an `else if` moves to
    /// `out`, so that what remains is repaired as any `if` is.
    pub(super) fn repair_else(
        &mut self,
        head: &mut Pieces<'a>,
        place: Place,
        after_if: bool,
        out: &mut Pieces<'a>,
    ) {
        let follows_brace = out.last().is_some_and(|it| it.kind == Kind::CloseBrace);
        // A word on a new line may be a field, or the name of a group.
        if !follows_brace && starts_with(&head[1..], &[Kind::Colon]) && !place.has_block {
            return;
        }
        if after_if {
            self.respell_else(head, place);
        }
        if !head[0].is("else") {
            return;
        }
        if after_if {
            self.complete_else(head, place, out);
        } else if !starts_with(&head[1..], &[Kind::Colon])
            && (follows_brace || head.len() > 1 || !place.has_block)
        {
            self.stray_else(head, place, follows_brace, out);
        }
    }

    /// `elif`, `Else` and `otherwise`
    fn respell_else(&mut self, head: &mut Pieces<'a>, place: Place) {
        let span = head[0].span;
        let word = head[0].text.to_lowercase();
        let meant = match &*word {
            _ if head[0].is("else") => return,
            "elif" | "elsif" | "elseif" | "else_if" if head.len() > 1 => "else if",
            "else" => "else",
            "otherwise" | "esle" | "els" if place.has_block => "else",
            _ => return,
        };
        let message = format!("`{}` is written `{meant}`", head[0].text);
        self.report(syntax_error(Code::MisspeltKeyword, span, message).replace_with(meant));
        head[0] = Piece::new(Kind::Word, span, "else");
        if meant == "else if" {
            head.insert(1, Piece::new(Kind::Word, Span::at(span.end), "if"));
        }
    }

    fn complete_else(&mut self, head: &mut Pieces<'a>, place: Place, out: &mut Pieces<'a>) {
        if starts_with(&head[1..], &[Kind::Colon]) {
            let colon = head.remove(1).span;
            let error = syntax_error(Code::MisplacedColon, colon, "no colon goes after `else`");
            self.report(error.fix("remove the `:`", colon, ""));
        }
        let Some(second) = head.get(1).cloned() else {
            return;
        };
        let start = Span::at(second.span.start);
        if second.text.eq_ignore_ascii_case("if") {
            out.push(head.remove(0));
        } else if !place.has_block && self.is_valid(&head[1..], false) {
            let span = second.span.to(head[head.len() - 1].span);
            let end = Span::at(span.end);
            let error = syntax_error(
                Code::MisplacedBlock,
                span,
                "this goes in braces after `else`",
            );
            let edits = vec![edit(start, "{ "), edit(end, " }")];
            self.report(error.with_fix_of_edits("add `{` and `}`", edits));
            head.insert(1, Piece::new(Kind::OpenBrace, start, "{"));
            head.push(Piece::new(Kind::CloseBrace, end, "}"));
        } else if place.has_block {
            let condition = [&[Piece::new(Kind::Word, start, "if")], &head[1..]].concat();
            if self.is_valid(&condition, true) {
                let message = "expected `if` before the condition";
                let error = syntax_error(Code::MissingPart, second.span, message);
                self.report(error.fix("add `if`", start, "if "));
                out.push(head[0].clone());
                *head = condition;
            }
        }
    }

    /// Reads on as if the branch were an `if` of its own, so that what it holds is checked.
    fn stray_else(
        &mut self,
        head: &mut Pieces<'a>,
        place: Place,
        follows_brace: bool,
        out: &mut Pieces<'a>,
    ) {
        let span = head[0].span;
        let error = syntax_error(Code::UnexpectedText, span, "this `else` follows no `if`");
        self.report(error.with_help(
            "`else` comes straight after the block of an `if` or an `else if`; `when` and `at` have none",
        ));
        if follows_brace {
            out.push(Piece::new(Kind::Comma, Span::at(span.start), ","));
        }
        if head.len() > 1 {
            head.remove(0);
        } else if place.has_block {
            let condition = Piece::unreadable(Span::at(span.end));
            *head = vec![Piece::new(Kind::Word, span, "if"), condition];
        } else {
            *head = vec![Piece::unreadable(span)];
        }
    }
}
