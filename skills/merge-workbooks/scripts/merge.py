from tables import Table, arguments, is_number, squeeze, tidy, write_sheets

out, *specs = arguments(2, "RESULT.xlsx FILE...")
# Excel keeps a ~$ file beside each open workbook.
tables = [Table(spec) for spec in specs if not spec.split("/")[-1].startswith("~$")]
names = {}
for table in tables:
    for name in table.heading:
        names.setdefault(squeeze(name), name)

rows = []
for table in tables:
    places = {squeeze(name): at for at, name in enumerate(table.heading)}
    rows += [[cells[places[key]] if key in places else "" for key in names] + [table.name] for _, cells in table.rows]
    lacking = [name for key, name in names.items() if key not in places]
    print(f"{table.name}: {len(table.rows)} rows" + (f", lacks {', '.join(lacking)}" if lacking else ""))

write_sheets(out, {"Merged": [[*names.values(), "Source"], *rows]})
print(f"{out}: {len(rows)} rows")
for at, name in enumerate(names.values()):
    numbers = [row[at] for row in rows if is_number(row[at])]
    others = len([row for row in rows if row[at] != ""]) - len(numbers)
    if numbers:
        print(f"Sum of {name}: {tidy(sum(numbers))}" + (f", less {others} that are not numbers" if others else ""))
