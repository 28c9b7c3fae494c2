using System;
using System.Globalization;
using System.Runtime.InteropServices;

namespace Wavesmith
{
    /// <summary>Stands for one order. Keep it with each member that you spawn. It may be a dictionary's key.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly unsafe struct Ticket : IEquatable<Ticket>
    {
        /// <summary>How many bytes a ticket has.</summary>
        public const int Size = 12;

        // These only hold the bytes, so that a pointer to this struct is a pointer to a native ticket.
        private readonly uint first, second, third;

        /// <summary>A number for logs, as <c>wave run</c> prints it.</summary>
        public long Number
        {
            get
            {
                Ticket copy = this;
                ulong number;
                Native.wavesmith_ticket_number((Native.Ticket*)&copy, &number).Check();
                return (long)number;
            }
        }

        internal static Ticket From(Native.Ticket native) => *(Ticket*)&native;

        /// <summary>The ticket that gave these bytes. A director takes any others for a stale ticket.</summary>
        public static Ticket FromBytes(ReadOnlySpan<byte> bytes)
        {
            if (bytes.Length != Size)
            {
                throw new ArgumentException($"a ticket has {Size} bytes, not {bytes.Length}", nameof(bytes));
            }
            Ticket ticket;
            bytes.CopyTo(new Span<byte>(&ticket, Size));
            return ticket;
        }

        /// <summary>The ticket that gave this <see cref="ToString"/>.</summary>
        public static Ticket Parse(string text)
        {
            if (Native.NotNull(text, nameof(text)).Length != 2 * Size)
            {
                throw new FormatException($"a ticket has {2 * Size} hexadecimal digits");
            }
            var bytes = new byte[Size];
            for (int index = 0; index < Size; index++)
            {
                bytes[index] = byte.Parse(text.AsSpan(2 * index, 2), NumberStyles.AllowHexSpecifier, CultureInfo.InvariantCulture);
            }
            return FromBytes(bytes);
        }

        /// <summary>For a game's own saves and packets. They are the same on every platform.</summary>
        public byte[] ToBytes()
        {
            var bytes = new byte[Size];
            CopyTo(bytes);
            return bytes;
        }

        /// <summary>Writes the same bytes without allocating.</summary>
        public void CopyTo(Span<byte> destination)
        {
            Ticket copy = this;
            new ReadOnlySpan<byte>(&copy, Size).CopyTo(destination);
        }

        /// <summary>Its bytes in hexadecimal, for saves that are text.</summary>
        public override string ToString() =>
            BitConverter.ToString(ToBytes()).Replace("-", "", StringComparison.Ordinal).ToLowerInvariant();

        /// <inheritdoc/>
        public bool Equals(Ticket other) => first == other.first && second == other.second && third == other.third;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Ticket other && Equals(other);

        /// <summary>Whether they are equal.</summary>
        public static bool operator ==(Ticket left, Ticket right) => left.Equals(right);

        /// <summary>Whether they differ.</summary>
        public static bool operator !=(Ticket left, Ticket right) => !left.Equals(right);

        /// <inheritdoc/>
        public override int GetHashCode() => HashCode.Combine(first, second, third);
    }
}
