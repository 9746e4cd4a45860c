"""Each game in the list of games has its place in every part of the package."""

import gymnasium
import pettingzoo
import pyspiel
import pytest
from conftest import VARIANTS

import lionshare
import lionshare.gymnasium
import lionshare.openspiel
import lionshare.pettingzoo
from lionshare import _native

pytestmark = pytest.mark.parametrize("name", _native.game_names())


def test_its_class_is_exported(name: str) -> None:
    own_class = type(_native.new_game(name, {}))
    assert own_class.__name__ in _native.__all__, "export it from python/src/lib.rs"
    assert own_class.__name__ in lionshare.__all__, "export it from python/lionshare/__init__.py"
    assert getattr(lionshare, own_class.__name__) is own_class


def test_the_three_libraries_offer_it(name: str) -> None:
    assert f"lionshare_{name}" in pyspiel.registered_names(), "register it in python/lionshare/openspiel.py"
    assert pyspiel.load_game(f"lionshare_{name}(reward=margin)").max_utility() > 0
    gymnasium.make(f"lionshare/{name}-v0").reset(seed=1)
    pettingzoo.make("aec", f"lionshare/{name}-v0").reset(seed=1)


def test_the_other_tests_play_it(name: str) -> None:
    assert name in dict(VARIANTS), "give it small rules in python/tests/conftest.py"
