using System.Collections.Generic;
using static Wavesmith.Native;

namespace Wavesmith
{
    /// <summary>What a <see cref="Compiler"/> made of a source.</summary>
    public sealed class Compilation
    {
        private readonly string errors = "";

        internal unsafe Compilation(Native.Compiler* compiler, Result result, Native.Level* level)
        {
            if (result == Result.ErrorCompile)
            {
                errors = Decode(wavesmith_last_error());
            }
            else if (result.Check())
            {
                Level = new Level(level);
            }

            Native.Diagnostic* diagnostics;
            Input* inputs;
            nuint diagnosticCount, inputCount;
            wavesmith_compiler_diagnostics(compiler, &diagnostics, &diagnosticCount).Check();
            wavesmith_compiler_inputs(compiler, &inputs, &inputCount).Check();
            var (all, paths) = (new Diagnostic[diagnosticCount], new (string, bool)[inputCount]);
            for (int index = 0; index < all.Length; index++)
            {
                all[index] = new Diagnostic(diagnostics[index]);
            }
            for (int index = 0; index < paths.Length; index++)
            {
                paths[index] = (Decode(inputs[index].path), inputs[index].found != 0);
            }
            (Diagnostics, Inputs) = (all, paths);
        }

        /// <summary>The level; null if there is an error.</summary>
        public Level? Level { get; }

        /// <summary>Every error and warning.</summary>
        public IReadOnlyList<Diagnostic> Diagnostics { get; }

        /// <summary>The imports and meshes that it asked for, and whether each could be read: those to watch, or to supply.</summary>
        public IReadOnlyList<(string Path, bool Found)> Inputs { get; }

        /// <summary>The level.</summary>
        /// <exception cref="WavesmithException">There are errors. The message is what <c>wave check</c> would show.</exception>
        public Level LevelOrThrow() => Level ?? throw new WavesmithException(ErrorCode.Compile, errors);
    }

    /// <summary>An error or a warning. Lines and columns count from 1, and columns count characters.</summary>
    public sealed class Diagnostic
    {
        internal unsafe Diagnostic(in Native.Diagnostic it)
        {
            (Severity, Code, Message, File) = (it.severity, Decode(it.code), Decode(it.message), Decode(it.file));
            (Line, Column, EndLine, EndColumn) = (Signed(it.line), Signed(it.column), Signed(it.end_line), Signed(it.end_column));
            (Help, Rendered, Json) = (*it.help == 0 ? null : Decode(it.help), Decode(it.rendered), Decode(it.json));
        }

        /// <summary>How bad it is.</summary>
        public Severity Severity { get; }

        /// <summary>What <c>wave explain</c> takes, such as "missing-unit".</summary>
        public string Code { get; }

        /// <summary>One line that says what is wrong.</summary>
        public string Message { get; }

        /// <summary>Advice, if it has any.</summary>
        public string? Help { get; }

        /// <summary>The file at fault.</summary>
        public string File { get; }

        /// <summary>The line on which the fault starts.</summary>
        public int Line { get; }

        /// <summary>The column at which it starts.</summary>
        public int Column { get; }

        /// <summary>The line on which it ends.</summary>
        public int EndLine { get; }

        /// <summary>The column after its last character.</summary>
        public int EndColumn { get; }

        /// <summary>As <c>wave check</c> shows it, with the lines at fault.</summary>
        public string Rendered { get; }

        /// <summary>As <c>wave check --format json</c> prints it, with its labels and fixes.</summary>
        public string Json { get; }

        /// <summary>As <c>wave check</c> shows it.</summary>
        public override string ToString() => Rendered;
    }
}
