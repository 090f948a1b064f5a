"""Every misbehaving bot, in a virtual machine. Root and an ordinary user take turns."""

import os

import pytest

from containment import check_contained
from harness import EMULATED, MACHINES, ORDINARY_USER
from misbehaving import CASES


@pytest.mark.parametrize("name", CASES)
@pytest.mark.parametrize("sandbox", MACHINES)
def test_a_misbehaving_bot_is_contained(make_arena, sandbox, name):
    as_user = list(CASES).index(name) % 2 and sandbox == EMULATED and os.geteuid() == 0
    check_contained(make_arena(ORDINARY_USER if as_user else None), sandbox, name)
