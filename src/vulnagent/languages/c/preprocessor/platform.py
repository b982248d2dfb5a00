"""What gcc defines on x86-64 Linux, and the names that mean another platform."""

from __future__ import annotations

import re

_COMMON = """
#define __GNUC__ 13
#define __GNUC_MINOR__ 2
#define __GNUC_PATCHLEVEL__ 0
#define __linux__ 1
#define __linux 1
#define __gnu_linux__ 1
#define __unix__ 1
#define __unix 1
#define __ELF__ 1
#define __x86_64__ 1
#define __amd64__ 1
#define __LP64__ 1
#define _LP64 1
#define __STDC__ 1
#define __STDC_HOSTED__ 1
#define __CHAR_BIT__ 8
#define __SIZEOF_SHORT__ 2
#define __SIZEOF_INT__ 4
#define __SIZEOF_LONG__ 8
#define __SIZEOF_LONG_LONG__ 8
#define __SIZEOF_POINTER__ 8
#define __SIZEOF_SIZE_T__ 8
#define __SIZEOF_WCHAR_T__ 4
#define __ORDER_LITTLE_ENDIAN__ 1234
#define __ORDER_BIG_ENDIAN__ 4321
#define __BYTE_ORDER__ __ORDER_LITTLE_ENDIAN__
#define __DATE__ "Jan  1 1970"
#define __TIME__ "00:00:00"
#define __FILE__ ""
#define __LINE__ 1
"""
_C = "#undef __cplusplus\n#define __STDC_VERSION__ 201710L\n"
_CPLUSPLUS = "#undef __STDC_VERSION__\n#define __cplusplus 201703L\n"

NATIVE = frozenset({"__linux__", "__linux", "__gnu_linux__", "__unix__", "__unix", "__x86_64__", "__amd64__"})
"""Predefined names that another configuration may undefine."""

_FOREIGN = re.compile(
    r"_*(?:(?P<windows>WIN(?:16|32|64|DOWS|NT|CE)?(?:_\w+)?|MSC_VER|MINGW\w*|CYGWIN\w*|BORLANDC|WATCOMC|UNDER_CE)"
    r"|(?P<apple>APPLE|MACH|macintosh|TARGET_OS_\w+)"
    r"|(?P<bsd>(?:Free|Net|Open)BSD|DragonFly)"
    r"|(?P<other>sun|SVR4|AIX|hpux|sgi|VMS|OS2|OS400|MVS|(?:MS)?DOS|DJGPP|AMIGA|amigaos4|HAIKU|BEOS|QNX(?:NTO)?|ANDROID"
    r"|EMSCRIPTEN|TANDEM|VXWORKS|NETWARE|SYMBIAN32|arm|aarch64|i386|powerpc(?:64)?|mips|sparc|s390x?|riscv))_*"
)


def predefined(cplusplus: bool) -> str:
    return _COMMON + (_CPLUSPLUS if cplusplus else _C)


def foreign_platform(name: str) -> str | None:
    """The platform that a macro announces, if it is not ours."""
    match = _FOREIGN.fullmatch(name)
    return match and (match["other"] or match.lastgroup)
