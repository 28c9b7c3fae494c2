using System;
using System.Runtime.InteropServices;
using static Wavesmith.Native;

namespace Wavesmith
{
    // What a game tells its director.
    public sealed unsafe partial class Director
    {
        /// <summary>
        /// Reports what became of one member of an order. Returns false if the ticket is stale: all its members are gone, or it is
        /// from before a restart.
        /// </summary>
        public bool Report(Ticket ticket, Fate fate)
        {
            using var use = handle.Enter();
            return wavesmith_director_report(use.Director, (Native.Ticket*)&ticket, fate.Type, fate.Detail).Check();
        }

        /// <summary>The same for every living member of an order. Returns how many there were.</summary>
        public int ReportAll(Ticket ticket, Fate fate)
        {
            using var use = handle.Enter();
            uint count;
            wavesmith_director_report_all(use.Director, (Native.Ticket*)&ticket, fate.Type, fate.Detail, &count).Check();
            return Signed(count);
        }

        /// <summary>Reports the health of an order's members, for <c>health(x)</c>. Less than 0 counts as 0. Returns false if it was of no use.</summary>
        public bool ReportHealth(Ticket ticket, int current, int max)
        {
            using var use = handle.Enter();
            uint left = (uint)Math.Max(current, 0);
            return wavesmith_director_report_health(use.Director, (Native.Ticket*)&ticket, left, Unsigned(max, nameof(max))).Check();
        }

        /// <summary>Reports that members of an entry were killed, oldest first. It needs no tickets. Returns how many were alive to die.</summary>
        public int Died(uint entry, int count)
        {
            using var use = handle.Enter();
            uint removed;
            wavesmith_director_died(use.Director, entry, Unsigned(count, nameof(count)), &removed).Check();
            return Signed(removed);
        }

        /// <summary>Reports that every living member has despawned, as when a scene is unloaded.</summary>
        public void DespawnAll()
        {
            using var use = handle.Enter();
            wavesmith_director_despawn_all(use.Director).Check();
        }

        /// <summary>Counts members that the game made itself, and returns a ticket to report on.</summary>
        public Ticket Adopt(Kind kind, int count = 1, Role role = Role.Required)
        {
            using var use = handle.Enter();
            Native.Ticket ticket;
            int id = Level.Kinds.IdOf(kind, nameof(kind));
            wavesmith_director_adopt(use.Director, id, Unsigned(count, nameof(count)), (int)role, &ticket).Check();
            return Ticket.From(ticket);
        }

        /// <summary>
        /// Sets a signal to an integer, a <c>bool</c> or a fraction, from the next tick on. For a <c>float</c>, use
        /// <see cref="Ratio.FromDouble"/>. A duration counts ticks, and a rate counts things a tick.
        /// </summary>
        public void SetSignal(Signal signal, Ratio value)
        {
            using var use = handle.Enter();
            int id = Level.Signals.IdOf(signal, nameof(signal));
            wavesmith_director_set_signal(use.Director, id, value.Numerator, value.Denominator).Check();
        }

        /// <summary>The same, by name.</summary>
        public void SetSignal(string name, Ratio value) => SetSignal(Level.Signal(name), value);

        /// <summary>Changes an entry's weight, from the next tick on. Returns false if it has none to set, as with a <c>live</c> one.</summary>
        public bool SetWeight(uint entry, int weight)
        {
            using var use = handle.Enter();
            return wavesmith_director_set_weight(use.Director, entry, Unsigned(weight, nameof(weight))).Check();
        }

        /// <summary>Moves the position that <c>near</c> and <c>inside</c> are measured from: usually the player's.</summary>
        public void SetFocus(Position focus)
        {
            using var use = handle.Enter();
            wavesmith_director_set_focus(use.Director, focus.X, focus.Y, focus.Z).Check();
        }

        /// <summary>The same for several players. With none, whatever has a <c>near</c> waits.</summary>
        public void SetFoci(ReadOnlySpan<Position> foci)
        {
            using var use = handle.Enter();
            fixed (Position* first = &MemoryMarshal.GetReference(foci))
            {
                wavesmith_director_set_foci(use.Director, (Native.Position*)first, (nuint)foci.Length).Check();
            }
        }

        /// <summary>Replaces the spots of one of the level's sets or volumes. While a set is empty, whatever spawns there waits.</summary>
        public void SetSpotSet(SpotSet set, Spots spots)
        {
            using var use = handle.Enter();
            fixed (Position* points = &spots.FirstPoint)
            fixed (Region* regions = &spots.FirstRegion)
            {
                Native.Spots pinned = spots.Pinned(points, regions);
                wavesmith_director_set_spot_set(use.Director, Level.SpotSets.IdOf(set, nameof(set)), &pinned).Check();
            }
        }

        /// <summary>Goes back to the spots that the level itself gives a set.</summary>
        public void ResetSpotSet(SpotSet set)
        {
            using var use = handle.Enter();
            wavesmith_director_reset_spot_set(use.Director, Level.SpotSets.IdOf(set, nameof(set))).Check();
        }
    }
}
