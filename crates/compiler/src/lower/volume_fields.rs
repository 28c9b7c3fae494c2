//! A volume's shape, and the values of its fields. Their ranges are for the bake to check.

use wavesmith::Ratio;
use wavesmith::authoring::{Axis, Unit};
use wavesmith_syntax::{ExprKind, Statement};

use super::copies::text_size;
use super::{Body, Lowerer};
use crate::Code;
use crate::eval::{Node, Role};
use crate::vocabulary::BlockKind;
use crate::volume::{Shape, Written};

impl<'a> Lowerer<'a> {
    pub(super) fn volume_shape(&mut self, body: &mut Body<'a>) -> Option<Shape> {
        let [sphere, prism] = ["sphere", "prism"].map(|keyword| self.single(body, keyword));
        let keyword = |statement: &Statement| body.file.at(statement.keyword.span);
        let written = [body.key("box"), sphere.map(keyword), prism.map(keyword)];
        self.at_most_one(&written, "a volume has one shape; make a volume for each");

        let corners = self.written(body, "box", |this, node| {
            this.region(node).map(|region| [region.min, region.max])
        });
        let sphere = sphere.and_then(|statement| {
            let body = &mut self.open(body.file, statement, None, BlockKind::Sphere);
            let centre = self.field(body, "centre", Self::position);
            let radius = self.written(body, "radius", Self::fine_length)?;
            Some(Shape::Sphere {
                centre: centre?,
                radius,
            })
        });
        let prism = prism.and_then(|statement| {
            let body = &mut self.open(body.file, statement, None, BlockKind::Prism);
            let outline = self.written(body, "outline", Self::outline);
            let bottom = self.field(body, "bottom", Self::length);
            let top = self.written(body, "top", Self::length)?;
            Some(Shape::Prism {
                outline: outline?,
                bottom: bottom?,
                top,
            })
        });
        corners.map(Shape::Box).or(sphere).or(prism)
    }

    /// A corner is on the ground plane. One with three numbers is a position, whose height does not count.
    fn outline(&mut self, node: Node<'a>) -> Option<Vec<[i32; 2]>> {
        let items = self.items(node)?;
        let corner = |corner: Node<'a>| {
            let corner = corner.in_role(Role::Phrase("a corner of an outline"));
            let axes = match self.coordinates(corner)?.len() {
                2 => Axis::Z.ground(),
                _ => self.blueprint.script.up.ground(),
            };
            self.position(corner)
                .map(|position| axes.map(|axis| position[axis]))
        };
        let corners: Vec<_> = items.into_iter().map(corner).collect();
        corners.into_iter().collect()
    }

    /// A field's value with its place.
    pub(super) fn written<T>(
        &mut self,
        body: &mut Body<'a>,
        name: &'static str,
        read: impl FnOnce(&mut Self, Node<'a>) -> Option<T>,
    ) -> Option<Written<T>> {
        self.field(body, name, |this, node| {
            let location = node.at();
            read(this, node).map(|value| Written { value, location })
        })
    }

    pub(super) fn fine_number(&mut self, node: Node<'a>) -> Option<f64> {
        self.fixed(node, Unit::Number).map(float)
    }

    /// A length in the game's units that is not rounded.
    pub(super) fn fine_length(&mut self, node: Node<'a>) -> Option<f64> {
        self.fixed(node, Unit::Number)
            .map(|length| float(length * self.scale))
    }

    pub(super) fn degrees(&mut self, node: Node<'a>) -> Option<f64> {
        let degrees = self.fine_number(node)?;
        let written = self.expand(node)?.written_at();
        if self.sources.slice(written).ends_with('%') {
            let error =
                Code::WrongUnit.error(node.at(), "`max_slope` is in degrees, not a percentage");
            return self.fail(
                error.with_help("write a number from 0, which is level, to 90, which is a wall"),
            );
        }
        Some(degrees)
    }

    /// A path starts from the file that it is written in, even when a constant brings it to another.
    pub(super) fn mesh_path(&mut self, body: &mut Body<'a>) -> Option<Written<String>> {
        self.field(body, "geometry", |this, node| {
            let node = this.expand(node)?;
            match node.kind() {
                ExprKind::Text(path) => {
                    this.copy_if_named(node, text_size(path)).map(|()| Written {
                        value: path.to_string(),
                        location: node.written_at(),
                    })
                }
                _ => this.wrong_form(node, "a path in quotes, such as `\"reef.glb\"`"),
            }
        })
    }
}

/// The same on every machine: both conversions and the division round as IEEE 754 says.
pub(super) fn float(value: Ratio) -> f64 {
    value.numerator() as f64 / value.denominator() as f64
}
