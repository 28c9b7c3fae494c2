//! The fields of the top level.

use std::mem;

use wavesmith::authoring::{Axis, Expr, Unit};
use wavesmith::{Ratio, UNCAPPED};

use super::{Body, Lowerer};
use crate::eval::Amount;

impl<'a> Lowerer<'a> {
    pub(super) fn lower_settings(&mut self, top: &mut Body<'a>) {
        if top.key("tick_rate").is_some() {
            self.lower_tick_rate(top);
        }
        self.bind_values();
        let cap = self.formula_field(top, "cap", Amount::Count(0));
        let fixed = cap.as_ref().and_then(Expr::as_constant);
        self.blueprint.schedule.cap = fixed.map_or(UNCAPPED, |cap| cap.floor() as u32);
        self.blueprint.script.cap = cap.filter(|_| fixed.is_none());
        // If it cannot be read, overlaps are given the benefit of the doubt.
        let overlap = self.field(top, "overlap", Self::switch);
        self.blueprint.schedule.allow_overlap = overlap.unwrap_or(top.key("overlap").is_some());
        let up = self.field(top, "up", |this, node| this.choice(node, &["x", "y", "z"]));
        self.blueprint.script.up = up.map_or(Axis::Z, |axis| [Axis::X, Axis::Y, Axis::Z][axis]);

        let scale = self.field(top, "position_scale", |this, node| {
            match this.fixed(node, Unit::Number)? {
                scale if scale > Ratio::ZERO => Some(scale),
                scale => this.out_of_range(node, node.at(), scale, Unit::Number, "must be above 0"),
            }
        });
        self.scale_is_known = scale.is_some() || top.key("position_scale").is_none();
        self.scale = scale.unwrap_or(Ratio::ONE);
        self.blueprint.script.scale = scale.filter(|&scale| scale != Ratio::ONE);
    }

    /// The tick rate may use constants, and constants that hold a time use the tick rate. So they are first
    /// worked out on trial, at the default rate.
    fn lower_tick_rate(&mut self, top: &mut Body<'a>) {
        let kept = mem::take(&mut self.diagnostics);
        self.bind_values();
        (self.diagnostics, self.copies) = (kept, 0);
        if let Some(tick_rate) = self.field(top, "tick_rate", Self::whole) {
            self.blueprint.schedule.tick_rate = tick_rate;
            if tick_rate > 0 {
                self.tick_rate = tick_rate;
            }
        }
    }
}
