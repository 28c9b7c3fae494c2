//! Shares parsed imports between the levels of a folder, so that a bestiary is parsed once and not once for each level.

use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use wavesmith_syntax::Parse;
use wavesmith_syntax::limits::Size;

use crate::kind_cache::KindCache;
use crate::lines::Lines;

/// An import is dropped once this many levels in a row have not asked for it. That bounds the cache when each level
/// has an import of its own.
const MAX_IDLE_LEVELS: u64 = 16;

/// A text, and what is worked out from it on demand.
#[derive(Debug)]
pub(crate) struct Text {
    pub text: String,
    pub kinds: KindCache,
    parse: OnceLock<Parse>,
    size: OnceLock<Size>,
    lines: OnceLock<Lines>,
}

impl Text {
    pub fn new(text: String) -> Self {
        Self {
            text,
            kinds: KindCache::default(),
            parse: OnceLock::new(),
            size: OnceLock::new(),
            lines: OnceLock::new(),
        }
    }

    /// A text that is not a `.wave` file, and so comes with its own tree.
    pub fn with_parse(text: String, parse: Parse) -> Self {
        Self {
            parse: parse.into(),
            ..Self::new(text)
        }
    }

    pub fn parse(&self) -> &Parse {
        self.parse
            .get_or_init(|| wavesmith_syntax::parse(&self.text))
    }

    pub fn size(&self) -> Size {
        *self.size.get_or_init(|| Size::of(&self.text))
    }

    pub fn lines(&self) -> &Lines {
        self.lines.get_or_init(|| Lines::new(&self.text))
    }
}

/// The imports of the last few levels that were loaded. Clones share one cache, on any number of threads.
///
/// An entry is reused only if its text is unchanged, so the cache never has to be cleared.
#[derive(Clone, Default)]
pub struct ImportCache(Arc<Mutex<Entries>>);

#[derive(Default)]
struct Entries {
    levels: u64,
    /// Each with the value of `levels` when it was last asked for.
    by_name: HashMap<String, (Arc<Text>, u64)>,
}

impl ImportCache {
    /// Notes that another level is being loaded.
    pub(crate) fn start_level(&self) {
        let Entries { levels, by_name } = &mut *self.lock();
        *levels += 1;
        by_name.retain(|_, (_, last_used)| *levels - *last_used <= MAX_IDLE_LEVELS);
    }

    pub(crate) fn get(&self, name: &str, text: String) -> Arc<Text> {
        let Entries { levels, by_name } = &mut *self.lock();
        let shared = match by_name.get(name) {
            Some((known, _)) if known.text == text => Arc::clone(known),
            _ => Arc::new(Text::new(text)),
        };
        by_name.insert(name.to_owned(), (Arc::clone(&shared), *levels));
        shared
    }

    fn lock(&self) -> MutexGuard<'_, Entries> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl fmt::Debug for ImportCache {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ImportCache").finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_import_is_shared_until_it_is_edited() {
        let cache = ImportCache::default();
        let get = |text: &str| cache.get("bestiary.wave", text.to_owned());
        let first = get("kind wolf");
        assert!(Arc::ptr_eq(&first, &get("kind wolf")));
        assert_eq!(get("kind bat").text, "kind bat");
    }

    #[test]
    fn only_imports_that_are_still_asked_for_are_kept() {
        let cache = ImportCache::default();
        let shared = cache.get("bestiary.wave", String::new());
        for level in 0..1000 {
            cache.start_level();
            cache.get(&format!("spots-{level}.wave"), String::new());
            assert!(Arc::ptr_eq(
                &shared,
                &cache.get("bestiary.wave", String::new())
            ));
        }
        assert!(cache.lock().by_name.len() as u64 <= MAX_IDLE_LEVELS + 2);
    }
}
