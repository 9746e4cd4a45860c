"""Stopping a policy whose clock has run out."""

import ctypes
import threading
from collections.abc import Callable
from functools import partial


class OutOfTime(BaseException):
    """It is no `Exception`, so that a policy doesn't catch it by mistake."""


def interrupters() -> tuple[Callable[[], int], Callable[[], int]]:
    """One call that raises `OutOfTime` on this thread from another, and one that takes that back.

    Neither runs any bytecode, so neither lets go of the GIL.
    """
    raise_here = partial(ctypes.pythonapi.PyThreadState_SetAsyncExc, ctypes.c_ulong(threading.get_ident()))
    return partial(raise_here, ctypes.py_object(OutOfTime)), partial(raise_here, None)
