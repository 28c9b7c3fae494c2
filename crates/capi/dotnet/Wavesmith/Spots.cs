using System;
using System.Runtime.InteropServices;

namespace Wavesmith
{
    /// <summary>A position, in the game's lengths.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Position : IEquatable<Position>
    {
        /// <summary>A flat game leaves <paramref name="z"/> out.</summary>
        public Position(int x, int y, int z = 0) => (X, Y, Z) = (x, y, z);

        /// <summary>Its first coordinate.</summary>
        public int X { get; }

        /// <summary>Its second.</summary>
        public int Y { get; }

        /// <summary>Its third.</summary>
        public int Z { get; }

        /// <summary>For <c>var (x, y, z) = position</c>.</summary>
        public void Deconstruct(out int x, out int y, out int z) => (x, y, z) = (X, Y, Z);

        /// <inheritdoc/>
        public bool Equals(Position other) => X == other.X && Y == other.Y && Z == other.Z;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Position other && Equals(other);

        /// <summary>Whether they are equal.</summary>
        public static bool operator ==(Position left, Position right) => left.Equals(right);

        /// <summary>Whether they differ.</summary>
        public static bool operator !=(Position left, Position right) => !left.Equals(right);

        /// <inheritdoc/>
        public override int GetHashCode() => HashCode.Combine(X, Y, Z);

        /// <summary>Such as "(1, 2, 0)".</summary>
        public override string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
    }

    /// <summary>A box from <see cref="Min"/> up to, but not including, <see cref="Max"/>. An axis with no extent stays at the first.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Region
    {
        /// <summary>A box between two corners.</summary>
        public Region(Position min, Position max) => (Min, Max) = (min, max);

        /// <summary>The lowest corner.</summary>
        public Position Min { get; }

        /// <summary>The opposite corner.</summary>
        public Position Max { get; }
    }

    /// <summary>Places where things may spawn, numbered points first. The default has none. It copies nothing.</summary>
    public readonly ref struct Spots
    {
        /// <summary>Either may be left out.</summary>
        public Spots(ReadOnlySpan<Position> points = default, ReadOnlySpan<Region> regions = default)
        {
            Points = points;
            Regions = regions;
        }

        /// <summary>Exact positions.</summary>
        public ReadOnlySpan<Position> Points { get; }

        /// <summary>Boxes, in which a position is drawn.</summary>
        public ReadOnlySpan<Region> Regions { get; }

        // `fixed` on a span itself needs a method that Mono 6 lacks.
        internal ref Position FirstPoint => ref MemoryMarshal.GetReference(Points);

        internal ref Region FirstRegion => ref MemoryMarshal.GetReference(Regions);

        internal unsafe Native.Spots Pinned(Position* points, Region* regions) => new Native.Spots
        {
            points = (Native.Position*)points,
            point_count = (nuint)Points.Length,
            regions = (Native.Region*)regions,
            region_count = (nuint)Regions.Length,
        };
    }
}
