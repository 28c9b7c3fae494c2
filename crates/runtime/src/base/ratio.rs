use core::cmp::Ordering;
use core::fmt;
use core::ops::{Add, Div, Mul, Neg, Rem, Sub};

use super::ONE;

/// An exact fraction of 64-bit integers: the one kind of number in a level.
///
/// Arithmetic never fails. A result that does not fit rounds to the nearest 1/65,536 and
/// saturates, and dividing by zero gives 0.
///
/// ```
/// use wavesmith::Ratio;
///
/// assert_eq!(Ratio::from(11) / Ratio::new(11, 10), Ratio::from(10));
/// assert_eq!(Ratio::new(240, 300).to_string(), "0.8");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Ratio {
    numerator: i64,
    /// Above 0, and shares no factor with the numerator.
    denominator: i64,
}

impl Ratio {
    /// 0.
    pub const ZERO: Self = Self::whole(0);
    /// 1.
    pub const ONE: Self = Self::whole(1);

    /// Lets a property know that it is being read into one.
    #[cfg(feature = "serde")]
    pub(crate) const SERDE_NAME: &str = "wavesmith::Ratio";

    /// `numerator / denominator`, or 0 if the denominator is 0.
    pub fn new(numerator: i64, denominator: i64) -> Self {
        Self::nearest(numerator.into(), denominator.into())
    }

    pub(crate) const fn whole(numerator: i64) -> Self {
        Self {
            numerator,
            denominator: 1,
        }
    }

    /// As [`new`](Self::new), rounding and saturating if the fraction does not fit.
    #[inline]
    pub fn nearest(numerator: i128, denominator: i128) -> Self {
        match (i64::try_from(numerator), denominator) {
            (_, 0) | (Ok(0), _) => Self::ZERO,
            (Ok(whole), 1) if whole != i64::MIN => Self::whole(whole),
            _ => Self::reduced(numerator, denominator),
        }
    }

    #[inline(never)]
    fn reduced(numerator: i128, denominator: i128) -> Self {
        let negative = (numerator < 0) != (denominator < 0);
        let (top, bottom) = (numerator.unsigned_abs(), denominator.unsigned_abs());
        Self::exact(negative, top, bottom).unwrap_or_else(|| Self::rounded(negative, top, bottom))
    }

    fn exact(negative: bool, top: u128, bottom: u128) -> Option<Self> {
        // A 128-bit division is a call to a long routine, and is seldom needed.
        let (top, bottom) = match (u64::try_from(top), u64::try_from(bottom)) {
            (Ok(top), Ok(bottom)) => {
                let (top, bottom) = lowest_terms(top, bottom);
                (top.into(), bottom.into())
            }
            _ => lowest_terms(top, bottom),
        };
        let numerator = i64::try_from(top).ok()?;
        Some(Self {
            numerator: if negative { -numerator } else { numerator },
            denominator: i64::try_from(bottom).ok()?,
        })
    }

    #[cold]
    fn rounded(negative: bool, top: u128, bottom: u128) -> Self {
        let whole = (top / bottom).min(i64::MAX as u128);
        // Long division, since the remainder times 65,536 may not fit 128 bits.
        let (mut fixed, mut rest) = (whole, top % bottom);
        for _ in 0..16 {
            let carry = rest >= bottom - rest;
            rest = if carry {
                rest - (bottom - rest)
            } else {
                rest * 2
            };
            fixed = fixed * 2 + u128::from(carry);
        }
        let away = if negative {
            rest > bottom - rest
        } else {
            rest >= bottom - rest
        };
        Self::exact(negative, fixed + u128::from(away), 1 << 16).unwrap_or(Self::whole(
            if negative {
                -(whole as i64)
            } else {
                whole as i64
            },
        ))
    }

    /// The top of the fraction in its lowest terms, with its sign.
    pub const fn numerator(self) -> i64 {
        self.numerator
    }

    /// The bottom of the fraction in its lowest terms; always above 0.
    pub const fn denominator(self) -> i64 {
        self.denominator
    }

    /// Whether it is an integer.
    pub const fn is_whole(self) -> bool {
        self.denominator == 1
    }

    /// The largest integer that is not above it.
    #[inline]
    pub const fn floor(self) -> i64 {
        if self.is_whole() {
            self.numerator
        } else {
            self.numerator.div_euclid(self.denominator)
        }
    }

    /// The smallest integer that is not below it.
    pub const fn ceil(self) -> i64 {
        self.floor() + !self.is_whole() as i64
    }

    /// The nearest integer; halves go up.
    pub fn round(self) -> i64 {
        self.round_scaled(1)
    }

    /// The nearest 16.16 fixed-point value; halves go up. It may be too large for an `i32`.
    pub fn to_fixed(self) -> i64 {
        self.round_scaled(ONE.into())
    }

    /// The fraction that a 16.16 fixed-point value stands for.
    pub fn from_fixed(value: i32) -> Self {
        Self::new(value.into(), ONE.into())
    }

    /// The nearest float, for drawing. Nothing in a level is worked out in floats.
    #[allow(
        clippy::disallowed_types,
        clippy::float_arithmetic,
        reason = "only the game sees it"
    )]
    pub fn to_f64(self) -> f64 {
        self.numerator as f64 / self.denominator as f64
    }

    #[inline]
    fn round_scaled(self, scale: i64) -> i64 {
        if self.is_whole() {
            self.numerator.saturating_mul(scale)
        } else {
            self.round_fraction(scale)
        }
    }

    fn round_fraction(self, scale: i64) -> i64 {
        let (top, bottom) = self.wide();
        let (top, bottom) = (2 * top * i128::from(scale) + bottom, 2 * bottom);
        match (i64::try_from(top), i64::try_from(bottom)) {
            (Ok(top), Ok(bottom)) => top.div_euclid(bottom),
            _ => (top.div_euclid(bottom)).clamp(i64::MIN.into(), i64::MAX.into()) as i64,
        }
    }

    fn wide(self) -> (i128, i128) {
        (self.numerator.into(), self.denominator.into())
    }

    /// Both numerators over the product of the denominators, which comes last.
    fn common(self, other: Self) -> (i128, i128, i128) {
        let ((a, b), (c, d)) = (self.wide(), other.wide());
        (a * d, c * b, b * d)
    }
}

/// The text that [`Display`](fmt::Display) writes, which JavaScript cannot round.
#[cfg(feature = "serde")]
impl serde::Serialize for Ratio {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer
            .serialize_newtype_struct(Self::SERDE_NAME, &alloc::string::ToString::to_string(self))
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Ratio {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(serde::Deserialize)]
        #[serde(rename = "wavesmith::Ratio")]
        struct Text(alloc::string::String);

        let Text(text) = Text::deserialize(deserializer)?;
        let fraction = || match text.split_once('/') {
            Some((top, bottom)) => Some((top.parse().ok()?, bottom.parse().ok()?)),
            None => {
                let (whole, places) = text.split_once('.').unwrap_or((&text, ""));
                let bottom = 10i128.checked_pow(places.len().try_into().ok()?)?;
                Some(([whole, places].concat().parse().ok()?, bottom))
            }
        };
        match fraction() {
            Some((top, bottom @ 1..)) => Ok(Self::nearest(top, bottom)),
            _ => Err(serde::de::Error::invalid_value(
                serde::de::Unexpected::Str(&text),
                &"a decimal or a fraction, such as \"1.5\" or \"1/3\"",
            )),
        }
    }
}

fn lowest_terms<T>(top: T, bottom: T) -> (T, T)
where
    T: Copy + Ord + From<u8> + Rem<Output = T> + Div<Output = T>,
{
    let (mut common, mut rest) = (top, bottom);
    while rest > 1.into() {
        (common, rest) = (rest, common % rest);
    }
    if rest == 1.into() {
        (top, bottom)
    } else {
        (top / common, bottom / common)
    }
}

impl Default for Ratio {
    fn default() -> Self {
        Self::ZERO
    }
}

macro_rules! from_integers {
    ($($type:ty),*) => {$(
        impl From<$type> for Ratio {
            fn from(value: $type) -> Self {
                // The range is kept symmetric, so that negating never overflows.
                let limit = i128::from(i64::MAX);
                Self::whole((value as i128).clamp(-limit, limit) as i64)
            }
        }
    )*};
}

from_integers!(bool, i8, u8, i16, u16, i32, u32, i64, u64, isize, usize);

impl Ord for Ratio {
    fn cmp(&self, other: &Self) -> Ordering {
        let (left, right, _) = self.common(*other);
        left.cmp(&right)
    }
}

impl PartialOrd for Ratio {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Neg for Ratio {
    type Output = Self;

    fn neg(self) -> Self {
        Self {
            numerator: -self.numerator,
            ..self
        }
    }
}

impl Add for Ratio {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let (left, right, bottom) = self.common(other);
        Self::nearest(left + right, bottom)
    }
}

impl Sub for Ratio {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        let (left, right, bottom) = self.common(other);
        Self::nearest(left - right, bottom)
    }
}

impl Mul for Ratio {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let ((a, b), (c, d)) = (self.wide(), other.wide());
        Self::nearest(a * c, b * d)
    }
}

impl Div for Ratio {
    type Output = Self;

    fn div(self, other: Self) -> Self {
        let (left, right, _) = self.common(other);
        Self::nearest(left, right)
    }
}

/// The `mod` of the language: the result has the sign of the divisor, so `-1 mod 3` is 2.
impl Rem for Ratio {
    type Output = Self;

    fn rem(self, other: Self) -> Self {
        let (left, right, bottom) = self.common(other);
        let rest = left.checked_rem(right).unwrap_or(0);
        let crosses_zero = rest != 0 && (rest < 0) != (right < 0);
        Self::nearest(if crosses_zero { rest + right } else { rest }, bottom)
    }
}

/// A decimal where one of up to 18 places is exact, otherwise a fraction such as `1/3`.
impl fmt::Display for Ratio {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (top, bottom) = (
            self.numerator.unsigned_abs(),
            self.denominator.unsigned_abs(),
        );
        let sign = if self.numerator < 0 { "-" } else { "" };
        match (0..=18).find(|&places| 10u64.pow(places).is_multiple_of(bottom)) {
            Some(0) => write!(f, "{sign}{top}"),
            Some(places) => {
                let digits = top % bottom * (10u64.pow(places) / bottom);
                write!(
                    f,
                    "{sign}{}.{digits:0width$}",
                    top / bottom,
                    width = places as usize
                )
            }
            None => write!(f, "{sign}{top}/{bottom}"),
        }
    }
}

impl fmt::Debug for Ratio {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
