"""The rows of the containment table that scripts/test does not run as root."""

import pytest

from containment import SAMPLE, TABLE, check_contained


@pytest.mark.parametrize("sandbox, name", [row for row in TABLE if row not in SAMPLE])
def test_a_misbehaving_bot_is_contained(root_arena, sandbox, name):
    check_contained(root_arena, sandbox, name)
