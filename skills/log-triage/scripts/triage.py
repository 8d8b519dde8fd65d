import re

from tables import arguments, read_text

LEVEL = re.compile(r"""\b(FATAL|CRITICAL|SEVERE|ERROR|WARN(?:ING)?)\b|(?:\[|level"?[=:] ?"?)(fatal|crit|error|warn(?:ing)?)\b""", re.A)
VARYING = re.compile(r"'[^']*'|\b(?=[a-f-]*\d)[0-9a-f-]{8,}\b|\d+", re.A)
SHOWN = 30

groups = {}
for path in arguments(1, "LOG..."):
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if level := LEVEL.search(line):
            message = VARYING.sub("#", line[level.end():][:1000]).lstrip(' ]:",-').strip()[:200]
            place = f"{path}:{number}"
            group = groups.setdefault(f"{(level[1] or level[2]).upper()} {message}", [0, place, place])
            group[0] += 1
            group[2] = place

print(f"{sum(group[0] for group in groups.values())} lines in {len(groups)} groups")
ranked = sorted(groups.items(), key=lambda item: (item[0].startswith("WARN"), not item[0].startswith(("FATAL", "CRIT")), -item[1][0]))
for message, (count, first, last) in ranked[:SHOWN]:
    print(f"{count} × {message} (first {first}, last {last})")
