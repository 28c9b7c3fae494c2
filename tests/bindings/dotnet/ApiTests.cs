using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Threading.Tasks;
using static Wavesmith.Tests.Expect;

namespace Wavesmith.Tests
{
    /// <summary>Tests the library as a game uses it, mostly on ../tour.wave.</summary>
    internal sealed class ApiTests
    {
        private readonly Level tour;

        private ApiTests(Level tour) => this.tour = tour;

        private enum Mood
        {
            Calm,
            HitAndRun,
        }

        internal static void RunAll(string tourPath, string recordingPath)
        {
            using var compiler = new Compiler();
            var tests = new ApiTests(Level.FromBytes(compiler.CompileFile(tourPath).LevelOrThrow().ToBytes()));
            tests.Names();
            tests.ReadsProperties();
            tests.PropertiesExpire();
            tests.OrdersAndEvents();
            tests.ReportsAndQueries();
            tests.SpotsAndLeashes();
            tests.LooksAhead();
            tests.RollsBackAndJumps();
            tests.RefusesMisuse();
            tests.Records(recordingPath);
            SavesAndReloads();
            Compiles();
            ValueTypes();
            KeepsTime();
            MakesNoGarbage();
            SurvivesThreadsAndCollections();
            Console.WriteLine("The API does what its documentation says, and a tick makes no garbage.");
        }

        private static Level Compile(string source)
        {
            using var compiler = new Compiler();
            return compiler.Compile("test.wave", source).LevelOrThrow();
        }

        /// <summary>Runs up to and including a tick.</summary>
        private static ReusedList<SpawnOrder> PlayTo(Director director, long last)
        {
            while (director.Now < last)
            {
                director.Tick();
            }
            return director.Tick();
        }

        private static string Joined<T>(IEnumerable<T> items) => string.Join(", ", items);

        private void Names()
        {
            Equal((tour.TickRate, tour.PositionScale), (50, 10));
            Equal(Joined(tour.Kinds), "grunt, ogre, wolf, imp");
            Equal(Joined(tour.Stages), "calm, angry");
            Equal(tour.Stage(tour.Kind("ogre"), "angry"), tour.Stages[1]);
            True(tour.Kinds.Find("dragon") == null && tour.Kind("imp") != tour.Kind("ogre"));
            Fails(() => tour.Signal("playres"), ErrorCode.UnknownName, "no signal called \"playres\"");
            Fails(() => tour.Entry("pack", "cat"), ErrorCode.UnknownName, "no entry called \"cat\"");
            Fails(() => Level.FromBytes(Array.Empty<byte>()), ErrorCode.Asset, "");
        }

        private void ReadsProperties()
        {
            Properties grunt = tour.Properties(tour.Kind("grunt"));
            Equal((grunt["hp"].AsInt(), grunt["armour"].AsRatio(), grunt["shots"].AsFloat()), (30, new Ratio(1, 4), 0.5f));
            Equal((grunt["wind_up"].AsTimeSpan().TotalMilliseconds, grunt["wind_up"].AsInt()), (1500, 75));
            Equal((grunt["flies"].AsBool(), grunt["title"].AsString(), grunt["mood"].AsEnum<Mood>()), (false, "Grünt", Mood.Calm));
            Equal((grunt["muzzle"].Items[1].AsDouble(), grunt["hp"].Items.Count, grunt.Get("mana")), (2.5, 1, null));
            Equal(grunt["loot"].AsProperties().Copy().ToString(), "{ gold: 3, drops: [key, [1, 2]] }");
            Fails(() => grunt["mood"].AsInt(), ErrorCode.Property, "the property `mood` is calm, not a number");
            Fails(() => grunt["moves"].Items[0].AsEnum<Mood>(), ErrorCode.Property, "not one of Calm, HitAndRun");
            Fails(() => _ = grunt["mana"], ErrorCode.Property, "`mana` is missing");

            Level level = Compile("kind bat { mood: hit_and_run, hp: 3000000000 }, spawn 1 bat");
            Equal(level.Properties(level.Kinds[0])["mood"].AsEnum<Mood>(), Mood.HitAndRun);
            Fails(() => level.Properties(level.Kinds[0])["hp"].AsInt(), ErrorCode.Property, "fits an int");
        }

        private void PropertiesExpire()
        {
            using var director = new Director(tour, 1);
            var orders = director.Tick();
            Properties grunt = director.Properties(orders[0]), wolf = director.Properties(orders[1]), copy = grunt.Copy();
            Equal((grunt["hp"].AsInt(), wolf.Count), (45, 0));
            director.Tick();
            Throws<InvalidOperationException>(() => _ = grunt["hp"], "Copy()");
            Equal(copy["moves"].ToString(), "[wander, chase]");
        }

        private void OrdersAndEvents()
        {
            using var director = new Director(tour, 1);
            var (grunt, wolf) = (director.Tick()[0], director.Orders[2]);
            Equal((grunt.Kind, grunt.Speed, grunt.Source, grunt.SpotSet, grunt.Camp), (tour.Kind("grunt"), 1, Source.Spawn, tour.SpotSet("gates"), null));
            Equal((wolf.Camp, wolf.Slot, wolf.Spot, wolf.Boss), (tour.Camp("den"), 1, null, null));
            var events = director.Events;
            Equal(Joined(events), "SegmentStarted opening, Checkpoint start, Scroll, Emit music, Emit quake");
            Equal((events[0].Segment, events[0].Round, events[1].Checkpoint, events[2].To), (tour.Segment("opening"), 1, tour.Checkpoint("start"), 60));
            Equal((events[3].Payload["track"].AsString(), events[4].Payload["strength"].AsInt(), events[0].Payload.Count), ("drums", 2, 0));
            Equal(events[4].Event, tour.Event("quake"));

            PlayTo(director, 150);
            Equal((director.Dismissed.Count, director.Dismissed[0]), (2, grunt.Ticket));
            Equal(director.PropertiesOf(grunt.Ticket)?["hp"].AsInt(), 45);
            True(director.Report(grunt.Ticket, Fate.Despawned) && !director.Report(grunt.Ticket, Fate.Despawned));
            Equal(director.PropertiesOf(grunt.Ticket), null);

            PlayTo(director, 250);
            var (ogre, delay) = (events[0].Order!.Value.Ticket, events[0].Delay);
            Equal(PlayTo(director, 250 + delay)[0].Ticket, ogre);
            director.Tick();
            director.ReportHealth(ogre, -5, 400);
            Equal((director.Tick()[0].Boss, events[1].Boss, events[0].Stage?.Name, director.Stage(ogre)?.Name), (ogre, ogre, "angry", "angry"));
        }

        private void ReportsAndQueries()
        {
            using var director = new Director(tour, 1);
            director.SetSignal("players", 3);
            var orders = director.Tick();
            var (progress, den, wolf) = (director.Progress, tour.Camp("den"), tour.Entry("pack", "wolf"));
            Equal((director.Signal(tour.Signal("players")), progress.Segment?.Name, progress.Remaining, progress.TimeLeft), (3, "opening", 6, 199));
            Equal((director.Cap, director.Load, director.TableLoad(tour.Table("pack")), director.CampIsFull(den)), (40, 3, 2, true));
            Equal((director.IsFinished, director.IsQuiet, director.IsHeldByCap), (false, false, false));
            Equal((director.SetWeight(wolf, 7), director.Weight(wolf)), (true, 7));
            director.Report(orders[1].Ticket, Fate.KilledAt(0));
            Equal((director.CampAlive(den), director.Alive(wolf), director.Died(wolf, 5)), (1, 1, 1));
            director.Report(orders[0].Ticket, Fate.Split(3));
            Equal(director.ReportAll(orders[0].Ticket, Fate.Killed), 3);

            Ticket imps = director.Adopt(tour.Kind("imp"), 2, Role.Support);
            Equal((director.KindOf(imps)?.Name, director.HeadCount), ("imp", 2));
            director.DespawnAll();
            Equal(director.KindOf(imps), null);
        }

        private void SpotsAndLeashes()
        {
            using var director = new Director(tour, 1);
            SpotSet gates = tour.SpotSet("gates");
            var (points, regions) = tour.Spots(gates)!.Value;
            Equal((points.Single(), regions.Single().Max), (new Position(10, 20), new Position(200, 200)));
            var far = new[] { new Position(7000, 8, 9) };
            director.SetSpotSet(gates, new Spots(far));
            Equal(director.Tick()[0].Position, far[0]);
            director.ResetSpotSet(gates);
            True(PlayTo(director, 50)[0].Position.X < 200);
            director.SetFoci(far);
            True(PlayTo(director, 275)[0].Position.X > 6900);

            Leash leash = tour.Leash(tour.Camp("den"))!;
            Equal((leash.Tether, leash.BreaksAt, leash.Check(40, 500).State, leash.Since), (30, 60, LeashState.Stretched, 500));
            True(leash.Check(40, 600).Reset);
            leash.Release();
            Equal(leash.Check(40, 601).State, LeashState.Stretched);
        }

        private void LooksAhead()
        {
            using var director = new Director(tour, 1);
            Equal((tour.SpawnableKinds().Count, Joined(tour.SpawnableKindsIn(tour.Segment("siege"))), director.Wave()), (4, "ogre, imp", null));
            PlayTo(director, 9);
            Wave next = director.NextWave()!.Value;
            Equal((director.Wave()?.Number, next.Segment.Name, next.Number, next.Total), (1, "siege", 2, 4));
            Equal(Joined(director.Forecast(next.Segment, 3).Select(it => $"{it.Most} {it.Kind}")), "3 ogre, 3 imp");
            Equal((director.ForecastTotal(next.Segment, 3).Most, director.MostAlive(tour.Kind("wolf")), director.TicksToNextSpawn()), (6, 2, 40));
            Status spawn = director.Why().Single(it => it.Activity == Activity.Spawn);
            Equal((spawn.Reason, spawn.Until, spawn.Description.EndsWith("waits 0.8s", StringComparison.Ordinal)), (Reason.NotUntil, 50, true));
        }

        private void RollsBackAndJumps()
        {
            using var director = new Director(tour, 1);
            True(!director.RestartAtCheckpoint());
            PlayTo(director, 9);
            using Director copy = director.Clone();
            PlayTo(director, 99);
            True(director.Checksum() != copy.Checksum());
            director.CloneFrom(copy);
            director.CloneFrom(director);
            Equal(director.Checksum(), copy.Checksum());

            True(director.Reached(tour.Checkpoint("start")) && director.RestartAtCheckpoint());
            True(!director.StartAt(tour.Segment("siege"), 4) && director.StartAt(tour.Segment("siege"), 3));
            director.FastForward(1000);
            True(director.IsFinished);
        }

        private void RefusesMisuse()
        {
            var director = new Director(tour, 1);
            Throws<ArgumentNullException>(() => _ = new Director(null!, 1));
            Throws<ArgumentNullException>(() => director.Properties(default));
            Throws<ArgumentOutOfRangeException>(() => director.Died(999, 1), "no entry with the id 999");
            Throws<ArgumentOutOfRangeException>(() => director.Adopt(tour.Kinds[0], -1), "negative");
            Throws<ArgumentOutOfRangeException>(() => director.Adopt(tour.Kinds[0], 1, (Role)7));
            Throws<ArgumentException>(() => tour.Entry("pack\0s", "wolf"), "zero");
            Fails(() => director.Adopt(Compile("spawn 1 bat").Kinds[0]), ErrorCode.UnknownName, "no kind called \"bat\"");
            Throws<InvalidOperationException>(() => director.Tick().Select(_ => director.Tick()).ToList(), "filled this list again");
            Throws<ArgumentOutOfRangeException>(() => _ = director.Orders[0]);
            director.Dispose();
            director.Dispose();
            Throws<ObjectDisposedException>(() => director.Tick());
        }

        /// <summary>run.sh has the command replay the file.</summary>
        private void Records(string path)
        {
            using var director = new Director(tour, 1);
            director.Record();
            director.Report(director.Tick()[1].Ticket, Fate.Killed);
            PlayTo(director, 600);
            File.WriteAllText(path, director.Recording());
            director.StopRecording();
            Equal(director.Recording(), null);
        }

        private static void SavesAndReloads()
        {
            Level first = Compile("signal alarm: false, signal size: 1, spots gate: [(1, 2)], spawn 5 * size grunt { every: 1s, spots: gate, while: not alarm }");
            Level edited = Compile("kind bat, kind grunt, signal size: 1, at 9s { spawn 1 bat }, spawn 9 * size grunt { every: 1s }");
            using Director director = new Director(first, 1), other = new Director(edited, 1);
            SpawnOrder order = director.Tick()[0];
            director.SetSignal("alarm", true);
            Fails(() => other.Restore(director.Save()), ErrorCode.Save, "another level");
            Equal((other.RestorePatchable(director.SavePatchable()).Single().Type, other.HeadCount), (LossType.Signal, 1));

            Equal(Joined(director.Reload(edited)), "the signal `alarm` is gone");
            // What the game looked up in the first level still works.
            director.SetSignal(first.Signal("size"), 2);
            Equal(director.Signal(edited.Signal("size")), 2);
            True(director.KindOf(order.Ticket) == first.Kind("grunt") && new HashSet<Kind> { order.Kind }.Contains(edited.Kind("grunt")));
            True(director.RefreshOrder(ref order));
            Equal((order.Kind.Index, order.SpotSet), (1, null));
        }

        private static void Compiles()
        {
            using var compiler = new Compiler();
            Compilation wrong = compiler.Compile("cave.wave", "\nspawn 12 bat { every: 1 }");
            Diagnostic error = wrong.Diagnostics.Single();
            Equal((wrong.Level, error.Severity, error.Code, error.File, error.Line, error.Column), (null, Severity.Error, "missing-unit", "cave.wave", 2, 23));
            Fails(() => wrong.LevelOrThrow(), ErrorCode.Compile, "cave.wave:2:23");
            Fails(() => compiler.CompileFile("missing.wave"), ErrorCode.File, "missing.wave");

            const string Source = "import \"../bêtes.wave\"\nconst pack: 1\nspawn pack wolf";
            Equal(compiler.Compile("mods/a/den.wave", Source).Inputs.Single(), ("mods/bêtes.wave", false));
            compiler.InsertFile("mods/bêtes.wave", "kind wolf");
            compiler.SetConstant("pack", "3");
            using var director = new Director(compiler.Compile("mods/a/den.wave", Source).LevelOrThrow(), 1);
            Equal(director.Tick().Sum(it => it.Count), 3);
            True(compiler.RemoveFile("mods/bêtes.wave") && !compiler.RemoveFile("mods/bêtes.wave"));
        }

        private static void ValueTypes()
        {
            Equal((new Ratio(80, -100).ToString(), new Ratio(0, 5), default(Ratio).Denominator), ("-4/5", default, 1));
            Throws<ArgumentOutOfRangeException>(() => _ = new Ratio(1, 0));
            Equal((Ratio.FromDouble(0.8f), Ratio.FromDouble(-3)), (new Ratio(4, 5), new Ratio(-3, 1)));
            Throws<ArgumentOutOfRangeException>(() => Ratio.FromDouble(double.NaN));
            Throws<ArgumentOutOfRangeException>(() => Ratio.FromDouble(1e13));
            Ticket ticket = Ticket.Parse("0700000001000200ff000000");
            Equal((Ticket.FromBytes(ticket.ToBytes()), ticket.ToString(), ticket.Number), (ticket, "0700000001000200ff000000", (1L << 32) + 7));
            Throws<FormatException>(() => Ticket.Parse("07"));
            Throws<ArgumentException>(() => Ticket.FromBytes(new byte[11]));
        }

        private static void KeepsTime()
        {
            using var director = new Director(Compile("tick_rate: 64, spawn 1 bat"), 1);
            var clock = new Clock(director);
            Equal((clock.Advance(1 / 128.0), clock.Advance(1 / 128.0), clock.Advance(60)), (0, 1, 16));
            Throws<ArgumentOutOfRangeException>(() => clock.Advance(double.NaN));
        }

        private static void MakesNoGarbage()
        {
            Level level = Compile(@"signal players: 1
                kind bat { hp: 1 to 9, mood: calm, moves: [wander, chase] }
                segment raid repeat forever {
                  emit music { track: ""drums"" }
                  spawn 3 * players bat as flock { every: 1t, warn: 2t }
                  at 4t { dismiss flock }
                }");
            using Director director = new Director(level, 1), copy = director.Clone();
            var points = new[] { new Position(1, 2) };
            Kind bat = level.Kind("bat");
            long sum = 0;

            void Play()
            {
                for (int tick = 0; tick < 1000; tick++)
                {
                    director.SetSignal("players", 1 + (tick % 2));
                    director.SetFoci(points);
                    foreach (var order in director.Tick(new Spots(points)))
                    {
                        Properties properties = director.Properties(order);
                        sum += properties["hp"].AsInt() + (int)properties["mood"].AsEnum<Mood>() + (order.Kind == bat ? 1 : 0);
                        foreach (var move in properties["moves"].Items)
                        {
                            sum += move.AsString().Length;
                        }
                        director.ReportHealth(order.Ticket, 1, 2);
                        director.Report(order.Ticket, Fate.Killed);
                    }
                    foreach (var it in director.Events)
                    {
                        sum += it.Name.Length + (it.Payload.Get("track")?.AsString().Length ?? 0);
                    }
                    foreach (var ticket in director.Dismissed)
                    {
                        director.ReportAll(ticket, Fate.Despawned);
                    }
                    sum += director.Progress.Remaining + (director.NextWave()?.Number ?? 0) + director.Forecast(level.Segments[0], 1).Count;
                    copy.CloneFrom(director);
                }
            }

            Play();
            long before = GC.GetAllocatedBytesForCurrentThread();
            Play();
            Equal(GC.GetAllocatedBytesForCurrentThread() - before, 0);
            True(sum > 10_000);
            // The counter must see garbage where there is some.
            director.Save();
            True(GC.GetAllocatedBytesForCurrentThread() > before);
        }

        private static void SurvivesThreadsAndCollections()
        {
            Level level = Compile("kind bat { mood: calm }, spawn endless bat { every: 1t, cap: 50 }");
            using var shared = new Director(level, 1);
            long refused = 0;
            Parallel.For(0, 4, _ =>
            {
                for (int round = 0; round < 2000; round++)
                {
                    // Never disposed, so that the finalizer frees it.
                    var own = new Director(level, 1);
                    Equal(own.Properties(own.Tick()[0])["mood"].AsString(), "calm");
                    try
                    {
                        shared.Tick();
                    }
                    catch (InvalidOperationException)
                    {
                        System.Threading.Interlocked.Increment(ref refused);
                    }
                }
                GC.Collect();
            });
            GC.WaitForPendingFinalizers();
            Equal(shared.Now + refused, 8000);
        }
    }
}
