using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;

namespace Wavesmith.Tests
{
    /// <summary>Plays the cases of ../README.md.</summary>
    internal sealed class Player
    {
        private readonly List<Ticket> tickets = new List<Ticket>();
        private readonly TextWriter output;
        private Position[] points = Array.Empty<Position>();
        private Region[] regions = Array.Empty<Region>();
        private Director director;

        private Player(Level level, TextWriter output) => (director, this.output) = (new Director(level, 0), output);

        internal static void PlayAll(string cases, string output)
        {
            foreach (string name in File.ReadLines($"{cases}/index.txt"))
            {
                using var writer = new StreamWriter($"{output}/{name}.txt") { NewLine = "\n" };
                var player = new Player(Level.FromBytes(File.ReadAllBytes($"{cases}/{name}.wavec")), writer);
                foreach (string line in File.ReadLines($"{cases}/{name}.script"))
                {
                    player.Obey(line.Split(' '));
                }
            }
        }

        private void Obey(string[] words)
        {
            long Number(int index) => long.Parse(words[index], CultureInfo.InvariantCulture);
            Position Point(int index) => new Position((int)Number(index), (int)Number(index + 1), (int)Number(index + 2));

            switch (words[0])
            {
                case "seed":
                    StartAfresh((ulong)(Number(1) << 32 | Number(2)));
                    break;
                case "clear_spots":
                    (points, regions) = (Array.Empty<Position>(), Array.Empty<Region>());
                    break;
                case "point":
                    points = points.Append(Point(1)).ToArray();
                    break;
                case "region":
                    regions = regions.Append(new Region(Point(1), Point(4))).ToArray();
                    break;
                case "focus":
                    director.SetFocus(Point(1));
                    break;
                case "signal":
                    director.SetSignal(words[1], new Ratio(Number(2), Number(3)));
                    break;
                case "died":
                    IgnoringUnknownEntry(() => director.Died((uint)Number(1), (int)Number(2)));
                    break;
                case "set_weight":
                    IgnoringUnknownEntry(() => director.SetWeight((uint)Number(1), checked((int)Number(2))));
                    break;
                case "kill":
                    director.Report(tickets[(int)Number(1)], Fate.Killed);
                    break;
                case "despawn":
                    director.ReportAll(tickets[(int)Number(1)], Fate.Despawned);
                    break;
                case "save":
                    Print("save", director.Now, string.Concat(director.Save().Select(it => $"{it:x2}")));
                    break;
                case "restore":
                    byte[] save = director.Save();
                    StartAfresh(0);
                    director.Restore(save);
                    break;
                case "tick":
                    for (long left = Number(1); left > 0; left--)
                    {
                        Tick();
                    }
                    break;
                default:
                    throw new InvalidDataException($"there is no command {words[0]}");
            }
        }

        private static void IgnoringUnknownEntry(Action call)
        {
            try
            {
                call();
            }
            catch (ArgumentOutOfRangeException error) when (error.Message.StartsWith("the level has no entry", StringComparison.Ordinal))
            {
            }
        }

        private void StartAfresh(ulong seed)
        {
            director.Dispose();
            director = new Director(director.Level, seed);
        }

        private void Tick()
        {
            long now = director.Now;
            director.Tick(new Spots(points, regions));
            foreach (var it in director.Events)
            {
                string type = string.Concat($"{it.Type}".Select(letter => char.IsUpper(letter) ? $"_{letter}" : $"{letter}"));
                Print("event", now, type.TrimStart('_').ToLowerInvariant(), it.Name);
            }
            foreach (var it in director.Orders)
            {
                var (x, y, z) = it.Position;
                long? hp = director.Properties(it).Get("hp")?.AsLong();
                Print("order", now, it.Kind, it.Entry, it.Count, it.FixedSpeed, x, y, z, it.Spot, it.Group, it.Member, it.Members, it.Ticket.Number, hp);
                tickets.Add(it.Ticket);
            }
        }

        private void Print(params object?[] words) =>
            output.WriteLine(string.Join(" ", words.Select(it => it is null or "" ? "-" : Convert.ToString(it, CultureInfo.InvariantCulture))));
    }
}
