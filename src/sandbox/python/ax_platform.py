"""Makes Pyodide behave like a plain Python on a machine with no network."""

import asyncio
import io
import json
import marshal
import os
import selectors
import shlex
import socket
import subprocess
import sys
import time
import zipimport

import ax_threads
from pyodide import webloop

BYTECODE = "/dev/shm/bytecode/"


def ask(kind, *, _open=open, _dumps=json.dumps, _loads=json.loads, **fields):
    """Calls the host. The defaults keep it working while a test has these patched."""
    with _open("/dev/host", "r+b", buffering=0) as host:
        host.write(_dumps({"type": kind, **fields}).encode() + b"\n")
        return _loads(host.readall())


def cache_bytecode():
    """Each run forgets its modules, so the app's own libraries are compiled once and kept outside the memory."""
    compile_source = zipimport._compile_source

    def compile_once(path, source):
        if not path.startswith("/lib/"):
            return compile_source(path, source)
        kept = BYTECODE + path.replace("/", "%")
        try:
            with io.FileIO(kept) as file:
                return marshal.loads(file.readall())
        except OSError:
            code = compile_source(path, source)
            with io.FileIO(kept, "w") as file:
                file.write(marshal.dumps(code))
            return code

    zipimport._compile_source = compile_once


class SleepingSelector(selectors.SelectSelector):
    def select(self, timeout=None):
        if timeout != 0 and ax_threads.give_way(bool):
            return []
        if timeout is None:
            raise RuntimeError("The event loop waits for something that can never happen.")
        time.sleep(timeout)
        return []


class BlockingLoop(asyncio.SelectorEventLoop):
    """Pyodide's own loop needs the browser's, which does not turn while a program runs."""

    def __init__(self):
        super().__init__(SleepingSelector())

    def _make_self_pipe(self):
        self._csock = None

    def _close_self_pipe(self):
        pass


class Child:
    """Stands in for Popen. The command runs to its end in the sandbox's shell, once its input is known."""

    def __init__(self, args, *, stdin=None, stdout=None, stderr=None, shell=False, cwd=None, env=None, **options):
        words = [os.fspath(word) for word in ([args] if isinstance(args, (str, os.PathLike)) else args)]
        self.args, self.returncode, self.stdout, self.stderr = args, None, None, None
        self._request = {
            "command": words[0] if shell else shlex.join(words),
            "cwd": os.path.abspath(cwd or "."),
            "env": dict(os.environ if env is None else env),
        }
        self._shell, self._targets = shell, (stdout, stderr)
        self._text = any(options.get(name) for name in ("text", "universal_newlines", "encoding"))
        if stdin != subprocess.PIPE:
            self._run(stdin.read() if hasattr(stdin, "read") else b"")

    def _run(self, data):
        data = data.encode() if isinstance(data, str) else data
        self.returncode, out, err = ask("shell", stdin=data.decode("latin-1"), **self._request)
        if self.returncode == 127 and not self._shell:
            raise FileNotFoundError(2, err.encode("latin-1").decode().strip())
        if self._targets[1] == subprocess.STDOUT:
            out, err = out + err, ""
        self.stdout = self._deliver(out.encode("latin-1"), self._targets[0], sys.stdout)
        self.stderr = self._deliver(err.encode("latin-1"), self._targets[1], sys.stderr)

    def _deliver(self, data, target, inherited):
        if target == subprocess.PIPE:
            return io.StringIO(data.decode()) if self._text else io.BytesIO(data)
        if not isinstance(target, int):
            target = target or inherited
            target.write(data.decode() if isinstance(target, io.TextIOBase) else data)
        return None

    def communicate(self, input=None, timeout=None):
        if self.returncode is None:
            self._run(input or b"")
        return tuple(stream and stream.read() for stream in (self.stdout, self.stderr))

    def wait(self, timeout=None):
        if self.returncode is None:
            self._run(b"")
        return self.returncode

    poll = kill = terminate = wait

    def __class_getitem__(cls, _):
        return cls

    def __enter__(self):
        return self

    def __exit__(self, *_):
        pass


def refuse_network(*_, **__):
    raise OSError("Code here has no network and cannot listen on a port. Call the logic directly, or mock this in tests.")


def install():
    cache_bytecode()
    time.sleep, asyncio.run = webloop._orig_sleep, webloop._orig_run
    asyncio._set_running_loop(None)
    asyncio.events._set_event_loop_policy(None)
    asyncio.events._get_event_loop_policy()._loop_factory = BlockingLoop
    subprocess.Popen = Child
    os.system = lambda command: Child(command, shell=True).returncode << 8
    os._exit = lambda code: ask("exit", code=code)
    socket.getaddrinfo = socket.socket.connect = socket.socket.connect_ex = socket.socket.bind = refuse_network
    # The bridge to JavaScript keeps state outside the memory, which a run could not take back.
    sys.meta_path[:] = [finder for finder in sys.meta_path if isinstance(finder, type)]
    for name in [name for name in sys.modules if name.split(".")[0] in ("js", "pyodide_js")]:
        del sys.modules[name]
