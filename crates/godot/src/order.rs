use godot::prelude::*;
use wavesmith::{Director, NO_SPOT, ONE, SpawnOrder};

use crate::arguments::{from_ticket, or_minus_one, to_int, to_ticket};
use crate::properties::dictionary;
use crate::units::Units;

/// Tells the game to spawn something now.
///
/// A [WavesmithSpawner] carries out orders by itself. To carry them out yourself, see
/// [signal WavesmithSpawner.ordered].
#[derive(GodotClass)]
#[class(init, tool)]
pub struct WavesmithSpawnOrder {
    /// What to spawn.
    #[var]
    kind: StringName,
    /// How many to spawn.
    #[var]
    count: i64,
    /// Where to spawn, in the lengths that the level's file writes.
    #[var]
    position: Vector3,
    /// The x and y of [member position].
    #[var(get, no_set)]
    position_2d: PhantomVar<Vector2>,
    /// [member position] times the level's `position_scale`: the whole numbers that are the same on every platform.
    #[var]
    exact_position: Vector3i,
    /// The kind's properties, with each `with` over them and each draw made. Durations are in seconds, and rates
    /// are a number a second.
    #[var]
    properties: VarDictionary,
    /// The level's `speed`. What it means is up to the game.
    #[var]
    speed: f64,
    /// Stands for this order in reports. Keep it with each member.
    #[var]
    ticket: Vector3i,
    /// The id of the table's entry that was picked.
    #[var]
    entry: i64,
    /// Which spot was chosen, counting the points and then the boxes; -1 if there was none to choose from.
    #[var]
    spot: i64,
    /// The set that the spot was chosen from, if it has a name.
    #[var]
    spot_set: StringName,
    /// Whether the level takes the spot from those of [method WavesmithDirector.set_spots].
    #[var]
    uses_game_spots: bool,
    /// Orders that belong together, such as those of a line, share this number.
    #[var]
    group: i64,
    /// Which member of the group this order begins with.
    #[var]
    member: i64,
    /// How many members the whole group has.
    #[var]
    members: i64,
    /// For a minion, the ticket of its boss. Otherwise it is zero.
    #[var]
    boss: Vector3i,
    /// For a camp's order, the camp. Otherwise it is empty.
    #[var]
    camp: StringName,
    /// For a camp's order, the slot. Otherwise it is -1.
    #[var]
    slot: i64,
}

#[godot_api]
impl WavesmithSpawnOrder {
    /// See [member position_2d].
    #[func]
    fn get_position_2d(&self) -> Vector2 {
        Vector2::new(self.position.x, self.position.y)
    }

    /// The number that `wave run` and recordings give this order's ticket.
    #[func]
    fn ticket_number(&self) -> i64 {
        to_int(to_ticket(self.ticket).number())
    }
}

impl WavesmithSpawnOrder {
    /// Making a `StringName` takes a lock and a search, so the caller keeps those of the kinds.
    pub fn create(order: &SpawnOrder, director: &Director, kinds: &[StringName]) -> Gd<Self> {
        let level = director.level();
        let name = |name: Option<&str>| name.map(StringName::from).unwrap_or_default();
        Gd::from_object(Self {
            kind: kinds[order.kind.index()].clone(),
            count: order.count.into(),
            position: Units::of(level).position(order.position),
            position_2d: PhantomVar::default(),
            exact_position: Vector3i::from_array(order.position),
            properties: dictionary(director.properties(order)),
            speed: f64::from(order.speed) / f64::from(ONE),
            ticket: from_ticket(order.ticket),
            entry: order.entry.into(),
            spot: or_minus_one(Some(order.spot).filter(|&spot| spot != NO_SPOT)),
            spot_set: name(order.spot_set.map(|set| level.spot_set_name(set))),
            uses_game_spots: order.spot_set.is_none_or(|set| level.spots(set).is_none()),
            group: order.group.into(),
            member: order.member.into(),
            members: order.members.into(),
            boss: order.boss().map(from_ticket).unwrap_or_default(),
            camp: name(order.camp().map(|(camp, _)| level.camp_name(camp))),
            slot: or_minus_one(order.camp().map(|(_, slot)| slot)),
        })
    }
}
