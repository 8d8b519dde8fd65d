import re
from collections import defaultdict

from tables import arguments, fail, read_table, text, tidy, write_sheets

out, spec, value, down, *across = arguments(4, "RESULT.xlsx FILE VALUE|count ROWS[:month|:year] [COLUMNS]")
table = read_table(spec)


def grouping(argument):
    name, period = re.fullmatch(r"(.*?)(?::(month|year))?", argument).groups()
    at = table.column(name)

    def group(row):
        label = text(row[1][at])
        if not label or not period:
            return label or "(blank)"
        date = re.match(r"(\d{4})(?:[-./년] ?(\d\d?)|(\d\d)\d\d$)", label, re.A)
        if not date:
            fail(f"{spec}, row {row[0]}: {name} is not a date: {label}")
        return date[1] if period == "year" else f"{date[1]}-{(date[2] or date[3]).zfill(2)}"

    return group


def ordered(labels):
    return sorted(labels, key=lambda label: re.sub(r"[0-9]+", lambda digits: digits[0].zfill(20), label))


row_of, column_of = grouping(down), grouping(across[0]) if across else lambda _: ""
value_at = None if value == "count" else table.column(value)
sums = defaultdict(lambda: defaultdict(int))
for row in table.rows:
    sums[row_of(row)][column_of(row)] += 1 if value_at is None else table.amount(row, value_at)

columns = ordered({column for cells in sums.values() for column in cells}) if across else []
rows = [
    [label, *(tidy(sums[label].get(column, 0)) for column in columns), tidy(sum(sums[label].values()))]
    for label in ordered(sums)
]
totals = [tidy(sum(row[at + 1] for row in rows)) for at in range(len(columns) + 1)]
sheet, total = ("집계", "합계") if re.search("[가-힣]", down) else ("Summary", "Total")
kinds = dict.fromkeys([*columns, total], "number")
write_sheets(out, {sheet: [[down.split(":")[0], *columns, total], *rows, [total, *totals]]}, kinds)
print(f"{len(table.rows)} rows in {len(rows)} groups. Total: {totals[-1]}")
