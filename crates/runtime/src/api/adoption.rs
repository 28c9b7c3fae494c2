use super::Bound;

/// Whether members that the game [adopts](crate::Director::adopt) have to be dealt with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// They hold up `cleared`, and count in `remaining`, like the members of a `spawn`.
    Required,
    /// They do neither, like the members of a `spawn` with `support`.
    Support,
}

/// Why [`Director::adopt`](crate::Director::adopt) refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message is its description")]
pub enum AdoptError {
    #[error("the kind is not one of this level's")]
    UnknownKind,
    #[error("the count is 0, or would make more than 4,294,967,295 of the kind")]
    Count,
    #[error("the director has as many living {} as it allows", if *.0 == Bound::Bosses { "bosses" } else { "orders" })]
    Bound(Bound),
}
