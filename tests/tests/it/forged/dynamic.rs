//! The load checks of what version 2 of an asset adds.

use wavesmith::authoring::{
    Action, Blueprint, Contents, Count, Expr, Formula, Id, Op, PropertyValue, Scope, Subject, Term,
    Unit,
};
use wavesmith::{DirectorError, Ratio};
use wavesmith_compiler::{Sources, compile};

const LEVEL: &str = "
    signal n: 1
    kind a { hp: 1, price: 2 }
    with { hp: base(hp) * n }
    table inner { pick: in_turn, entry s { squad { a: 2 } } }
    table outer { near: live(n..9), entry via { table: inner, while: held(n > 0) > 1s } }
    segment night {
      segment first { spawn 9 from outer { spend: price } }
      segment second { for: 1s }
    }";

#[track_caller]
fn refused(words: &str, edit: impl Fn(&mut Blueprint)) {
    let level = compile(&Sources::new("level.wave", LEVEL)).level.unwrap();
    let mut blueprint = level.blueprint().clone();
    edit(&mut blueprint);
    let result = blueprint.build();
    assert!(
        matches!(result, Err(DirectorError::Malformed { cause }) if cause.contains(words)),
        "{result:?} does not say {words:?}"
    );
}

fn id<I: Id>(index: usize) -> I {
    I::new(index)
}

fn live_draw() -> Option<Expr> {
    Some(vec![Op::Time, Op::Chance, Op::Live].into())
}

#[test]
fn tables_and_squads_hold_what_exists_and_form_no_circle() {
    for (words, contents) in [
        ("does not exist", Contents::Table(id(2))),
        ("does not exist", Contents::Squad(Vec::new())),
        ("circle", Contents::Table(id(1))),
    ] {
        refused(words, |it| {
            it.tables[id(0)].entries[0].contents = Some(contents.clone())
        });
    }
    refused("does not exist", |it| it.named_entries = Vec::new().into());
}

#[test]
fn a_budget_has_an_end_and_a_price_for_each_kind() {
    refused("`spend`", |it| it.spawns[id(0)].spend = Some(Vec::new()));
    refused("`spend`", |it| it.spawns[id(0)].count = Count::Endless);
    refused("`spend`", |it| {
        it.spawns[id(0)].spend.as_mut().unwrap()[0].price = Ratio::ZERO
    });
}

#[test]
fn what_is_read_on_every_tick_holds_no_draw() {
    refused("a draw", |it| it.computed_cap = live_draw());
    refused("a draw", |it| it.spawns[id(0)].cap = live_draw());
    refused("a draw", |it| it.tables[id(1)].live_cap = live_draw());
    refused("a draw", |it| {
        it.tables[id(1)].entries[0].gate = live_draw()
    });
    refused("a draw", |it| {
        it.timers[id(0)].condition = live_draw().unwrap()
    });
    refused("not random", |it| {
        it.tables[id(0)].entries[0].live_weight = Some(Expr::constant(1))
    });
    refused("no band", |it| it.tables[id(1)].placement.near = None);
}

#[test]
fn timers_and_inner_segments_stand_where_they_can() {
    refused("`held`", |it| {
        it.timers[id(0)].scope = Scope::Segment(id(3))
    });
    refused("`held`", |it| {
        it.timers[id(0)].condition = vec![Op::Held(id(0))].into()
    });
    for outer in [1, 2, 3] {
        refused("holds it", |it| it.segments[id(2)].outer = Some(id(outer)));
    }
}

#[test]
fn an_op_stands_only_where_it_has_a_meaning() {
    let table = Subject::Table(id(0));
    for op in [
        Op::Held(id(1)),
        Op::Base(0),
        Op::Value(0),
        Op::Dead(table),
        Op::Killed(Subject::Table(id(2))),
    ] {
        refused("an expression reads", |it| {
            it.computed_cap = Some(vec![op].into())
        });
    }
    refused("an action uses", |it| {
        it.segments[id(1)].rules[0]
            .actions
            .push(Action::Dismiss(table))
    });
    refused("`with`", |it| it.with = Some(id(1)));
    for op in [Op::Time, Op::Base(1), Op::Value(1)] {
        let (expr, bases) = (Expr::from(vec![op]), vec!["hp".into()]);
        let value = PropertyValue::Scalar(
            Unit::Number,
            Term::Formula(Box::new(Formula { expr, bases })),
        );
        refused("a property", |it| {
            it.withs[id(0)].properties[0].value = value.clone()
        });
    }
}

/// No source gives these, and the load checks let them pass.
#[test]
fn a_choice_among_nothing_and_an_else_past_the_end_are_harmless() {
    let level = compile(&Sources::new("level.wave", LEVEL)).level.unwrap();
    for op in [Op::Nth(0), Op::Curve(0)] {
        let mut blueprint = level.blueprint().clone();
        blueprint.computed_cap = Some(vec![Op::Time, op, Op::Live].into());
        blueprint.segments[id(1)].rules[0]
            .actions
            .insert(0, Action::Else { length: u32::MAX });
        let mut director = wavesmith::Director::from_level(&blueprint.build().unwrap(), 0);
        director.fast_forward(70, &wavesmith::Spots::EMPTY);
        assert!(director.is_finished());
    }
}
