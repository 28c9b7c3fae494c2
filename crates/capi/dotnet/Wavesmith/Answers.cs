using static Wavesmith.Native;

namespace Wavesmith
{
    /// <summary>How far a level has come, for a HUD.</summary>
    public readonly struct Progress
    {
        internal Progress(in Native.Progress it, Level level)
        {
            (Segment, Round, Rounds) = (level.Segments.At(it.segment), Signed(it.round), IntOrNull(it.rounds));
            (Remaining, Time, TimeLeft) = (Signed(it.remaining), Signed(it.time), LongOrNull(it.time_left));
            (Scroll, Distance, Finished) = (new Ratio(it.scroll), new Ratio(it.distance), it.finished != 0);
        }

        /// <summary>The segment that is running, if any.</summary>
        public Segment? Segment { get; }

        /// <summary>Counts from 1.</summary>
        public int Round { get; }

        /// <summary>How many rounds the segment has; null if it repeats for ever.</summary>
        public int? Rounds { get; }

        /// <summary>The members that are alive or sure to come, and are not support.</summary>
        public long Remaining { get; }

        /// <summary>Ticks since the segment began, or else the level.</summary>
        public long Time { get; }

        /// <summary>Ticks until the segment's <c>for</c> runs out.</summary>
        public long? TimeLeft { get; }

        /// <summary>In the game's lengths a second.</summary>
        public Ratio Scroll { get; }

        /// <summary>Scrolled since the segment began, in the game's lengths.</summary>
        public Ratio Distance { get; }

        /// <summary>Whether the level has finished.</summary>
        public bool Finished { get; }
    }

    /// <summary>One round of a segment that spawns.</summary>
    public readonly struct Wave
    {
        internal Wave(in Native.Wave it, Level level) =>
            (Segment, Round, Number, Total) = (level.Segments[it.segment], Signed(it.round), Signed(it.number), IntOrNull(it.total));

        /// <summary>Its segment. Of segments within a segment, this is the outer one.</summary>
        public Segment Segment { get; }

        /// <summary>Its round of that segment, from 1.</summary>
        public int Round { get; }

        /// <summary>Its place among the level's waves in the order of the file, from 1.</summary>
        public int Number { get; }

        /// <summary>How many waves the level has; null if it has no end, or that is not known yet.</summary>
        public int? Total { get; }
    }

    /// <summary>How many members are to come, for every seed and player, if signals and weights stay as they are.</summary>
    public readonly struct Forecast
    {
        internal Forecast(in Native.Forecast it, Level level) =>
            (Kind, Fewest, Most) = (level.Kinds.At(it.kind), Signed(it.fewest), LongOrNull(it.most));

        /// <summary>Of which kind; null for all together.</summary>
        public Kind? Kind { get; }

        /// <summary>At least so many.</summary>
        public long Fewest { get; }

        /// <summary>At most so many; null if no limit is known.</summary>
        public long? Most { get; }
    }

    /// <summary>Something that could not be carried over to an edited level.</summary>
    public sealed class Loss
    {
        internal unsafe Loss(in Native.Loss it) => (Type, Message) = (it.type, Decode(it.message));

        /// <summary>What sort of thing.</summary>
        public LossType Type { get; }

        /// <summary>In words, for the designer.</summary>
        public string Message { get; }

        /// <summary>Its message.</summary>
        public override string ToString() => Message;
    }

    /// <summary>What one thing will do on the next tick, as matters stand.</summary>
    public sealed class Status
    {
        internal unsafe Status(in Native.Status it) =>
            (Description, Activity, Reason, Until) = (Decode(it.description), it.activity, it.reason, LongOrNull(it.until));

        /// <summary>One line for a debug overlay, such as "spawn tank: waits 12.5s".</summary>
        public string Description { get; }

        /// <summary>What sort of thing it is.</summary>
        public Activity Activity { get; }

        /// <summary>What it is waiting for, if anything.</summary>
        public Reason Reason { get; }

        /// <summary>The tick until which it waits, if that is a matter of time.</summary>
        public long? Until { get; }

        /// <summary>Its description.</summary>
        public override string ToString() => Description;
    }
}
