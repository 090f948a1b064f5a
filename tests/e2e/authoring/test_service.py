"""`forge --api` against a stand-in service, and `rate --by llm`."""

import csv
import json
import threading
import time

import pytest

from chat_service import ChatService, refusal, streamed, whole
from harness import IDLE, deciding, wait_for
from ladders import example_files

RUSHER = example_files("rusher")["bot.py"]
ANSWER = f"Here it is.\n```python\n{RUSHER}```\n"
KEY = "sk-a-very-secret-key"


@pytest.fixture
def study(arena):
    """Gives forge's arguments for a small study on a small scale."""
    rules = arena.rules(max_ticks=40)
    arena.run("rate", "--new-scale=small", "idle", "sniper", "kiter", "--seeds=2", *rules)
    arena.environment["OPENAI_API_KEY"] = KEY

    def arguments(service, samples=1, model="m", rounds=1):
        asking = f"--api={service.url}", f"--model={model}", f"--rounds={rounds}"
        playing = "--scale=small", "--against=idle", "--seeds=1"
        return "forge", f"study/{model}", *asking, *playing, f"--samples={samples}"

    return arguments


def test_a_study_ends_with_a_rating_tokens_and_cost(arena, study):
    musing = f"Perhaps\n```python\n{IDLE}```"
    replies = streamed(ANSWER, musing), whole(ANSWER), whole("No."), whole(None, "length")
    service = ChatService(*replies)
    flags = "--parallel=1", "--price=2,10", "--param=max_tokens=200", "--param=effort=high"
    summary = arena.json(*study(service, 4), *flags)["summary"]
    assert [summary[key] for key in ("samples", "failed", "cut_off")] == [4, 1, 1]
    assert (summary["input_tokens"], summary["output_tokens"]) == (4000, 800)
    assert summary["cost"] == pytest.approx(0.016)
    assert summary["low"] <= summary["rating"] < summary["rating_without_cut_off"]
    first = service.requests[0]
    assert (first["path"], first["key"]) == ("/v1/chat/completions", f"Bearer {KEY}")
    assert (first["model"], first["max_tokens"], first["effort"]) == ("m", 200, "high")
    sample = arena.folder / "study/m/m-01"
    assert (sample / "bot.py").read_text() == RUSHER
    assert (sample / "forge/round-01/reasoning.md").read_text() == musing
    recorded = json.loads((arena.folder / "study/m/.study.json").read_text())
    assert recorded["prompt"] == first["messages"][0]["content"]
    (rated,) = arena.json("rate", sample, "--scale=small")["bots"]
    assert summary["points"] == pytest.approx(rated["points"] / 2)

    elsewhere = ChatService(refusal(500, "never asked"))
    again = arena.run(*study(elsewhere, 4), *flags[2:], "--parallel=3").stdout
    assert "from 4 bots. 1 failed and 1 was cut off. 4,800 tokens, which cost 0.016." in again
    assert not elsewhere.requests
    assert "another --param" in arena.error(*study(service, 5), status=2)
    assert "no round of forge" in arena.error("check", "study/m/m-03")


def test_passing_troubles_are_waited_out(arena, study):
    times = []

    def timed(reply):
        return lambda: times.append(time.monotonic()) or reply

    busy = refusal(429, "slow down", {"Retry-After": "3"})
    service = ChatService(timed(busy), timed(streamed(ANSWER, ends=False)), whole(ANSWER))
    done = arena.run(*study(service), "--json")
    assert json.loads(done.stdout)["summary"]["failed"] == 0 and "slow down" in done.stderr
    assert len(service.requests) == 3 and times[1] - times[0] >= 3


GLITCHES = {
    "5xx": (502, {}, "<html>Bad gateway</html>"),
    "filtered": whole("", "content_filter"),
    "empty": whole(""),
    "error in a stream": (200, {}, 'data: {"error": {"message": "Overloaded"}}\n\n'),
}


@pytest.mark.parametrize("glitch", GLITCHES)
def test_a_glitch_is_asked_again(arena, study, glitch):
    service = ChatService(GLITCHES[glitch], whole(ANSWER))
    assert arena.json(*study(service))["summary"]["failed"] == 0
    assert len(service.requests) == 2


def test_a_timeout_stops_the_run_and_is_not_the_models_loss(arena, study):
    released = threading.Event()
    service = ChatService(lambda: released.wait(60) and whole(ANSWER))
    assert "raise --timeout" in arena.error(*study(service), "--timeout=1", status=3)
    released.set()
    assert len(service.requests) == 1
    assert arena.json(*study(service))["summary"]["failed"] == 0


TROUBLES = {
    "key": (refusal(401, f"Incorrect key: {KEY}"), "Incorrect key: [the key]"),
    "model": (refusal(404, "There is no such model"), "no such model"),
    "credit": (refusal(429, "No credit", code="insufficient_quota"), "No credit"),
    "redirect": ((307, {"Location": "/elsewhere"}, ""), "redirect"),
    "web page": ((200, {}, "<html>Welcome</html>"), "no chat completion"),
    "long wait": (refusal(503, "Down", {"Retry-After": "90000"}), "Down"),
    "error as 200": (refusal(200, "Bad request", code=400), "Bad request"),
}


@pytest.mark.parametrize("trouble", TROUBLES)
def test_a_lasting_trouble_stops_at_once_and_is_not_the_models_loss(arena, study, trouble):
    reply, words = TROUBLES[trouble]
    service = ChatService(reply, whole(ANSWER))
    done = arena.run(*study(service, 2, model="m"), "--parallel=1", status=3)
    assert words in done.stderr and KEY not in done.stderr and len(service.requests) == 1
    assert arena.json(*study(service, 2))["summary"]["failed"] == 0
    files = [path for path in arena.folder.rglob("*") if path.is_file()]
    assert not any(KEY.encode() in path.read_bytes() for path in files)


def test_a_wrong_url_stops_at_once_and_a_wrong_name_can_be_mended(arena, study):
    service = ChatService(whole(ANSWER))
    closed = ChatService(None)
    closed.shutdown()
    closed.server_close()
    assert "cannot reach" in arena.error(*study(closed), "--model=typo", status=3)
    arena.write("key", f"\ufeff{KEY}2\r\n")
    assert arena.json(*study(service), "--key-file=key")["summary"]["name"] == "m"
    assert service.requests[0]["key"] == f"Bearer {KEY}2"


def test_samples_are_asked_for_in_parallel(arena, study):
    together = threading.Barrier(6, timeout=30)
    service = ChatService(lambda: [together.wait(), whole(ANSWER)][1])
    assert arena.json(*study(service, 12), "--parallel=6")["summary"]["samples"] == 12
    assert len(service.requests) == 12


def test_an_answer_under_way_survives_kill_9(arena, study):
    released = threading.Event()
    slow = lambda: released.wait(60) and whole(ANSWER)  # noqa: E731
    service = ChatService(whole(f"```python\n{IDLE}```"), slow)
    process = arena.start(*study(service, rounds=2))
    wait_for(lambda: len(service.requests) == 2)
    process.kill()
    process.wait()
    threading.Timer(1, released.set).start()
    (sample,) = arena.json(*study(service, rounds=2))["samples"]
    assert [row["outcome"] for row in sample["rounds"]] == ["best", "best"]
    assert len(service.requests) == 2


def test_a_commands_answer_survives_kill_9_too(arena):
    waiting = "echo asked >> calls; until [ -e released ]; do sleep 0.05; done"
    forge = "forge", "m", "--rounds=1", "--idea=x", "--timeout=60", *arena.rules(max_ticks=9)
    forge += (f"--llm={waiting}; cat {arena.write('answer', ANSWER)}",)
    process = arena.start(*forge)
    wait_for((arena.folder / "calls").exists)
    process.kill()
    process.wait()
    threading.Timer(1, arena.write, ["released", ""]).start()
    assert [row["outcome"] for row in arena.json(*forge)["rounds"]] == ["best"]
    assert (arena.folder / "calls").read_text() == "asked\n"


@pytest.mark.parametrize("printed", ["", "API Error: 429 rate_limit_error"])
def test_a_tool_that_fails_and_exits_with_0_is_not_the_models_loss(arena, printed):
    forge = "forge", "m", "--model=m", "--rounds=1", "--samples=1", *arena.rules(max_ticks=9)
    assert "gave no answer" in arena.error(*forge, f"--llm=echo {printed}", status=3)
    mended = f"--llm=cat {arena.write('answer', ANSWER)}"
    assert arena.json(*forge, mended)["summary"]["failed"] == 0


def test_a_bot_that_plays_is_rated_whatever_check_says(arena, study):
    code = deciding("state.get('enemies')")
    arena.run("check", arena.bot(code), status=1)
    (sample,) = arena.json(*study(ChatService(whole(code))))["samples"]
    assert sample["status"] == "ok" and sample["rating"] is not None


def test_saved_studies_are_compared_without_playing(arena, study):
    good, bad = ChatService(whole(example_files("dodger")["bot.py"])), ChatService(whole("No."))
    made = arena.json(*study(good, 8, "good"))["summary"]
    arena.run(*study(bad, 8, "bad"))
    arena.run(*study(bad, 1, "longer", rounds=2))
    arena.run(*study(bad, 1, "other"), "--idea=Hide.")
    samples = [*arena.folder.glob("study/good/[!.]*"), *arena.folder.glob("study/bad/[!.]*")]
    by_model = "rate", *samples, "--by=llm", "--sandbox=landlock"
    compared = arena.json(*by_model)
    assert compared["models"][0] == made and compared["claims"] == ["good is better than bad."]
    rows = list(csv.DictReader(arena.run(*by_model, "--csv").stdout.splitlines()))
    points = [float(row["points"]) for row in rows if row["llm"] == "good"]
    assert len(rows) == 16 and sum(points) / 8 == pytest.approx(made["points"])
    assert "numbers of rounds" in arena.error(*by_model, "study/longer/longer-01", status=2)
    assert "different prompts" in arena.error(*by_model, "study/other/other-01", status=2)


def test_keep_last_keeps_a_worse_bot_and_context_reaches_the_prompt(arena):
    service = ChatService(whole(ANSWER), whole(IDLE))
    asking = f"--api={service.url}", "--model=m", "--rounds=2", "--against=idle", "--seeds=1"
    arena.write("news", "You are <last>.")
    arena.run("forge", "mine", *asking, "--keep=last", "--context=news")
    assert (arena.folder / "mine/bot.py").read_text() == IDLE
    assert all("You are <last>." in each["messages"][0]["content"] for each in service.requests)
