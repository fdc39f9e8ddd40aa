"""Running a real agent with an empty environment, in fresh network and PID namespaces where only `lo` is up.

The file system is not isolated: the agent writes under its home, so pass a scratch one, and it obeys settings files
under its working directory, which can name commands.
"""

import fcntl
import json
import os
import shutil
import socket
import struct
import subprocess
import sys
import tempfile
import threading

from .drivers import DRIVERS
from .install import CHECKOUT, LiveError
from .mock import MockModel

TIMEOUT = 90
SIOCGIFFLAGS, SIOCSIFFLAGS = 0x8913, 0x8914
IFF_UP, IFF_RUNNING = 0x1, 0x40


def capture(installed, agent, cwd, home, reads=(), **extensions):
    """The request that the agent sends to its model once it has read the files `reads`.

    `extensions` are Claude Code's `plugins` and `run`.
    """
    if not shutil.which("unshare"):
        raise LiveError("running the real agents needs Linux and unshare(1)")
    node = shutil.which("node")
    path = os.pathsep.join(([os.path.dirname(node)] if node else []) + [os.defpath])
    command = ["unshare", "-n", "-p", "-f", "--kill-child", "--mount-proc", *(["-r"] if os.geteuid() else [])]
    command += ["env", "-i", f"PATH={path}", sys.executable, "-S", "-m", __spec__.name]
    with tempfile.TemporaryDirectory(prefix="agentreads-live-") as tmp:
        command += [str(installed), agent, cwd, home, tmp, json.dumps(extensions)]
        command += [os.path.join(cwd, read) for read in reads]
        done = subprocess.run(command, cwd=CHECKOUT, capture_output=True)
    if done.returncode:
        raise LiveError(done.stderr.decode(errors="replace").strip())
    return json.loads(done.stdout)


def _loopback_only():
    """Refuse to go on outside a fresh namespace, where nothing is up, not even `lo`. Then bring `lo` up."""
    with socket.socket() as sock:
        for _, name in socket.if_nameindex():
            answer = fcntl.ioctl(sock, SIOCGIFFLAGS, struct.pack("16s24x", name.encode()))
            if struct.unpack("16sH22x", answer)[1] & IFF_UP:
                sys.exit(f"not in a fresh network namespace ({name} is up)")
        fcntl.ioctl(sock, SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", IFF_UP | IFF_RUNNING))


def _inside(installed, agent, cwd, home, tmp, extensions, *reads):
    _loopback_only()
    model = MockModel(DRIVERS[agent], reads)
    threading.Thread(target=model.serve_forever, daemon=True).start()
    argv, env = DRIVERS[agent].command(installed, home, model.url)
    if more := json.loads(extensions):
        argv = DRIVERS[agent].extended(argv, **more)
    env.update(PATH=os.environ["PATH"], HOME=home, TMPDIR=tmp)
    with open(os.path.join(tmp, "console"), "w+", errors="replace") as console:
        child = subprocess.Popen(argv, cwd=cwd, env=env, stdin=subprocess.DEVNULL, stdout=console, stderr=console)
        threading.Thread(target=lambda: (child.wait(), model.done.set()), daemon=True).start()
        model.done.wait(TIMEOUT)
        child.kill()
        if model.captured is None:
            console.seek(0)
            sys.exit(f"{agent} sent no model request. Its output:\n{console.read()[-2000:]}")
    json.dump(model.captured, sys.stdout)


if __name__ == "__main__":
    try:
        _inside(*sys.argv[1:])
    except LiveError as error:
        sys.exit(str(error))
