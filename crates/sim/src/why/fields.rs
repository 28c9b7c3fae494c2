//! Gives the present value of each field that depends on play, and says which were read earlier.

use wavesmith::authoring::{
    Blueprint, Expr, Item, Op, Pacing, PhaseDef, PhaseId, PhasePart, RampField, SpawnDef, SpawnId,
    TableId, Unit,
};
use wavesmith::{Activity, CapOwner, Reason, Status};
use wavesmith_compiler::internal::Mapped;

use super::entries;
use super::labels::Labels;
use super::values::Frame;

/// A computed field of a spawn, phase, rule or segment.
struct Field<'a> {
    /// What the answer calls it, such as "its rate".
    title: String,
    /// The source map's name for it.
    key: &'static str,
    expr: &'a Expr,
    form: Form,
}

#[derive(Clone, Copy)]
enum Form {
    /// A number that the director rounds down.
    Count,
    Exact(Unit),
}

/// What the fields of one block have in common.
#[derive(Clone, Copy)]
struct Owner<'a> {
    mapped: Option<&'a Mapped>,
    frame: Frame,
    /// When those that are not live were read.
    moment: &'static str,
}

impl<'a> Field<'a> {
    fn new(title: &str, key: &'static str, expr: Option<&'a Expr>, form: Form) -> Option<Self> {
        Some(Self {
            title: title.to_owned(),
            key,
            expr: expr?,
            form,
        })
    }
}

/// Describes an activity's own fields.
pub(super) fn add_own(labels: &mut Labels<'_>, status: &Status, mapped: Option<&Mapped>) {
    let level = labels.query.director.level().blueprint();
    let is_timed = matches!(status.reason, Reason::NotUntil(_));
    let duration = |title, key, expr| {
        Vec::from_iter(Field::new(title, key, expr, Form::Exact(Unit::Duration)))
    };
    let (fields, moment) = match status.activity {
        Activity::Spawn { spawn, .. } => (
            spawn_fields(&level.spawns[SpawnId::from_index(spawn as usize)]),
            "the spawn started",
        ),
        Activity::Phase(phase) => (
            phase_fields(&level.phases[PhaseId::from_index(phase as usize)]),
            "the phase started",
        ),
        Activity::Rule { scope, rule, .. } if is_timed => {
            let repeat = level.rules_of(scope)[rule as usize].repeat.as_ref();
            (
                duration("its gap", "every", repeat.map(|it| &it.every)),
                "its last wait started",
            )
        }
        Activity::SegmentEnd(segment) if is_timed => (
            duration("its length", "for", level.segments[segment].length.as_ref()),
            "the segment started",
        ),
        _ => return,
    };
    let frame = Frame::Activity(status.activity);
    for field in fields {
        describe(
            labels,
            &field,
            Owner {
                mapped,
                frame,
                moment,
            },
        );
    }
}

/// Points at the cap that is full. A spawn's own is among its fields if it depends on play.
pub(super) fn add_cap(labels: &mut Labels<'_>, owner: CapOwner) {
    let Some((item, expr)) = cap_of(labels.query.director.level().blueprint(), owner) else {
        return;
    };
    let mapped = labels.query.source.item(item);
    let (frame, moment) = match owner {
        CapOwner::Segment(segment) => (
            Frame::Activity(Activity::SegmentEnd(segment)),
            "the segment started",
        ),
        _ => (Frame::TopLevel, "the level started"),
    };
    if let Some(field) = Field::new("the cap", "cap", expr, Form::Count) {
        describe(
            labels,
            &field,
            Owner {
                mapped,
                frame,
                moment,
            },
        );
    }
    labels.quote("the cap is", mapped.and_then(|it| it.field("cap")));
}

/// What declares a cap, and its formula if it has one.
pub(crate) fn cap_of(level: &Blueprint, owner: CapOwner) -> Option<(Item, Option<&Expr>)> {
    Some(match owner {
        CapOwner::Segment(segment) => (
            Item::Segment(segment.index()),
            level.segments[segment].cap.as_ref(),
        ),
        CapOwner::Table(table) => {
            let def = level.tables.get(TableId::from_index(table as usize))?;
            (Item::Table(table as usize), def.live_cap.as_ref())
        }
        CapOwner::Entry(id) => {
            entries::find(level, id).map(|(item, def)| (item, def.live_cap.as_ref()))?
        }
        CapOwner::Spawn(spawn) => (Item::Spawn(spawn as usize), None),
        _ => (Item::Level, level.computed_cap.as_ref()),
    })
}

fn spawn_fields(spawn: &SpawnDef) -> Vec<Field<'_>> {
    let [number, duration] = [Unit::Number, Unit::Duration].map(Form::Exact);
    let count = match spawn.spend {
        Some(_) => Field::new("its budget", "count", spawn.count.exact(), number),
        None => Field::new("its count", "count", spawn.count.exact(), Form::Count),
    };
    let pacing = spawn.pacing.as_ref().and_then(|pacing| match pacing {
        Pacing::Every(gap) => Field::new("its gap", "every", Some(gap), duration),
        Pacing::Over(length) => Field::new("its length", "over", Some(length), duration),
    });
    let others = [
        Field::new("its cap", "cap", spawn.cap.as_ref(), Form::Count),
        Field::new("its batch", "batch", spawn.batch.as_ref(), Form::Count),
        Field::new("its speed", "speed", spawn.speed.as_ref(), number),
    ];
    [count, pacing]
        .into_iter()
        .chain(others)
        .flatten()
        .collect()
}

fn phase_fields(phase: &PhaseDef) -> Vec<Field<'_>> {
    let ramps = phase.computed.iter().filter_map(|field| {
        let ([key, from, to], unit) = match field.part.ramp()? {
            RampField::Rate => (["rate", "rate.from", "rate.to"], Unit::Rate),
            RampField::Group => (["group", "group.from", "group.to"], Unit::Number),
            RampField::Speed => (["speed", "speed.from", "speed.to"], Unit::Number),
        };
        let (title, key) = match field.part {
            PhasePart::From(_) => (format!("its first {key}"), from),
            PhasePart::To(_) => (format!("its last {key}"), to),
            _ => (format!("its {key}"), key),
        };
        Field::new(&title, key, Some(&field.value), Form::Exact(unit))
    });
    let total = Field::new("its total", "total", phase.total.as_ref(), Form::Count);
    ramps.chain(total).collect()
}

/// Says nothing of a field that would be the same whenever it was read.
fn describe(labels: &mut Labels<'_>, field: &Field<'_>, owner: Owner<'_>) {
    let (ops, is_live) = (&field.expr.ops, field.expr.is_live());
    let changes = |op: &Op| op.arity() == 0 && !matches!(op, Op::Number(_) | Op::Round);
    if !is_live && !ops.iter().any(changes) {
        return;
    }
    labels.values.involve(ops);
    let value = match field.form {
        Form::Count => {
            (labels.values.read(ops, owner.frame)).map(|value| value.floor().max(0).to_string())
        }
        Form::Exact(unit) => labels.values.text(ops, unit, owner.frame),
    };
    let at = owner.mapped.and_then(|mapped| mapped.field(field.key));
    let subject = match at {
        Some(at) => format!("{} `{}`", field.title, labels.query.source.quote(at)),
        None => field.title.clone(),
    };
    let moment = owner.moment;
    let message = match (is_live, value) {
        (true, Some(value)) => format!("{subject} is {value} now"),
        (true, None) => format!("{subject} is drawn for each group"),
        (false, Some(value)) => {
            format!("{subject} was read as {moment}; read now, it would be {value}")
        }
        (false, None) => format!("{subject} was read as {moment}"),
    };
    labels.add(at, message);
}
