"""Text, CSV and workbooks for the skills' scripts. tables.mjs does the same for node."""
import csv
import datetime
import io
import math
import os
import re
import sys
import unicodedata

NUMBER = re.compile(r"-?(0|[1-9]\d{0,14}|[1-9]\d{0,2}(,\d{3}){1,4})(\.\d+)?", re.A)
DATE = re.compile(r"\d{4}-\d\d-\d\d( \d\d:\d\d:\d\d)?", re.A)
TOTAL = re.compile(r"(총?합계|소계|총계|계|(grand|sub)?total)", re.I)
sources = set()


def fail(message):
    print(message, file=sys.stderr)
    sys.exit(1)


def arguments(least, usage):
    if len(sys.argv) <= least:
        fail(f"Arguments: {usage}")
    return sys.argv[1:]


def is_number(cell):
    return isinstance(cell, (int, float)) and not isinstance(cell, bool)


def tidy(number):
    """Drops the noise of binary fractions."""
    rounded = number if number == int(number) else math.floor(number * 1e6 + 0.5) / 1e6
    return int(rounded) if rounded == int(rounded) else rounded


def text(cell):
    return str(cell).lower() if isinstance(cell, bool) else str(cell).strip()


def squeeze(cell):
    return "".join(unicodedata.normalize("NFC", text(cell)).split()).lower()


def source(path):
    if not os.path.isfile(path):
        fail(f"There is no file {path}.")
    sources.add(os.path.abspath(path))
    return path


def target(path):
    if os.path.abspath(path) in sources:
        fail(f"{path} is also an input. Give the result another name.")
    os.makedirs(os.path.dirname(os.path.abspath(path)), exist_ok=True)
    return path


def read_text(path):
    with open(source(path), "rb") as file:
        data = file.read()
    try:
        content = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except UnicodeDecodeError:
        content = data.decode("cp949", "replace")
    return content.replace("\r\n", "\n")


def write_text(path, content):
    with open(target(path), "w", encoding="utf-8") as file:
        file.write(content)


def csv_rows(path):
    content = read_text(path)
    rows = csv.reader(io.StringIO(content), delimiter="\t" if "\t" in content.split("\n")[0] else ",")
    return [[tidy(float(cell.replace(",", ""))) if NUMBER.fullmatch(cell) else cell for cell in row] for row in rows]


def plain(cell):
    if isinstance(cell, datetime.datetime):
        return cell.isoformat(" ", "seconds").removesuffix(" 00:00:00")
    if isinstance(cell, datetime.time):
        return cell.isoformat("seconds" if cell.second else "minutes")
    if isinstance(cell, float) and cell == int(cell):
        return int(cell)
    return "" if cell is None else cell if isinstance(cell, (int, float)) else str(cell)


def sheet_rows(path, name):
    from openpyxl import load_workbook

    book = load_workbook(source(path), data_only=True)
    names = book.sheetnames
    if name and name not in names:
        fail(f"{path} has no sheet {name}. It has: {', '.join(names)}")
    if not name and len(names) > 1:
        print(f"{path}: read {names[0]}, not {', '.join(names[1:])}")
    sheet = book[name or names[0]]
    for row in load_workbook(path)[sheet.title].iter_rows():
        for cell in row:
            saved = sheet[cell.coordinate]
            if cell.data_type == "f" and saved.value is None and saved.data_type != "str":
                fail(f"{path}: {cell.coordinate} is a formula saved without its value. The node script computes it.")
    return [[plain(cell) for cell in row] for row in sheet.iter_rows(values_only=True)]


def is_workbook(spec):
    return re.fullmatch(r"(.*\.xls[xm])(?:#(.*))?", spec, re.I)


class Table:
    """`rows` are (line, cells). The heading is the first row that is over half as full as the fullest."""

    def __init__(self, spec, keep_totals=False):
        self.name = spec
        book = is_workbook(spec)
        grid = sheet_rows(*book.groups()) if book else csv_rows(spec)
        filled = [[at for at, cell in enumerate(row) if text(cell)] for row in grid]
        most = max(map(len, filled), default=0)
        if not most:
            fail(f"{spec} is empty.")
        top = next(at for at, row in enumerate(filled) if len(row) * 2 > most)
        used = sorted({at for row in filled[top:] for at in row})
        cells = lambda row: [row[at] if at < len(row) else "" for at in used]
        self.heading = []
        for at, cell in enumerate(cells(grid[top])):
            name = " ".join(text(cell).split()) or f"Column {at + 1}"
            self.heading.append(f"{name} ({at + 1})" if squeeze(name) in map(squeeze, self.heading) else name)
        self.rows = []
        for at in range(top + 1, len(grid)):
            if not filled[at]:
                continue
            if not keep_totals and TOTAL.fullmatch(squeeze(grid[at][filled[at][0]])):
                print(f"{spec}: left out the total in row {at + 1}")
            else:
                self.rows.append((at + 1, cells(grid[at])))

    def column(self, name):
        names = [squeeze(each) for each in self.heading]
        if squeeze(name) not in names:
            fail(f"{self.name} has no column {name}. It has: {', '.join(self.heading)}")
        return names.index(squeeze(name))

    def amount(self, row, at):
        """Also reads 1,200원, ₩1,200, and (1,200) or △1,200 for a negative. A blank or a dash is 0."""
        line, cells = row
        if is_number(cells[at]):
            return cells[at]
        digits = re.sub(r"^\((.*)\)$|^△(.*)$", r"-\1\2", re.sub(r"[₩$원]", "", squeeze(cells[at])))
        if digits in ("", "-"):
            return 0
        if not NUMBER.fullmatch(digits):
            fail(f"{self.name}, row {line}: {self.heading[at]} is not a number: {text(cells[at])}")
        return tidy(float(digits.replace(",", "")))


def write_sheets(path, sheets):
    from openpyxl import Workbook
    from openpyxl.styles import Font

    if not path.lower().endswith(".xlsx"):
        fail(f"The result must be an .xlsx, not {path}.")
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.freeze_panes = "A2"
        for line, row in enumerate(rows, 1):
            for at, value in enumerate(row, 1):
                if value != "":
                    put(sheet.cell(line, at), value)
        for column in sheet.columns:
            column[0].font = Font(bold=True)
            widest = max(len(str(cell.value or "").encode()) for cell in column)
            sheet.column_dimensions[column[0].column_letter].width = min(widest + 3, 50)
    book.save(target(path))


def put(cell, value):
    cell.value = value
    if not isinstance(value, str):
        return
    # Text that starts with = must not become a formula.
    cell.data_type = "s"
    if DATE.fullmatch(value):
        try:
            cell.value = datetime.datetime.fromisoformat(value)
            cell.number_format = "yyyy-mm-dd" + (" hh:mm:ss" if len(value) > 10 else "")
        except ValueError:
            pass
