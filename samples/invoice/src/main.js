import { readFileSync } from 'node:fs';
import { invoice, lineAmount } from './invoice.js';

const won = (amount) => `${amount.toLocaleString('ko-KR')}원`;

const [, ...rows] = readFileSync('data/orders.csv', 'utf8').trim().split(/\r?\n/);
const items = rows.map((row) => {
  const [name, price, quantity] = row.split(',');
  return { name, price: Number(price), quantity: Number(quantity) };
});

for (const item of items) console.log(`${item.name} × ${item.quantity}: ${won(lineAmount(item))}`);
const { supply, vat, total } = invoice(items);
console.log(`공급가액 ${won(supply)}, 부가세 ${won(vat)}, 합계 ${won(total)}`);
