use super::Wire;
use crate::base::Damage;

const CUT_SHORT: Damage = "a value is cut short";
const AFTER_THE_END: Damage = "there are bytes after the end";

/// Reading never returns early. At the first damage the reader notes it and drops the rest of its bytes, and from then
/// on gives placeholders, which [`finish`](Self::finish) refuses. An early return after each field would make the code
/// several times as large.
pub(crate) struct Reader<'a> {
    bytes: &'a [u8],
    damage: Option<Damage>,
    /// How many lists are open. Its limit bounds the stack.
    depth: u32,
}

impl<'a> Reader<'a> {
    const MAX_DEPTH: u32 = 80;

    pub fn new(bytes: &'a [u8]) -> Self {
        Self {
            bytes,
            damage: None,
            depth: 0,
        }
    }

    /// Reads one value that takes up all of `bytes`.
    pub fn whole<T: Wire>(bytes: &[u8]) -> Result<T, Damage> {
        let mut input = Reader::new(bytes);
        let value = T::read(&mut input);
        input.require(input.is_empty(), AFTER_THE_END);
        input.finish().map(|()| value)
    }

    /// Until this has passed, nothing that was read may be used.
    pub fn finish(self) -> Result<(), Damage> {
        self.damage.map_or(Ok(()), Err)
    }

    pub fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }

    pub fn has_failed(&self) -> bool {
        self.damage.is_some()
    }

    #[cold]
    #[inline(never)]
    pub fn fail(&mut self, cause: Damage) {
        self.damage.get_or_insert(cause);
        self.bytes = &[];
    }

    #[inline]
    pub fn require(&mut self, is_valid: bool, cause: Damage) {
        if !is_valid {
            self.fail(cause);
        }
    }

    /// The value, or else a failure and a placeholder.
    #[inline]
    pub fn or_fail<T: Default>(&mut self, value: Option<T>, cause: Damage) -> T {
        self.require(value.is_some(), cause);
        value.unwrap_or_default()
    }

    #[inline]
    pub fn byte(&mut self) -> u8 {
        let byte = self.bytes.split_off_first().copied();
        self.or_fail(byte, CUT_SHORT)
    }

    /// Always 8 bytes.
    pub fn word(&mut self) -> u64 {
        let word = self.bytes.split_off(..8).and_then(<[u8]>::first_chunk);
        u64::from_le_bytes(self.or_fail(word.copied(), CUT_SHORT))
    }

    /// A length, and that many bytes.
    pub fn slice(&mut self) -> &'a [u8] {
        let length = usize::try_from(u64::read(self)).unwrap_or(usize::MAX);
        let slice = self.bytes.split_off(..length);
        self.or_fail(slice, "a length runs past the end")
    }

    /// A value, after its length.
    pub fn sized<T: Wire>(&mut self) -> T {
        let (inner, rest) = (self.slice(), self.bytes);
        self.bytes = inner;
        let value = T::read(self);
        self.require(self.is_empty(), AFTER_THE_END);
        if !self.has_failed() {
            self.bytes = rest;
        }
        value
    }

    /// Returns how many items it claims to have.
    pub(super) fn begin_list(&mut self) -> u64 {
        self.depth += 1;
        self.require(self.depth <= Self::MAX_DEPTH, "lists are nested too deeply");
        u64::read(self)
    }

    pub(super) fn end_list(&mut self) {
        self.depth -= 1;
    }

    /// Takes this number, if it comes next.
    #[inline]
    pub fn takes(&mut self, number: u8) -> bool {
        let rest = self.bytes.strip_prefix(&[number]);
        self.bytes = rest.unwrap_or(self.bytes);
        rest.is_some()
    }

    /// The field with this number if it comes next, otherwise its blank.
    #[inline]
    pub fn field<T: Wire>(&mut self, number: u8) -> T {
        if !self.takes(number) {
            match T::blank() {
                Some(blank) => return blank,
                None => self.fail("a field is missing"),
            }
        }
        T::read(self)
    }

    #[inline]
    pub fn end_record(&mut self) {
        let end = self.byte();
        self.require(end == 0, "a field is unknown");
    }
}
