using System;
using System.Collections;
using System.Collections.Generic;

namespace Wavesmith
{
    /// <summary>The value of one property. Reading it as a type that it does not have throws a <see cref="WavesmithException"/>.</summary>
    public readonly struct Value
    {
        private readonly ValueStore? store;
        private readonly int index, version;

        internal Value(ValueStore store, int index) => (this.store, this.index, version) = (store, index, store.Version);

        /// <summary>What it is.</summary>
        public PropertyType Type => Node.Type;

        /// <summary>The name of its property; empty for an item of a list or vector.</summary>
        public string Name => Node.Name;

        /// <summary>The items of a list or vector. Any other value is a list of one without its brackets.</summary>
        public ValueList Items => Type is PropertyType.List or PropertyType.Vector ? Children : new ValueList(this, 1);

        internal bool IsDefault => store is null;

        internal ValueList Children => new ValueList(new Value(Store, Node.FirstItem), Node.ItemCount);

        private ValueStore Store => store?.Version == version
            ? store
            : throw new InvalidOperationException("properties from a director last until its next tick; keep a Copy() of them");

        private ref readonly ValueStore.Node Node => ref Store[index];

        private bool IsNumeric => Type is PropertyType.Number or PropertyType.Duration or PropertyType.Rate;

        /// <summary><c>true</c> or <c>false</c>.</summary>
        public bool AsBool() => Type == PropertyType.Bool ? Node.Integer != 0 : throw IsNot("`true` or `false`");

        /// <summary>A number, a duration in seconds, or a rate a second, exactly.</summary>
        public Ratio AsRatio() => IsNumeric ? Node.Ratio : throw IsNot("a number");

        /// <summary>A number, a duration in seconds, or a rate a second.</summary>
        public double AsDouble() => AsRatio().ToDouble();

        /// <summary>A number, a duration in seconds, or a rate a second.</summary>
        public float AsFloat() => AsRatio().ToSingle();

        /// <summary>A number or a rate, rounded down, or a duration in ticks.</summary>
        public long AsLong() => IsNumeric ? Node.Integer : throw IsNot("a number");

        /// <summary>A number or a rate, rounded down, or a duration in ticks.</summary>
        public int AsInt() => AsLong() is >= int.MinValue and <= int.MaxValue ? (int)Node.Integer : throw IsNot("one that fits an int");

        /// <summary>A duration.</summary>
        public TimeSpan AsTimeSpan() => Type == PropertyType.Duration
            ? TimeSpan.FromTicks((long)Math.Min(Math.Round(AsDouble() * TimeSpan.TicksPerSecond), 9e18))
            : throw IsNot("a duration");

        /// <summary>A text or a bare word.</summary>
        public string AsString() => Type is PropertyType.Text or PropertyType.Name ? Node.Text : throw IsNot("a text");

        /// <summary>The member of an enum that a word names, whatever its capitals and underscores: <c>hit_and_run</c> is <c>HitAndRun</c>.</summary>
        public T AsEnum<T>() where T : struct, Enum
        {
            lock (EnumWords<T>.Known)
            {
                string word = AsString();
                if (!EnumWords<T>.Known.TryGetValue(word, out T member))
                {
                    string[] names = Enum.GetNames(typeof(T));
                    string name = FindName(names, word) ?? throw IsNot("one of " + string.Join(", ", names));
                    EnumWords<T>.Known[word] = member = Enum.Parse<T>(name);
                }
                return member;
            }
        }

        /// <summary>A block of properties.</summary>
        public Properties AsProperties() => Type == PropertyType.Record ? new Properties(this) : throw IsNot("a block of properties");

        /// <summary>For logs.</summary>
        public override string ToString() => Type switch
        {
            PropertyType.Bool => AsBool() ? "true" : "false",
            PropertyType.Number => FormattableString.Invariant($"{AsDouble()}"),
            PropertyType.Duration => FormattableString.Invariant($"{AsDouble()}s"),
            PropertyType.Rate => FormattableString.Invariant($"{AsDouble()}/s"),
            PropertyType.Text => $"\"{AsString()}\"",
            PropertyType.Name => AsString(),
            PropertyType.Vector => $"({string.Join(", ", Items)})",
            PropertyType.List => $"[{string.Join(", ", Items)}]",
            _ => AsProperties().ToString(),
        };

        internal Value Sibling(int offset) => new Value(Store, index + offset);

        internal Value Copy() => new ValueStore().Add(Store, index);

        private static string? FindName(string[] names, string word)
        {
            static string Plain(string text) => text.Replace("_", "", StringComparison.Ordinal);
            return Array.Find(names, name => string.Equals(Plain(name), Plain(word), StringComparison.OrdinalIgnoreCase));
        }

        private WavesmithException IsNot(string wanted) => new WavesmithException(
            ErrorCode.Property, $"{(Name.Length > 0 ? $"the property `{Name}`" : "an item")} is {this}, not {wanted}");

        private static class EnumWords<T>
        {
            internal static readonly Dictionary<string, T> Known = new Dictionary<string, T>(StringComparer.Ordinal);
        }
    }

    /// <summary>The items of a list or vector.</summary>
    public readonly struct ValueList : IReadOnlyList<Value>
    {
        private readonly Value first;

        internal ValueList(Value first, int count) => (this.first, Count) = (first, count);

        /// <inheritdoc/>
        public int Count { get; }

        /// <inheritdoc/>
        public Value this[int index] => (uint)index < (uint)Count ? first.Sibling(index) : throw new ArgumentOutOfRangeException(nameof(index));

        /// <summary>For <c>foreach</c>.</summary>
        public Enumerator GetEnumerator() => new Enumerator(this);

        IEnumerator<Value> IEnumerable<Value>.GetEnumerator() => GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        /// <summary>Walks the values.</summary>
        public struct Enumerator : IEnumerator<Value>
        {
            private readonly ValueList list;
            private int index;

            internal Enumerator(ValueList list) => (this.list, index) = (list, -1);

            /// <inheritdoc/>
            public readonly Value Current => list[index];

            readonly object IEnumerator.Current => Current;

            /// <inheritdoc/>
            public bool MoveNext() => ++index < list.Count;

            /// <inheritdoc/>
            public void Reset() => index = -1;

            /// <inheritdoc/>
            public readonly void Dispose()
            {
            }
        }
    }
}
