"""A real Slurm of two nodes, in a network namespace of its own. It needs root."""

import json
import signal
import socket
import subprocess

import pytest

from harness import wait_for
from ladders import assert_sound, clean_standings, enter, make_ladder

SLOW = "\nimport time\nfast = decide\ndef decide(s, m):\n time.sleep(0.01)\n return fast(s, m)\n"


def configuration(folder):
    settings = dict(
        ClusterName="arena",
        SlurmctldHost=f"{socket.gethostname().partition('.')[0]}(127.0.0.1)",
        SlurmUser="root",
        AuthInfo=f"socket={folder}/munge.sock",
        CommunicationParameters="NoCtldInAddrAny,NoInAddrAny",
        StateSaveLocation=f"{folder}/state",
        SlurmdSpoolDir=f"{folder}/%n",
        SlurmctldPidFile=f"{folder}/controller.pid",
        SlurmdPidFile=f"{folder}/%n.pid",
        ProctrackType="proctrack/linuxproc",
        TaskPlugin="task/none",
        SelectType="select/cons_tres",
        SelectTypeParameters="CR_CPU",
        SlurmdParameters="config_overrides",
        MailProg="/bin/true",
    )
    lines = [f"{key}={value}" for key, value in settings.items()]
    for n in 1, 2:
        lines += [f"NodeName=n{n} NodeHostname=localhost NodeAddr=127.0.0.1 Port=1682{n} CPUs=1"]
    lines += ["PartitionName=all Nodes=ALL Default=YES", "PartitionName=hid Nodes=ALL Hidden=YES"]
    return "\n".join([*lines, ""])


class Cluster:
    def __init__(self, arena):
        self.arena, folder = arena, arena.folder
        arena.environment["PATH"] += ":/usr/sbin"
        arena.environment["SLURM_CONF"] = str(arena.write("slurm.conf", configuration(folder)))
        # The daemons cannot resolve anything unless there is a second address.
        network = "ip link set lo up; ip address add 127.0.0.2/8 dev lo; touch up; exec sleep 9999"
        self.inside = []
        holder = self.start("unshare", "--net", "sh", "-c", network)
        wait_for((folder / "up").exists)
        self.inside = ["nsenter", f"--net=/proc/{holder.pid}/ns/net"]
        self.run("mungekey", "--create", f"--keyfile={folder}/munge.key")
        files = [f"--{kind}-file={folder}/munge.{kind}" for kind in ("key", "pid", "seed")]
        self.start("munged", "--foreground", f"--socket={folder}/munge.sock", *files)
        wait_for((folder / "munge.sock").exists)
        self.start("slurmctld", "-D")
        for node in "n1", "n2":
            self.start("slurmd", "-D", "-N", node)
        wait_for(lambda: self.run("sinfo", "-h", "-p", "all", "--format=%D %t") == ["2", "idle"])

    def start(self, *command):
        quiet = dict(stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        place = dict(cwd=self.arena.folder, env=self.arena.environment)
        self.arena.processes.append(subprocess.Popen([*self.inside, *command], **place, **quiet))
        return self.arena.processes[-1]

    def run(self, *command):
        environment = self.arena.environment
        done = subprocess.run([*self.inside, *command], env=environment, capture_output=True)
        return done.stdout.decode().split()

    def running(self):
        """Each running task's id and node."""
        return self.run("squeue", "--noheader", "--states=RUNNING", "--format=%i:%N")

    def tournament(self, *flags):
        flags = "--executor=slurm", "--shard-size=8", "--json", *flags
        return self.arena.start("tournament", *flags, before=self.inside)


@pytest.fixture
def cluster(arena):
    make_ladder(arena, ["rusher", "wanderer"], seeds=4, max_ticks=60)
    enter(arena, "idle", extra=SLOW), enter(arena, "sniper", extra=SLOW)
    return Cluster(arena)


def test_with_one_task_killed_the_standings_equal_a_local_runs(arena, cluster):
    expected = clean_standings(arena)
    process = cluster.tournament()
    tasks = wait_for(lambda: len(now := cluster.running()) == 2 and now)
    assert {task.split(":")[1] for task in tasks} == {"n1", "n2"}
    cluster.run("scancel", "--signal=KILL", "--full", max(tasks).split(":")[0])
    first = json.loads(process.communicate()[0])
    second = json.loads(cluster.tournament().communicate()[0])
    print("played:", first["played"], "and then", second["played"])
    assert 0 < first["unplayed"] <= 8 and "lost with their tasks" in first["problems"][0]
    assert second["played"] == first["unplayed"] and second["standings"] == expected
    assert assert_sound(arena) == 48


def test_ctrl_c_cancels_the_array(arena, cluster):
    process = cluster.tournament()
    wait_for(cluster.running)
    process.send_signal(signal.SIGINT)
    assert process.wait() == -signal.SIGINT and cluster.run("squeue", "--noheader") == []
    assert assert_sound(arena) < 48


def test_a_hidden_partition_and_the_users_squeue_settings_change_nothing(arena, cluster):
    arena.environment |= dict(SBATCH_PARTITION="hid", SQUEUE_STATES="all", SQUEUE_PARTITION="all")
    first = json.loads(cluster.tournament("--max-time=4").communicate(timeout=60)[0])
    second = json.loads(cluster.tournament().communicate(timeout=200)[0])
    assert first["unplayed"] > 0 and (second["unplayed"], second["problems"]) == (0, [])
    assert assert_sound(arena) == 48
