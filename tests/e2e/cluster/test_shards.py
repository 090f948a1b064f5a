"""A tournament in pieces. The real Slurm is in tests/soak."""

import base64
import gzip
import json
import shutil
from pathlib import Path

from ladders import assert_sound, clean_standings, make_ladder


def plan(arena, *flags):
    return [arena.folder / path for path in arena.json("shard", "plan", *flags)["shards"]]


def counts(report):
    return [report[key] for key in ("merged", "known", "missing", "rejected")]


def test_shards_played_elsewhere_merge_once_into_the_standings_of_a_local_run(arena, make_arena):
    make_ladder(arena, ["rusher", "idle", "wanderer"])
    expected, shards = clean_standings(arena), plan(arena, "--shard-size", 5)
    assert len(shards) == 3 and "already has shards" in arena.error("shard", "plan", status=2)
    shutil.rmtree(arena.folder / "repositories")
    node = make_arena()
    for shard in shards:
        with open(shard) as sent, open(shard.with_suffix(".results"), "w") as returned:
            node.run("shard", "play", "-", stdin=sent, stdout=returned)
    assert not node.home.exists()
    assert counts(arena.json("shard", "merge")) == [12, 0, 0, 0]
    assert counts(arena.json("shard", "merge", "shards")) == [0, 12, 0, 0]
    assert counts(arena.json("shard", "merge", shards[0].with_suffix(".results"))) == [0, 5, 0, 0]
    assert arena.json("leaderboard")["standings"] == expected and assert_sound(arena) == 12
    assert arena.json("tournament")["played"] == 0 and arena.json("verify", "--all", "--rerun")


def test_a_lost_cut_or_forged_result_costs_only_its_own_matches(arena):
    event = "rusher", "idle", "--seeds", 6
    forged, cut, _ = plan(arena, *event, "--shard-size", 4)
    forged, cut = (Path(arena.json("shard", "play", shard)["results"]) for shard in (forged, cut))
    cut.write_bytes(cut.read_bytes()[:-20])
    results = [json.loads(line) for line in forged.read_text().splitlines()]
    replay = json.loads(gzip.decompress(base64.b64decode(results[0]["replay"])))
    replay["result"]["winner"] = "draw"
    results[0]["replay"] = base64.b64encode(json.dumps(replay).encode()).decode()
    results[1]["replay"] = results[2]["replay"]
    forged.write_text("".join(json.dumps(result) + "\n" for result in results))

    report = arena.json("shard", "merge", status=1)
    assert counts(report) == [5, 0, 5, 2] and "does not verify" in report["problems"][0]
    assert arena.json("shard", "play", cut.with_suffix(".json"))["played"] == 1
    assert "something other" in arena.error("shard", "play", forged.with_suffix(".json"), status=2)
    assert counts(arena.json("shard", "merge", status=1)) == [1, 5, 4, 2]
    report = arena.json("tournament", *event)
    assert (report["played"], report["reused"], report["standings"][0]["wins"]) == (6, 6, 12)


def test_a_bad_shard_or_a_missing_slurm_is_explained(arena):
    (shard,) = plan(arena, "rusher", "idle", "--seeds", 1)
    text = shard.read_text()
    for spoilt, words in [
        (text[:99], "not a whole shard"),
        (text.replace('"engine_revision":', '"engine_revision":9'), "another release"),
        (text.replace("[0,1,0]", "[0,7,0]"), "damaged"),
    ]:
        assert words in arena.error("shard", "play", arena.write("bad.json", spoilt))
    arena.environment["PATH"] = str(arena.folder)
    message = arena.error("tournament", "rusher", "idle", "--executor", "slurm", status=3)
    assert "sbatch is not on PATH" in message


def test_a_shard_is_played_in_the_sandbox_of_its_plan_but_cannot_name_a_program(arena):
    first, second = plan(arena, "rusher", "idle", "--seeds=1", "--shard-size=1", "--sandbox=gvisor")
    arena.run("shard", "play", first)
    second.write_text(second.read_text().replace('"gvisor"', '"oci:true"'))
    assert "confirm that with --sandbox" in arena.error("shard", "play", second, status=2)
    arena.run("shard", "play", second, "--sandbox", "landlock")
    arena.run("shard", "merge")
    assert arena.sql("SELECT sandbox FROM matches ORDER BY number") == [("gvisor",), ("landlock",)]


# It starts the array's tasks one after another, a second late, and returns.
SBATCH = """#!/bin/bash
last=${1#--array=0-}
{
    sleep 1
    for task in $(seq 0 "$last"); do SLURM_ARRAY_TASK_ID=$task sh "${@:8}"; done
} &>/dev/null &
"""


def test_an_array_that_squeue_never_lists_is_not_taken_for_finished(arena):
    arena.write("bin/sbatch", SBATCH).chmod(0o755)
    arena.write("bin/squeue", "#!/bin/sh\n").chmod(0o755)
    arena.environment["PATH"] = f"{arena.folder}/bin:/usr/bin:/bin"
    event = "rusher", "idle", "--seeds=2", "--shard-size=2"
    report = arena.json("tournament", *event, "--executor=slurm")
    assert (report["played"], report["unplayed"], report["problems"]) == (4, 0, [])


def test_results_that_cannot_be_read_are_an_error_and_not_merely_missing(arena):
    arena.run("shard", "plan", "idle", "rusher", "--seeds", 1)
    results = arena.folder / "shards/shard-0.results"
    results.mkdir()
    assert "shard-0.results: Is a directory" in arena.error("shard", "merge", status=3)
    results.rmdir()
    results.symlink_to(results)
    assert "cannot read shards/shard-0.results" in arena.error("shard", "merge", status=3)
