using System;

namespace Wavesmith
{
    /// <summary>What a <see cref="WavesmithException"/> is about.</summary>
    public enum ErrorCode
    {
        /// <summary>The level has nothing of that name.</summary>
        UnknownName,
        /// <summary>The bytes are not a level, are damaged, or come from a newer release.</summary>
        Asset,
        /// <summary>The save is of another level, is damaged, or comes from a newer release.</summary>
        Save,
        /// <summary>A property is missing, or does not fit the type that was asked for.</summary>
        Property,
        /// <summary>The director has as many living orders or bosses as it allows.</summary>
        Bound,
        /// <summary>The source has errors.</summary>
        Compile,
        /// <summary>A source file cannot be read.</summary>
        File,
        /// <summary>A bug in Wavesmith.</summary>
        Internal,
    }

    /// <summary>A level, a save or a source file is not what the game needs. The call that threw changed nothing.</summary>
    public sealed class WavesmithException : Exception
    {
        internal WavesmithException(ErrorCode code, string message) : base(message) => Code = code;

        /// <summary>What it is about.</summary>
        public ErrorCode Code { get; }
    }
}
