//! Spot sets: indexes into the game's spots, or the file's own points and boxes.

use wavesmith::Region;
use wavesmith::authoring::{ComputedLength, Item, PlacementPart, Places, SpotsRef};
use wavesmith_syntax::{ExprKind, Head};

use super::{Lowerer, Space};
use crate::eval::{Node, Role};
use crate::words::quoted;
use crate::{Code, Location, Mapped};

impl<'a> Lowerer<'a> {
    pub(super) fn lower_spots(&mut self) {
        let declared = self.declared.spots.clone();
        for it in &declared {
            let mapped = Mapped {
                whole: it.file.at(it.statement.span),
                head: it.file.at(it.statement.head_span),
                name: it.name_at(),
                ..Mapped::default()
            };
            let set = match &it.statement.head {
                Head::Spots { value, .. } => self.head(it.statement, |this| {
                    this.spot_list(
                        it.node(value, Role::Phrase("a spot")),
                        &it.name.text,
                        mapped,
                        &mut None,
                    )
                }),
                _ => Some(self.reserve_volume(&it.name.text, mapped)),
            };
            if let Some((symbol, SpotsRef::Game(index) | SpotsRef::Own(index))) = it.symbol.zip(set)
            {
                self.symbols.get_mut(symbol).index = index as usize;
            }
            self.spot_sets.push(set);
        }
        self.lower_volumes();
    }

    /// The value of a `spots` field: the name of a set, or spots written in place.
    pub(super) fn spots(
        &mut self,
        node: Node<'a>,
        computed: &mut Option<Vec<ComputedLength>>,
    ) -> Option<SpotsRef> {
        let only = match node.kind() {
            ExprKind::List(items) if items.len() == 1 => node.child(&items[0]),
            _ => node,
        };
        let names_a_set = match only.kind() {
            ExprKind::Name(name) if self.symbols.find(Space::Spots, &name.text).is_some() => true,
            _ => matches!(self.expand(only)?.kind(), ExprKind::Name(name) if !self.is_value(name)),
        };
        if names_a_set {
            let slot = self.reference(only, Space::Spots)?;
            if let Some(volume) = &mut self.drafts[slot as usize] {
                volume.is_used = true;
            }
            return self.spot_sets[slot as usize].or_else(|| self.hole());
        }
        let mapped = Mapped {
            whole: node.at(),
            head: node.at(),
            name: node.at(),
            ..Mapped::default()
        };
        let written = self.expand(node)?;
        if let Some(&set) = self.constant_spots.get(&written.written_at()) {
            return Some(set);
        }
        let moving = |computed: &Option<Vec<_>>| computed.as_ref().map_or(0, Vec::len);
        let before = moving(computed);
        let set = self.spot_list(node, "", mapped, computed)?;
        if written.via.is_some() && moving(computed) == before {
            self.constant_spots.insert(written.written_at(), set);
        }
        Some(set)
    }

    fn spot_list(
        &mut self,
        node: Node<'a>,
        name: &str,
        mut mapped: Mapped,
        computed: &mut Option<Vec<ComputedLength>>,
    ) -> Option<SpotsRef> {
        let items = self.items(node)?;
        // A single point may move; in a list there would be no saying which one does.
        let computed = if items.len() == 1 {
            computed
        } else {
            &mut None
        };
        let (mut indexes, mut places) = (Vec::new(), Places::default());
        let (mut an_index, mut a_place, mut sound) = (None, None, true);
        for item in items {
            let item = self.expand(item)?;
            let read = match item.kind() {
                ExprKind::Vector(_) => {
                    a_place.get_or_insert(item.at());
                    let point = self.moving_position(item, PlacementPart::Shift, computed);
                    point.map(|point| places.points.push(point))
                }
                ExprKind::Range { .. } | ExprKind::Draw { .. } => {
                    a_place.get_or_insert(item.at());
                    self.region(item).map(|region| places.regions.push(region))
                }
                ExprKind::Name(name) if self.symbols.find(Space::Spots, &name.text).is_some() => {
                    self.listed_set(item, &name.text).map(|set| match set {
                        SpotsRef::Game(set) => {
                            an_index.get_or_insert(item.at());
                            indexes.extend(&self.blueprint.schedule.spot_sets[set as usize]);
                        }
                        SpotsRef::Own(set) => {
                            a_place.get_or_insert(item.at());
                            let own = &self.blueprint.script.places[set as usize];
                            places.points.extend(&own.points);
                            places.regions.extend(&own.regions);
                        }
                    })
                }
                _ => {
                    an_index.get_or_insert(item.at());
                    self.whole(item).map(|index| indexes.push(index))
                }
            };
            sound &= read.is_some();
        }
        if !sound {
            return None;
        }
        mapped.fields.push(("spots", node.at()));
        match (an_index, a_place) {
            (Some(index), Some(place)) => self.fail(
                Code::MixedSpots
                    .error(
                        index.max(place),
                        "a spot set holds indexes or positions, not both",
                    )
                    .with_label(
                        index.min(place),
                        if index < place {
                            "an index"
                        } else {
                            "a position"
                        },
                    )
                    .with_help(
                        "an index picks one of the game's spots, and a position is the file's own",
                    ),
            ),
            (_, Some(_)) => Some(self.add_places(places, name, mapped)),
            _ => {
                let index = self.blueprint.schedule.spot_sets.len();
                self.blueprint.schedule.spot_sets.push(indexes);
                self.blueprint.names.spot_sets.push(name.to_owned());
                self.map.items.insert(Item::SpotSet(index), mapped);
                Some(SpotsRef::Game(index as u32))
            }
        }
    }

    /// A set whose spots a list takes in. Only a field may list sets, so that none can hold itself.
    fn listed_set(&mut self, item: Node<'a>, name: &str) -> Option<SpotsRef> {
        let slot = self.reference(item, Space::Spots)? as usize;
        let is_in_a_field = self.spot_sets.len() == self.declared.spots.len();
        let (message, help) = match self.declared.spots[slot].statement.head {
            Head::Spots { .. } if is_in_a_field => {
                let set = self.spot_sets[slot].or_else(|| self.hole())?;
                return self.copy(item.at(), self.spots_in(set)).map(|()| set);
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
        self.symbols.lose_uses();
        self.fail(Code::MixedSpots.error(item.at(), message).with_help(help))
    }

    fn spots_in(&self, set: SpotsRef) -> usize {
        match set {
            SpotsRef::Game(set) => self.blueprint.schedule.spot_sets[set as usize].len(),
            SpotsRef::Own(set) => {
                let own = &self.blueprint.script.places[set as usize];
                own.points.len() + own.regions.len()
            }
        }
    }

    pub(super) fn add_places(&mut self, places: Places, name: &str, mapped: Mapped) -> SpotsRef {
        let index = self.blueprint.script.places.len();
        self.blueprint.script.places.push(places);
        self.blueprint.names.places.push(name.to_owned());
        self.map.items.insert(Item::Places(index), mapped);
        SpotsRef::Own(index as u32)
    }

    /// A box, in the game's units.
    pub(super) fn region(&mut self, node: Node<'a>) -> Option<Region> {
        let node = self.expand(node)?;
        let ExprKind::Range {
            start,
            end: Some(end),
            ..
        } = node.kind()
        else {
            return self.wrong_joint(node, "a box such as `(0, 0)..(100, 50)`", &[".."]);
        };
        let corner = |expr| node.child(expr).in_role(Role::Phrase("a corner of a box"));
        let min = self.position(corner(start))?;
        let max = self.position(corner(end))?;
        if let Some(axis) = (0..3).find(|&axis| min[axis] > max[axis]) {
            let message = format!("this box runs backwards in {}", ["x", "y", "z"][axis]);
            return self.fail(
                Code::BackwardsRange
                    .error(node.at(), message)
                    .with_help("the first corner has the smaller number on every axis"),
            );
        }
        Some(Region::new(min, max))
    }

    /// The places that `inside` asks about, from their place among the declarations.
    pub(crate) fn boxes_of(&mut self, slot: u32, at: Location) -> Option<u32> {
        let Some(&Some(set)) = self.spot_sets.get(slot as usize) else {
            return self.hole();
        };
        match self.box_of_volume(slot as usize).unwrap_or(set) {
            SpotsRef::Own(index)
                if !self.blueprint.script.places[index as usize]
                    .regions
                    .is_empty() =>
            {
                Some(index)
            }
            _ => {
                let declared = self.declared.spots[slot as usize];
                let message = format!(
                    "`inside` needs boxes, and {} has none",
                    quoted(&declared.name.text)
                );
                self.fail(
                    Code::NoBoxes
                        .error(at, message)
                        .with_label(declared.name_at(), "it is declared here")
                        .with_help("declare an area like `spots arena: (0, 0)..(100, 50)`"),
                )
            }
        }
    }
}
