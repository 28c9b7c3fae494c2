using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;
using System.Threading;
using static Wavesmith.Native;

namespace Wavesmith
{
    /// <summary>
    /// What a <c>.wave</c> file compiles to. It never changes, any number of directors and threads may share it, and the
    /// garbage collector frees it.
    /// </summary>
    public sealed unsafe class Level
    {
        // The library gives each text of a level one address, so each needs decoding only once.
        private readonly ConcurrentDictionary<long, string> texts = new ConcurrentDictionary<long, string>();
        private readonly ValueStore?[] properties;

        /// <summary>Takes over the handle.</summary>
        internal Level(Native.Level* handle)
        {
            Handle = handle;
            Counts counts;
            Native.Ratio scale;
            uint tickRate;
            ulong fingerprint;
            wavesmith_level_counts(handle, &counts).Check();
            wavesmith_level_tick_rate(handle, &tickRate).Check();
            wavesmith_level_position_scale(handle, &scale).Check();
            wavesmith_level_fingerprint(handle, &fingerprint).Check();
            (TickRate, PositionScale, Fingerprint) = (Signed(tickRate), new Ratio(scale), fingerprint);
            properties = new ValueStore?[counts.kinds];

            Kinds = ReadAll("kind", counts.kinds, wavesmith_level_kind_name, (id, name) => new Kind(this, id, name));
            Signals = ReadAll("signal", counts.signals, wavesmith_level_signal_name, (id, name) => new Signal(this, id, name));
            Segments = ReadAll("segment", counts.segments, wavesmith_level_segment_name, (id, name) => new Segment(this, id, name));
            Camps = ReadAll("camp", counts.camps, wavesmith_level_camp_name, (id, name) => new Camp(this, id, name));
            Checkpoints = ReadAll("checkpoint", counts.checkpoints, wavesmith_level_checkpoint_name, (id, name) => new Checkpoint(this, id, name));
            Events = ReadAll("event", counts.events, wavesmith_level_event_name, (id, name) => new EventName(this, id, name));
            SpotSets = ReadAll("spot set", counts.spot_sets, wavesmith_level_spot_set_name, (id, name) => new SpotSet(this, id, name));
            Stages = ReadAll("stage", counts.stages, wavesmith_level_stage_name, (id, name) => new Stage(this, id, name));
            Phases = ReadAll("phase", counts.phases, wavesmith_level_phase_name, (id, name) => new Phase(this, id, name));
            Tables = ReadAll("table", counts.tables, wavesmith_level_table_name, (id, name) => new Table(this, id, name));
        }

        /// <summary>A director has its own share of the native level, so it may outlive this.</summary>
        ~Level() => wavesmith_level_free(Handle);

        private delegate Result NameOf(Native.Level* level, int id, byte** name);

        /// <summary>Ticks in a second.</summary>
        public int TickRate { get; }

        /// <summary>What every length in the file was multiplied by.</summary>
        public Ratio PositionScale { get; }

        /// <summary>Levels with the same fingerprint can restore each other's saves.</summary>
        public ulong Fingerprint { get; }

        /// <summary>Every kind.</summary>
        public NamedList<Kind> Kinds { get; }

        /// <summary>Every signal.</summary>
        public NamedList<Signal> Signals { get; }

        /// <summary>Every segment.</summary>
        public NamedList<Segment> Segments { get; }

        /// <summary>Every camp.</summary>
        public NamedList<Camp> Camps { get; }

        /// <summary>Every checkpoint.</summary>
        public NamedList<Checkpoint> Checkpoints { get; }

        /// <summary>Every emitted event.</summary>
        public NamedList<EventName> Events { get; }

        /// <summary>Every spot set or volume.</summary>
        public NamedList<SpotSet> SpotSets { get; }

        /// <summary>Every stage.</summary>
        public NamedList<Stage> Stages { get; }

        /// <summary>Every phase.</summary>
        public NamedList<Phase> Phases { get; }

        /// <summary>Every table.</summary>
        public NamedList<Table> Tables { get; }

        /// <summary>Follow each use with <see cref="GC.KeepAlive"/>, or the finalizer may run during the call.</summary>
        internal Native.Level* Handle { get; }

        /// <summary>Loads the bytes of a <c>.wavec</c> file, which <c>wave build</c> makes.</summary>
        /// <exception cref="WavesmithException">They are not a level, are damaged, or come from a newer release.</exception>
        public static Level FromBytes(ReadOnlySpan<byte> bytes)
        {
            CheckVersion();
            Native.Level* handle;
            fixed (byte* first = &MemoryMarshal.GetReference(bytes))
            {
                wavesmith_level_from_bytes(first, (nuint)bytes.Length, &handle).Check();
            }
            return new Level(handle);
        }

        /// <summary>The level as the bytes of a <c>.wavec</c> file.</summary>
        public byte[] ToBytes()
        {
            Native.Buffer buffer;
            Finish(wavesmith_level_to_bytes(Handle, &buffer));
            return Take(&buffer);
        }

        /// <summary>The kind of this name. It throws if the level has none.</summary>
        public Kind Kind(string name) => Kinds.Get(name);

        /// <summary>The signal of this name. It throws if the level has none.</summary>
        public Signal Signal(string name) => Signals.Get(name);

        /// <summary>The segment of this name. It throws if the level has none.</summary>
        public Segment Segment(string name) => Segments.Get(name);

        /// <summary>The camp of this name. It throws if the level has none.</summary>
        public Camp Camp(string name) => Camps.Get(name);

        /// <summary>The checkpoint of this name. It throws if the level has none.</summary>
        public Checkpoint Checkpoint(string name) => Checkpoints.Get(name);

        /// <summary>The emitted event of this name. It throws if the level has none.</summary>
        public EventName Event(string name) => Events.Get(name);

        /// <summary>The spot set or volume of this name. It throws if the level has none.</summary>
        public SpotSet SpotSet(string name) => SpotSets.Get(name);

        /// <summary>The table of this name. It throws if the level has none.</summary>
        public Table Table(string name) => Tables.Get(name);

        /// <summary>The stage of this name, of the boss of that kind. It throws if the level has none.</summary>
        public Stage Stage(Kind boss, string name)
        {
            int id;
            fixed (byte* text = Encode(name, nameof(name)))
            {
                Finish(wavesmith_level_stage(Handle, Kinds.IdOf(boss, nameof(boss)), text, &id));
            }
            return Stages[id];
        }

        /// <summary>The id of an entry of a table. Look it up again after a reload. It throws if the level has none.</summary>
        public uint Entry(string table, string name)
        {
            uint id;
            fixed (byte* tableText = Encode(table, nameof(table)), nameText = Encode(name, nameof(name)))
            {
                Finish(wavesmith_level_entry(Handle, tableText, nameText, &id));
            }
            return id;
        }

        /// <summary>A kind's own properties, which never expire. One that is a draw gives its low end.</summary>
        public Properties Properties(Kind kind)
        {
            int id = Kinds.IdOf(kind, nameof(kind));
            if (properties[id] is not ValueStore store)
            {
                Native.Value* record;
                Finish(wavesmith_level_properties(Handle, id, &record));
                store = new ValueStore();
                store.Add(record, this);
                Volatile.Write(ref properties[id], store);
            }
            return new Properties(new Value(store, 0));
        }

        /// <summary>A fresh leash for one of a camp's mobs; null if the camp has no <c>leash</c>.</summary>
        public Leash? Leash(Camp camp)
        {
            Native.Leash leash;
            return Finish(wavesmith_level_leash(Handle, Camps.IdOf(camp, nameof(camp)), &leash)) ? new Leash(leash) : null;
        }

        /// <summary>A copy of one of the file's own spot sets or volumes; null for a set of the game's spots.</summary>
        public (Position[] Points, Region[] Regions)? Spots(SpotSet set)
        {
            Native.Spots spots;
            if (!Finish(wavesmith_level_spots(Handle, SpotSets.IdOf(set, nameof(set)), &spots)))
            {
                return null;
            }
            var points = new ReadOnlySpan<Position>(spots.points, (int)spots.point_count).ToArray();
            var regions = new ReadOnlySpan<Region>(spots.regions, (int)spots.region_count).ToArray();
            GC.KeepAlive(this);
            return (points, regions);
        }

        /// <summary>The kinds that the level can spawn, whatever the seed, signals and weights: those to load before it starts.</summary>
        public IReadOnlyList<Kind> SpawnableKinds()
        {
            int* ids;
            nuint count;
            Finish(wavesmith_level_spawnable_kinds(Handle, &ids, &count));
            return KindsOf(ids, count);
        }

        /// <summary>The same for a segment's own spawns and phases, and for their bosses.</summary>
        public IReadOnlyList<Kind> SpawnableKindsIn(Segment segment)
        {
            int* ids;
            nuint count;
            Finish(wavesmith_level_spawnable_kinds_in(Handle, Segments.IdOf(segment, nameof(segment)), &ids, &count));
            return KindsOf(ids, count);
        }

        /// <summary>One of this level's own texts. Without a length, it ends at a zero.</summary>
        internal string Text(byte* text, int? length = null)
        {
            if (!texts.TryGetValue((long)text, out string? decoded))
            {
                texts[(long)text] = decoded = Encoding.UTF8.GetString(text, length ?? LengthOf(text));
            }
            GC.KeepAlive(this);
            return decoded;
        }

        private bool Finish(Result result)
        {
            GC.KeepAlive(this);
            return result.Check();
        }

        private Kind[] KindsOf(int* ids, nuint count)
        {
            var kinds = new Kind[count];
            for (int index = 0; index < kinds.Length; index++)
            {
                kinds[index] = Kinds[ids[index]];
            }
            GC.KeepAlive(this);
            return kinds;
        }

        private NamedList<T> ReadAll<T>(string what, int count, NameOf nameOf, Func<int, string, T> make) where T : Named<T>
        {
            var items = new T[count];
            for (int id = 0; id < count; id++)
            {
                byte* name;
                nameOf(Handle, id, &name).Check();
                items[id] = make(id, Text(name));
            }
            return new NamedList<T>(what, items);
        }
    }
}
