import re

from tables import arguments, fail, read_table, read_text, text, write_text

directory, template_path, spec, naming, *_ = arguments(4, "DIRECTORY TEMPLATE.md LIST NAME_COLUMN")
template, table = read_text(template_path), read_table(spec)
name_at = table.column(naming)


def value(row, field):
    at = table.column(field[1])
    if not text(row[1][at]):
        fail(f"{spec}, row {row[0]}: {table.heading[at]} is empty.")
    if field[2]:
        return f"{table.amount(row, at):,}"
    # A value is text, not Markdown.
    return re.sub(r"([\\`*_\[\]<>|~])", r"\\\1", " ".join(text(row[1][at]).split()))


letters = [re.sub(r"\{\{([^{}]+?)(:,)?\}\}", lambda field: value(row, field), template) for row in table.rows]
for number, (letter, (_, cells)) in enumerate(zip(letters, table.rows), 1):
    name = re.sub(r'[\\/:*?"<>|\s]+', "_", text(cells[name_at]))[:50]
    write_text(f"{directory}/{number:03}_{name}.md", letter)
print(f"Wrote {len(letters)} to {directory}")
