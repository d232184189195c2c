"""Runs clang-tidy for tools/lint: tidy.py BUILD_FOLDER [SOURCE...], by default on every source.

Version 14 says which checks .clang-tidy means, and runs the analyzer and the compiler's warnings.
Version 22 runs the other checks, as it skips system headers; its analyzer is slower on tests.
"""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CONFIG = f"--config-file={ROOT / '.clang-tidy'}"
# The analyzer's graphs are large, and huge pages save it a tenth of its time.
ENVIRONMENT = {"GLIBC_TUNABLES": "glibc.malloc.hugetlb=1", **os.environ}
# The `{}` in `Type member{};` keeps g++ from warning when designated initialisers leave the member
# out. Version 22 calls it redundant, and has no option to look only at constructors.
EMPTY_DEFAULT = r".*\[readability-redundant-member-init\]\n.*\{\}.*\n +\| +\^~\n"
NOISE = re.compile(rf"^(?:{EMPTY_DEFAULT}|.* generated\.\n)", re.M)


@dataclass(frozen=True)
class Pass:
    version: int
    checks: str
    flag: str


@dataclass(frozen=True)
class Header:
    """A precompiled header. Targets that agree on all of this share one."""

    includes: str
    flags: tuple[str, ...]


@dataclass(frozen=True)
class Source:
    path: Path
    flags: tuple[str, ...]
    header: Header | None


def output_of(*command):
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout


def passes():
    enabled = re.findall(r"^ +(\S+)$", output_of("clang-tidy-14", CONFIG, "--list-checks"), re.M)
    matchers = [check for check in enabled if not check.startswith("clang-analyzer-")]
    return [
        Pass(14, ",".join(f"-{check}" for check in matchers), "-Wno-unknown-warning-option"),
        Pass(22, ",".join(["-*", *matchers]), "-w"),
    ]


def read_source(entry):
    flags, includes = [], ""
    words = iter(shlex.split(entry["command"])[1:])
    for word in words:
        if word in ("-o", "-c"):
            next(words)
        elif word == "-isystem":
            flags.append(word + next(words))
        elif word == "-include":  # CMake's precompiled header, in a form that only g++ reads
            includes += Path(next(words)).read_text()
        elif not word.startswith("--param"):
            flags.append(word)
    # Only system headers are precompiled, and these flags mean nothing to them.
    shared = tuple(flag for flag in flags if not flag.startswith(("-I", "-W", "-DBERTH_")))
    return Source(Path(entry["file"]), tuple(flags), Header(includes, shared) if includes else None)


def read_sources(folder, named):
    """A source that is compiled for each instruction set is linted through one of its copies."""
    tracked = {ROOT / name for name in output_of("git", "ls-files", "*.c", "*.cpp").splitlines()}
    wanted = {Path(name).resolve() for name in named}
    sources = []
    for entry in json.loads((folder / "compile_commands.json").read_text()):
        path = Path(entry["file"]).resolve()
        by_default = path in tracked or path.name.endswith((".avx2.cpp", ".neon.cpp"))
        if path in wanted or (by_default and not wanted):
            sources.append(read_source(entry))
    if missing := wanted - {source.path.resolve() for source in sources}:
        sys.exit(f"{folder} does not compile {', '.join(map(str, missing))}")
    if not tracked & {source.path.resolve() for source in sources} and not wanted:
        sys.exit(f"{folder} is not a build of {ROOT}")
    # The longest go first, so that the cores finish together.
    return sorted(sources, key=lambda source: -source.path.stat().st_size)


def precompile(header, version, text):
    text.write_text(header.includes)
    result = f"{text}.pch"
    options = ["-w", "-fpch-instantiate-templates", "-x", "c++-header"]
    output_of(f"clang++-{version}", *header.flags, *options, text, "-o", result)
    return ["-include-pch", result]


def run_pass(tidy, sources, pool):
    with tempfile.TemporaryDirectory() as scratch:
        headers = {source.header for source in sources if source.header}
        precompiled = {
            header: pool.submit(precompile, header, tidy.version, Path(scratch, f"{index}.h"))
            for index, header in enumerate(headers)
        }

        def check(source):
            command = [f"clang-tidy-{tidy.version}", "--quiet", CONFIG, f"--checks={tidy.checks}"]
            # A finding fails the run only once the noise is out.
            command += ["--warnings-as-errors=-*", source.path, "--", *source.flags, tidy.flag]
            if source.header:
                command += precompiled[source.header].result()
            done = subprocess.run(command, capture_output=True, text=True, env=ENVIRONMENT)
            findings = NOISE.sub("", done.stdout)
            print(findings + NOISE.sub("", done.stderr), end="", flush=True)
            return done.returncode == 0 and not findings

        return list(pool.map(check, sources))


def main():
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    sources = read_sources(Path(sys.argv[1]), sys.argv[2:])
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        passed = [result for tidy in passes() for result in run_pass(tidy, sources, pool)]
    sys.exit(0 if all(passed) else 1)


if __name__ == "__main__":
    main()
