using static Wavesmith.Native;

namespace Wavesmith
{
    /// <summary>Says when a mob has been pulled too far from its camp. Keep one with each mob.</summary>
    public sealed unsafe class Leash
    {
        private Native.Leash fields;

        internal Leash(Native.Leash fields) => this.fields = fields;

        /// <summary>The distance up to which it is held.</summary>
        public int Tether => Signed(fields.tether);

        /// <summary>The distance from which it is broken.</summary>
        public int BreaksAt => Signed(fields.breaks_at);

        /// <summary>What the last check found. To save a leash, store this and <see cref="Since"/>, and set both on a fresh one.</summary>
        public LeashState State
        {
            get => (LeashState)fields.state;
            set => fields.state = (int)value;
        }

        /// <summary>The tick since which the mob has been past the tether.</summary>
        public long Since
        {
            get => Signed(fields.since);
            set => fields.since = Unsigned(value, nameof(value));
        }

        /// <summary>Takes the mob's distance from home, in the game's lengths, on tick <paramref name="now"/>.</summary>
        public LeashVerdict Check(int distance, long now)
        {
            Native.Leash leash = fields;
            Native.LeashVerdict verdict;
            wavesmith_leash_check(&leash, Unsigned(distance, nameof(distance)), Unsigned(now, nameof(now)), &verdict).Check();
            fields = leash;
            return new LeashVerdict(verdict);
        }

        /// <summary>Makes it held again, wherever the mob is.</summary>
        public void Release() => State = LeashState.Held;
    }

    /// <summary>What <see cref="Leash.Check"/> found.</summary>
    public readonly struct LeashVerdict
    {
        internal LeashVerdict(Native.LeashVerdict it) => (State, Changed, Reset) = (it.state, it.changed != 0, it.reset != 0);

        /// <summary>How the mob stands.</summary>
        public LeashState State { get; }

        /// <summary>Whether that is different from before this check.</summary>
        public bool Changed { get; }

        /// <summary>The leash has just broken, and it heals: restore the mob's health.</summary>
        public bool Reset { get; }
    }
}
