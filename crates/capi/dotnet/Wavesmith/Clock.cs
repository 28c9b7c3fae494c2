using System;

namespace Wavesmith
{
    /// <summary>Turns a game's frames, however long, into whole ticks of a director's level.</summary>
    public sealed class Clock
    {
        // After a stall, it is better to lose time than to spawn a minute's enemies at once.
        private const double LongestFrame = 0.25;

        private readonly Director director;
        private double unplayed;

        /// <summary>It follows the director's tick rate, through reloads too.</summary>
        public Clock(Director director) => this.director = Native.NotNull(director, nameof(director));

        /// <summary>Adds a frame's time, up to a quarter of a second, and returns how many ticks to run now.</summary>
        public int Advance(double seconds)
        {
            if (!(seconds >= 0))
            {
                throw new ArgumentOutOfRangeException(nameof(seconds), seconds, "a frame takes 0 seconds or more");
            }
            unplayed += Math.Min(seconds, LongestFrame) * director.Level.TickRate;
            int ticks = (int)unplayed;
            unplayed -= ticks;
            return ticks;
        }
    }
}
