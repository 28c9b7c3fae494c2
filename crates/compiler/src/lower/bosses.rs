use wavesmith::authoring::{Action, BossDef, Scope, StageDef};
use wavesmith_syntax::{Head, Name, Statement};

use super::{Body, Lowerer, Space, did_you_mean};
use crate::eval::{Amount, Role};
use crate::vocabulary::BlockKind;
use crate::words::quoted;
use crate::{Code, FileId, SymbolKind};

const FILE: FileId = FileId::ROOT;

impl<'a> Lowerer<'a> {
    pub(super) fn lower_boss(&mut self, statement: &'a Statement, name: &'a Name) {
        let boss = self.blueprint.script.bosses.len() as u32;
        let body = self.open(FILE, statement, Some(name), BlockKind::Boss);
        let kind = self.boss_kind(name, boss);
        let mut stages = Vec::new();
        for (_, statement) in &body.statements {
            stages.extend(self.stage(statement, boss, stages.len() as u32));
        }
        let on_death = self.on_death(&body, boss);
        self.blueprint.script.bosses.push(BossDef {
            kind,
            stages,
            on_death,
        });
        self.map.bosses.push(self.close(body));
    }

    /// Gives a kind of its own to a boss whose kind is unknown or taken, so that its stages are still checked.
    fn boss_kind(&mut self, name: &Name, boss: u32) -> u32 {
        let kind = self.resolve(FILE, name, Space::Kind).and_then(|kind| {
            let first = *self.bosses.entry(kind).or_insert(boss);
            if first == boss {
                return Some(kind);
            }
            let message = format!("there is already a boss for {}", quoted(&name.text));
            self.fail(
                Code::DuplicateName
                    .error(FILE.at(name.span), message)
                    .with_label(
                        self.map.bosses[first as usize].name,
                        "it is first declared here",
                    )
                    .with_help("put all of its stages in one block"),
            )
        });
        kind.unwrap_or_else(|| self.stand_in_kind())
    }

    fn stage(&mut self, statement: &'a Statement, boss: u32, stage: u32) -> Option<StageDef> {
        let Head::Stage { name, condition } = &statement.head else {
            return None;
        };
        self.define(
            Space::Stage(boss),
            SymbolKind::Stage,
            FILE,
            statement,
            name,
            stage as usize,
        );
        self.blueprint.names.stages.push(name.text.clone());
        let mut body = self.open(FILE, statement, Some(name), BlockKind::Stage);
        if let Some(condition) = condition {
            body.add_head(
                statement,
                "when",
                condition,
                Role::Phrase("a stage's `when`"),
            );
        }
        let scope = Scope::Stage { boss, stage };
        let when = self.formula_field(&mut body, "when", Amount::CONDITION);
        let rules = self.lower_rules(scope, &body);
        self.map.scopes.insert(scope, self.close(body));
        Some(StageDef { when, rules })
    }

    fn on_death(&mut self, boss_body: &Body<'a>, boss: u32) -> Vec<Action> {
        let Some(statement) = self.single(boss_body, "on") else {
            return Vec::new();
        };
        if let Head::On { event } = &statement.head
            && event.text != "death"
        {
            let message = format!(
                "a boss has `on death`, but no {}",
                quoted(&format!("on {}", event.text))
            );
            let error = Code::UnknownWord.error(FILE.at(event.span), message);
            let error = match self.speller.within(&event.text, 2, ["death"]) {
                Some(meant) => did_you_mean(error, meant),
                None => error.with_help("for anything else, use a stage or a `when` rule"),
            };
            self.head(statement, |this| this.fail::<()>(error));
        }
        let body = self.open(FILE, statement, None, BlockKind::Actions);
        let actions = self.actions(&body);
        self.map
            .scopes
            .insert(Scope::Death { boss }, self.close(body));
        actions
    }
}
