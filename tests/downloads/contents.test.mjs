// What a release's folder and each of its archives hold. run.sh sets the variables.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync, statSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { basename, join } from "node:path";
import { after, test } from "node:test";

const { RELEASE, VERSION, GLIBC, LLVM } = process.env;

const PLATFORMS = {
  "win-x64": { format: "coff-x86-64", vscode: "win32-x64", wave: "wave.exe", library: "wavesmith_c.dll", ending: "zip" },
  "linux-x64": { format: "elf64-x86-64", vscode: "linux-x64", library: "libwavesmith_c.so" },
  "linux-arm64": { format: "elf64-littleaarch64", vscode: "linux-arm64", library: "libwavesmith_c.so" },
  "osx-arm64": { format: "mach-o arm64", vscode: "darwin-arm64", library: "libwavesmith_c.dylib" },
  "osx-x64": { format: "mach-o 64-bit x86-64", vscode: "darwin-x64", library: "libwavesmith_c.dylib" },
};

/** What every installation of each system has. */
const SYSTEM_LIBRARY = {
  win: /^(api-ms-win-[\w-]+|advapi32|bcrypt|bcryptprimitives|combase|kernel32|ntdll|ole32|psapi|shell32|user32|userenv|ws2_32)\.dll$/i,
  linux: /^(lib(c|m|dl|pthread|rt|util)|ld-linux-[\w-]+)\.so\.\d$/,
  osx: /^\/usr\/lib\/lib(System\.B|iconv\.2|charset\.1)\.dylib$/,
};

const run = (program, words, options) => execFileSync(program, words, { encoding: "utf8", maxBuffer: 1 << 28, ...options });
const captures = (text, pattern) => [...text.matchAll(pattern)].map((it) => it[1]);
const filesIn = (folder) => readdirSync(folder, { recursive: true }).filter((it) => statSync(join(folder, it)).isFile()).sort();

const scratch = mkdtempSync(join(tmpdir(), "release-"));
after(() => rmSync(scratch, { recursive: true }));
const checked = ["SHA256SUMS"];

/** Unpacks an archive, which must have `files` under `top` and name none of the builder's folders. */
function archive(name, top, files, more = () => undefined) {
  checked.push(name);
  test(name, () => {
    const folder = mkdtempSync(join(scratch, "archive-"));
    run(/gz$/.test(name) ? "tar" : "unzip", [/gz$/.test(name) ? "-xzf" : "-q", join(RELEASE, name)], { cwd: folder });
    const found = filesIn(join(folder, top));
    assert.deepEqual(files.filter((it) => !found.includes(it)), []);
    for (const file of found) {
      const bytes = readFileSync(join(folder, top, file));
      for (const path of [homedir(), process.cwd()]) assert.ok(!bytes.includes(`${path}/`), `${file} names ${path}`);
    }
    more((file) => join(folder, top, file));
  });
}

function checkBinary(path, platform) {
  const [system] = platform.split("-");
  const headers = run(join(LLVM, "llvm-objdump"), ["--private-headers", path]);
  assert.equal(/file format (.*)/.exec(headers)[1].toLowerCase(), PLATFORMS[platform].format);
  const needed = captures(headers, /(?:NEEDED|DLL Name:|LC_LOAD_DYLIB\n.*\n *name) +(\S+)/g);
  assert.ok(needed.length > 0);
  for (const library of needed) assert.match(library, SYSTEM_LIBRARY[system]);
  for (const minor of captures(headers, /GLIBC_2\.(\d+)/g)) assert.ok(Number(minor) <= Number(GLIBC.split(".")[1]), `glibc 2.${minor}`);
  if (path.endsWith(".dylib")) assert.deepEqual(captures(headers, /LC_ID_DYLIB\n.*\n *name (\S+)/g), [`@rpath/${basename(path)}`]);
  if (path.endsWith(".dll")) {
    const exported = captures(headers.split("Export Table:")[1], /^ +\d+ +0x\w+ +(\S+)$/gm);
    assert.ok(exported.length > 0);
    assert.deepEqual(exported.filter((it) => !it.startsWith("wavesmith_")), []);
  }
  // Apple's processors run no code without a signature.
  if (platform === "osx-arm64") assert.match(headers, /LC_CODE_SIGNATURE/);
  if (basename(path) === "wave") assert.equal(statSync(path).mode & 0o111, 0o111);
}

for (const [platform, { vscode, library, wave = "wave", ending = "tar.gz" }] of Object.entries(PLATFORMS)) {
  const [command, c] = ["wave", "wavesmith-c"].map((it) => `${it}-${VERSION}-${platform}`);
  archive(`${command}.${ending}`, command, [wave, "LICENSE", "THIRD-PARTY.txt"], (at) => checkBinary(at(wave), platform));
  const files = ["include/wavesmith.h", "lib/cmake/Wavesmith/WavesmithConfig.cmake", "LICENSE", "THIRD-PARTY.txt"];
  archive(`${c}.${ending}`, c, files, (at) => checkBinary(at(`lib/${library}`), platform));
  const extension = ["dist/extension.js", "syntaxes/wave.tmLanguage.json", "bin/THIRD-PARTY.txt"].map((it) => `extension/${it}`);
  archive(`wavesmith-vscode-${VERSION}-${platform}.vsix`, ".", extension, (at) => {
    assert.deepEqual(captures(readFileSync(at("extension.vsixmanifest"), "utf8"), /TargetPlatform="(.*?)"/g), [vscode]);
    checkBinary(at(`extension/bin/${wave}`), platform);
  });
}

function checkAddon(at) {
  const libraries = captures(readFileSync(at("wavesmith.gdextension"), "utf8"), /"bin\/(.*)"/g);
  assert.equal(libraries.length, 4);
  for (const library of libraries.filter((it) => !it.startsWith("osx/"))) checkBinary(at(`bin/${library}`), library.split("/")[0]);
  for (const [platform, processor] of [["osx-arm64", "arm64"], ["osx-x64", "x86_64"]]) {
    const half = join(scratch, "libwavesmith_godot.dylib");
    run(join(LLVM, "llvm-lipo"), [at("bin/osx/libwavesmith_godot.dylib"), "-thin", processor, "-output", half]);
    checkBinary(half, platform);
  }
}

archive(`wavesmith-godot-${VERSION}.zip`, "addons/wavesmith", ["plugin.cfg", "LICENSE", "THIRD-PARTY.txt"], checkAddon);
const demo = `wavesmith-godot-demo-${VERSION}`;
archive(`${demo}.zip`, demo, ["project.godot"], (at) => checkAddon((file) => at(`addons/wavesmith/${file}`)));

archive(`Wavesmith.${VERSION}.nupkg`, ".", ["lib/netstandard2.1/Wavesmith.dll", "THIRD-PARTY.txt"], (at) => {
  for (const [platform, { library }] of Object.entries(PLATFORMS)) checkBinary(at(`runtimes/${platform}/native/${library}`), platform);
});

archive(`com.wavesmith.runtime-${VERSION}.tgz`, "package", ["package.json", "Runtime/Wavesmith.dll", "THIRD-PARTY.txt"], (at) => {
  for (const platform of ["win-x64", "linux-x64", "osx-arm64", "osx-x64"]) {
    checkBinary(at(`Plugins/${platform}/${PLATFORMS[platform].library}`), platform);
  }
  const files = filesIn(at("."));
  assert.deepEqual(files.filter((it) => !it.endsWith(".meta") && !files.includes(`${it}.meta`)), []);
});

archive(`wavesmith-${VERSION}.tgz`, "package", ["package.json", "LICENSE", "THIRD-PARTY.txt"], (at) => {
  for (const module of ["runtime", "runtime-small", "compiler"]) assert.ok(WebAssembly.validate(readFileSync(at(`dist/${module}.wasm`))));
});

const playground = `wavesmith-playground-${VERSION}`;
archive(`${playground}.zip`, playground, ["index.html", "app.js", "engine.js", "THIRD-PARTY.txt"]);

test("the folder has nothing else, and each file has its checksum", () => {
  assert.deepEqual(filesIn(RELEASE), checked.toSorted());
  const verified = captures(run("sha256sum", ["--check", "--strict", "SHA256SUMS"], { cwd: RELEASE }), /^(.*): OK$/gm);
  assert.deepEqual(verified.sort(), checked.slice(1).sort());
});
