use alloc::vec::Vec;

/// As `collect`, in about half the code. It is for generic functions, which exist once for each caller.
pub(super) fn collect<T>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut list = Vec::with_capacity(items.size_hint().0);
    for item in items {
        list.push(item);
    }
    list
}
