"""Every misbehaving bot, in every sandbox, as an ordinary user and as root."""

import subprocess

import pytest

from containment import TABLE, Canaries, check_contained
from harness import SANDBOXES, deciding, notes, printed, read_replay, sampled
from misbehaving import ACCESS, FRAME

# These two put an outer sandbox around the same worker and filter, and take far longer to start.
OUTER = [row for row in TABLE if row[0] in ("oci:runc", "gvisor")]


@pytest.mark.parametrize(
    "sandbox, name", [row for row in TABLE if row not in OUTER] + sampled(OUTER, 5)
)
def test_a_misbehaving_bot_is_contained(user_arena, sandbox, name):
    check_contained(user_arena, sandbox, name)


# Each step is prime to the number of sandboxes, so that each has its share.
@pytest.mark.parametrize("sandbox, name", sampled(TABLE, 13))
def test_it_is_contained_under_root_too(root_arena, sandbox, name):
    check_contained(root_arena, sandbox, name)


@pytest.mark.parametrize("name", ["read", "write", "truncate", "truncate by reading", "signal"])
@pytest.mark.parametrize(
    "sandbox, abi", [("landlock", 1), ("landlock", 2), ("native", 0), ("oci:runc", 0)]
)
def test_it_holds_on_a_kernel_with_older_or_no_landlock(either_arena, sandbox, abi, name):
    either_arena.environment["BOTARENA_LANDLOCK_ABI"] = str(abi)
    check_contained(either_arena, sandbox, name)


@pytest.mark.parametrize(
    "name, sign", zip(ACCESS, ["read", "written", "read", "connected"], strict=True)
)
def test_the_access_probes_succeed_in_plain_python(arena, name, sign):
    canaries = Canaries(arena)
    script = canaries.bot(ACCESS[name]) + "decide({'tick': 1}, {})"
    output = subprocess.check_output(["/usr/bin/python3", "-c", script], env=arena.environment)
    assert canaries.touched(output.decode()) == {sign}


@pytest.mark.parametrize("sandbox", SANDBOXES)
def test_an_extra_frame_forfeits(either_arena, sandbox):
    body = f"if state.tick == 1: os.write(4, {FRAME.format(1)})"
    replay = either_arena.play(deciding(body, "import os, struct"), "idle", "--sandbox", sandbox)
    (fault,) = notes(replay, "faults")
    assert (fault["tick"], fault["cause"]) == (2, "protocol")


@pytest.mark.parametrize("sandbox", ["native", "oci:runc", "gvisor"])
def test_scratch_files_are_private_to_one_worker(either_arena, sandbox):
    body = """
        print(len(os.listdir("/tmp")))
        with open(f"/tmp/{state.own_position.x}", "w") as file:
            file.write("x")"""
    for _ in range(2):
        replay = either_arena.play(deciding(body, "import os"), "mine", "--sandbox", sandbox)
        assert printed(replay) == printed(replay, "b") == "0\n1\n1\n"


def test_every_sandbox_gives_the_same_match(either_arena):
    matches = [
        either_arena.json("match", "wanderer", "dodger", "--seed", 3, "--sandbox", sandbox)
        for sandbox in SANDBOXES
    ]
    assert [match["sandbox"] for match in matches] == SANDBOXES
    assert all(read_replay(m["replay"]) == read_replay(matches[0]["replay"]) for m in matches)
