using System;
using System.Runtime.InteropServices;

namespace Wavesmith
{
    /// <summary>Managed copies of native values, in one array that is reused. The items of each value stand side by side.</summary>
    internal sealed unsafe class ValueStore
    {
        private Node[] nodes = Array.Empty<Node>();
        private int count;

        /// <summary>A <see cref="Value"/> from before the last <see cref="Clear"/> has another.</summary>
        internal int Version { get; private set; }

        internal ref readonly Node this[int index] => ref nodes[index];

        internal void Clear()
        {
            count = 0;
            Version++;
        }

        internal Value Add(Native.Value* value, Level level)
        {
            int index = Reserve(1);
            Write(index, value, level);
            return new Value(this, index);
        }

        internal Value Add(ValueStore source, int sourceIndex)
        {
            int index = Reserve(1);
            Write(index, source, sourceIndex);
            return new Value(this, index);
        }

        private int Reserve(int more)
        {
            if (nodes.Length < count + more)
            {
                Array.Resize(ref nodes, Math.Max(count + more, 2 * nodes.Length));
            }
            count += more;
            return count - more;
        }

        private void Write(int index, Native.Value* value, Level level)
        {
            int items = (int)value->item_count, first = Reserve(items);
            nodes[index] = new Node
            {
                Type = value->type,
                Name = level.Text(value->name),
                Text = value->text_length == 0 ? "" : level.Text(value->text, (int)value->text_length),
                Ratio = new Ratio(value->ratio),
                Integer = value->integer,
                FirstItem = first,
                ItemCount = items,
            };
            for (int item = 0; item < items; item++)
            {
                Write(first + item, value->items + item, level);
            }
        }

        private void Write(int index, ValueStore source, int sourceIndex)
        {
            Node node = source[sourceIndex];
            int first = Reserve(node.ItemCount);
            nodes[index] = node;
            nodes[index].FirstItem = first;
            for (int item = 0; item < node.ItemCount; item++)
            {
                Write(first + item, source, node.FirstItem + item);
            }
        }

        [StructLayout(LayoutKind.Auto)]
        internal struct Node
        {
            internal PropertyType Type;
            internal string Name, Text;
            internal Ratio Ratio;
            internal long Integer;
            internal int FirstItem, ItemCount;
        }
    }
}
