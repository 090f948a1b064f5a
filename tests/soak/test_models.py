"""A real model behind a real server, and the manual's examples with other people's packages."""

import json
import socket
import subprocess
import sys

import pytest

from harness import IDLE, ROOT, wait_for
from ladders import example_files
from manual import file_in
from webclient import Web

TRIALS = ROOT / "build/python-trials/bin"
GUIDE = ROOT / "docs/guides/benchmark-a-model.md"
RUSHER = example_files("rusher")["bot.py"]


@pytest.fixture(scope="module")
def llama_url(tmp_path_factory):
    model, log = ROOT / "build/llama/smollm.gguf", tmp_path_factory.mktemp("llama") / "log"
    if not model.exists():
        converting = ROOT / "tests/soak/to_gguf.py", "HuggingFaceTB/SmolLM2-135M-Instruct", model
        subprocess.run([TRIALS / "python", *converting], check=True)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    flags = f"--host 127.0.0.1 --port {port} --ctx-size 8192 --parallel 1 --api-key trial-key"
    command = [ROOT / "build/llama/bin/llama-server", "--model", model, *flags.split()]
    with subprocess.Popen(command, stderr=log.open("w"), stdout=subprocess.DEVNULL) as server:
        try:
            wait_for(lambda: server.poll() is not None or "listening on" in log.read_text())
            assert server.poll() is None, log.read_text()
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            server.kill()


def show_answers(arena):
    for path in sorted(arena.folder.rglob("answer.md")):
        score = json.loads((path.parent / "score.json").read_text())
        print(f"--- {score['detail']} ({score['finish_reason']})\n{path.read_text()}")


def test_a_whole_study_of_a_real_model(arena, llama_url):
    asking = f"--api={llama_url}", "--model=smollm", "--param=max_tokens=350"
    study = "forge", "smollm", *asking, "--rules=hill", "--samples=4", "--rounds=1"
    assert "Invalid API Key" in arena.error(*study, status=3)
    summary = arena.json(*study, "--key-file", arena.write("key", "trial-key"))["summary"]
    print(summary), show_answers(arena)
    assert summary["samples"] == 4 and summary["input_tokens"] > 4000 > summary["output_tokens"] > 0


def test_the_llm_command(arena, llama_url):
    model = {"model_id": "smollm", "model_name": "smollm", "api_base": llama_url}
    arena.write("llm/extra-openai-models.yaml", json.dumps([model | {"api_key_name": "trial"}]))
    arena.environment["LLM_USER_PATH"] = str(arena.folder / "llm")
    command = f"--llm={TRIALS}/llm -m smollm -o max_tokens 200 --key"
    study = "forge", "smollm", "--model=smollm", "--rules=hill", "--samples=1", "--rounds=1"
    assert "gave no answer" in arena.error(*study, f"{command} wrong", status=3)
    assert arena.json(*study, f"{command} trial-key")["summary"]["samples"] == 1
    show_answers(arena)


def run_python(arena, code):
    environment = {
        "PATH": f"{arena.program.parent}:/usr/bin",
        "PYTHONPATH": f"{ROOT}/kit:{arena.folder}",
        "HOME": str(arena.folder),
        "RAY_USAGE_STATS_ENABLED": "0",
        # On Linux too, this keeps Ray from looking for a route out to learn its own address.
        "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
    }
    # With only loopback in its network, no package can report to its makers or look for a cloud.
    alone = "unshare", "--net", "sh", "-ec", 'ip link set lo up; exec "$@"', "-"
    options = dict(cwd=arena.folder, env=environment, stderr=sys.stderr, text=True)
    printed = subprocess.check_output([*alone, TRIALS / "python", "-c", code], **options)
    return json.loads(printed.splitlines()[-1])


def test_the_reward_function_on_a_ray_cluster(arena):
    arena.write("reward.py", file_in(GUIDE, "reward.py"))
    batch = [[{"role": "assistant", "content": text}] for text in (RUSHER, IDLE, "No.")] * 4
    start = "ray.init(num_cpus=2, include_dashboard=False, _node_ip_address='127.0.0.1')"
    call = f"reward.arena_reward(prompts=[''] * 12, completions={batch})"
    scores = run_python(arena, f"import ray, reward; {start}; print({call})")
    assert scores == scores[:3] * 4 and scores[0] > scores[1] > scores[2] == 0


INSPECTING = """
from inspect_ai import eval
from inspect_ai.model import ModelOutput, ModelUsage, get_model

answer = ModelOutput.from_content("mockllm/model", {code!r})
answer.usage = ModelUsage(input_tokens=1, output_tokens=1, total_tokens=2)
(log,) = eval("task.py", get_model("mockllm/model", custom_outputs=[answer] * 4), display="none")
assert log.status == "success", log.error
print(log.results.scores[0].metrics["mean"].value)
"""


def test_the_inspect_task(arena):
    arena.write("task.py", file_in(GUIDE, "task.py"))
    (row,) = arena.json("rate", "rusher", "--scale=hill-1", "--seeds=1")["bots"]
    assert run_python(arena, INSPECTING.format(code=RUSHER)) == pytest.approx(row["score"])


CHATTING = """
import asyncio, sys
from mcp import Client

async def main():
    async with Client(sys.argv[1]) as client:
        print(*(tool.name for tool in (await client.list_tools()).tools))
        print((await client.call_tool("try_bot", {"code": sys.argv[2]})).content[0].text)

asyncio.run(main())
"""


def test_the_official_python_client_of_mcp(arena):
    command = TRIALS / "python", "-c", CHATTING, Web(arena).url + "/mcp", RUSHER
    printed = subprocess.check_output(command, text=True, env={})
    assert printed.startswith("get_rules try_bot") and "on standard-1 (95%" in printed
