//! Scripts see lengths as the level's file writes them, and times in seconds. The runtime has whole
//! numbers: lengths times `position_scale`, and ticks.

use godot::prelude::*;
use wavesmith::authoring::Unit;
use wavesmith::{Level, Ratio, Region, Spots};

/// A float becomes a fraction over this, so that 0.8 is exactly the level's `80%`.
const DENOMINATOR: i64 = 1_000_000;

#[derive(Clone, Copy)]
pub struct Units {
    pub scale: f64,
    tick_rate: u32,
}

/// The points and boxes in a script's array.
#[derive(Clone, Default)]
pub struct SpotList {
    pub points: Vec<[i32; 3]>,
    pub regions: Vec<Region>,
}

impl SpotList {
    pub fn as_spots(&self) -> Spots<'_> {
        Spots {
            points: &self.points,
            regions: &self.regions,
        }
    }
}

impl Units {
    pub fn of(level: &Level) -> Self {
        Self {
            scale: level.blueprint().scale.map_or(1.0, Ratio::to_f64),
            tick_rate: level.tick_rate(),
        }
    }

    pub fn seconds(self, ticks: u64) -> f64 {
        ticks as f64 / f64::from(self.tick_rate)
    }

    pub fn length(self, scaled: Ratio) -> f64 {
        scaled.to_f64() / self.scale
    }

    pub fn position(self, scaled: [i32; 3]) -> Vector3 {
        Vector3::from_array(scaled.map(|axis| (f64::from(axis) / self.scale) as real))
    }

    fn scaled(self, position: [impl Into<f64>; 3]) -> Result<[i32; 3], String> {
        let position = position.map(Into::into);
        if !position.iter().all(|axis| axis.is_finite()) {
            return Err(format!("the position {position:?} is not finite"));
        }
        Ok(position.map(|axis| (axis * self.scale).round() as i32))
    }

    pub fn point(self, point: &Variant) -> Result<[i32; 3], String> {
        match point.get_type() {
            VariantType::VECTOR2 => self.scaled(flat(point.to()).to_array()),
            VariantType::VECTOR3 => self.scaled(point.to::<Vector3>().to_array()),
            VariantType::VECTOR2I => {
                let Vector2i { x, y } = point.to();
                self.scaled([x, y, 0])
            }
            VariantType::VECTOR3I => self.scaled(point.to::<Vector3i>().to_array()),
            _ => Err(format!("a position is a Vector2 or a Vector3, not {point}")),
        }
    }

    pub fn spots(self, spots: &AnyArray) -> Result<SpotList, String> {
        let mut list = SpotList::default();
        for spot in spots.iter_shared() {
            let aabb = match spot.get_type() {
                VariantType::AABB => spot.to(),
                VariantType::RECT2 => flat_box(spot.to()),
                VariantType::RECT2I => flat_box(spot.to::<Rect2i>().to_rect2()),
                _ => {
                    list.points.push(self.point(&spot)?);
                    continue;
                }
            };
            let aabb = Aabb::abs(aabb);
            let [min, max] = [aabb.position, aabb.end()].map(|it| self.scaled(it.to_array()));
            list.regions.push(Region::new(min?, max?));
        }
        Ok(list)
    }

    /// What a script's value of this unit is multiplied by, to give the runtime's.
    fn factor(self, unit: Unit) -> Ratio {
        match unit {
            Unit::Number | Unit::Condition => Ratio::new(1, 1),
            Unit::Duration => Ratio::new(self.tick_rate.into(), 1),
            Unit::Rate => Ratio::new(1, self.tick_rate.into()),
        }
    }

    pub fn signal_from_script(self, value: &Variant, unit: Unit) -> Result<Ratio, String> {
        let number = match value.get_type() {
            VariantType::BOOL => value.to::<bool>().into(),
            VariantType::INT => Ratio::new(value.to(), 1),
            VariantType::FLOAT if value.to::<f64>().is_finite() => {
                let numerator = (value.to::<f64>() * DENOMINATOR as f64).round();
                Ratio::new(numerator as i64, DENOMINATOR)
            }
            _ => return Err(format!("a signal is a number or a bool, not {value}")),
        };
        Ok(number * self.factor(unit))
    }

    pub fn signal_for_script(self, value: Ratio, unit: Unit) -> Variant {
        match unit {
            Unit::Condition => (value.numerator() != 0).to_variant(),
            Unit::Number => number(value),
            Unit::Duration | Unit::Rate => (value / self.factor(unit)).to_f64().to_variant(),
        }
    }
}

/// An `int` if it is whole, and otherwise a `float`.
pub fn number(value: Ratio) -> Variant {
    if value.is_whole() {
        value.floor().to_variant()
    } else {
        value.to_f64().to_variant()
    }
}

fn flat(point: Vector2) -> Vector3 {
    Vector3::new(point.x, point.y, 0.0)
}

fn flat_box(rect: Rect2) -> Aabb {
    Aabb::new(flat(rect.position), flat(rect.size))
}
