using System;
using System.Collections.Generic;

namespace Wavesmith.Tests
{
    /// <summary>Assertions. The tests use no framework, so that one program runs on both .NET and Mono.</summary>
    internal static class Expect
    {
        internal static void Equal<T>(T actual, T wanted)
        {
            if (!EqualityComparer<T>.Default.Equals(actual, wanted))
            {
                throw new InvalidOperationException($"got {actual}, and wanted {wanted}");
            }
        }

        internal static void True(bool holds) => Equal(holds, true);

        internal static T Throws<T>(Action call, string message = "") where T : Exception
        {
            try
            {
                call();
            }
            catch (T error) when (error.Message.Contains(message, StringComparison.Ordinal))
            {
                return error;
            }
            throw new InvalidOperationException($"no {typeof(T).Name} was thrown");
        }

        internal static void Fails(Action call, ErrorCode code, string message) => Equal(Throws<WavesmithException>(call, message).Code, code);
    }
}
