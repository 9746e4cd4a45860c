"""The optional libraries."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Says how to get a library that the block fails to import."""
    try:
        yield
    except ModuleNotFoundError as error:
        advice = f"{error}: install lionshare with its extra, as lionshare[{extra}]"
        raise ModuleNotFoundError(advice, name=error.name) from None
