using static Wavesmith.Native;

namespace Wavesmith
{
    // What a game asks about the future.
    public sealed unsafe partial class Director
    {
        private readonly ReusedList<Forecast> forecasts = new ReusedList<Forecast>();

        /// <summary>The wave that is running or, between waves, the last one; null before the first.</summary>
        public Wave? Wave()
        {
            using var use = handle.Enter();
            Native.Wave answer;
            bool exists = wavesmith_director_wave(use.Director, &answer).Check();
            return exists ? new Wave(answer, Level) : (Wave?)null;
        }

        /// <summary>The wave that comes next, unless a <c>goto</c> leads elsewhere; null if there is no other.</summary>
        public Wave? NextWave()
        {
            using var use = handle.Enter();
            Native.Wave answer;
            bool exists = wavesmith_director_next_wave(use.Director, &answer).Check();
            return exists ? new Wave(answer, Level) : (Wave?)null;
        }

        /// <summary>Each kind that one round of a segment can spawn. The next forecast fills the same list.</summary>
        public ReusedList<Forecast> Forecast(Segment segment, int round)
        {
            using var use = handle.Enter();
            Native.Forecast* each;
            nuint count;
            int id = Level.Segments.IdOf(segment, nameof(segment));
            wavesmith_director_forecast(use.Director, id, Unsigned(round, nameof(round)), &each, &count).Check();
            Forecast[] items = forecasts.Refill((int)count);
            for (int index = 0; index < (int)count; index++)
            {
                items[index] = new Forecast(each[index], Level);
            }
            return forecasts;
        }

        /// <summary>The same for all kinds together.</summary>
        public Forecast ForecastTotal(Segment segment, int round)
        {
            using var use = handle.Enter();
            int id = Level.Segments.IdOf(segment, nameof(segment));
            Native.Forecast answer;
            wavesmith_director_forecast_total(use.Director, id, Unsigned(round, nameof(round)), &answer).Check();
            return new Forecast(answer, Level);
        }

        /// <summary>The most members of a kind that can be alive at once, for the size of a pool; null if no limit is known.</summary>
        public long? MostAlive(Kind kind)
        {
            using var use = handle.Enter();
            ulong answer;
            bool exists = wavesmith_director_most_alive(use.Director, Level.Kinds.IdOf(kind, nameof(kind)), &answer).Check();
            return exists ? Signed(answer) : (long?)null;
        }

        /// <summary>How many ticks pass before the next order, if the game reports nothing until then; null if that waits for the game.</summary>
        public long? TicksToNextSpawn(Spots spots = default)
        {
            using var use = handle.Enter();
            ulong ticks;
            fixed (Position* points = &spots.FirstPoint)
            fixed (Region* regions = &spots.FirstRegion)
            {
                Native.Spots pinned = spots.Pinned(points, regions);
                return wavesmith_director_ticks_to_next_spawn(use.Director, &pinned, &ticks).Check() ? Signed(ticks) : (long?)null;
            }
        }
    }
}
