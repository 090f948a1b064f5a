"""`tournament --remote`, over OpenSSH and through stand-ins for hosted sandboxes."""

import json
import shutil
import signal

import psutil
import pytest

from gitserver import commit
from harness import IDLE, ROOT, wait_for
from ladders import assert_sound, clean_standings, example_files, make_ladder, slowed
from sshd import ssh_command

BOTS = "rusher", "turtle", "idle"


@pytest.fixture
def there(arena):
    """What follows a transport's own words. It marks the processes of the far side."""
    (arena.folder / "path").mkdir()
    (arena.folder / "path/botarena").symlink_to(arena.program)
    shutil.copy(ROOT / "tests/helpers/hosted.py", arena.folder)
    return f"env PATH={arena.folder}/path:/usr/bin BOTARENA_HOME={arena.folder}/far"


@pytest.fixture
def ssh(arena, there):
    with ssh_command(arena.folder) as command:
        yield f"--remote={command} {there}"


def hosted(habit, there):
    return f"--remote=python3 -I hosted.py {habit} {there}"


def take_away_the_sandbox(arena):
    """This copy has no worker to run a bot in."""
    for part in "bin/botarena", "libexec/botarena/botarena-fetch":
        (arena.folder / part).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(arena.program.parents[1] / part, arena.folder / part)
    arena.program = arena.folder / "bin/botarena"
    arena.run("match", "idle", "idle", status=3)


def requests(arena, habit):
    return list(map(json.loads, (arena.folder / f"{habit}.requests").read_text().splitlines()))


def far_processes(arena):
    everyone = psutil.process_iter(["environ"])
    far = f"{arena.folder}/far"
    return [one for one in everyone if (one.info["environ"] or {}).get("BOTARENA_HOME") == far]


def test_a_ladder_is_refreshed_and_played_with_no_sandbox_here(arena, ssh, there):
    make_ladder(arena, [*BOTS, "sniper"], seeds=4, max_ticks=10)
    commit(arena.folder / "repositories/idle", example_files("kiter"))
    expected = clean_standings(arena, "--refresh")
    take_away_the_sandbox(arena)
    report = arena.json("tournament", "--refresh", "--jobs=1", ssh, hosted("sprite", there))
    assert (report["played"], report["problems"], report["standings"]) == (48, [], expected)
    assert assert_sound(arena) == 48 and not (arena.folder / "far").exists()
    sent = requests(arena, "sprite")
    pairs = [frozenset(game[:2]) for game in sent[0]["shard"]["games"]]
    assert pairs == [pair for pair in pairs[::8] for _ in range(8)]
    assert str(arena.home) not in json.dumps(sent)


def test_a_knockout_checks_its_entrants_there_too(arena, ssh):
    broken = arena.bot("import numpy\n" + IDLE, "broken")
    event = "tournament", *BOTS, broken, "--knockout", "--seeds=1", *arena.rules(max_ticks=40)
    expected = arena.json(*event, "--home=clean")
    take_away_the_sandbox(arena)
    assert arena.json(*event, ssh) == expected and "numpy" in expected["problems"][0]


@pytest.mark.parametrize(
    "causes",
    [
        {"dies": "ended before", "forges": "not the match that", "babbles": "over 1 MiB"},
        {"older": "another release", "newer": "install the same one", "e2b": "ended before"},
        pytest.param({"stalls": "silent for 30 s"}, marks=pytest.mark.soak),
    ],
)
def test_a_bad_remote_costs_only_its_unfinished_matches(arena, there, causes):
    make_ladder(arena, BOTS, seeds=4, max_ticks=5)
    remotes = [hosted(habit, there) for habit in [*causes, "lingers"]]
    report = arena.json("tournament", "--jobs=1", *remotes)
    assert (report["played"], report["unplayed"], assert_sound(arena)) == (24, 0, 24)
    assert len(report["problems"]) == len(causes) and "\x1b" not in str(report["problems"])
    for number, cause in enumerate(causes.values(), 1):
        assert any(f"number {number} " in line and cause in line for line in report["problems"])
    wait_for(lambda: not far_processes(arena))


def test_one_that_is_cut_off_is_used_again(arena, there):
    make_ladder(arena, BOTS[:2], seeds=3, max_ticks=5)
    report = arena.json("tournament", "--jobs=1", hosted("e2b", there))
    assert (report["played"], len(report["problems"])) == (6, 1)
    assert [len(one["shard"]["games"]) for one in requests(arena, "e2b")] == [6, 3]


def test_one_that_has_run_out_takes_over_from_a_slower_one(arena, there):
    make_ladder(arena, BOTS[:2], seeds=40, max_ticks=5)
    expected = clean_standings(arena)
    report = arena.json("tournament", "--jobs=1", hosted("crawls", there), hosted("sprite", there))
    assert (report["played"], report["problems"], report["standings"]) == (80, [], expected)
    (slow,), (first, *later) = (
        [[match[2] for match in one["shard"]["games"]] for one in requests(arena, habit)]
        for habit in ("crawls", "sprite")
    )
    assert (len(slow), len(first), assert_sound(arena)) == (40, 40, 80)
    assert later and later[0] == slow[-len(later[0]):]


def test_remotes_that_cannot_play_are_each_reported_once(arena, there):
    make_ladder(arena, BOTS)
    remotes = "no-such-program", "env PATH=/nowhere", there
    flags = "--sandbox=oci:/no/runtime", *[f"--remote={remote}" for remote in remotes]
    lines = arena.error("tournament", *flags, status=3).splitlines()
    assert len(lines) == 4 and "no remote is left" in lines.pop()
    for number, cause in enumerate(["No such file", "did not start", "/no/runtime"], 1):
        assert any(f"--remote number {number} " in line and cause in line for line in lines)
    assert "open quote" in arena.error("tournament", "--remote=ssh 'x", status=2)
    assert "--executor" in arena.error("tournament", "--remote=x", "--executor=slurm", status=2)


@pytest.mark.parametrize("ending", ["Ctrl-C", "--max-time=5"])
def test_stopping_keeps_what_has_ended_and_leaves_nothing_running(arena, ssh, there, ending):
    slow = arena.bot(IDLE + slowed(seconds=0.03), "slow")
    event = "tournament", "idle", "rusher", slow, "--seeds=1", "--name=Cup", "--jobs=1", "--json"
    rules = arena.rules(max_ticks=5000, starting_hp=1000, melee_damage=100)
    flags = [ending] * (ending != "Ctrl-C")
    process = arena.start(*event, *rules, *flags, ssh, hosted("sprite", there))
    if not flags:
        wait_for(lambda: arena.json("matches")["matches"])
        process.send_signal(signal.SIGINT)
    printed = process.communicate(timeout=60)[0]
    kept = arena.sql("SELECT count(*) FROM matches")[0][0]
    assert process.returncode == (0 if flags else -signal.SIGINT) and kept <= 4
    if flags:
        assert (json.loads(printed)["played"], json.loads(printed)["unplayed"]) == (kept, 6 - kept)
    assert arena.sql("SELECT * FROM events") == []
    wait_for(lambda: not far_processes(arena), 10)


def test_a_secret_in_a_remotes_command_is_never_printed(arena, there):
    make_ladder(arena, BOTS)
    key = "zq0123456789abcdefgh"
    bad = "env TOKEN=zq-secret false", "TOKEN=zq-secret ssh", f"env {key}", "sh -xc 'A=zq-secret'"
    run = arena.run("tournament", "--json", *[f"--remote={remote}" for remote in (*bad, there)])
    assert len(json.loads(run.stdout)["problems"]) == 4 and "zq" not in run.stdout + run.stderr
    assert "zq" not in arena.error("tournament", "--remote=env TOKEN=zq-secret '", status=2)
