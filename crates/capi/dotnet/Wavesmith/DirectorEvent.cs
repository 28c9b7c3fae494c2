using static Wavesmith.Native;

namespace Wavesmith
{
    /// <summary>Something that happened on a tick, beside its orders. What its type does not set is null, 0 or empty.</summary>
    public readonly struct DirectorEvent
    {
        internal unsafe DirectorEvent(Event* it, Level level, ValueStore values)
        {
            Type = it->type;
            Name = level.Text(it->name);
            Segment = level.Segments.At(it->segment);
            Round = Signed(it->round);
            Stage = level.Stages.At(it->stage);
            Checkpoint = level.Checkpoints.At(it->checkpoint);
            Event = level.Events.At(it->@event);
            Payload = it->payload == null ? default : new Properties(values.Add(it->payload, level));
            Boss = it->has_boss != 0 ? Ticket.From(it->boss) : (Ticket?)null;
            Order = it->order == null ? (SpawnOrder?)null : new SpawnOrder(*it->order, level);
            Delay = Signed(it->delay);
            (From, To, Over) = (new Ratio(it->from), new Ratio(it->to), Signed(it->over));
            Bound = Type == DirectorEventType.Waiting ? it->bound : (Bound?)null;
        }

        /// <summary>What happened.</summary>
        public DirectorEventType Type { get; }

        /// <summary>The name of the segment, stage, checkpoint, emitted event, dismissed thing or incoming kind.</summary>
        public string Name { get; }

        /// <summary>The segment that started or ended.</summary>
        public Segment? Segment { get; }

        /// <summary>Its round, from 1.</summary>
        public int Round { get; }

        /// <summary>The stage that a boss entered.</summary>
        public Stage? Stage { get; }

        /// <summary>The checkpoint that was passed, or that the level went back to.</summary>
        public Checkpoint? Checkpoint { get; }

        /// <summary>What an <c>emit</c> is called.</summary>
        public EventName? Event { get; }

        /// <summary>The properties of an <c>emit</c>. They last until the next tick.</summary>
        public Properties Payload { get; }

        /// <summary>The boss that entered a stage, or in whose block an <c>emit</c> stands.</summary>
        public Ticket? Boss { get; }

        /// <summary>The incoming order, just as it will come.</summary>
        public SpawnOrder? Order { get; }

        /// <summary>In how many ticks that order comes.</summary>
        public long Delay { get; }

        /// <summary>The scroll speed now, in the game's lengths a second.</summary>
        public Ratio From { get; }

        /// <summary>The scroll speed that it keeps.</summary>
        public Ratio To { get; }

        /// <summary>The ticks that it takes to get there.</summary>
        public long Over { get; }

        /// <summary>The limit for which something began to wait.</summary>
        public Bound? Bound { get; }

        /// <summary>For logs, such as "SegmentStarted finale".</summary>
        public override string ToString() => $"{Type} {Name}".TrimEnd();
    }
}
