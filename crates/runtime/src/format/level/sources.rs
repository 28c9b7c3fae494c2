//! The stored forms of spawns, camps and places.

use alloc::string::String;
use alloc::vec::Vec;

use super::forms::{enum_forms, struct_forms};
use crate::base::{GameSpotsId, Kind, LabelId, NamedEntryId, PlacesId, Ratio, TableId, WithId};
use crate::model::{
    Anchor, Axis, Band, CampDef, Cast, ComputedLength, Count, Expr, LeashDef, LiveBand, NamedEntry,
    Pacing, PickSpot, Placement, PlacementPart, Places, Price, Property, Region, Shape, SpawnDef,
    SpotsRef,
};

struct_forms! {
    SpawnDef {
        1: count: Count, 2: cast: Cast, 3: label: Option<LabelId>, 4: delay: Option<Expr>,
        5: pacing: Option<Pacing>, 6: batch: Option<Expr>, 7: cap: Option<Expr>, 8: support: bool,
        9: gate: Option<Expr>, 10: speed: Option<Expr>, 11: placement: Placement,
        12: computed: Vec<ComputedLength>, 13: values: Vec<Expr>, 64: spend: Option<Vec<Price>>,
        65: warn: Option<Expr>;
        with: Vec<Property>, use_name: String
    }
    ComputedLength { 1: part: PlacementPart, 2: value: Expr }
    NamedEntry { 1: id: u32, 2: kind: Kind as kind_number, 3: cost: u32 }
    CampDef {
        1: table: TableId, 2: slots: u32, 3: respawn: Expr, 4: gate: Option<Expr>,
        5: placement: Placement, 6: leash: Option<LeashDef>, 64: with: Option<WithId>,
        65: warn: Option<Expr>;
        name: String
    }
    LeashDef { 1: tether: u32, 2: limit: u32, 3: patience: Option<u64>, 4: heals: bool }
    Places { 1: points: Vec<[i32; 3]>, 2: regions: Vec<Region>; name: String }
    Placement {
        1: spots: Option<SpotsRef>, 2: near: Option<Band>, 3: spread: Option<[i32; 3]>,
        4: shape: Option<Shape>, 64: live_near: Option<LiveBand>, 65: pick_spot: Option<PickSpot>,
    }
    Band { 1: min: u32, 2: max: u32, 3: includes_max: bool }
    LiveBand { 1: min: Expr, 2: max: Expr }
    Price { 1: kind: Kind as kind_number, 2: price: Ratio }
}

enum_forms! {
    Cast { 0: Named(entries: Vec<NamedEntryId>), 1: Table(table: TableId) }
    Pacing { 0: Every(time: Expr), 1: Over(time: Expr) }
    PlacementPart { 0: Shift(axis: Axis), 1: Spread(axis: Axis), 2: NearMin, 3: NearMax, 4: Size }
    SpotsRef { 0: Game(set: GameSpotsId), 1: Own(set: PlacesId) }
    Shape {
        0: Line { direction: [i32; 3], gap: i32, anchor: Anchor }, 1: Ring { radius: i32 },
        2: Offsets(offsets: Vec<[i32; 3]>),
    }
    PickSpot { 0: Random, 1: Shuffled, 2: InTurn, 3: Vacant }
    Axis { 0: X, 1: Y, 2: Z }
}
