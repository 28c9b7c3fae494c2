using System;
using System.Globalization;
using System.IO;

namespace Wavesmith.Tests
{
    internal static class Program
    {
        private static void Main(string[] arguments)
        {
            switch (arguments[0])
            {
                case "play":
                    Player.PlayAll(cases: arguments[1], output: arguments[2]);
                    break;
                case "api":
                    ApiTests.RunAll(tourPath: arguments[1], recordingPath: arguments[2]);
                    break;
                case "bench":
                    Bench(asset: arguments[1], ticks: long.Parse(arguments[2], CultureInfo.InvariantCulture));
                    break;
                default:
                    throw new ArgumentException("the first argument is play, api or bench");
            }
        }

        private static void Bench(string asset, long ticks)
        {
            using var director = new Director(Level.FromBytes(File.ReadAllBytes(asset)), seed: 1);
            long sum = 0;
            for (; ticks > 0; ticks--)
            {
                sum += Step(director);
            }
            Console.WriteLine(sum);
        }

        private static long Step(Director director)
        {
            long sum = 0;
            foreach (var order in director.Tick())
            {
                sum += order.Kind.Index + order.Count + order.Position.X;
                director.Report(order.Ticket, Fate.Killed);
            }
            return sum;
        }
    }
}
