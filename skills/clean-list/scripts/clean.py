import re
import unicodedata

from tables import arguments, read_table, squeeze, text, write_sheets

out, spec, *keys = arguments(3, "RESULT.xlsx FILE KEY_COLUMN...")
table = read_table(spec)
key_places = [table.column(key) for key in keys]


def phone(value):
    digits = re.sub(r"^\+?820?(?=\d{8})", "0", re.sub(r"[ ().-]", "", value))
    service = re.fullmatch(r"(1[568]\d\d)(\d{4})", digits, re.A)
    parts = service or re.fullmatch(r"(02|050\d|0[13-8]\d)(\d{3,4})(\d{4})", "0" + digits.removeprefix("0"), re.A)
    return parts and "-".join(parts.groups())


def mail(value):
    return re.fullmatch(r"[^ @]+@[^ @]+\.[^ @]+", value) and value.lower()


def cleaned(line, name, cell):
    if isinstance(cell, str):
        cell = " ".join(unicodedata.normalize("NFC", cell).split())
    is_phone = re.search(r"전화|연락처|휴대|핸드폰|phone|mobile|\btel\b", name, re.I | re.A)
    mend = mail if re.search("메일|e-?mail", name, re.I) else phone if is_phone else None
    if not mend or cell == "":
        return cell
    mended = mend(text(cell))
    if not mended:
        doubts.append([line, name, cell, "not understood"])
    return mended or cell


kept, duplicates, doubts = {}, [], []
for line, raw in table.rows:
    cells = [cleaned(line, name, cell) for name, cell in zip(table.heading, raw)]
    key = tuple(squeeze(cells[at]) for at in key_places)
    first_line, first = kept.setdefault(key if all(key) else line, (line, cells))
    if first is cells:
        continue
    duplicates.append([line, first_line, *cells])
    for at, cell in enumerate(cells):
        if first[at] == "":
            first[at] = cell
        elif cell != "" and squeeze(cell) != squeeze(first[at]):
            doubts.append([line, table.heading[at], cell, f"differs from row {first_line}"])

write_sheets(out, {
    "List": [table.heading, *(cells for _, cells in kept.values())],
    "Duplicates": [["Row", "Same as row", *table.heading], *duplicates],
    "To check": [["Row", "Column", "Value", "Why"], *doubts],
})
print(f"Read {len(table.rows)}, kept {len(kept)}, duplicates {len(duplicates)}, to check {len(doubts)}")
