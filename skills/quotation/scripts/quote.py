from tables import arguments, fail, read_table, text, tidy

spec, vat, *_ = arguments(2, "ITEMS 별도|포함|면세")
if vat not in ("별도", "포함", "면세"):
    fail("The last argument is 별도, 포함 or 면세.")
table = read_table(spec)
name, size, count, price = (table.column(each) for each in ("품명", "규격", "수량", "단가"))


def in_words(number):
    """Every 일 is written, as on a cheque, so that nothing can be put in front."""
    words = ""
    for unit in ("", "만", "억", "조"):
        number, group = divmod(number, 10000)
        digits = zip(f"{group:04}", ("천", "백", "십", ""))
        spelled = "".join("영일이삼사오육칠팔구"[int(digit)] + place for digit, place in digits if digit != "0")
        words = (spelled and spelled + unit) + words
    return words or "영"


lines, supplies, taxes = [], 0, 0
for row in table.rows:
    if not text(row[1][count]) or not text(row[1][price]):
        fail(f"{spec}, row {row[0]}: 수량 or 단가 is empty.")
    quantity, each = table.amount(row, count), table.amount(row, price)
    amount = int(tidy(quantity * each))
    tax = 0 if vat == "면세" else int(amount / (11 if vat == "포함" else 10))
    supply = amount - tax if vat == "포함" else amount
    supplies, taxes = supplies + supply, taxes + tax
    labels = [text(row[1][at]).replace("|", "\\|") for at in (name, size)]
    lines.append("| " + " | ".join(labels + [f"{number:,}" for number in (quantity, each, supply, tax)]) + " |")

total = supplies + taxes
if total < 0:
    fail("The total is negative.")
print(f"합계 금액: 일금 {in_words(total)}원정(₩{total:,}, {'면세' if vat == '면세' else '부가세 포함'})\n")
print("| 품명 | 규격 | 수량 | 단가 | 공급가액 | 세액 |\n|---|---|--:|--:|--:|--:|")
print(*lines, f"| 합계 | | | | {supplies:,} | {taxes:,} |", sep="\n")
