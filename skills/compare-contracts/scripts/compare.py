import re
from collections import Counter

from tables import arguments, read_text, squeeze

NUMBERED = r"(제 ?\d+ ?조(?:의 ?\d+)?|(?:Article|ARTICLE|Section|Clause) \d+\.?)"
CLAUSE = re.compile(NUMBERED + r"(?: ?[(\[【]([^)\]】]+)[)\]】]| ([^.]{1,60})$|$)(.*)")


def clauses(path):
    """By title: (number, title, lines). What stands before the first clause is one too."""
    lines = []
    found, seen = {"": ("", "(preamble)", lines)}, Counter()
    for raw in read_text(path).split("\n"):
        line = " ".join(re.sub(r"^#+ |\*\*|^\[Footer\][-\d /]*$", "", raw).split())
        if start := CLAUSE.match(line):
            title, line, lines = start[2] or start[3] or start[1], start[4].strip(), []
            seen[squeeze(title)] += 1
            found[f"{squeeze(title)} {seen[squeeze(title)]}"] = (start[1], title, lines)
        if line:
            lines.append(line)
    return found


def only_in(lines, others):
    left = Counter(others)
    for line in lines:
        left[line] -= 1
        if left[line] < 0:
            yield line


old, new = map(clauses, arguments(2, "OLD.txt NEW.txt")[:2])
counts = dict.fromkeys(["changed", "added", "removed", "renumbered", "same"], 0)
for key in {**new, **old}:
    (was, _, before), (now, title, after) = old.get(key, ("-", "", [])), new.get(key) or ("-", old[key][1], [])
    if key not in old or key not in new:
        kind = "added" if key in new else "removed"
    else:
        kind = "changed" if before != after else "renumbered" if was != now else "same"
    counts[kind] += 1
    if kind != "same":
        print(f"{kind}: {title}" + (f" [{was} → {now}]" if key else ""))
        marked = [f"- {line}" for line in only_in(before, after)] + [f"+ {line}" for line in only_in(after, before)]
        for line in marked or ["(its lines are in another order)"] * (kind == "changed"):
            print(f"  {line}")
print(", ".join(f"{kind} {count}" for kind, count in counts.items()))
