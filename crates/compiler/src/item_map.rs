//! A map from the parts of a blueprint. Their numbers are dense, so it is made of lists.

use wavesmith::authoring::Item;

/// Each value with its key, at the key's number.
type List<T> = Vec<Option<(Item, T)>>;

#[derive(Clone, Debug)]
pub(crate) struct ItemMap<T> {
    /// For each variant of [`Item`], in their order: one list, or for entries one for each table.
    variants: [Vec<List<T>>; 11],
}

impl<T> Default for ItemMap<T> {
    fn default() -> Self {
        Self {
            variants: Default::default(),
        }
    }
}

/// An item's variant, its list among those of the variant, and its position there.
fn place(item: Item) -> (usize, usize, usize) {
    match item {
        Item::Level => (0, 0, 0),
        Item::Table(index) => (1, 0, index),
        Item::Entry { table, entry } => (2, table, entry),
        Item::Phase(index) => (3, 0, index),
        Item::Window(index) => (4, 0, index),
        Item::Cycle(index) => (5, 0, index),
        Item::SpotSet(index) => (6, 0, index),
        Item::Places(index) => (7, 0, index),
        Item::Segment(index) => (8, 0, index),
        Item::Spawn(index) => (9, 0, index),
        Item::Camp(index) => (10, 0, index),
    }
}

impl<T> ItemMap<T> {
    pub fn insert(&mut self, item: Item, value: T) {
        let (variant, list, index) = place(item);
        let list = grown_to(&mut self.variants[variant], list);
        *grown_to(list, index) = Some((item, value));
    }

    pub fn get(&self, item: Item) -> Option<&T> {
        let (variant, list, index) = place(item);
        let slot = self.variants[variant].get(list)?.get(index)?;
        slot.as_ref().map(|(_, value)| value)
    }

    pub fn get_mut(&mut self, item: Item) -> Option<&mut T> {
        let (variant, list, index) = place(item);
        let slot = self.variants[variant].get_mut(list)?.get_mut(index)?;
        slot.as_mut().map(|(_, value)| value)
    }

    /// In the order of [`Item`].
    pub fn iter(&self) -> impl Iterator<Item = (Item, &T)> {
        let slots = self.variants.iter().flatten().flatten();
        slots.flatten().map(|(item, value)| (*item, value))
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        let slots = self.variants.iter_mut().flatten().flatten();
        slots.flatten().map(|(_, value)| value)
    }
}

fn grown_to<T: Default>(list: &mut Vec<T>, index: usize) -> &mut T {
    if list.len() <= index {
        list.resize_with(index + 1, T::default);
    }
    &mut list[index]
}
