using System;
using System.Runtime.InteropServices;
using System.Text;
using static Wavesmith.Native;

namespace Wavesmith
{
    /// <summary>
    /// Compiles <c>.wave</c> source while a game runs. Keep one for a level that is being edited: it bakes only the volumes
    /// that changed. One thread at a time may use it.
    /// </summary>
    public sealed unsafe class Compiler : IDisposable
    {
        private readonly ExclusiveHandle handle;

        /// <summary>A compiler that has no files.</summary>
        /// <exception cref="NotSupportedException">The native library was built without its compiler.</exception>
        public Compiler()
        {
            CheckVersion();
            if (wavesmith_has_compiler() == 0)
            {
                throw new NotSupportedException("the native library was built without its `compiler` feature");
            }
            Native.Compiler* native;
            wavesmith_compiler_new(&native).Check();
            handle = new ExclusiveHandle(native, it => wavesmith_compiler_free((Native.Compiler*)it), nameof(Compiler));
        }

        /// <summary>Keeps a copy of an import or a mesh, in place of any that has the same path.</summary>
        public void InsertFile(string path, ReadOnlySpan<byte> contents)
        {
            using var use = handle.Enter();
            fixed (byte* name = Encode(path, nameof(path)), first = &MemoryMarshal.GetReference(contents))
            {
                wavesmith_compiler_insert_file(use.Compiler, name, first, (nuint)contents.Length).Check();
            }
        }

        /// <summary>The same for text.</summary>
        public void InsertFile(string path, string text) => InsertFile(path, Encoding.UTF8.GetBytes(NotNull(text, nameof(text))));

        /// <summary>Forgets a file. Returns false if it had none with that path.</summary>
        public bool RemoveFile(string path)
        {
            using var use = handle.Enter();
            fixed (byte* name = Encode(path, nameof(path)))
            {
                return wavesmith_compiler_remove_file(use.Compiler, name).Check();
            }
        }

        /// <summary>Replaces the value of a top-level constant, by text such as "2s", in every level that it compiles from now on.</summary>
        public void SetConstant(string name, string value)
        {
            using var use = handle.Enter();
            fixed (byte* nameText = Encode(name, nameof(name)), valueText = Encode(value, nameof(value)))
            {
                wavesmith_compiler_set_constant(use.Compiler, nameText, valueText).Check();
            }
        }

        /// <summary>Compiles text as the file at a path. It reads only the files that were inserted, so it suits mods.</summary>
        public Compilation Compile(string path, string source) => Compile(path, Encoding.UTF8.GetBytes(NotNull(source, nameof(source))));

        /// <summary>The same for a file's bytes, in UTF-8 or UTF-16.</summary>
        public Compilation Compile(string path, ReadOnlySpan<byte> source)
        {
            using var use = handle.Enter();
            Native.Level* level;
            fixed (byte* name = Encode(path, nameof(path)), first = &MemoryMarshal.GetReference(source))
            {
                Result result = wavesmith_compiler_compile(use.Compiler, name, first, (nuint)source.Length, &level);
                return new Compilation(use.Compiler, result, level);
            }
        }

        /// <summary>Compiles a file on disk. Imports and meshes that were not inserted are read from the disk too.</summary>
        /// <exception cref="WavesmithException">The file itself cannot be read.</exception>
        public Compilation CompileFile(string path)
        {
            using var use = handle.Enter();
            Native.Level* level;
            fixed (byte* name = Encode(path, nameof(path)))
            {
                Result result = wavesmith_compiler_compile_file(use.Compiler, name, &level);
                return new Compilation(use.Compiler, result, level);
            }
        }

        /// <summary>Frees its native memory now. The levels that it made live on.</summary>
        public void Dispose() => handle.Dispose();
    }
}
