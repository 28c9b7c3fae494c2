//! Camps and their leashes.

use wavesmith::authoring::{CampDef, Expr, LeashDef};

use super::placement::{PlacementFields, lower_placement};
use super::{Body, Context, tables, withs};
use crate::eval::{Amount, Evaluator, Node};
use crate::resolve::Item;
use crate::vocabulary::BlockKind;
use crate::vocabulary::fields::{CampFields, LeashFields};

pub(super) fn lower_camp<'a>(cx: &mut Context<'a>, item: &'a Item<'a>) {
    let CampFields {
        table,
        slots,
        respawn,
        r#while,
        warn,
        spots,
        pick_spot,
        near,
        spread,
    } = CampFields::NAMES;
    let placement = PlacementFields {
        spots,
        pick_spot,
        near,
        spread,
        offsets: None,
    };
    let mut body = Body::open(cx, item, BlockKind::Camp);
    let camp = CampDef {
        name: item.full_name.to_owned(),
        table: tables::table_field(cx, &mut body, table),
        slots: body
            .read(&mut cx.eval, slots, Evaluator::count)
            .unwrap_or(1),
        respawn: body
            .formula(cx, respawn, Amount::Wait)
            .unwrap_or(Expr::constant(0)),
        gate: body.formula(cx, r#while, Amount::CONDITION),
        placement: lower_placement(cx, &mut body, placement, &mut None),
        leash: lower_leash(cx, &mut body),
        with: withs::add_with(cx, &body, withs::Owner::Camp, &[]),
        warn: body.formula(cx, warn, Amount::Wait),
    };
    cx.level.set_camp(item.index, camp, body.close(cx));
}

fn lower_leash<'a>(cx: &mut Context<'a>, camp: &mut Body<'a>) -> Option<LeashDef> {
    let LeashFields {
        tether,
        r#break,
        patience,
        heals,
    } = LeashFields::NAMES;
    let item = camp.single(&mut cx.eval, "leash")?;
    let mut body = Body::open(cx, item, BlockKind::Leash);
    let eval = &mut cx.eval;
    let [near, far] = [tether, r#break].map(|name| body.read(eval, name, distance));
    let patience = body.read(eval, patience, Evaluator::ticks);
    let heals = body.read(eval, heals, Evaluator::switch).unwrap_or(true);
    camp.record("leash", body.mapped.whole);
    camp.record("leash.tether", body.mapped.field(tether)?);
    camp.record("leash.break", body.mapped.field(r#break)?);
    Some(LeashDef {
        tether: near?,
        limit: far?,
        patience,
        heals,
    })
}

fn distance<'a>(eval: &mut Evaluator<'a>, node: Node<'a>) -> Option<u32> {
    let length = eval.length(node)?;
    eval.distance(node, length)
}
