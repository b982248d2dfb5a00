"""Builds a driver with AddressSanitizer and UBSan, runs it, and reads the sanitisers' own log."""

from __future__ import annotations

import glob
import os
import re
import subprocess
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from .injections import leaves_shell
from .place import Place
from .watch import MARK

REPLACED = (
    "malloc calloc realloc recv recvfrom send bind listen connect accept fopen open remove unlink "
    "system popen pclose execl execle execlp execv execve execvp"
)
COMPILING = "-g -O0 -w -fsanitize=address,undefined -fsanitize-recover=address -fno-sanitize=vptr -ffunction-sections"
LINKING = "-static-libasan -static-libubsan -Wl,--gc-sections,-zmuldefs -lm -lpthread"
"""Only when they are linked statically do both sanitisers write to the log."""
FRAMES = "stack_trace_format='  #%n %f|%s|%l'"


class BuildError(Exception):
    pass


class Program:
    def __init__(self, place: Place, error: str, is_deep: bool = False) -> None:
        """`error` is a pattern for the reports that count. If `is_deep`, the finding is a call that leads to one."""
        self.place, self._error, self._is_deep = place, error, is_deep
        place.root = os.getcwd()
        self.folder = tempfile.mkdtemp(dir=os.path.dirname(place.root))
        self.environment = {"VX_LOG": f"{self.folder}/log", "VX_INPUT": f"{self.folder}/input"}
        self.escape = ""

    def build(self, texts: Mapping[str, str], files: Sequence[str], options: Sequence[str] = ()) -> None:
        """`texts` are the driver and its support, which is not watched. `files` are the project's."""
        for name, text in texts.items():
            Path(self.folder, name).write_text(text, encoding="utf-8")
        sources = [*(f"{self.folder}/{name}" for name in texts), *(f"./{file}" for file in files)]
        objects = [f"{self.folder}/{index}.o" for index in range(len(sources))]
        for index, source in enumerate(sources):
            flags = [*COMPILING.split(), "-iquote.", *options] if source != f"{self.folder}/support.c" else ["-w"]
            flags += ["-Dmain=other_main"] if index >= len(texts) else []
            language = ["gcc"] if source.endswith(".c") else ["g++", "-std=gnu++20", "-fpermissive"]
            self._compile([*language, *flags, "-c", source, "-o", objects[index]])
            if flags != ["-w"]:
                self._compile(
                    ["objcopy", *(f"--redefine-sym={name}=vx_{name}" for name in REPLACED.split()), objects[index]]
                )
        linker = "gcc" if all(source.endswith(".c") for source in sources) else "g++"
        self._compile([linker, *objects, *COMPILING.split(), *options, *LINKING.split(), "-o", f"{self.folder}/driver"])

    def _compile(self, command: Sequence[str]) -> None:
        result = subprocess.run(command, capture_output=True, text=True, errors="replace")
        if result.returncode:
            fault = re.search(r".*error: (?!ld ).*|undefined reference.*|cannot find.*|multiple def.*|$", result.stderr)
            raise BuildError(fault and fault[0].replace(f"{self.folder}/", "")[:200])

    def run(
        self,
        arguments: Sequence[str] = (),
        stdin: str = "",
        environment: Mapping[str, str] | None = None,
        failing: int = 0,
    ) -> None:
        """`failing` counts the allocation that fails. Characters stand for bytes, `<input>` for a file of `stdin`."""
        log, leaks = self.environment["VX_LOG"], int("leak" in self._error)
        for old in glob.glob(f"{log}.*"):
            os.remove(old)
        Path(self.folder, "input").write_bytes(stdin.encode("latin-1"))
        settings = {
            **(environment or {}),
            **self.environment,
            **({"VX_FAILING": str(failing)} if failing else {}),
            "UBSAN_OPTIONS": f"log_path={log}:print_stacktrace=1:{FRAMES}",
            "ASAN_OPTIONS": f"log_path={log}:halt_on_error=0:detect_leaks={leaks}:detect_stack_use_after_return=1:"
            f"max_allocation_size_mb=1024:allocator_may_return_null={int('too-big' not in self._error)}:"
            "strict_string_checks=1:print_legend=0:fast_unwind_on_malloc=0:" + FRAMES,
        }
        words = (word.replace("<input>", f"{self.folder}/input") for word in arguments)
        command = [os.fsencode(f"{self.folder}/driver"), *(word.encode("latin-1") for word in words)]
        with open(f"{self.folder}/input", "rb") as given, suppress(subprocess.TimeoutExpired):
            quiet = subprocess.DEVNULL
            subprocess.run(command, stdin=given, stdout=quiet, stderr=quiet, env=settings, timeout=3)
        self.escape = next((found for file in sorted(glob.glob(f"{log}.*")) for found in self._read(file)), "")

    def _read(self, file: str) -> Iterator[str]:
        with open(file, errors="replace") as stream:
            log = stream.read(1 << 20)
        if file.endswith(".notices"):
            yield from self._notices(log.split("\0"))
            return
        for report in re.split(r"(?m)^(?=.*runtime error: |==\d+==ERROR: |\w+ leak of )", log):
            heading, _, rest = report.partition("\n")
            heading += " (zero page)" if "points to the zero page" in rest else ""
            stack = re.search(r"(?m)(^ +#\d+ .*\n)+", rest)
            is_ours = "vx_ample" in rest and "free" not in heading
            if stack and re.search(self._error, heading) and not is_ours and self._is_at_place(stack[0]):
                heading = re.sub(r"^==\d+==ERROR: |,? (on|at|in) (unknown )?(address|pc|thread|0x).*", "", heading)
                heading = re.sub(r".*runtime error: ", "UBSan: ", re.sub(r" allocated from:| 0x\w+", "", heading))
                yield heading
            elif rest.startswith("WRITE of size") and not (stack and self._is_at_place(stack[0])):
                return  # once another line has damaged memory, what follows may be that line's fault

    def _is_at_place(self, stack: str) -> bool:
        frames = re.findall(r"(?m)\|([^|\n]+)\|(\d+)$", stack)
        ours = [(os.path.relpath(path), int(line)) for path, line in frames]
        ours = [(path, line) for path, line in ours if not path.startswith("..") and os.path.isfile(path)]
        return any(self.place.holds(*frame) for frame in (ours if self._is_deep else ours[:1]))

    def _notices(self, fields: Sequence[str]) -> Iterator[str]:
        for at in range(0, len(fields) - 2, 3):
            kind, caller, text = fields[at : at + 3]
            if kind == self._error and self._is_at_place(f"|{caller}"):
                if kind == "command" and leaves_shell(text):
                    yield f"the marker became a command: {text[:100]}"
                elif kind == "path" and os.path.abspath(text).lstrip("/").startswith(MARK):
                    yield f"the marker left its folder: {text[:100]}"
