from collections import Counter

from tables import arguments, read_table, squeeze, text, tidy, write_sheets

out, first, second, key_names, amount_names, *_ = arguments(5, "RESULT.xlsx A B KEY[=KEY] AMOUNT[=AMOUNT]")
entries = {}
for side, spec in enumerate([first, second]):
    table = read_table(spec)
    key_at, amount_at = (table.column(names.split("=")[-side]) for names in (key_names, amount_names))
    for row in table.rows:
        key = text(row[1][key_at])
        label = key or f"{spec}, row {row[0]}"
        entry = entries.setdefault(squeeze(key) or (side, row[0]), (label, bool(key), [], []))
        entry[2 + side].append(table.amount(row, amount_at))

rows = []
for label, keyed, a, b in entries.values():
    gap = tidy(sum(a) - sum(b))
    status = "no key" if not keyed else "only A" if not b else "only B" if not a else "differs" if gap else "match"
    rows.append([label, status, tidy(sum(a)), tidy(sum(b)), gap, len(a), len(b)])
rows.sort(key=lambda row: (row[1] == "match", -abs(row[4])))

kinds = dict.fromkeys(["A", "B", "A - B"], "number")
write_sheets(out, {"Result": [["Key", "Status", "A", "B", "A - B", "Rows in A", "Rows in B"], *rows]}, kinds)
print("A: {}, B: {}, difference: {}".format(*(tidy(sum(row[at] for row in rows)) for at in (2, 3, 4))))
for status, count in Counter(row[1] for row in rows).items():
    print(f"{status}: {count}")
