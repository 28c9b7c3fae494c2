using System.Collections;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using System.Linq;

namespace Wavesmith
{
    /// <summary>
    /// Named values that a designer wrote for the game. Those from a director last until its next tick, reload or restore,
    /// and throw after that. The default has none.
    /// </summary>
    [SuppressMessage("Naming", "CA1710", Justification = "It has this name in every language.")]
    public readonly struct Properties : IReadOnlyCollection<Value>
    {
        private readonly Value record;

        internal Properties(Value record) => this.record = record;

        /// <inheritdoc/>
        public int Count => All.Count;

        private ValueList All => record.IsDefault ? default : record.Children;

        /// <summary>The value of one property.</summary>
        /// <exception cref="WavesmithException">There is none of that name.</exception>
        public Value this[string name] =>
            Get(name) ?? throw new WavesmithException(ErrorCode.Property, $"the property `{name}` is missing from {this}");

        /// <summary>The value of one property, or null: <c>properties.Get("hp")?.AsInt() ?? 10</c>.</summary>
        public Value? Get(string name)
        {
            foreach (Value value in All)
            {
                if (value.Name == name)
                {
                    return value;
                }
            }
            return null;
        }

        /// <summary>A copy that never expires. It allocates.</summary>
        public Properties Copy() => record.IsDefault ? default : new Properties(record.Copy());

        /// <summary>For <c>foreach</c>. Each value has its <see cref="Value.Name"/>.</summary>
        public ValueList.Enumerator GetEnumerator() => All.GetEnumerator();

        IEnumerator<Value> IEnumerable<Value>.GetEnumerator() => GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        /// <summary>For logs, such as "{ hp: 30 }".</summary>
        public override string ToString() => Count == 0 ? "{}" : $"{{ {string.Join(", ", this.Select(it => $"{it.Name}: {it}"))} }}";
    }
}
