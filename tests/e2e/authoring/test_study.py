"""A comparison of models, with scripted commands in their place."""

import csv
import json

from harness import IDLE
from ladders import example_files
from webclient import Web

MODEL = """
n=$(ls heard/$1 | wc -l)
test -e answers/$1/$n || exit 1
cat > heard/$1/$n
cat answers/$1/$n
"""
RUSHER = example_files("rusher")["bot.py"]


def script(arena, model, *bots):
    (arena.folder / "heard" / model).mkdir(parents=True, exist_ok=True)
    arena.write("model", MODEL)
    for n, code in enumerate(bots):
        arena.write(f"answers/{model}/{n}", f"```python\n{code}# {model} {n}\n```\n")
    flags = "--against=idle", "--seeds=1", *arena.rules(max_ticks=40)
    return "forge", f"study/{model}", f"--llm=sh model {model}", "--model", model, *flags


def test_a_study_goes_from_samples_to_a_ranking_of_models(arena):
    answers = {
        "steady": [RUSHER] * 4,
        "weak": [IDLE] * 4,
        "erratic": [RUSHER, "def decide(:", RUSHER, "def decide(:"],
        "lone": [RUSHER],
    }
    for model, bots in answers.items():
        forge = script(arena, model, *bots)
        samples = arena.json(*forge, "--idea=Win.", "--rounds=1", "--samples", len(bots))["samples"]
        assert [sample["has_bot"] for sample in samples] == ["(:" not in bot for bot in bots]
        assert len({path.read_text() for path in arena.folder.glob(f"heard/{model}/*")}) == 1
    folders = sorted(arena.folder.glob("study/*/[!.]*"))
    rules = arena.rules(max_ticks=40)
    event = arena.json("tournament", *folders, "--name=Study", "--seeds=1", *rules)
    standings = arena.json("leaderboard", "--event=Study", "--by=llm")["standings"]
    models = {row["name"]: row for row in standings}
    assert [models[model]["bots"] for model in answers] == [4, 4, 4, 1]
    ratings = [row["rating"] for row in event["standings"] if row["llm"] == "steady"]
    assert abs(models["steady"]["rating"] - sum(ratings) / 4) < 0.1
    assert models["erratic"]["rating"] < models["steady"]["rating"] - 200
    assert [name for name, row in models.items() if row["provisional"]] == ["lone"]
    assert models["lone"]["low"] < min(row["high"] for row in standings)
    by_model = arena.run("leaderboard", "--event=Study", "--by=llm").stdout
    assert "one bot is too few to compare" in by_model
    assert arena.json("leaderboard", "--event=Study")["standings"] == event["standings"]
    web = Web(arena)
    page = web.text("/event/1")
    claims = arena.json("leaderboard", "--event=Study", "--by=llm")["claims"]
    assert claims and all(claim in page.partition("<table")[0] for claim in claims)
    assert "event/1" in web.text("/models")
    sheet = arena.run("leaderboard", "--event=Study", "--by=llm", "--csv").stdout.splitlines()
    erratic = next(row for row in csv.DictReader(sheet) if "erratic" in row.values())
    assert erratic["failed"] == "2" and float(erratic["deviation"]) > 100
    assert standings[-1]["name"] == "lone" and models["erratic"]["failed"] == 2
    assert "bots: 4" in page and "erratic-02" in page and str(arena.folder) not in page


def test_samples_resume_and_half_a_sample_is_hidden(arena):
    flags = "--idea=Win.", "--rounds=2", "--samples=2"
    assert "same command" in arena.error(*script(arena, "m", *[IDLE] * 3), *flags, status=3)
    assert [path.name for path in arena.folder.glob("study/m/[!.]*")] == ["m-01"]
    forge = script(arena, "m", *[IDLE] * 3, RUSHER, IDLE)
    assert [sample["kept"] for sample in arena.json(*forge, *flags)["samples"]] == [True, False]
    assert len(list(arena.folder.glob("heard/m/*"))) == 4
    assert (arena.folder / "study/m/m-02/bot.py").read_text().startswith(RUSHER)
    assert "another --idea" in arena.error(*forge, *flags, "--idea=Lose.", status=2)


def test_the_examples_are_no_samples_of_their_model(arena):
    arena.write("mine/bot.py", IDLE)
    arena.write("mine/bot.yaml", "name: mine\nllm: Claude\n")
    arena.run("tournament", "mine", "rusher", "kiter", "--name=Study", "--seeds=1")
    done = arena.run("leaderboard", "--event=Study", "--by=llm", "--json")
    assert [row["bots"] for row in json.loads(done.stdout)["standings"]] == [1]
    assert "2 of the 3 entrants count for no model" in done.stderr


def test_a_studys_conditions_are_recorded_and_held(arena):
    forge = *script(arena, "m", RUSHER, IDLE), "--idea=Win.", "--rounds=1"
    arena.error(*forge, "--samples=1", "--llm=false", status=3)  # no answer, so nothing is settled
    made = arena.json(*forge, "--samples=1")
    assert (made["study"]["first_seed"], made["study"]["rules"]["max_ticks"]) == (1000, 40)
    (played,) = [row for row in made["samples"][0]["rounds"] if "score" in row]
    kept = json.loads((arena.folder / played["folder"] / "score.json").read_text())
    assert kept == played and made["samples"][0]["best"] == played["round"]
    others = "--rules=brawl", "--rounds=2", "--against=kiter", "--seeds=2", "--seed=0"
    for flag in *others, "--keep=last":
        message = arena.error(*forge, "--samples=2", flag, status=2)
        assert f"another {flag.split('=')[0]}," in message
    arena.run(*forge, "--samples=2", "--llm=sh model m || sh model m")

    event = "tournament", "study/m/m-01", "study/m/m-02/", "--seeds=1"
    assert arena.json(*event, "--name=Study")["rules"]["max_ticks"] == 40
    assert "other rules" in arena.error(*event, "--rules=brawl", status=2)
    assert "other rules" in arena.error("tournament", "--entrants=Study", "--rules=brawl", status=2)
    assert "seeds 1000 to 1000" in arena.error(*event, "--seed=1000", status=2)
    assert arena.json(*event, "--seed=1000", "--force")["first_seed"] == 1000


def test_samples_without_a_record_are_taken_up_and_tested_on_other_seeds(arena):
    forge = *script(arena, "m", RUSHER, IDLE), "--idea=Win.", "--rounds=1"
    arena.run(*forge, "--samples=1", "--seed=0")
    (arena.folder / "study/m/.study.json").unlink()
    assert "no record" in arena.run(*forge, "--samples=2").stderr
    assert arena.json("tournament", "study/m/m-01", "study/m/m-02", "--seeds=1")["first_seed"] == 1


def test_the_command_is_told_its_sample_and_round(arena):
    told = "--llm=echo $BOTARENA_SAMPLE.$BOTARENA_ROUND | tee -a told"
    arena.run("forge", "m", told, "--rounds=2", "--samples=2")
    assert (arena.folder / "told").read_text().split() == ["1.1", "1.2", "2.1", "2.2"]
