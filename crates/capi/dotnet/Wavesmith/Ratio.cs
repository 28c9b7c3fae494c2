using System;
using System.Globalization;

namespace Wavesmith
{
    /// <summary>An exact fraction. Signals take these and never floats, which could differ between platforms.</summary>
    public readonly struct Ratio : IEquatable<Ratio>
    {
        // So that the default is 0/1.
        private readonly long denominatorLessOne;

        /// <summary>The fraction in its lowest terms. 80% is <c>new Ratio(80, 100)</c>.</summary>
        public Ratio(long numerator, long denominator)
        {
            if (denominator == 0)
            {
                throw new ArgumentOutOfRangeException(nameof(denominator), "it cannot be 0");
            }
            long common = Math.Abs(numerator), rest = Math.Abs(denominator);
            while (rest != 0)
            {
                (common, rest) = (rest, common % rest);
            }
            Numerator = numerator / common * Math.Sign(denominator);
            denominatorLessOne = Math.Abs(denominator / common) - 1;
        }

        internal Ratio(Native.Ratio native) => (Numerator, denominatorLessOne) = (native.numerator, native.denominator - 1);

        /// <summary>The top of the fraction, with its sign.</summary>
        public long Numerator { get; }

        /// <summary>The bottom of the fraction; always above 0.</summary>
        public long Denominator => denominatorLessOne + 1;

        /// <summary>A whole number.</summary>
        public static implicit operator Ratio(long value) => new Ratio(value, 1);

        /// <summary>1 or 0.</summary>
        public static implicit operator Ratio(bool value) => value ? 1 : 0;

        /// <summary>Rounds to a millionth. Peers in lockstep should pass exact fractions, since their floats may differ.</summary>
        /// <exception cref="ArgumentOutOfRangeException">It is not a number, or is too large.</exception>
        public static Ratio FromDouble(double value)
        {
            const long million = 1_000_000;
            double millionths = Math.Round(value * million, MidpointRounding.AwayFromZero);
            return Math.Abs(millionths) < long.MaxValue
                ? new Ratio((long)millionths, million)
                : throw new ArgumentOutOfRangeException(nameof(value), value, "it is not a number, or is too large");
        }

        /// <summary>The nearest <c>double</c>.</summary>
        public double ToDouble() => (double)Numerator / Denominator;

        /// <summary>The nearest <c>float</c>.</summary>
        public float ToSingle() => (float)ToDouble();

        /// <inheritdoc/>
        public bool Equals(Ratio other) => Numerator == other.Numerator && Denominator == other.Denominator;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Ratio other && Equals(other);

        /// <summary>Whether they are equal.</summary>
        public static bool operator ==(Ratio left, Ratio right) => left.Equals(right);

        /// <summary>Whether they differ.</summary>
        public static bool operator !=(Ratio left, Ratio right) => !left.Equals(right);

        /// <inheritdoc/>
        public override int GetHashCode() => HashCode.Combine(Numerator, Denominator);

        /// <summary>Such as "3" or "4/5".</summary>
        public override string ToString() =>
            Denominator == 1 ? Numerator.ToString(CultureInfo.InvariantCulture) : FormattableString.Invariant($"{Numerator}/{Denominator}");
    }
}
