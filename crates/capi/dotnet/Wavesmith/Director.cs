using System;
using System.Collections.Generic;
using static Wavesmith.Native;

namespace Wavesmith
{
    /// <summary>
    /// Plays a <see cref="Wavesmith.Level"/>: call <see cref="Tick"/> once each fixed step, spawn what it orders, and
    /// <see cref="Report"/> what dies. One thread at a time may use it.
    /// </summary>
    public sealed unsafe partial class Director : IDisposable
    {
        private readonly ExclusiveHandle handle;
        private readonly ValueStore values = new ValueStore();

        // So that asking again and again while the game is paused does not fill `values`.
        private readonly Dictionary<Ticket, Properties> knownProperties = new Dictionary<Ticket, Properties>();

        /// <summary>A director at the start of a level. The seed decides every random choice.</summary>
        public Director(Level level, ulong seed) : this(level, Start(level, seed))
        {
        }

        private Director(Level level, Native.Director* native)
        {
            handle = new ExclusiveHandle(native, it => wavesmith_director_free((Native.Director*)it), nameof(Director));
            Level = level;
        }

        /// <summary>The level being played.</summary>
        public Level Level { get; private set; }

        /// <summary>The last tick's orders.</summary>
        public ReusedList<SpawnOrder> Orders { get; } = new ReusedList<SpawnOrder>();

        /// <summary>What else happened on the last tick, in order.</summary>
        public ReusedList<DirectorEvent> Events { get; } = new ReusedList<DirectorEvent>();

        /// <summary>The orders whose members the last tick's <c>dismiss</c> wants removed. They count as alive until they are reported.</summary>
        public ReusedList<Ticket> Dismissed { get; } = new ReusedList<Ticket>();

        /// <summary>
        /// Runs one tick, and returns <see cref="Orders"/>. <paramref name="spots"/> are the game's own, for wherever the level names
        /// none or names them by number.
        /// </summary>
        public ReusedList<SpawnOrder> Tick(Spots spots = default)
        {
            using var use = handle.Enter();
            Native.Tick tick;
            fixed (Position* points = &spots.FirstPoint)
            fixed (Region* regions = &spots.FirstRegion)
            {
                Native.Spots pinned = spots.Pinned(points, regions);
                wavesmith_director_tick(use.Director, &pinned, &tick).Check();
            }
            ExpireProperties();

            SpawnOrder[] orders = Orders.Refill((int)tick.order_count);
            for (int index = 0; index < (int)tick.order_count; index++)
            {
                orders[index] = new SpawnOrder(tick.orders[index], Level);
            }
            DirectorEvent[] events = Events.Refill((int)tick.event_count);
            for (int index = 0; index < (int)tick.event_count; index++)
            {
                events[index] = new DirectorEvent(tick.events + index, Level, values);
            }
            Ticket[] dismissed = Dismissed.Refill((int)tick.dismissed_count);
            for (int index = 0; index < (int)tick.dismissed_count; index++)
            {
                dismissed[index] = Ticket.From(tick.dismissed[index]);
            }
            return Orders;
        }

        /// <summary>
        /// The properties of an order's kind, with each <c>with</c> over them and each draw made. Ask on the tick of the order, or
        /// while any of its members lives. They last until the next tick.
        /// </summary>
        public Properties Properties(in SpawnOrder order)
        {
            using var use = handle.Enter();
            Native.SpawnOrder fields = order.Fields;
            fields.kind = Level.Kinds.IdOf(order.Kind, nameof(order));
            Native.Value* record;
            wavesmith_director_properties(use.Director, &fields, &record).Check();
            return Keep(order.Ticket, record);
        }

        /// <summary>The same for a ticket; null if it has no living members.</summary>
        public Properties? PropertiesOf(Ticket ticket)
        {
            using var use = handle.Enter();
            Native.Value* record;
            bool lives = wavesmith_director_properties_of(use.Director, (Native.Ticket*)&ticket, &record).Check();
            return lives ? Keep(ticket, record) : (Properties?)null;
        }

        /// <summary>A copy, which does not record.</summary>
        public Director Clone()
        {
            using var use = handle.Enter();
            Native.Director* copy;
            wavesmith_director_clone(use.Director, &copy).Check();
            return new Director(Level, copy);
        }

        /// <summary>Becomes a copy of another director, for rollback. It reuses its memory.</summary>
        public void CloneFrom(Director source)
        {
            if (NotNull(source, nameof(source)) == this)
            {
                return;
            }
            using var use = handle.Enter();
            using var other = source.handle.Enter();
            wavesmith_director_clone_from(use.Director, other.Director).Check();
            Level = source.Level;
            ExpireProperties();
        }

        /// <summary>Frees its native memory now. Otherwise the garbage collector does.</summary>
        public void Dispose() => handle.Dispose();

        private static Native.Director* Start(Level level, ulong seed)
        {
            Native.Director* native;
            wavesmith_director_from_level(NotNull(level, nameof(level)).Handle, seed, &native).Check();
            GC.KeepAlive(level);
            return native;
        }

        private Properties Keep(Ticket ticket, Native.Value* record)
        {
            if (!knownProperties.TryGetValue(ticket, out Properties properties))
            {
                knownProperties[ticket] = properties = new Properties(values.Add(record, Level));
            }
            return properties;
        }

        private void ExpireProperties()
        {
            values.Clear();
            knownProperties.Clear();
        }
    }
}
