import assert from 'node:assert/strict';
import { test } from 'node:test';
import { invoice, lineAmount, vat } from '../src/invoice.js';

test('a line costs its price times its quantity', () => {
  assert.equal(lineAmount({ price: 1000, quantity: 3 }), 3000);
});

test('VAT is a tenth, rounded down', () => {
  assert.equal(vat(1999), 199);
});

test('an empty order costs nothing', () => {
  assert.deepEqual(invoice([]), { supply: 0, vat: 0, total: 0 });
});

test('the total is the lines plus VAT', () => {
  const items = [
    { price: 1000, quantity: 3 },
    { price: 500, quantity: 4 },
  ];
  assert.deepEqual(invoice(items), { supply: 5000, vat: 500, total: 5500 });
});
