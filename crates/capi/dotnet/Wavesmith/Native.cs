using System;
using System.Text;

namespace Wavesmith
{
    // What the generated declarations need beside them: results, strings and buffers.
    internal static unsafe partial class Native
    {
        private const string Library = "wavesmith_c";

        private static readonly UTF8Encoding Strict = new UTF8Encoding(false, throwOnInvalidBytes: true);

        /// <summary>Throws if the call failed. Returns false if it had nothing to give or to do.</summary>
        internal static bool Check(this Result result) => result >= 0 ? result == Result.Ok : throw ExceptionFor(result);

        private static Exception ExceptionFor(Result result)
        {
            string message = Decode(wavesmith_last_error());
            return result switch
            {
                Result.ErrorRange => new ArgumentOutOfRangeException(null, message),
                Result.ErrorPointer or Result.ErrorUtf8 => new ArgumentException(message),
                Result.ErrorUnknownName => new WavesmithException(ErrorCode.UnknownName, message),
                Result.ErrorAsset => new WavesmithException(ErrorCode.Asset, message),
                Result.ErrorSave => new WavesmithException(ErrorCode.Save, message),
                Result.ErrorBound => new WavesmithException(ErrorCode.Bound, message),
                Result.ErrorFile => new WavesmithException(ErrorCode.File, message),
                _ => new WavesmithException(ErrorCode.Internal, message),
            };
        }

        internal static void CheckVersion()
        {
            if (wavesmith_abi_version() < AbiVersion)
            {
                throw new NotSupportedException($"the native library {Library} is of an older release, {Decode(wavesmith_version())}");
            }
        }

        internal static int LengthOf(byte* text)
        {
            int length = 0;
            while (text[length] != 0)
            {
                length++;
            }
            return length;
        }

        internal static string Decode(byte* text) => Encoding.UTF8.GetString(text, LengthOf(text));

        /// <summary>A C string. A zero inside it would cut it short, and so name something else.</summary>
        internal static byte[] Encode(string text, string parameter)
        {
            if (NotNull(text, parameter).Contains('\0', StringComparison.Ordinal))
            {
                throw new ArgumentException("it holds a zero character", parameter);
            }
            return Strict.GetBytes(text + "\0");
        }

        internal static byte[] Take(Buffer* buffer)
        {
            try
            {
                return new ReadOnlySpan<byte>(buffer->data, checked((int)buffer->length)).ToArray();
            }
            finally
            {
                wavesmith_buffer_free(buffer);
            }
        }

        internal static T NotNull<T>(T? value, string parameter) where T : class =>
            value ?? throw new ArgumentNullException(parameter);

        internal static uint Unsigned(int value, string parameter) => (uint)Unsigned((long)value, parameter);

        internal static ulong Unsigned(long value, string parameter) =>
            value >= 0 ? (ulong)value : throw new ArgumentOutOfRangeException(parameter, value, "it cannot be negative");

        // C# counts with signed numbers. No game comes near their limits, so these stop there.
        internal static int Signed(uint value) => (int)Math.Min(value, int.MaxValue);

        internal static long Signed(ulong value) => (long)Math.Min(value, long.MaxValue);

        internal static long? LongOrNull(long value) => value == Absent ? (long?)null : value;

        internal static int? IntOrNull(long value) => value == Absent ? (int?)null : (int)Math.Min(value, int.MaxValue);
    }
}
