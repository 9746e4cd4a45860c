"""A policy's fingerprint: a hash of each function and each value that it can reach by name."""

import hashlib
import os
import site
import sys
import sysconfig
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial
from types import BuiltinFunctionType, CodeType, FunctionType, MethodType, ModuleType

import numpy as np

from lionshare import _native

_LIBRARY_FOLDERS = (sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages())
# These hold the machine's state, and not a player's.
_UNREAD_MODULES = ("_io", "_thread", "logging", "threading", "multiprocessing", "concurrent", "asyncio")


def fingerprint(policy: object) -> dict[str, str]:
    """The hashes by the names of their parts. Comments and layout don't count, and nor do installed packages."""
    hashes: dict[str, str] = {}
    parts: deque[tuple[str, object]] = deque([("the policy", policy)])
    opened: dict[int, object] = {}
    while parts:
        name, value = parts.popleft()
        digest = hashlib.sha256(hashes.get(name, "").encode())
        for item in _contents(value):
            if isinstance(item, bytes):
                digest.update(hashlib.sha256(item).digest())
            elif id(item) not in opened:
                opened[id(item)] = item
                parts.extend(_parts_of(item))
        hashes[name] = digest.hexdigest()
    return hashes


def _is_own(value: object) -> bool:
    """Whether a function, class or module is the user's, and not an installed package's."""
    module = value if isinstance(value, ModuleType) else sys.modules.get(getattr(value, "__module__", None) or "")
    if module is None or module.__name__ == "__main__":
        return True
    file = getattr(module, "__file__", None)
    return file is not None and not file.startswith(_LIBRARY_FOLDERS) and not module.__name__.startswith("lionshare")


def _contents(root: object) -> Iterator[object]:
    """A value as pieces of bytes, and the user's functions, classes and objects in it, which have parts of their own."""
    stack, seen = [root], {}
    while stack:
        value = stack.pop()
        kind = type(value)
        yield kind.__name__.encode()
        if isinstance(value, bytes | bytearray):
            yield bytes(value)
        elif value is None or isinstance(value, int | float | complex | str | range | os.PathLike | np.generic):
            yield repr(value).encode(errors="replace")
        elif isinstance(value, FunctionType | BuiltinFunctionType | type | ModuleType):
            yield getattr(value, "__qualname__", value.__name__).encode()
            if _is_own(value):
                yield value
            if isinstance(value, BuiltinFunctionType) and isinstance(value.__self__, _native.Player):
                stack.append(value.__self__)
        elif isinstance(value, tuple) or id(value) not in seen:
            seen[id(value)] = value
            # An object's counters may change as it plays, and must not hide a change to its weights.
            if value is root and _is_own(kind) and hasattr(value, "__dict__"):
                yield value
            else:
                items: list[object] = []
                # An object that can't be read is known by its type alone.
                with suppress(Exception):
                    items = _items_of(value)
                yield str(len(items)).encode()
                stack.extend(items)


def _items_of(value: object) -> list[object]:
    kind = type(value)
    match value:
        case CodeType():
            return [value.co_code, value.co_consts, value.co_names]
        case MethodType():
            return [value.__func__, value.__self__]
        case partial():
            return [value.func, value.args, value.keywords]
        case staticmethod() | classmethod():
            return [value.__func__]
        case property():
            return [value.fget]
        case _native.Player():
            return [value._settings]
        case Mapping():
            return [kind, *value.items()]
        case list() | tuple() | deque():
            return [kind, *value]
        case set() | frozenset():
            # A set's order differs from one process to the next.
            pieces = ([piece for piece in _contents(item) if isinstance(piece, bytes)] for item in value)
            return [*sorted(map(b"\0".join, pieces))]
        case np.ndarray() if not value.dtype.hasobject:
            return [value.shape, str(value.dtype), value.tobytes()]
        case _ if kind.__module__.startswith(_UNREAD_MODULES):
            return []
        case _ if hasattr(kind, "tolist"):
            # Such as a tensor of PyTorch's.
            return [repr(kind.tolist(value))]
        case _ if not hasattr(value, "__dict__") and " at 0x" not in repr(value):
            return [repr(value)]
    slots = [getattr(value, name, None) for name in getattr(kind, "__slots__", ()) if not name.startswith("__")]
    return [kind, getattr(value, "__dict__", None), *slots]


def _parts_of(value: object) -> Iterator[tuple[str, object]]:
    if isinstance(value, FunctionType):
        code, names = value.__code__, sorted(_names_in(value.__code__))
        yield f"the code of {value.__qualname__}", code
        yield f"the signature of {value.__qualname__}", (value.__defaults__, value.__kwdefaults__)
        for name, cell in zip(code.co_freevars, value.__closure__ or ()):
            with suppress(ValueError):
                yield name, cell.cell_contents
        used = [(name, value.__globals__[name]) for name in names if name in value.__globals__]
        yield from used
        for _, module in used:
            if isinstance(module, ModuleType) and _is_own(module):
                yield from ((f"{module.__name__}.{name}", vars(module)[name]) for name in names if name in vars(module))
    elif isinstance(value, type):
        yield f"the ancestry of {value.__qualname__}", value.__bases__
        for name, member in vars(value).items():
            if not name.startswith(("__", "_abc")) or isinstance(member, FunctionType):
                yield f"{value.__qualname__}.{name}", member
    elif not isinstance(value, ModuleType | BuiltinFunctionType):
        yield f"the class {type(value).__qualname__}", type(value)
        yield from ((f"{type(value).__qualname__}.{name}", member) for name, member in vars(value).items())


def _names_in(code: CodeType) -> set[str]:
    inner = (_names_in(constant) for constant in code.co_consts if isinstance(constant, CodeType))
    return set(code.co_names).union(*inner)
