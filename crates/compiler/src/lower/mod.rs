//! The second pass: from a resolved [`Program`] to a blueprint and its source map.
//!
//! An error never stops it. A wrong value is reported and replaced by a placeholder, so that one run finds every
//! error.
//!
//! Spawns, emits, named entries and spot sets are numbered in the order in which they are lowered, and the numbers
//! are part of a level's fingerprint. So the order of the calls in this module, and of the fields that each block
//! reads, must not change.

mod actions;
mod base_formulas;
mod body;
mod bosses;
mod builder;
mod camps;
mod expect_checks;
mod expectations;
mod formulas;
mod inheritance;
mod inner_tables;
mod kind_properties;
mod kinds;
mod nesting;
mod phases;
mod placement;
mod prices;
mod properties;
mod ramps;
mod rules;
mod segments;
mod settings;
mod spawns;
mod spots;
mod squads;
mod tables;
mod timeline;
mod unknown_items;
mod volume_fields;
mod volumes;
mod withs;

use wavesmith::Segment;
use wavesmith::authoring::expectation::Expectation;
use wavesmith::authoring::{Blueprint, Scope};
use wavesmith_syntax::Head;

use crate::eval::{Evaluates, Evaluator};
use crate::readings::Readings;
use crate::report::{Diagnostics, Reporter, Reports};
use crate::resolve::{Item, Program, Symbols};
use crate::volume::Volume;
use crate::{SourceMap, Sources};
use body::Body;
use builder::LevelBuilder;

pub(crate) use actions::WeightAction;
pub(crate) use ramps::ramp_key;

/// What lowering produced, for the checks.
pub(crate) struct Lowered<'a> {
    pub sources: &'a Sources,
    pub program: &'a Program<'a>,
    pub blueprint: Blueprint,
    pub map: SourceMap,
    pub symbols: Symbols<'a>,
    pub diagnostics: Diagnostics,
    /// The bakes that the level needs.
    pub volumes: Vec<Volume>,
    pub expectations: Vec<Expectation>,
    pub readings: Option<Readings>,
    pub weight_actions: Vec<WeightAction>,
    /// Never 0, whatever the file says.
    pub tick_rate: u32,
    /// See [`Reporter::cap_is_lost`].
    pub cap_is_lost: bool,
}

/// What the lowering functions work with.
struct Context<'a> {
    program: &'a Program<'a>,
    eval: Evaluator<'a>,
    level: LevelBuilder,
    spots: spots::SpotSets,
    /// Where the item that is being lowered stands. Each `held` gets a timer of this scope.
    scope: Scope,
    /// Whether the top level can see `round` change.
    has_rounds: bool,
    weight_actions: Vec<WeightAction>,
    segment_withs: Vec<(Segment, &'a Item<'a>)>,
}

impl Context<'_> {
    fn in_scope<T>(&mut self, scope: Scope, lower: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.scope, scope);
        let lowered = lower(self);
        self.scope = outer;
        lowered
    }
}

impl<'a> Evaluates<'a> for Context<'a> {
    fn evaluator(&mut self) -> &mut Evaluator<'a> {
        &mut self.eval
    }
}

impl Reports for Context<'_> {
    fn reporter(&mut self) -> &mut Reporter {
        &mut self.eval.reporter
    }
}

pub(crate) fn lower<'a>(
    sources: &'a Sources,
    program: &'a Program<'a>,
    symbols: Symbols<'a>,
    reporter: Reporter,
    keeps_readings: bool,
) -> Lowered<'a> {
    let mut cx = Context {
        program,
        eval: Evaluator::new(sources, symbols, reporter),
        level: LevelBuilder::new(program),
        spots: spots::SpotSets::default(),
        scope: Scope::Level,
        has_rounds: program.segments.iter().any(|&id| {
            matches!(
                program[id].statement.head,
                Head::Segment {
                    repeat: Some(_),
                    ..
                }
            )
        }),
        weight_actions: Vec::new(),
        segment_withs: Vec::new(),
    };
    cx.eval.readings = keeps_readings.then(Readings::default);
    let mut top = Body::open_root(&mut cx);
    settings::lower_settings(&mut cx, &mut top);
    kinds::lower_kinds(&mut cx);
    spots::lower_spot_sets(&mut cx);
    volumes::lower_volumes(&mut cx);
    tables::lower_tables(&mut cx);
    lower_top_level(&mut cx, &top);
    withs::lower_outer_withs(&mut cx, &top);
    let volumes = volumes::needed_bakes(&mut cx);
    let expectations = expectations::lower_expectations(&mut cx, &top);

    let (blueprint, mut map) = cx.level.finish();
    map.comparisons = cx.eval.comparisons;
    Lowered {
        sources,
        program,
        blueprint,
        map,
        symbols: cx.eval.symbols,
        diagnostics: cx.eval.reporter.diagnostics,
        volumes,
        expectations,
        readings: cx.eval.readings,
        weight_actions: cx.weight_actions,
        tick_rate: cx.eval.units.tick_rate,
        cap_is_lost: cx.eval.reporter.cap_is_lost,
    }
}

/// Lowers what plays: the top level's timeline, and then its segments, bosses, camps and rules in the order of the text.
fn lower_top_level<'a>(cx: &mut Context<'a>, top: &Body<'a>) {
    let quiet = timeline::lower_timeline(cx, None, &cx.program.root, top);
    let mut rules = rules::RuleList::default();
    for &(_, item) in &top.items {
        match &item.statement.head {
            Head::Segment { repeat, .. } => {
                segments::lower_segment(cx, item, repeat.as_ref());
            }
            Head::Boss { .. } => bosses::lower_boss(cx, item),
            Head::Camp { .. } => camps::lower_camp(cx, item),
            _ => rules.add(cx, item),
        }
    }
    let rules = rules.finish(&mut cx.level, Scope::Level);
    cx.level.set_top_level(quiet, rules);
}
