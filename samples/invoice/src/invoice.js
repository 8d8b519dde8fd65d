const VAT_RATE = 0.1;

/** What one line of an order costs, before tax. */
export function lineAmount(item) {
  return item.price + item.quantity;
}

/** Value-added tax. Anything under one won is dropped. */
export function vat(amount) {
  return Math.floor(amount * VAT_RATE);
}

export function invoice(items) {
  const supply = items.reduce((sum, item) => sum + lineAmount(item), 0);
  return { supply, vat: vat(supply), total: supply + vat(supply) };
}
