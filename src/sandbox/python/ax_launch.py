"""Python's command line, for an interpreter that is already running."""

import ax_platform
import ax_threads

ax_platform.install()
ax_threads.install()

import atexit
import gc
import getopt
import importlib
import importlib.machinery
import io
import os
import runpy
import sys
import traceback
import types

import ax_reports

WHEELS = "/lib/wheels"
ABSENT = (
    "Only the standard library, pytest, openpyxl and pure-Python packages in the folder's .venv or its wheels "
    "(*-none-any.whl) can be imported here, and nothing can be installed."
)
NOT_BUILT = "This copy of the app was built without {}. Use the standard library, or ask the user to put its wheels in the folder."


class PytestFinder:
    """Attaches the reporter however pytest comes to be imported."""

    @classmethod
    def find_spec(cls, name, path=None, target=None):
        if name == "pytest" and importlib.machinery.PathFinder.find_spec(name):
            sys.meta_path.remove(cls)
            ax_reports.report_pytest()


def preload(name):
    try:
        importlib.import_module(name)
    except ImportError:
        pass
    gc.freeze()


def chooses_tests(args):
    """Whether unittest's arguments leave tests out. A start directory does not count: projects need one."""
    if any(arg.startswith(("-k", "-p", "--pattern")) for arg in args):
        return True
    return "discover" not in args and any(not arg.startswith("-") for arg in args)


def parse(args):
    """The interpreter's own options, the last of which may be -c or -m, and the arguments after them."""
    options = {}
    args = list(args)
    while args and args[0].startswith("-") and args[0] != "-" and not options.keys() & {"-c", "-m"}:
        count = 2 if args[0][-1] in "cmWX" and args[0][1:-1].strip("BEIOPSbqsuv") == "" else 1
        options.update(getopt.getopt(args[:count], "c:m:W:X:BEIOPSVbqsuv", ["version"])[0])
        del args[:count]
    return options, args


def launch(options, args):
    module = sys.modules["__main__"] = types.ModuleType("__main__")
    script = args[0] if args and args[0] != "-" and not options.keys() & {"-c", "-m"} else None
    if "-P" not in options:
        sys.path.insert(0, os.path.dirname(os.path.abspath(script)) if script else os.getcwd())
    ax_reports.report_unittest(options.get("-m") != "unittest" or chooses_tests(args))
    if options.keys() & {"-V", "--version"}:
        print("Python", sys.version.split()[0])
    elif options.get("-m") in ("pip", "venv", "ensurepip"):
        sys.exit(ABSENT)
    elif "-m" in options:
        sys.argv = ["-m", *args]
        if options["-m"] == "pytest":
            importlib.import_module("pytest")
        runpy._run_module_as_main(options["-m"])
    elif script:
        if not os.path.exists(script):
            print(f"python3: can't open file {os.path.abspath(script)!r}: No such file or directory", file=sys.stderr)
            sys.exit(2)
        sys.argv = args
        module.__file__ = os.path.abspath(os.path.join(script, "__main__.py") if os.path.isdir(script) else script)
        with io.open_code(module.__file__) as file:
            source = file.read()
        exec(compile(source, module.__file__, "exec"), vars(module))
    else:
        sys.argv = ["-c", *args] if "-c" in options else args or [""]
        source, name = (options["-c"], "<string>") if "-c" in options else (sys.stdin.buffer.read(), "<stdin>")
        exec(compile(source, name, "exec"), vars(module))


def exit_code_of(error):
    if isinstance(error, SystemExit):
        if error.code is None or isinstance(error.code, int):
            return int(error.code or 0)
        print(error.code, file=sys.stderr)
        return 1
    if isinstance(error, ModuleNotFoundError):
        error.add_note(NOT_BUILT.format(error.name) if error.name in ("pytest", "openpyxl") else ABSENT)
    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename in (__file__, "<frozen runpy>"):
        frames = frames.tb_next
    traceback.print_exception(type(error), error, frames)
    return 1


def flush_files():
    """A real exit would close the files that the program left open."""
    for file in [*gc.get_objects(), sys.__stdout__, sys.__stderr__]:
        if issubclass(type(file), (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom)):
            try:
                file.flush()
            except (OSError, ValueError):
                pass


def main():
    job = ax_platform.ask("job")
    os.environ.clear()
    os.environ.update(job["env"])
    sys.path[:0] = [os.path.abspath(path) for path in job["env"].get("PYTHONPATH", "").split(":") if path]
    sys.path.extend(job["paths"])
    sys.stdin = sys.__stdin__ = open(0, encoding="utf-8", closefd=False)
    sys.stdout = sys.__stdout__ = open(1, "w", encoding="utf-8", buffering=1, closefd=False)
    sys.stderr = sys.__stderr__ = open(2, "w", encoding="utf-8", errors="backslashreplace", buffering=1, closefd=False)
    if "random" in sys.modules:
        sys.modules["random"].seed(job["seed"])
    code = 0
    try:
        launch(*parse(job["args"]))
    except BaseException as error:
        code = exit_code_of(error)
    ax_threads.finish()
    atexit._run_exitfuncs()
    flush_files()
    ax_platform.ask("exit", code=code)


sys.dont_write_bytecode = True
sys.executable = "python3"
sys.excepthook = sys.__excepthook__
sys.path[:] = [path for path in sys.path if path] + [f"{WHEELS}/{name}" for name in sorted(os.listdir(WHEELS))]
sys.meta_path.insert(0, PytestFinder)
gc.freeze()
