using System;
using System.Collections;
using System.Collections.Generic;

namespace Wavesmith
{
    /// <summary>
    /// Something that a level names. It equals the thing of that name in another level, and a director takes either. So
    /// one that the game has kept still works after a reload.
    /// </summary>
    public abstract class Named<T> : IEquatable<T> where T : Named<T>
    {
        private protected Named(Level level, int index, string name) => (Level, Index, Name) = (level, index, name);

        /// <summary>The level that it came from.</summary>
        public Level Level { get; }

        /// <summary>Its place, from 0, among that level's things of this type: handy for a lookup table.</summary>
        public int Index { get; }

        /// <summary>What the file calls it; empty if it has no name.</summary>
        public string Name { get; }

        /// <inheritdoc/>
        public bool Equals(T? other) =>
            ReferenceEquals(this, other) || (other is object && other.Level != Level && Name.Length > 0 && other.Name == Name);

        /// <inheritdoc/>
        public override bool Equals(object? obj) => Equals(obj as T);

        /// <summary>Whether they are equal.</summary>
        public static bool operator ==(Named<T>? left, Named<T>? right) => left is null ? right is null : left.Equals((T?)right);

        /// <summary>Whether they differ.</summary>
        public static bool operator !=(Named<T>? left, Named<T>? right) => !(left == right);

        /// <inheritdoc/>
        public override int GetHashCode() => StringComparer.Ordinal.GetHashCode(Name);

        /// <summary>Its name.</summary>
        public override string ToString() => Name;
    }

    /// <summary>What a spawned thing is.</summary>
    public sealed class Kind : Named<Kind>
    {
        internal Kind(Level level, int index, string name) : base(level, index, name) { }
    }

    /// <summary>A value that the game or a rule sets.</summary>
    public sealed class Signal : Named<Signal>
    {
        internal Signal(Level level, int index, string name) : base(level, index, name) { }
    }

    /// <summary>One of the parts of a level that run one after another.</summary>
    public sealed class Segment : Named<Segment>
    {
        internal Segment(Level level, int index, string name) : base(level, index, name) { }
    }

    /// <summary>A place that keeps a number of groups alive.</summary>
    public sealed class Camp : Named<Camp>
    {
        internal Camp(Level level, int index, string name) : base(level, index, name) { }
    }

    /// <summary>A point that a level can restart from.</summary>
    public sealed class Checkpoint : Named<Checkpoint>
    {
        internal Checkpoint(Level level, int index, string name) : base(level, index, name) { }
    }

    /// <summary>What an <c>emit</c> is called.</summary>
    public sealed class EventName : Named<EventName>
    {
        internal EventName(Level level, int index, string name) : base(level, index, name) { }
    }

    /// <summary>A set of spots, or a volume.</summary>
    public sealed class SpotSet : Named<SpotSet>
    {
        internal SpotSet(Level level, int index, string name) : base(level, index, name) { }
    }

    /// <summary>One of the stages of a boss.</summary>
    public sealed class Stage : Named<Stage>
    {
        internal Stage(Level level, int index, string name) : base(level, index, name) { }
    }

    /// <summary>A span of time that spawns at a rate.</summary>
    public sealed class Phase : Named<Phase>
    {
        internal Phase(Level level, int index, string name) : base(level, index, name) { }
    }

    /// <summary>A list of entries to pick from.</summary>
    public sealed class Table : Named<Table>
    {
        internal Table(Level level, int index, string name) : base(level, index, name) { }
    }

    /// <summary>All of a level's things of one type, in the order of their indexes.</summary>
    public sealed class NamedList<T> : IReadOnlyList<T> where T : Named<T>
    {
        private readonly T[] items;
        private readonly Dictionary<string, T> byName = new Dictionary<string, T>(StringComparer.Ordinal);
        private readonly string what;

        internal NamedList(string what, T[] items)
        {
            (this.what, this.items) = (what, items);
            foreach (T item in items)
            {
                if (item.Name.Length > 0)
                {
                    byName.TryAdd(item.Name, item);
                }
            }
        }

        /// <inheritdoc/>
        public int Count => items.Length;

        /// <inheritdoc/>
        public T this[int index] => items[index];

        /// <summary>The one of this name, or null.</summary>
        public T? Find(string name) => byName.TryGetValue(Native.NotNull(name, nameof(name)), out T? item) ? item : null;

        /// <inheritdoc/>
        public IEnumerator<T> GetEnumerator() => ((IEnumerable<T>)items).GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        internal T Get(string name) =>
            Find(name) ?? throw new WavesmithException(ErrorCode.UnknownName, $"the level has no {what} called \"{name}\"");

        internal T? At(int id) => id == Native.Absent ? null : items[id];

        /// <summary>Its id in this level, whichever level it came from.</summary>
        internal int IdOf(T item, string parameter)
        {
            int index = Native.NotNull(item, parameter).Index;
            return index < items.Length && ReferenceEquals(items[index], item) ? index : Get(item.Name).Index;
        }
    }
}
