using System.Collections.Generic;
using System.Text;
using static Wavesmith.Native;

namespace Wavesmith
{
    // `why`, and recordings.
    public sealed unsafe partial class Director
    {
        /// <summary>What each phase, spawn, camp, rule, boss and the running segment is waiting for. It allocates.</summary>
        public IReadOnlyList<Status> Why(Spots spots = default)
        {
            using var use = handle.Enter();
            Native.Status* statuses;
            nuint count;
            fixed (Position* points = &spots.FirstPoint)
            fixed (Region* regions = &spots.FirstRegion)
            {
                Native.Spots pinned = spots.Pinned(points, regions);
                wavesmith_director_why(use.Director, &pinned, &statuses, &count).Check();
            }
            var all = new Status[count];
            for (int index = 0; index < all.Length; index++)
            {
                all[index] = new Status(statuses[index]);
            }
            return all;
        }

        /// <summary>Starts to record the seed and every call, in about so much memory. Past that, it drops the older half.</summary>
        public void Record(int maxBytes = 8 << 20)
        {
            using var use = handle.Enter();
            wavesmith_director_record(use.Director, Unsigned(maxBytes, nameof(maxBytes))).Check();
        }

        /// <summary>The recording so far, which <c>wave run --calls</c> replays; null if it is not recording.</summary>
        public string? Recording()
        {
            using var use = handle.Enter();
            Native.Buffer buffer;
            return wavesmith_director_recording(use.Director, &buffer).Check() ? Encoding.UTF8.GetString(Take(&buffer)) : null;
        }

        /// <summary>Ends the recording, if there is one, and drops it.</summary>
        public void StopRecording()
        {
            using var use = handle.Enter();
            wavesmith_director_stop_recording(use.Director).Check();
        }
    }
}
