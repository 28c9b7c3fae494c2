//! Strings in the form that C reads.

use alloc::vec::Vec;
use core::ffi::c_char;

use crate::platform::Lock;

/// UTF-8 and a final zero byte, at an address that does not change. Unlike a `CString`, it may hold other zeros.
pub(crate) struct CText(Vec<u8>);

impl CText {
    pub(crate) fn new(text: &str) -> Self {
        Self([text.as_bytes(), &[0]].concat())
    }

    pub(crate) fn as_ptr(&self) -> *const c_char {
        self.0.as_ptr().cast()
    }

    fn bytes(&self) -> &[u8] {
        &self.0[..self.0.len() - 1]
    }
}

/// One copy of each string of a level that has been handed out. So a string lasts as long as its level, and a binding
/// may cache its own form of it by address.
#[derive(Default)]
pub(crate) struct TextPool {
    sorted: Lock<Vec<CText>>,
}

impl TextPool {
    pub(crate) fn get(&self, text: &str) -> *const c_char {
        let mut sorted = self.sorted.lock();
        let found = sorted.binary_search_by(|it| it.bytes().cmp(text.as_bytes()));
        let index = found.unwrap_or_else(|index| {
            sorted.insert(index, CText::new(text));
            index
        });
        sorted[index].as_ptr()
    }
}

/// An array of structs, with the strings that they point to.
pub(crate) struct ArrayWithTexts<T> {
    pub(crate) items: Vec<T>,
    texts: Vec<CText>,
}

impl<T> Default for ArrayWithTexts<T> {
    fn default() -> Self {
        Self {
            items: Vec::new(),
            texts: Vec::new(),
        }
    }
}

impl<T> ArrayWithTexts<T> {
    pub(crate) fn keep(&mut self, text: &str) -> *const c_char {
        self.texts.push(CText::new(text));
        self.texts[self.texts.len() - 1].as_ptr()
    }
}
