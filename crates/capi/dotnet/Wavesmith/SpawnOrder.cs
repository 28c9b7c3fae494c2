using static Wavesmith.Native;

namespace Wavesmith
{
    /// <summary>Tells the game to spawn something now. It may be kept.</summary>
    public readonly struct SpawnOrder
    {
        // The pointer in it is never followed.
        internal readonly Native.SpawnOrder Fields;

        internal SpawnOrder(in Native.SpawnOrder fields, Level level)
        {
            Fields = fields;
            Kind = level.Kinds[fields.kind];
        }

        /// <summary>What to spawn.</summary>
        public Kind Kind { get; }

        /// <summary>How many to spawn.</summary>
        public int Count => Signed(Fields.count);

        /// <summary>Where to spawn.</summary>
        public Position Position => new Position(Fields.position.x, Fields.position.y, Fields.position.z);

        /// <summary>Stands for this order in reports.</summary>
        public Ticket Ticket => Ticket.From(Fields.ticket);

        /// <summary>1 unless the level says otherwise. What it means is up to the game.</summary>
        public float Speed => (float)Fields.speed / One;

        /// <summary>The same exactly, in 16.16 fixed point.</summary>
        public int FixedSpeed => Fields.speed;

        /// <summary>Which spot was chosen; null if there was none to choose from.</summary>
        public int? Spot => IntOrNull(Fields.spot);

        /// <summary>The set that the spot was chosen from, if any.</summary>
        public SpotSet? SpotSet => Kind.Level.SpotSets.At(Fields.spot_set);

        /// <summary>The id of the entry that was picked.</summary>
        public uint Entry => Fields.entry;

        /// <summary>Orders that belong together, such as a line, share this number.</summary>
        public uint Group => Fields.group;

        /// <summary>Which member of the group this order begins with.</summary>
        public int Member => Signed(Fields.member);

        /// <summary>How many members the whole group has.</summary>
        public int Members => Signed(Fields.members);

        /// <summary>What gave it.</summary>
        public Source Source => Fields.source;

        /// <summary>The phase that gave it, if one did.</summary>
        public Phase? Phase => Kind.Level.Phases.At(Fields.phase);

        /// <summary>The number of the <c>spawn</c> action that gave it, if one did.</summary>
        public int? Spawn => IntOrNull(Fields.spawn);

        /// <summary>The camp that gave it, if one did.</summary>
        public Camp? Camp => Kind.Level.Camps.At(Fields.camp);

        /// <summary>Its slot in that camp.</summary>
        public int? Slot => IntOrNull(Fields.slot);

        /// <summary>For a minion, the ticket of its boss.</summary>
        public Ticket? Boss => Fields.has_boss != 0 ? Ticket.From(Fields.boss) : (Ticket?)null;

        /// <summary>For logs, such as "2 grunt at (0, 0, 0)".</summary>
        public override string ToString() => $"{Count} {Kind} at {Position}";
    }

    /// <summary>What became of one member of an order.</summary>
    public readonly struct Fate
    {
        private Fate(Native.Fate type, ulong detail = 0) => (Type, Detail) = ((int)type, detail);

        /// <summary>It died just now.</summary>
        public static Fate Killed => new Fate(Native.Fate.Killed);

        /// <summary>It is gone, but did not die: a boss's <c>on death</c> does not run.</summary>
        public static Fate Despawned => new Fate(Native.Fate.Despawned);

        /// <summary>The game could not put it anywhere. It comes again, at a spot chosen afresh.</summary>
        public static Fate NotPlaced => new Fate(Native.Fate.NotPlaced);

        internal int Type { get; }

        internal ulong Detail { get; }

        /// <summary>It died on this earlier tick, which is when its camp's timer starts.</summary>
        public static Fate KilledAt(long tick) => new Fate(Native.Fate.KilledAt, Unsigned(tick, nameof(tick)));

        /// <summary>It turned into this many children, which take its ticket.</summary>
        public static Fate Split(int children) => new Fate(Native.Fate.Split, Unsigned(children, nameof(children)));
    }
}
