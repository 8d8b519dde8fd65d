import re
from collections import Counter

from tables import arguments, is_number, read_alike, squeeze, tidy, write_sheets

out, *given = arguments(2, "RESULT.xlsx FILE... [--same=OLD=NEW] [--won=COLUMN,...]")
tables = read_alike(given)
names, kinds = {}, {}
# The columns stand in the order that most files have.
layouts = Counter(squeeze(table.heading) for table in tables)
for table in sorted(tables, key=lambda table: -layouts[squeeze(table.heading)]):
    for name, kind in zip(table.heading, table.kinds):
        first = names.setdefault(squeeze(name), name)
        if kind != "text":
            kinds.setdefault(first, kind)
heading = list(names.values())
merged, check, source, count, total = (
    ("통합", "파일별 합계", "출처", "행 수", "합계")
    if re.search("[가-힣]", "".join(heading))
    else ("Merged", "By file", "Source", "Rows", "Total")
)
added = [at for at, name in enumerate(heading) if kinds.get(name) == "number"]


def sums(part):
    return [tidy(sum(row[at] for row in part if is_number(row[at]))) for at in added]


rows, by_file = [], []
for table in tables:
    places = {squeeze(name): at for at, name in enumerate(table.heading)}
    part = [[cells[places[key]] if key in places else "" for key in names] + [table.name] for _, cells in table.rows]
    lacking = [name for key, name in names.items() if key not in places]
    print(f"{table.name}: {len(part)} rows" + (f", lacks {', '.join(lacking)}" if lacking else ""))
    rows += part
    by_file.append([table.name, len(part), *sums(part)])

write_sheets(out, {
    merged: [[*heading, source], *rows],
    check: [[source, count, *(heading[at] for at in added)], *by_file, [total, len(rows), *sums(rows)]],
}, kinds)
print(f"{out}: {len(rows)} rows")
for at, amount in zip(added, sums(rows)):
    others = len([row for row in rows if row[at] != "" and not is_number(row[at])])
    print(f"Sum of {heading[at]}: {amount}" + (f", less {others} that are not numbers" if others else ""))
