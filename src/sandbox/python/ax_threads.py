"""Threads on an interpreter that has one. Each runs to its end, once the code that started it has to wait."""

import _threading_local
import collections
import itertools
import queue
import threading
import time
from concurrent import futures

STUCK = (
    "This would wait for ever: here a thread runs to its end once another waits, so two cannot wait for each other. "
    "Do without threads, or tell the user to run this on their own machine."
)

PATIENCE_SECONDS = 5

waiting = collections.deque()
idents = itertools.count(threading.get_ident() + 1)
running = [threading.get_ident()]
# For each thread that has given way, whether it could go on by now.
suspended = []
overdue = 0
sleep, monotonic = time.sleep, time.monotonic


class Stuck(BaseException):
    """Not an Exception, which a worker's loop would catch and meet again."""


def give_up():
    if len(running) == 1:
        raise RuntimeError(STUCK)
    raise SystemExit if threading.current_thread().daemon else Stuck(STUCK)


def idle(seconds):
    """A thread that polls for what a suspended one would do can never see it."""
    global overdue
    overdue = overdue + max(seconds, 0.001) if any(is_ready() for is_ready in suspended) else 0
    if overdue > PATIENCE_SECONDS:
        overdue = 0
        give_up()
    sleep(seconds)


def give_way(is_ready, daemons=True):
    """Runs the oldest waiting thread. False if there is none."""
    handle = next((each for each in waiting if daemons or not each.daemon), None)
    if handle:
        handle.run(is_ready)
    return handle is not None


def wait_until(is_ready, timeout):
    is_endless = timeout is None or timeout < 0
    deadline = float("inf") if is_endless else monotonic() + timeout
    while not is_ready():
        if give_way(lambda: is_ready() or monotonic() > deadline):
            continue
        if is_endless:
            give_up()
        idle(max(0, deadline - monotonic()))
        return False
    return True


class Lock:
    def __init__(self):
        self._held = False

    def acquire(self, blocking=True, timeout=-1):
        if self._held and not (blocking and wait_until(lambda: not self._held, timeout)):
            return False
        self._held = True
        return True

    __enter__ = acquire

    def release(self):
        if not self._held:
            raise RuntimeError("release unlocked lock")
        self._held = False

    def __exit__(self, *_):
        self.release()

    def locked(self):
        return self._held

    def _at_fork_reinit(self):
        self._held = False


class Handle:
    """What `threading` knows as `_thread._ThreadHandle`."""

    def __init__(self):
        self.ident, self.daemon, self._done = next(idents), True, False

    def run(self, is_ready=bool):
        waiting.remove(self)
        running.append(self.ident)
        suspended.append(is_ready)
        try:
            self.body()
        finally:
            running.pop()
            suspended.pop()
            self._done = True

    def is_done(self):
        return self._done

    def _set_done(self):
        self._done = True

    def join(self, timeout=None):
        if self in waiting and timeout is None:
            self.run()
        wait_until(self.is_done, timeout)


def start(thread, _start=threading.Thread.start):
    """`start` itself waits for the thread to begin, which here would run all of it."""
    thread._started.wait = lambda: thread._started.set()
    _start(thread)
    thread._ident = thread._os_thread_handle.ident


def start_later(body, handle, daemon=True):
    handle.body, handle.daemon = body, daemon
    waiting.append(handle)


def submit(pool, work, /, *args, **options):
    """A pool's own threads would wait for more work, so each piece gets a thread of its own."""
    if pool._shutdown:
        raise RuntimeError("cannot schedule new futures after shutdown")
    future = futures.Future()

    def run():
        if future.set_running_or_notify_cancel():
            try:
                pool._create_worker_context().initialize()
                future.set_result(work(*args, **options))
            except BaseException as error:
                future.set_exception(error)

    thread = threading.Thread(target=run)
    pool._threads.add(thread)
    thread.start()
    return future


def yielding_sleep(seconds):
    """A daemon often loops for ever, so a mere sleep does not start one. Nor does one thread's start another."""
    deadline = monotonic() + seconds
    while len(running) == 1 and give_way(lambda: monotonic() > deadline, daemons=False):
        seconds = max(0, deadline - monotonic())
    idle(seconds)


def finish():
    """As at a real exit, daemons are dropped."""
    while give_way(bool, daemons=False):
        pass


def install():
    global sleep
    sleep, time.sleep = time.sleep, yielding_sleep
    threading.Lock = threading._allocate_lock = Lock
    threading.RLock = threading._PyRLock
    threading.get_ident = lambda: running[-1]
    threading.local = _threading_local.local
    threading._ThreadHandle, threading._start_joinable_thread = Handle, start_later
    threading.Thread.start = start
    queue.SimpleQueue = queue._PySimpleQueue
    futures.ThreadPoolExecutor.submit = submit
