"""The program that searches, in the sandbox, for the inputs that set off a finding in C or C++."""

from __future__ import annotations

import json
import random
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from itertools import chain, islice, permutations
from pathlib import Path
from typing import Any, NamedTuple

from .channel import Channel
from .place import Place
from .sanitisers import BuildError, Program

_MOST_ATTEMPTS = 500
_MOST_FRUITLESS = 150
"""Changes in a row that run no new code."""
_BLOCKS = 1 << 16


class Inputs(NamedTuple):
    arguments: tuple[str, ...] = ()
    stdin: tuple[str, ...] = ()
    """In pieces."""
    variable: str = ""
    """The value of each variable of the environment that the program reads."""
    failing: int = 0
    """Which allocation fails. If any may, a missing file stays missing too."""


class Provoker:
    def __init__(self, program: Program, plan: dict[str, Any]) -> None:
        self._program, self._plan = program, plan
        self._random = random.Random(0)
        self._values: list[str] = plan["values"]
        self._words: list[str] = plan["words"]
        self._numbers = [int(value) for value in self._values if re.fullmatch(r"-?\d+", value)]
        self._fruitless = 0
        self._blocks: set[int] = set()
        self._kept: list[Inputs] = []
        """Each ran some code first."""

    def search(self, deadline: float) -> dict[str, Any] | None:
        tried: set[Inputs] = set()
        for inputs in islice(chain(self._planned(), self._varied()), _MOST_ATTEMPTS * 4):
            if time.monotonic() > deadline or len(tried) > _MOST_ATTEMPTS or self._fruitless > _MOST_FRUITLESS:
                break
            if (inputs := self._fitted(inputs)) not in tried:
                tried.add(inputs)
                if self._run(inputs):
                    return self._spelled(self._shortened(inputs))
        return None

    def _planned(self) -> Iterator[Inputs]:
        """What the range analysis found, then the likeliest values, the code's own words, and the other values."""
        plan = self._plan
        yield Inputs(tuple(plan["arguments"]), tuple(f"{line}\n" for line in plan["lines"]), plan["variable"])
        for failing in (0, 1, 2, 3, 4, 99) if plan["may_fail"] else ():
            for value in ("1", "A" * 20, ""):
                yield Inputs(
                    (value,) * max(plan["parameters"] or 0, 1), (f"{value}\n",) * 2 * bool(value), value, failing
                )
        yield from self._everywhere(self._values[:8])
        yield from self._after_words()
        yield from self._everywhere(self._values[8:])
        for number in self._numbers[:8]:
            for packed in _packed(number):
                yield Inputs(("<input>",), (packed * 8, "A" * 5000))

    def _everywhere(self, values: list[str]) -> Iterator[Inputs]:
        plan = self._plan
        for value in values:
            for count in (1, 2, 3) if plan["parameters"] is None else (plan["parameters"],):
                yield Inputs((value,) * count, (f"{value}\n",) * 4, value)
            for place in range(plan["parameters"] or 0):
                yield Inputs(_put(tuple(plan["arguments"]), place, value), (value,), value)

    def _after_words(self) -> Iterator[Inputs]:
        """A word that opens new code is a command, an option or a magic number. Each is tried with every value."""
        plan, commands = self._plan, []
        magic = [chr(number) for number in self._numbers if 0 < number < 256 and plan["is_binary"]]
        for word in (*self._words[:20], *magic[:12]):
            for separator in (" ", ""):
                known = len(self._kept)
                yield _command(word, separator, "64")
                commands += [(word, separator)] if len(self._kept) > known else []
        for value in self._values[:16]:
            yield from (_command(word, separator, value) for word, separator in commands)
        closers = [word for word in self._words if len(word) == 1 and not word.isalnum()][:6]
        sizes = [form for number in self._numbers[:4] for form in _packed(number)[:3] if plan["is_binary"]]
        for word, _ in commands[:8]:
            yield from (_command(word, "", "A" * 200 + closer) for closer in closers)
            yield from (Inputs(("<input>",), (word, form, "A" * 3000)) for form in sizes)
        for size in (2, 3):
            for some in islice(permutations(commands[:6], size), 120):
                lines = [_command(word, separator, "1") for word, separator in some]
                yield Inputs(sum((line.arguments for line in lines), ()), sum((line.stdin for line in lines), ()))

    def _varied(self) -> Iterator[Inputs]:
        """Small changes to the inputs that got somewhere, the latest most often."""
        choose = self._random.choice
        while self._kept:
            inputs = choose(self._kept[-choose((1, 3, 100)) :])
            for _ in range(choose((1, 1, 2, 3))):
                part = choose(self._plan["parts"] or ["stdin"])
                if part == "variable":
                    inputs = inputs._replace(variable="".join(self._changed((inputs.variable,), is_text=True)))
                else:
                    inputs = inputs._replace(**{part: self._changed(getattr(inputs, part), part == "arguments")})  # type: ignore[arg-type]
            self._fruitless += 1
            yield inputs

    def _changed(self, pieces: tuple[str, ...], is_text: bool) -> tuple[str, ...]:
        choose = self._random.choice
        pools = [self._values[:4], self._values, self._words or self._values, self._words[:6] or ["1"]]
        if not is_text:
            pools += [[" ", "\n"]]
            pools += [_packed(choose(self._numbers)), _packed(choose(self._numbers))] * self._plan["is_binary"]
        piece, at = choose(choose(pools)), self._random.randint(0, len(pieces))
        before, old, after = pieces[:at], pieces[at : at + 1], pieces[at + 1 :]
        return choose(
            (
                (*before, piece, *after),
                (*before, piece, *old, *after),
                (*pieces, piece),
                (*before, "".join(old) + piece, *after) if is_text else (*pieces[:-1], piece, *pieces[-1:]),
                choose(
                    ((*before, *after), (*pieces, *getattr(choose(self._kept), "arguments" if is_text else "stdin")))
                ),
            )
        )[:40]

    def _fitted(self, inputs: Inputs) -> Inputs:
        """Less what the program never reads, so that it is not run twice for nothing."""
        parts, count = self._plan["parts"], self._plan["parameters"]
        arguments = tuple(word.replace("\0", "") for word in inputs.arguments)
        if not self._plan["may_choose_arguments"]:
            arguments = tuple(self._plan["arguments"])
        elif count is not None:  # a function's parameters are filled from the end, where a command has its value
            arguments = (*["1"] * count, *arguments)[len(arguments) :]
        fitted = inputs._replace(arguments=arguments, variable=inputs.variable.replace("\0", ""))
        return fitted._replace(**{part: getattr(Inputs(), part) for part in Inputs._fields[:3] if part not in parts})

    def _spelled(self, inputs: Inputs) -> dict[str, Any]:
        environment = dict.fromkeys(self._plan["variables"], inputs.variable) if inputs.variable else {}
        spelled = list(inputs.arguments), "".join(inputs.stdin), environment, inputs.failing
        return {name: value for name, value in zip(("arguments", "stdin", "environment", "failing"), spelled) if value}  # noqa: B905

    def _run(self, inputs: Inputs) -> bool:
        blocks = Path(self._program.environment["VX_BLOCKS"])
        blocks.write_bytes(bytes(_BLOCKS))
        self._program.run(**self._spelled(inputs))
        if new := {match.start() for match in re.finditer(b"\1", blocks.read_bytes())} - self._blocks:
            self._blocks |= new
            self._kept.append(inputs)
            self._fruitless = 0
        return bool(self._program.escape)

    def _shortened(self, inputs: Inputs) -> Inputs:
        for change in ({"failing": 0}, {"variable": ""}, {"stdin": ()}, {"stdin": inputs.stdin[:1]}, {"arguments": ()}):
            fewer = self._fitted(inputs._replace(**change))
            if len(repr(fewer)) <= len(repr(inputs)) and fewer != inputs and self._run(fewer):
                inputs = fewer
        return inputs


def _command(word: str, separator: str, value: str) -> Inputs:
    arguments = (word, value) if separator else (word + value,)
    return Inputs(arguments, (word, separator, value, "\n"), word + separator + value)


def _put(values: tuple[str, ...], place: int, value: str) -> tuple[str, ...]:
    return (*values[:place], value, *values[place + 1 :])


def _packed(number: int) -> list[str]:
    little = [(number % 256**size).to_bytes(size, "little").decode("latin-1") for size in (4, 2, 1)]
    return [*little, little[0][::-1], little[1][::-1]]


def _was_reached(program: Program, line: int) -> bool:
    counted = [str(file) for file in Path(program.folder).glob("*.gcda")]
    if not (counted and shutil.which("gcov")):
        return False
    listing = subprocess.run(["gcov", "--stdout", *counted], capture_output=True, text=True, errors="replace").stdout
    files = re.split(r"(?m)^ +-: +0:Source:(?:\./)*", listing)
    return any(re.search(rf"(?m)^ *\d+\*?: *{line}:", file) for file in files if file.startswith(program.place.path))


def provoke(plan: dict[str, Any], channel: Channel) -> None:
    deadline = time.monotonic() + plan["seconds"]
    if not shutil.which("gcc") or not (plan["driver"].endswith(".c") or shutil.which("g++")):
        channel.tell(closed="there is no compiler; install gcc and g++")
        return
    program = Program(Place(**plan["place"]), plan["error"], plan["is_deep"])
    program.environment["VX_BLOCKS"] = f"{program.folder}/blocks"
    try:
        program.build(plan["texts"], plan["files"], [*plan["options"], "--coverage", "-fsanitize-coverage=trace-pc"])
    except BuildError as error:
        channel.tell(closed=f"it does not build: {error}")
        return
    inputs = Provoker(program, plan).search(deadline)
    channel.tell(inputs=inputs, reached=inputs is not None or _was_reached(program, plan["line"]))


if __name__ == "__main__":
    provoke(json.loads(Path(sys.argv[-1]).read_text()), Channel())
