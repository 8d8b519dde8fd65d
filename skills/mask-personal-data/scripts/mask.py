import re

from tables import arguments, fail, is_table, read_table, read_text, text, write_sheets, write_text

out, spec, *hidden = arguments(2, "RESULT FILE [COLUMN...]")
# A workbook drops the first 0 of a mobile number that was typed without hyphens.
SHAPES = {
    "e-mail": (r"(?<![\w.+-])[\w.+-]+(@[\w-]+\.[\w.-]+)", r"***\1"),
    "card": (r"(?<!\d)(?:\d{4}[- ]?){3}(\d{4})(?!\d)", r"****-****-****-\1"),
    "resident number": (r"(?<!\d)\d\d[01]\d[0-3]\d ?-? ?[1-8]\d{6}(?!\d)", "******-*******"),
    "phone": (r"(?<![\d.])(\+82[- ]?0?\d\d?|02|0[13-7]\d|10(?=\d{8}))[-. )]{0,2}\d{3,4}[-. ]?\d{4}(?!\d)", r"\1-****-****"),
}
counts = dict.fromkeys([*SHAPES, "named columns"], 0)


def masked(cell):
    content = str(cell)
    for kind, (shape, mask) in SHAPES.items():
        content, count = re.subn(shape, mask, content, flags=re.A)
        counts[kind] += count
    return cell if content == str(cell) else content


def starred(cell):
    counts["named columns"] += bool(text(cell))
    return text(cell) and "***"


if is_table(spec):
    table = read_table(spec, keep_all=True)
    places = [table.column(name) for name in hidden]
    rows = [[(starred if at in places else masked)(cell) for at, cell in enumerate(cells)] for _, cells in table.rows]
    write_sheets(out, {"Masked": [[masked(name) for name in table.heading], *rows]})
elif "\0" in (content := read_text(spec)):
    fail(f"{spec} is not text. Convert it first.")
else:
    write_text(out, masked(content))
print(", ".join(f"{kind}: {count}" for kind, count in counts.items()))
