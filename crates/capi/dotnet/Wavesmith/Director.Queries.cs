using static Wavesmith.Native;

namespace Wavesmith
{
    // What a game asks its director.
    public sealed unsafe partial class Director
    {
        /// <summary>The next tick to run. The first is 0.</summary>
        public long Now
        {
            get
            {
                using var use = handle.Enter();
                ulong answer;
                wavesmith_director_now(use.Director, &answer).Check();
                return Signed(answer);
            }
        }

        /// <summary>Whether the level has finished.</summary>
        public bool IsFinished
        {
            get
            {
                using var use = handle.Enter();
                byte answer;
                wavesmith_director_is_finished(use.Director, &answer).Check();
                return answer != 0;
            }
        }

        /// <summary>How far the level has come, for a HUD.</summary>
        public Progress Progress
        {
            get
            {
                using var use = handle.Enter();
                Native.Progress answer;
                wavesmith_director_progress(use.Director, &answer).Check();
                return new Progress(answer, Level);
            }
        }

        /// <summary>How many members are alive in all.</summary>
        public long HeadCount
        {
            get
            {
                using var use = handle.Enter();
                ulong answer;
                wavesmith_director_head_count(use.Director, &answer).Check();
                return Signed(answer);
            }
        }

        /// <summary>The summed cost of all that is alive.</summary>
        public long Load
        {
            get
            {
                using var use = handle.Enter();
                ulong answer;
                wavesmith_director_load(use.Director, &answer).Check();
                return Signed(answer);
            }
        }

        /// <summary>The level's cap or the running segment's, whichever is lower; null if there is neither.</summary>
        public int? Cap
        {
            get
            {
                using var use = handle.Enter();
                uint answer;
                bool exists = wavesmith_director_cap(use.Director, &answer).Check();
                return exists ? Signed(answer) : (int?)null;
            }
        }

        /// <summary>Whether the next tick lies in a quiet window or cycle.</summary>
        public bool IsQuiet
        {
            get
            {
                using var use = handle.Enter();
                byte answer;
                wavesmith_director_is_quiet(use.Director, &answer).Check();
                return answer != 0;
            }
        }

        /// <summary>Whether something that would spawn is held back by a cap.</summary>
        public bool IsHeldByCap
        {
            get
            {
                using var use = handle.Enter();
                byte answer;
                wavesmith_director_is_held_by_cap(use.Director, &answer).Check();
                return answer != 0;
            }
        }

        /// <summary>The summed cost of what is alive from one table.</summary>
        public long TableLoad(Table table)
        {
            using var use = handle.Enter();
            ulong answer;
            wavesmith_director_table_load(use.Director, Level.Tables.IdOf(table, nameof(table)), &answer).Check();
            return Signed(answer);
        }

        /// <summary>How many members that came from an entry are alive.</summary>
        public int Alive(uint entry)
        {
            using var use = handle.Enter();
            uint answer;
            wavesmith_director_alive(use.Director, entry, &answer).Check();
            return Signed(answer);
        }

        /// <summary>An entry's present weight; null if it has none to set, as with a <c>live</c> one.</summary>
        public int? Weight(uint entry)
        {
            using var use = handle.Enter();
            uint answer;
            bool exists = wavesmith_director_weight(use.Director, entry, &answer).Check();
            return exists ? Signed(answer) : (int?)null;
        }

        /// <summary>A signal's value.</summary>
        public Ratio Signal(Signal signal)
        {
            using var use = handle.Enter();
            Native.Ratio answer;
            wavesmith_director_signal(use.Director, Level.Signals.IdOf(signal, nameof(signal)), &answer).Check();
            return new Ratio(answer);
        }

        /// <summary>Whether a checkpoint has been passed.</summary>
        public bool Reached(Checkpoint checkpoint)
        {
            using var use = handle.Enter();
            byte answer;
            wavesmith_director_reached(use.Director, Level.Checkpoints.IdOf(checkpoint, nameof(checkpoint)), &answer).Check();
            return answer != 0;
        }

        /// <summary>The stage that a living boss is in; null before its first, and for any other ticket.</summary>
        public Stage? Stage(Ticket boss)
        {
            using var use = handle.Enter();
            int answer;
            bool exists = wavesmith_director_stage(use.Director, (Native.Ticket*)&boss, &answer).Check();
            return exists ? Level.Stages[answer] : null;
        }

        /// <summary>The kind that a ticket's members have now, even after a reload; null if none of them lives.</summary>
        public Kind? KindOf(Ticket ticket)
        {
            using var use = handle.Enter();
            int answer;
            bool exists = wavesmith_director_kind_of(use.Director, (Native.Ticket*)&ticket, &answer).Check();
            return exists ? Level.Kinds[answer] : null;
        }

        /// <summary>How many of a camp's members are alive.</summary>
        public long CampAlive(Camp camp)
        {
            using var use = handle.Enter();
            ulong answer;
            wavesmith_director_camp_alive(use.Director, Level.Camps.IdOf(camp, nameof(camp)), &answer).Check();
            return Signed(answer);
        }

        /// <summary>Whether every slot of a camp has a member.</summary>
        public bool CampIsFull(Camp camp)
        {
            using var use = handle.Enter();
            byte answer;
            wavesmith_director_camp_is_full(use.Director, Level.Camps.IdOf(camp, nameof(camp)), &answer).Check();
            return answer != 0;
        }
    }
}
