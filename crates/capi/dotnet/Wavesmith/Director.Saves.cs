using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using static Wavesmith.Native;

namespace Wavesmith
{
    // Saves, reloads, and the other ways to another point of a level.
    public sealed unsafe partial class Director
    {
        /// <summary>The whole state, as bytes that are the same on every platform. Store each member's ticket beside it.</summary>
        public byte[] Save()
        {
            using var use = handle.Enter();
            Native.Buffer buffer;
            wavesmith_director_save(use.Director, &buffer).Check();
            return Take(&buffer);
        }

        /// <summary>Goes on from a save of the same level, whatever this director's seed. A refused save throws, and changes nothing.</summary>
        public void Restore(ReadOnlySpan<byte> save)
        {
            using var use = handle.Enter();
            fixed (byte* first = &MemoryMarshal.GetReference(save))
            {
                wavesmith_director_restore(use.Director, first, (nuint)save.Length).Check();
            }
            ExpireProperties();
        }

        /// <summary>A save that also opens after the level has been edited. Use it for players' saves.</summary>
        public byte[] SavePatchable()
        {
            using var use = handle.Enter();
            Native.Buffer buffer;
            wavesmith_director_save_patchable(use.Director, &buffer).Check();
            return Take(&buffer);
        }

        /// <summary>Goes on from such a save, as a reload would, and returns what could not be carried over.</summary>
        public IReadOnlyList<Loss> RestorePatchable(ReadOnlySpan<byte> save)
        {
            using var use = handle.Enter();
            Native.Loss* losses;
            nuint count;
            fixed (byte* first = &MemoryMarshal.GetReference(save))
            {
                wavesmith_director_restore_patchable(use.Director, first, (nuint)save.Length, &losses, &count).Check();
            }
            ExpireProperties();
            return LossesOf(losses, count);
        }

        /// <summary>A hash of all that a save holds. Peers on one release can compare it to find that they have drifted apart.</summary>
        public ulong Checksum()
        {
            using var use = handle.Enter();
            ulong answer;
            wavesmith_director_checksum(use.Director, &answer).Check();
            return answer;
        }

        /// <summary>
        /// Goes on with an edited level, and returns what could not be carried over. The clock, what is alive and the place in the
        /// level are kept. Tickets stay valid, and so do kinds, signals and so on that still have their names.
        /// </summary>
        public IReadOnlyList<Loss> Reload(Level level)
        {
            using var use = handle.Enter();
            Native.Loss* losses;
            nuint count;
            wavesmith_director_reload(use.Director, NotNull(level, nameof(level)).Handle, &losses, &count).Check();
            Level = level;
            ExpireProperties();
            return LossesOf(losses, count);
        }

        /// <summary>Brings an order that the game has kept up to date after a reload. Returns false if its members no longer count.</summary>
        public bool RefreshOrder(ref SpawnOrder order)
        {
            using var use = handle.Enter();
            Native.SpawnOrder fields = order.Fields;
            if (!wavesmith_director_refresh_order(use.Director, &fields).Check())
            {
                return false;
            }
            // The library leaves these as they were, but an order finds their names in the level of its kind.
            fields.spot_set = Level.SpotSets.Find(order.SpotSet?.Name ?? "")?.Index ?? Absent;
            fields.phase = fields.phase < Level.Phases.Count ? fields.phase : Absent;
            order = new SpawnOrder(fields, Level);
            return true;
        }

        /// <summary>
        /// Goes back to the last checkpoint. Remove every member from the game: those that were alive there come again. Returns
        /// false if no checkpoint has been passed.
        /// </summary>
        public bool RestartAtCheckpoint()
        {
            using var use = handle.Enter();
            knownProperties.Clear();
            return wavesmith_director_restart_at_checkpoint(use.Director).Check();
        }

        /// <summary>Enters a round of a segment on the next tick, as a <c>goto</c> would. Returns false if it has no such round.</summary>
        public bool StartAt(Segment segment, int round = 1)
        {
            using var use = handle.Enter();
            int id = Level.Segments.IdOf(segment, nameof(segment));
            return wavesmith_director_start_at(use.Director, id, Unsigned(round, nameof(round))).Check();
        }

        /// <summary>Runs so many ticks unseen, as if a player killed everything at once.</summary>
        public void FastForward(long ticks, Spots spots = default)
        {
            using var use = handle.Enter();
            fixed (Position* points = &spots.FirstPoint)
            fixed (Region* regions = &spots.FirstRegion)
            {
                Native.Spots pinned = spots.Pinned(points, regions);
                wavesmith_director_fast_forward(use.Director, Unsigned(ticks, nameof(ticks)), &pinned).Check();
            }
            ExpireProperties();
        }

        private static Loss[] LossesOf(Native.Loss* losses, nuint count)
        {
            var all = new Loss[count];
            for (int index = 0; index < all.Length; index++)
            {
                all[index] = new Loss(losses[index]);
            }
            return all;
        }
    }
}
