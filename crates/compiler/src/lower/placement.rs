//! The fields that say where: `spots`, `near`, `spread` and the shapes.

use wavesmith::authoring::{Band, ComputedLength, Placement, PlacementPart, Shape, Unit};
use wavesmith::{Anchor, Line, Ratio};
use wavesmith_syntax::{ExprKind, Statement};

use super::{Body, Lowerer};
use crate::eval::{Amount, Node};
use crate::vocabulary::BlockKind;
use crate::{Code, Location};

/// Where lengths go that are read as the level plays; `None` where they must be fixed.
type Computed = Option<Vec<ComputedLength>>;

impl<'a> Lowerer<'a> {
    /// Everything but a `line`.
    pub(super) fn placement(&mut self, body: &mut Body<'a>, computed: &mut Computed) -> Placement {
        let shapes = [
            self.keyword_at(body, "line"),
            self.keyword_at(body, "ring"),
            body.key("offsets"),
        ];
        self.at_most_one(
            &shapes,
            "a group stands in one shape: a line, a ring or offsets",
        );
        let ring = self.single(body, "ring").and_then(|ring| {
            let mut ring = self.open(body.file, ring, None, BlockKind::Ring);
            let radius = self.field(&mut ring, "radius", |this, node| {
                let radius = this.moving_length(node, PlacementPart::Size, computed)?;
                this.distance(node, radius).map(|_| radius)
            })?;
            body.record("ring", ring.mapped.whole);
            Some(Shape::Ring { radius })
        });
        Placement {
            spots: self.field(body, "spots", |this, node| this.spots(node, computed)),
            near: self.field(body, "near", |this, node| this.band(node, computed)),
            spread: self.field(body, "spread", |this, node| this.spread(node, computed)),
            shape: self.field(body, "offsets", Self::offsets).or(ring),
        }
    }

    pub(super) fn keyword_at(&self, body: &Body<'a>, keyword: &str) -> Option<Location> {
        let (_, statement) = body.statements.iter().find(|(it, _)| *it == keyword)?;
        Some(body.file.at(statement.keyword.span))
    }

    /// The `line` of an entry or a spawn. A spawn's has a count of 1, and a spread only if one was written.
    pub(super) fn line(
        &mut self,
        owner: &mut Body<'a>,
        statement: &'a Statement,
        kind: BlockKind,
        computed: &mut Computed,
    ) -> Option<Line> {
        let mut body = self.open(owner.file, statement, None, kind);
        self.at_most_one(
            &[owner.key("spread"), body.key("spread")],
            "give the spread once",
        );
        let count = match kind {
            BlockKind::EntryLine => self.field(&mut body, "count", Self::line_count),
            _ => Some((1, 1)),
        };
        let direction = self.field(&mut body, "direction", Self::exact_vector);
        let step = self.field(&mut body, "gap", |this, node| {
            this.step(node, direction, computed)
        });
        let spread = self.field(&mut body, "spread", |this, node| {
            this.spread(node, computed)
        });
        let anchor = self.field(&mut body, "anchor", |this, node| {
            Some(
                [Anchor::Start, Anchor::Centre, Anchor::End]
                    [this.choice(node, &["start", "centre", "end"])?],
            )
        });
        owner.record("line", body.mapped.whole);
        for name in [
            "line.count",
            "line.direction",
            "line.gap",
            "line.spread",
            "line.anchor",
        ] {
            if let Some(at) = body.mapped.field(&name["line.".len()..]) {
                owner.record(name, at);
            }
        }
        // With stand-ins for the rest, what is sound still meets the load checks.
        let ((min, max), (direction, gap)) = (count.unwrap_or((1, 1)), step.unwrap_or_default());
        let line = Line::new(min, max, direction, gap).spread(spread.unwrap_or_default());
        Some(line.anchored(anchor.unwrap_or_default()))
    }

    fn line_count(&mut self, node: Node<'a>) -> Option<(u32, u32)> {
        let count = self.amount(node, Amount::Count(0))?;
        let bounds = count
            .bounds()
            .or_else(|| self.require_fixed(node, &count).map(|it| (it, it)));
        bounds.map(|(min, max)| (min.floor() as u32, max.floor() as u32))
    }

    /// A line's direction and gap in whole numbers. A direction such as `(1, 0.5)` takes the gap into itself.
    fn step(
        &mut self,
        gap: Node<'a>,
        direction: Option<[Ratio; 3]>,
        computed: &mut Computed,
    ) -> Option<([i32; 3], i32)> {
        let direction = direction.unwrap_or_default();
        let (factor, length) = if direction.iter().all(|it| it.is_whole()) {
            (
                Ratio::ONE,
                self.moving_length(gap, PlacementPart::Size, computed)?,
            )
        } else {
            (self.fixed(gap, Unit::Number)? * self.scale, 1)
        };
        let [x, y, z] = direction.map(|part| self.game_length(gap, part * factor));
        Some(([x?, y?, z?], length))
    }

    /// A vector, or one length for both axes of the ground.
    fn spread(&mut self, node: Node<'a>, computed: &mut Computed) -> Option<[i32; 3]> {
        if matches!(
            self.expand(node)?.kind(),
            ExprKind::Vector(_) | ExprKind::List(_) | ExprKind::Text(_)
        ) {
            return self.moving_position(node, PlacementPart::Spread, computed);
        }
        let mut spread = [0; 3];
        for axis in self.blueprint.script.up.ground() {
            let part = PlacementPart::Spread(crate::eval::AXES[axis]);
            spread[axis] = self.moving_length(node, part, computed)?;
        }
        Some(spread)
    }

    fn band(&mut self, node: Node<'a>, computed: &mut Computed) -> Option<Band> {
        let band = self.expand(node)?;
        let mut end = |this: &mut Self, node, part| {
            let before = computed.as_ref().map(Vec::len);
            let length = this.moving_length(node, part, computed)?;
            // Whatever a computed far end gives, the load checks must not find the band empty.
            let is_computed = computed.as_ref().map(Vec::len) != before;
            match part {
                PlacementPart::NearMax if is_computed => Some(i32::MAX as u32),
                _ => this.distance(node, length),
            }
        };
        let (min, max) = match band.kind() {
            ExprKind::Range {
                start, end: far, ..
            } => (
                end(self, band.child(start), PlacementPart::NearMin),
                far.as_ref().map_or(Some(u32::MAX), |far| {
                    end(self, band.child(far), PlacementPart::NearMax)
                }),
            ),
            ExprKind::Draw { .. } | ExprKind::Ramp { .. } => {
                return self.wrong_joint(band, "a span such as `30..80`", &[".."]);
            }
            _ => (Some(0), end(self, node, PlacementPart::NearMax)),
        };
        Some(Band {
            min: min?,
            max: max?,
            includes_max: !matches!(band.kind(), ExprKind::Range { .. }),
        })
    }

    fn offsets(&mut self, node: Node<'a>) -> Option<Shape> {
        let offsets: Vec<_> = self
            .items(node)?
            .into_iter()
            .map(|it| self.position(it))
            .collect();
        if offsets.is_empty() {
            let error = Code::EmptyList.error(node.at(), "`offsets` is empty");
            return self
                .fail(error.with_help("list where each member stands, as in `[(0, 0), (10, 0)]`"));
        }
        offsets
            .into_iter()
            .collect::<Option<_>>()
            .map(Shape::Offsets)
    }
}
