using System;
using System.Collections;
using System.Collections.Generic;

namespace Wavesmith
{
    /// <summary>A list that its director fills again, so that it makes no garbage. Copy the items that you keep.</summary>
    public sealed class ReusedList<T> : IReadOnlyList<T>
    {
        private T[] items = Array.Empty<T>();
        private int version;

        internal ReusedList()
        {
        }

        /// <inheritdoc/>
        public int Count { get; private set; }

        /// <inheritdoc/>
        public T this[int index] => (uint)index < (uint)Count ? items[index] : throw new ArgumentOutOfRangeException(nameof(index));

        /// <summary>For <c>foreach</c>.</summary>
        public Enumerator GetEnumerator() => new Enumerator(this);

        IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        /// <summary>Returns the array, whose first <paramref name="count"/> items the caller must write.</summary>
        internal T[] Refill(int count)
        {
            if (items.Length < count)
            {
                items = new T[Math.Max(count, 2 * items.Length)];
            }
            Count = count;
            version++;
            return items;
        }

        /// <summary>Walks the list, and throws if it is filled again meanwhile.</summary>
        public struct Enumerator : IEnumerator<T>
        {
            private readonly ReusedList<T> list;
            private readonly int version;
            private int index;

            internal Enumerator(ReusedList<T> list) => (this.list, version, index) = (list, list.version, -1);

            /// <inheritdoc/>
            public readonly T Current => list.items[index];

            readonly object? IEnumerator.Current => Current;

            /// <inheritdoc/>
            public bool MoveNext() => version == list.version
                ? ++index < list.Count
                : throw new InvalidOperationException("the director filled this list again while it was being read");

            /// <inheritdoc/>
            public void Reset() => index = -1;

            /// <inheritdoc/>
            public readonly void Dispose()
            {
            }
        }
    }
}
