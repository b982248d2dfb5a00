"""Writes the `main` that calls one function of the tree with arguments from its command line."""

from __future__ import annotations

import re
from collections.abc import Sequence

from vulnagent.analysis.ir import Function, Kind, Parameter
from vulnagent.analysis.types import Sort, Type

_LENGTH = re.compile(r"(?i).*(len|length|size|count|bytes|cap|capacity)|num_?\w+")
_DESCRIPTOR = re.compile(r"(?i)\w*fd|sock\w*|client|conn\w*|peer|listener|from")
_OUTPUT = re.compile(r"(?i)out\w*|log\w*|to|dest\w*|dst")
_CONSTRUCTOR = re.compile(r"(?i)new|create|make|alloc|open|init")
_NAME = re.compile(r"[\w:<>, *&~\[\]()=+-]+")
_SUPPORT = """void *vx_ample_record(void), *vx_ample_data(void), *vx_ample_text(const char *);
void *vx_exactly(long long, size_t);
long long vx_count(const char *);
"""
_ANY = """
/* Becomes whatever a parameter needs. */
struct vx_any {
    const char *text;
    void *memory;
    template <class T> operator T &() const
    {
        using U = std::remove_cv_t<T>;
        void *place = vx_ample_record();
        if constexpr (std::is_pointer_v<U>) return *new (place) U((U)memory);
        else if constexpr (std::is_scalar_v<U>) return *new (place) U((U)std::strtoll(text, nullptr, 0));
        else if constexpr (std::is_constructible_v<U, const char *>) return *new (place) U(text);
        else if constexpr (requires(U u) { u.resize(1); }) return *new (place) U(vx_count(text));
        else return *new (place) U();
    }
};
"""


class NoDriver(Exception):
    """The message says why."""


class Driver:
    def __init__(self, entry: Function, is_cpp: bool) -> None:
        self._entry, self._is_cpp = entry, is_cpp
        self._statements: list[str] = []
        self.parameters: list[tuple[Function, int, bool]] = []
        """For each word of the command line: whose parameter it is, which, and whether it is text."""
        self.reads_data = False
        self.invents_state = False
        """It passes a record that no code of the tree has set up."""
        self.name = "driver.cpp" if is_cpp else "driver.c"
        self.text = self._write()

    def _write(self) -> str:
        entry = self._entry
        if not _NAME.fullmatch(entry.name) or entry.kind is Kind.MODULE or re.search(r'["\\\n]', entry.module.path):
            raise NoDriver(f"`{entry.name}` cannot be called by name")
        include = f'#include "{entry.module.path}"\n'
        if entry.name == "main":
            return include
        call = self._call(entry)
        if entry.returns and entry.returns.type.sort is not Sort.VOID:  # what it returns has not leaked
            call = (
                f"static auto *kept = new auto({call})"
                if self._is_cpp
                else f"static __typeof__({call}) kept;\n    kept = {call}"
            )
        body = "".join(f"    {statement};\n" for statement in (*self._statements, call, "return 0"))
        start = f"#define main other_main\n{include}#undef main\n#include <stdio.h>\n#include <stdlib.h>\n"
        if self._is_cpp:
            spaces = re.findall(r"(?m)^\s*namespace +([\w:]+)\s*\{", entry.module.source.data.decode())
            spaces += [self._class(entry).rpartition("::")[0]] if entry.kind is Kind.METHOD else []
            start += "#include <cstdlib>\n#include <iostream>\n" if "std::c" in body else "#include <cstdlib>\n"
            start += f'#include <new>\n#include <type_traits>\nextern "C" {{\n{_SUPPORT}}}\n{_ANY * ("vx_any" in body)}'
            start += "".join(f"using namespace {name};\n" for name in dict.fromkeys(spaces) if name)
        elif "vx_" in body:
            start += _SUPPORT
        return f"{start}\nint main(int argc, char **argv)\n{{\n{body}}}\n"

    def _class(self, method: Function) -> str:
        name = method.parameters[0].type.name.removesuffix("*").strip()
        if not _NAME.fullmatch(name):
            raise NoDriver(f"the class of `{method.name}` cannot be named")
        return name

    def _call(self, function: Function) -> str:
        if function.kind is not Kind.METHOD:
            return f"{function.name}({self._arguments(function, 0)})"
        cls, name = self._class(function), function.name.rpartition("::")[2]
        own = cls.rpartition("::")[2]
        makers = [each for each in function.module.functions if each.name == f"{own}::{own}" and not each.private]
        maker = function if name == own else min(makers, key=lambda each: len(each.parameters), default=None)
        self._statements.append(
            f"{cls} object{f'({given})' if (given := maker and self._arguments(maker, 1)) else '{}'}"
        )
        return "(void)object" if name.lstrip("~") == own else f"object.{name}({self._arguments(function, 1)})"

    def _arguments(self, function: Function, first: int) -> str:
        parameters = [each for each in function.parameters if not each.spread]
        words: list[str] = []
        while (index := first + len(words)) < len(parameters):
            parameter, following = parameters[index], parameters[index + 1 : index + 2]
            target = parameter.type.target
            if _is_sized(parameter, following) and target:
                count = f"vx_count({self._word(function, index + 1, is_text=False)})"
                self.reads_data = True
                words += (self._pointer(f"vx_exactly({count}, {target.size or 1})"), count)
            else:
                words.append(self._argument(function, index))
        return ", ".join(words)

    def _argument(self, function: Function, index: int) -> str:
        parameter = function.parameters[index]
        kind, name, target = parameter.type, parameter.name, parameter.type.target
        if "FILE" in kind.name:
            return "stdout" if _OUTPUT.fullmatch(name) else "stdin"
        if kind.name.startswith(("std::istream", "std::ostream")):
            return "std::cin" if "istream" in kind.name else "std::cout"
        if kind.sort is Sort.INTEGER and _DESCRIPTOR.fullmatch(name):
            return "0"
        if self._is_cpp and kind.sort in (Sort.INTEGER, Sort.REAL) and _NAME.fullmatch(kind.name):
            return f"({kind.name})strtoll({self._word(function, index, is_text=False)}, NULL, 0)"
        if self._is_cpp and (kind.sort is not Sort.POINTER or kind.name.endswith("&")):
            self.invents_state |= not (kind.name.startswith("std::") or kind.sort is Sort.INTEGER)
            return f"vx_any{{{self._word(function, index, is_text='string' in kind.name)}}}"
        if kind.sort in (Sort.INTEGER, Sort.REAL):
            return f"strtoll({self._word(function, index, is_text=False)}, NULL, 0)"
        if kind.sort is Sort.RECORD and _NAME.fullmatch(kind.name):
            self.invents_state = True
            return f"({kind.name}){{0}}"
        if target is None or target.sort is Sort.FUNCTION:
            raise NoDriver(f"no value is known for `{name}`, a parameter of `{function.name}`")
        if target.name == "char":
            return self._pointer(f"vx_ample_text({self._word(function, index, is_text=True)})")
        if target.sort in (Sort.INTEGER, Sort.VOID):
            self.reads_data, self.invents_state = True, self.invents_state or target.sort is Sort.VOID
            return self._pointer("vx_ample_data()")
        return self._record(function, target)

    def _record(self, user: Function, kind: Type) -> str:
        """From the file's own constructor, if it has one."""
        for maker in user.module.functions if user is self._entry else ():
            types = [parameter.type for parameter in maker.parameters]
            if maker is user or maker.kind is not Kind.FUNCTION or not _CONSTRUCTOR.search(maker.name):
                continue
            name = f"record{len(self._statements)}"
            if maker.returns and maker.returns.type.target is kind and all(map(_is_plain, types)):
                call = self._call(maker)
                self._statements += (f"static __typeof__({call}) {name}", f"if (!({name} = {call}))\n        return 0")
                return name
            if types and types[0].target is kind and all(map(_is_plain, types[1:])):
                arguments = ", ".join(filter(None, (self._pointer(name), self._arguments(maker, 1))))
                self._statements += (f"void *{name} = vx_ample_record()", f"{maker.name}({arguments})")
                return self._pointer(name)
        self.invents_state = True
        return self._pointer("vx_ample_record()")

    def _pointer(self, memory: str) -> str:
        return f'vx_any{{"", {memory}}}' if self._is_cpp else memory

    def _word(self, function: Function, index: int, is_text: bool) -> str:
        self.parameters.append((function, index, is_text))
        return f"argv[{len(self.parameters)}]"


def _is_plain(kind: Type) -> bool:
    return kind.sort is Sort.INTEGER or bool(kind.target and kind.target.name == "char")


def _is_sized(parameter: Parameter, following: Sequence[Parameter]) -> bool:
    """A pointer and its length are passed as every caller must: the length is the true one."""
    target = parameter.type.target
    if not (following and target and target.sort in (Sort.INTEGER, Sort.REAL, Sort.VOID)) or "&" in parameter.type.name:
        return False
    return following[0].type.sort is Sort.INTEGER and bool(_LENGTH.fullmatch(following[0].name))
