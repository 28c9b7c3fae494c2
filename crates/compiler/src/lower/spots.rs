//! Spot sets: indexes into the game's spots, or the level's own points and boxes.

use std::collections::HashMap;

use wavesmith::Region;
use wavesmith::authoring::{PlacementPart, Places, PlacesId, SpotsRef};
use wavesmith_syntax::{ExprKind, Head};

use super::placement::{Computed, lower_vector};
use super::volumes::{VolumeDraft, box_of_volume};
use super::{Context, body};
use crate::eval::{Evaluator, Node, Role};
use crate::report::Reports;
use crate::resolve::{Item, ScopeId, Space};
use crate::words::quoted;
use crate::{Code, Diagnostic, Location, Mapped};

/// The spot sets and volumes that have been lowered.
#[derive(Default)]
pub(super) struct SpotSets {
    /// One for each of the program's `spots`; `None` for one that has an error.
    pub declared: Vec<Option<SpotsRef>>,
    /// One for each of the program's `spots`; `None` for one that is not a volume.
    pub volumes: Vec<Option<VolumeDraft>>,
    /// The set that each constant's expression makes, so that the constant's uses share one.
    of_constants: HashMap<(ScopeId, Location), SpotsRef>,
}

/// The declaration at a position of the program's `spots`.
pub(super) fn declaration<'a>(cx: &Context<'a>, slot: usize) -> &'a Item<'a> {
    &cx.program[cx.program.spots[slot]]
}

/// Lowers each `spots` statement, and reserves a set for each volume.
pub(super) fn lower_spot_sets(cx: &mut Context<'_>) {
    for slot in 0..cx.program.spots.len() {
        let item = declaration(cx, slot);
        let name = item.full_name;
        let mapped = Mapped {
            name: item.name_at(),
            ..body::mapped(item)
        };
        let set = if let Head::Spots { value, .. } = &item.statement.head {
            let node = Node::new(item.site, value, Role::Phrase("a spot"));
            cx.muted_if(item.statement.damaged, |cx| {
                spot_list(cx, node, name, mapped, &mut None)
            })
        } else {
            // Until it is baked, a volume holds only the origin.
            let origin = Places {
                name: name.to_owned(),
                points: vec![[0; 3]],
                regions: Vec::new(),
            };
            Some(cx.level.add_places(origin, mapped))
        };
        if let Some((symbol, set)) = item.symbol.zip(set) {
            cx.eval.symbols.get_mut(symbol).index = match set {
                SpotsRef::Game(set) => set.index(),
                SpotsRef::Own(set) => set.index(),
            };
        }
        cx.spots.declared.push(set);
    }
}

/// The value of a `spots` field: the name of a set, or spots written in place.
pub(super) fn spots_field<'a>(
    cx: &mut Context<'a>,
    node: Node<'a>,
    computed: &mut Computed,
) -> Option<SpotsRef> {
    let only = match node.kind() {
        ExprKind::List(items) if items.len() == 1 => node.child(&items[0]),
        _ => node,
    };
    let names_a_set = match only.kind() {
        ExprKind::Name(name) if cx.eval.is_declared(only.site, name, Space::Spots) => true,
        _ => {
            let meant = cx.eval.follow_constant(only)?;
            matches!(meant.kind(), ExprKind::Name(name) if !cx.eval.is_value(meant.site, name))
        }
    };
    if names_a_set {
        let slot: usize = cx.eval.reference(only, Space::Spots)?;
        if let Some(volume) = &mut cx.spots.volumes[slot] {
            volume.is_used = true;
        }
        return cx.spots.declared[slot].or_else(|| cx.already_reported());
    }
    let written = cx.eval.follow_constant(node)?;
    let key = (written.site.scope, written.written_at());
    if written.via.is_some()
        && let Some(&set) = cx.spots.of_constants.get(&key)
    {
        return Some(set);
    }
    let before = computed.as_ref().map(Vec::len);
    let set = spot_list(
        cx,
        node,
        "",
        Mapped::at(node.at(), node.site.origin),
        computed,
    )?;
    if written.via.is_some() && computed.as_ref().map(Vec::len) == before {
        cx.spots.of_constants.insert(key, set);
    }
    Some(set)
}

fn spot_list<'a>(
    cx: &mut Context<'a>,
    node: Node<'a>,
    name: &str,
    mut mapped: Mapped,
    computed: &mut Computed,
) -> Option<SpotsRef> {
    let items = cx.eval.items(node)?;
    // Only a single point may be computed, since the runtime has no way to say which point of a list is.
    let computed = if items.len() == 1 {
        computed
    } else {
        &mut None
    };
    let (mut indexes, mut places) = (Vec::new(), Places::default());
    let (mut first_index, mut first_place, mut is_valid) = (None, None, true);
    for item in items {
        let item = cx.eval.follow_constant(item)?;
        let read = match item.kind() {
            ExprKind::Vector(_) => {
                first_place.get_or_insert(item.at());
                let point = lower_vector(cx, item, PlacementPart::Shift, computed);
                point.map(|point| places.points.push(point))
            }
            ExprKind::Range { .. } | ExprKind::Draw { .. } => {
                first_place.get_or_insert(item.at());
                region(&mut cx.eval, item).map(|region| places.regions.push(region))
            }
            ExprKind::Name(name) if cx.eval.is_declared(item.site, name, Space::Spots) => {
                listed_set(cx, item, &name.text).map(|set| match set {
                    SpotsRef::Game(set) => {
                        first_index.get_or_insert(item.at());
                        indexes.extend(cx.level.spot_set(set));
                    }
                    SpotsRef::Own(set) => {
                        first_place.get_or_insert(item.at());
                        places.points.extend(&cx.level.places(set).points);
                        places.regions.extend(&cx.level.places(set).regions);
                    }
                })
            }
            _ => {
                first_index.get_or_insert(item.at());
                cx.eval.whole(item).map(|index| indexes.push(index))
            }
        };
        is_valid &= read.is_some();
    }
    if !is_valid {
        return None;
    }
    mapped.fields.push(("spots", node.at()));
    match (first_index, first_place) {
        (Some(index), Some(place)) => cx.fail(mixed_spots(index, place)),
        (_, Some(_)) => Some(cx.level.add_places(
            Places {
                name: name.to_owned(),
                ..places
            },
            mapped,
        )),
        _ => Some(cx.level.add_spot_set(indexes, name, mapped)),
    }
}

fn mixed_spots(index: Location, place: Location) -> Diagnostic {
    let first = if index < place {
        "an index"
    } else {
        "a position"
    };
    let message = "a spot set holds indexes or positions, not both";
    Code::MixedSpots
        .error(index.max(place), message)
        .with_label(index.min(place), first)
        .with_help("an index picks one of the game's spots, and a position is written in this file; make a set for each")
}

/// A set whose spots a list includes. Only a field may list sets, so that no set can contain itself.
fn listed_set<'a>(cx: &mut Context<'a>, item: Node<'a>, name: &str) -> Option<SpotsRef> {
    let slot: usize = cx.eval.reference(item, Space::Spots)?;
    let is_in_a_field = cx.spots.declared.len() == cx.program.spots.len();
    let (message, help) = match declaration(cx, slot).statement.head {
        Head::Spots { .. } if is_in_a_field => {
            let set = cx.spots.declared[slot].or_else(|| cx.already_reported())?;
            let size = match set {
                SpotsRef::Game(set) => cx.level.spot_set(set).len(),
                SpotsRef::Own(set) => {
                    let places = cx.level.places(set);
                    places.points.len() + places.regions.len()
                }
            };
            return cx.eval.count_copies(item.at(), size).map(|()| set);
        }
        Head::Spots { .. } => (
            format!("spot set {} cannot be part of another", quoted(name)),
            "list its spots again, or give them a name with `const`",
        ),
        _ => (
            format!("volume {} cannot be listed with other spots", quoted(name)),
            "give it a spawn or an entry of its own",
        ),
    };
    cx.eval.symbols.lose_uses();
    cx.fail(Code::MixedSpots.error(item.at(), message).with_help(help))
}

/// A box, in the game's units.
pub(super) fn region<'a>(eval: &mut Evaluator<'a>, node: Node<'a>) -> Option<Region> {
    let node = eval.follow_constant(node)?;
    let ExprKind::Range {
        start,
        end: Some(end),
    } = node.kind()
    else {
        return eval.wrong_range_operator(node, "a box such as `(0, 0)..(100, 50)`", &[".."]);
    };
    let corner = |expr| node.child(expr).in_role(Role::Phrase("a corner of a box"));
    let min = eval.position(corner(start))?;
    let max = eval.position(corner(end))?;
    if let Some(axis) = (0..3).find(|&axis| min[axis] > max[axis]) {
        let message = format!("this box runs backwards in {}", ["x", "y", "z"][axis]);
        let error = Code::BackwardsRange.error(node.at(), message);
        return eval.fail(error.with_help("the first corner has the smaller number on every axis"));
    }
    Some(Region::new(min, max))
}

/// The number of the places that `inside` tests, given the position of their declaration.
pub(super) fn boxes_of(cx: &mut Context<'_>, slot: usize, at: Location) -> Option<PlacesId> {
    let Some(&Some(set)) = cx.spots.declared.get(slot) else {
        return cx.already_reported();
    };
    if let SpotsRef::Own(index) = box_of_volume(cx, slot).unwrap_or(set)
        && !cx.level.places(index).regions.is_empty()
    {
        return Some(index);
    }
    let item = declaration(cx, slot);
    let message = format!(
        "`inside` needs boxes, and {} has none",
        quoted(&item.name().text)
    );
    let error = Code::NoBoxes
        .error(at, message)
        .with_label(item.name_at(), "it is declared here")
        .with_help("declare an area like `spots arena: (0, 0)..(100, 50)`");
    cx.fail(error)
}
