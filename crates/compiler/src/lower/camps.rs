use wavesmith::authoring::{CampDef, Expr, Item, LeashDef};
use wavesmith_syntax::{Name, Statement};

use super::{Body, Lowerer};
use crate::FileId;
use crate::eval::Amount;
use crate::vocabulary::BlockKind;

impl<'a> Lowerer<'a> {
    pub(super) fn lower_camp(&mut self, statement: &'a Statement, name: &'a Name) {
        let mut body = self.open(FileId::ROOT, statement, Some(name), BlockKind::Camp);
        let camp = CampDef {
            table: self.table_field(&mut body),
            slots: self.field(&mut body, "slots", Self::count).unwrap_or(1),
            respawn: self
                .formula_field(&mut body, "respawn", Amount::Wait)
                .unwrap_or(Expr::constant(0)),
            gate: self.formula_field(&mut body, "while", Amount::CONDITION),
            placement: self.placement(&mut body, &mut None),
            leash: self.leash(&mut body),
        };
        self.place(Item::Camp(self.blueprint.script.camps.len()), body);
        self.blueprint.script.camps.push(camp);
    }

    fn leash(&mut self, camp: &mut Body<'a>) -> Option<LeashDef> {
        let statement = self.single(camp, "leash")?;
        let mut body = self.open(FileId::ROOT, statement, None, BlockKind::Leash);
        let [tether, limit] = ["tether", "break"].map(|name| {
            self.field(&mut body, name, |this, node| {
                let length = this.length(node)?;
                this.distance(node, length)
            })
        });
        let patience = self.field(&mut body, "patience", Self::ticks);
        let heals = self.field(&mut body, "heals", Self::switch).unwrap_or(true);
        camp.record("leash", body.mapped.whole);
        camp.record("leash.tether", body.mapped.field("tether")?);
        camp.record("leash.break", body.mapped.field("break")?);
        Some(LeashDef {
            tether: tether?,
            limit: limit?,
            patience,
            heals,
        })
    }
}
