using System;
using System.Threading;

namespace Wavesmith
{
    /// <summary>Owns native memory that one thread at a time may use, and throws rather than let that go wrong.</summary>
    internal sealed unsafe class ExclusiveHandle : IDisposable
    {
        private const int Idle = 0, InUse = 1, Freed = 2;

        private readonly void* pointer;
        private readonly Action<IntPtr> free;
        private readonly string owner;
        private int state;

        internal ExclusiveHandle(void* pointer, Action<IntPtr> free, string owner)
        {
            this.pointer = pointer;
            this.free = free;
            this.owner = owner;
        }

        ~ExclusiveHandle() => Dispose();

        public void Dispose()
        {
            int before = Interlocked.CompareExchange(ref state, Freed, Idle);
            if (before == InUse)
            {
                throw Refusal(before);
            }
            if (before == Idle)
            {
                free((IntPtr)pointer);
                GC.SuppressFinalize(this);
            }
        }

        internal Use Enter()
        {
            int before = Interlocked.CompareExchange(ref state, InUse, Idle);
            return before == Idle ? new Use(this) : throw Refusal(before);
        }

        private InvalidOperationException Refusal(int found) => found == Freed
            ? new ObjectDisposedException(owner)
            : new InvalidOperationException($"another thread is using this {owner}");

        /// <summary>Until it is disposed, no other thread gets in, and the finalizer cannot run.</summary>
        internal readonly ref struct Use
        {
            private readonly ExclusiveHandle handle;

            internal Use(ExclusiveHandle handle) => this.handle = handle;

            internal Native.Director* Director => (Native.Director*)handle.pointer;

            internal Native.Compiler* Compiler => (Native.Compiler*)handle.pointer;

            public void Dispose() => Volatile.Write(ref handle.state, Idle);
        }
    }
}
