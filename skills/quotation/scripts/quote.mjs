import { args, fail, readTable, text, tidy, withCommas } from './tables.mjs';

const [spec, vat] = args(2, 'ITEMS 별도|포함|면세');
if (!['별도', '포함', '면세'].includes(vat)) fail('The last argument is 별도, 포함 or 면세.');
const table = await readTable(spec);
const [name, size, count, price] = ['품명', '규격', '수량', '단가'].map(table.column);

/** Every 일 is written, as on a cheque, so that nothing can be put in front. */
function inWords(number) {
  const groups = String(number).padStart(16, '0').match(/..../g);
  const spell = (digit, at) => (digit === '0' ? '' : '영일이삼사오육칠팔구'[digit] + ['천', '백', '십', ''][at]);
  const spelled = groups.map((group) => [...group].map(spell).join(''));
  return spelled.map((words, at) => words && words + ['조', '억', '만', ''][at]).join('') || '영';
}

let [supplies, taxes] = [0, 0];
const lines = table.rows.map((row) => {
  if (!text(row[1][count]) || !text(row[1][price])) fail(`${spec}, row ${row[0]}: 수량 or 단가 is empty.`);
  const [quantity, each] = [table.amount(row, count), table.amount(row, price)];
  const amount = Math.trunc(tidy(quantity * each));
  const tax = vat === '면세' ? 0 : Math.trunc(amount / (vat === '포함' ? 11 : 10));
  const supply = vat === '포함' ? amount - tax : amount;
  supplies += supply;
  taxes += tax;
  const labels = [name, size].map((at) => text(row[1][at]).replaceAll('|', '\\|'));
  return `| ${[...labels, ...[quantity, each, supply, tax].map(withCommas)].join(' | ')} |`;
});

const total = supplies + taxes;
if (total < 0) fail('The total is negative.');
console.log(`합계 금액: 일금 ${inWords(total)}원정(₩${withCommas(total)}, ${vat === '면세' ? vat : '부가세 포함'})\n`);
console.log('| 품명 | 규격 | 수량 | 단가 | 공급가액 | 세액 |\n|---|---|--:|--:|--:|--:|');
console.log([...lines, `| 합계 | | | | ${withCommas(supplies)} | ${withCommas(taxes)} |`].join('\n'));
