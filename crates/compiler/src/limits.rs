//! The most that a level may come to, beyond the parser's limits on its text. A release may raise a limit, and
//! never lower it. The manual lists them all.

/// How long a chain of imports may be. A folder that links to itself would make one endless.
pub(crate) const IMPORT_DEPTH: usize = 32;
/// The files that a level may ask for, itself included.
pub(crate) const FILES: usize = 4096;
/// The constants that may be set from outside. Each takes a `FileId`, of which there are 8,192.
pub(crate) const OVERRIDES: usize = 4000;
/// How long a chain of templates that use one another may be.
pub(crate) const USE_DEPTH: usize = 32;
/// How long a chain of `extends` may be.
pub(crate) const ANCESTORS: usize = 64;
/// The values and operators of an expression that is worked out in play, with its constants written out.
pub(crate) const STEPS: usize = 1000;
/// How deep values may stand inside one another. A run such as `a + b + c` is one level.
pub(crate) const DEPTH: usize = 80;
/// The values that one constant takes in from others. Constants that each use the one before twice would
/// otherwise double without end.
pub(crate) const BORROWED: usize = 100_000;
/// The values that constants, `extends` and lists of spot sets copy, in the whole level. A long list that is used
/// often would otherwise take the square of the text's size.
pub(crate) const COPIES: usize = 2_000_000;
/// The bytes of a text or a name that count as one more value when it is copied.
pub(crate) const BYTES_A_VALUE: usize = 64;
/// The errors that are kept, and the warnings.
pub(crate) const DIAGNOSTICS: usize = 1000;
/// The diagnostics of a level that a person is shown with their source lines.
pub(crate) const SHOWN: usize = 50;
