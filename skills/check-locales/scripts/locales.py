import json
import re
import sys

from tables import arguments, fail, read_text


def flat(value, key):
    if not isinstance(value, (dict, list)):
        yield key, value
        return
    for name, inner in value.items() if isinstance(value, dict) else enumerate(value):
        yield from flat(inner, f"{key}.{name}" if key else str(name))


def messages(path):
    try:
        return dict(flat(json.loads(read_text(path)), ""))
    except ValueError:
        fail(f"{path} is not JSON.")


def placeholders(message):
    found = re.findall(r"\{\s*(\w+)\s*[,}]|(%(?:\d\$)?[sdf])", str(message), re.A)
    return " ".join(sorted({name or code for name, code in found})) or "none"


def problem(key, other):
    if key not in other or key not in base:
        return "missing" if key in base else "extra"
    if other[key] in ("", None) and base[key] not in ("", None):
        return "empty"
    wanted, found = placeholders(base[key]), placeholders(other[key])
    return wanted != found and f"has placeholders {found}, not {wanted}"


base_path, *paths = arguments(2, "BASE.json OTHER.json...")
base, count = messages(base_path), 0
for path in paths:
    other = messages(path)
    for key in sorted({*base, *other}):
        if found := problem(key, other):
            count += 1
            print(f"{path}: {key}: {found}")
print(f"{count} problems")
sys.exit(1 if count else 0)
