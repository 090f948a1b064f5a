"""A real OpenSSH server on loopback, for the user who runs the tests."""

import contextlib
import os
import socket
import subprocess


@contextlib.contextmanager
def ssh_command(folder):
    """Gives the words that run a command through it."""
    for name in "host_key", "user_key":
        subprocess.run(["ssh-keygen", "-qt", "ed25519", "-N", "", "-f", folder / name], check=True)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    if os.geteuid() == 0:
        os.makedirs("/run/sshd", exist_ok=True)
    settings = dict(
        ListenAddress=f"127.0.0.1:{port}",
        HostKey=folder / "host_key",
        AuthorizedKeysFile=folder / "user_key.pub",
        StrictModes="no",
        PidFile="none",
        UsePAM="yes" if os.geteuid() == 0 else "no",
    )
    options = [f"-o{key}={value}" for key, value in settings.items()]
    (folder / "known").write_text(f"[127.0.0.1]:{port} {(folder / 'host_key.pub').read_text()}")
    command = ["/usr/sbin/sshd", "-De", "-f/dev/null", *options]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            assert "listening" in (line := server.stderr.readline()), line
            yield (
                f"ssh -F/dev/null -i{folder}/user_key -oUserKnownHostsFile={folder}/known "
                f"-p{port} 127.0.0.1"
            )
        finally:
            server.terminate()
