"""Text and tables for the skills' scripts. Tables are read and written by tables.mjs, which knows every format."""
import json
import math
import os
import re
import subprocess
import sys
import unicodedata

BRIDGE = os.path.join(os.path.dirname(os.path.abspath(__file__)), "bridge.mjs")
MESSAGE = "/tmp/tables-message.json"
sources = set()


def fail(message):
    print(message, file=sys.stderr)
    sys.exit(1)


def arguments(least, usage):
    if len(sys.argv) <= least:
        fail(f"Arguments: {usage}")
    return sys.argv[1:]


def is_number(cell):
    return isinstance(cell, (int, float)) and not isinstance(cell, bool)


def tidy(number):
    """Drops the noise of binary fractions."""
    rounded = number if number == int(number) else math.floor(number * 1e6 + 0.5) / 1e6
    return int(rounded) if rounded == int(rounded) else rounded


def text(cell):
    return str(cell).lower() if isinstance(cell, bool) else str(cell).strip()


def squeeze(cell):
    return "".join(unicodedata.normalize("NFC", text(cell)).split()).lower()


def source(path):
    if not os.path.isfile(path):
        fail(f"There is no file {path}.")
    sources.add(os.path.abspath(path))
    return path


def target(path):
    if os.path.abspath(path) in sources:
        fail(f"{path} is also an input. Give the result another name.")
    os.makedirs(os.path.dirname(os.path.abspath(path)), exist_ok=True)
    return path


def read_text(path):
    with open(source(path), "rb") as file:
        data = file.read()
    try:
        content = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except UnicodeDecodeError:
        content = data.decode("cp949", "replace")
    return content.replace("\r\n", "\n")


def write_text(path, content):
    with open(target(path), "w", encoding="utf-8") as file:
        file.write(content)


def ask(call, *given):
    with open(MESSAGE, "w", encoding="utf-8") as file:
        json.dump({"call": call, "given": given, "sources": sorted(sources)}, file)
    sys.stdout.flush()
    if code := subprocess.run(["node", BRIDGE, MESSAGE]).returncode:
        sys.exit(code)
    with open(MESSAGE, encoding="utf-8") as file:
        answer = json.load(file)
    os.remove(MESSAGE)
    sources.update(answer["sources"])
    return answer.get("result")


def is_table(spec):
    return re.search(r"\.(xls[xm]?|[ct]sv)(#.*)?$", spec, re.I)


class Table:
    """`rows` are (line, cells)."""

    def __init__(self, read):
        self.name, self.heading, self.kinds, self.rows = (read[key] for key in ("name", "heading", "kinds", "rows"))

    def column(self, name):
        keys = [squeeze(each) for each in self.heading]
        if squeeze(name) not in keys:
            keys = [re.sub(r"[(\[][^()\[\]]*[)\]]$", "", key) for key in keys]
        if squeeze(name) not in keys:
            fail(f"{self.name} has no column {name}. It has: {', '.join(self.heading)}")
        return keys.index(squeeze(name))

    def amount(self, row, at):
        """A blank is 0."""
        line, cells = row
        if cells[at] != "" and not is_number(cells[at]):
            fail(f"{self.name}, row {line}: {self.heading[at]} is not a number: {text(cells[at])}")
        return cells[at] or 0


def read_table(spec, keep_all=False):
    return Table(ask("readTable", spec, keep_all))


def read_alike(given):
    return [Table(each) for each in ask("readAlike", given)]


def write_sheets(path, sheets, kinds=None):
    ask("writeSheets", path, sheets, kinds or {})
