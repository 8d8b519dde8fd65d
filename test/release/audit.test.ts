import { expect, test } from 'vitest';
import { shippedAdvisories } from '../../scripts/audit/advisories.ts';
import { listLicences } from '../../scripts/licences/notice.ts';

test('an advisory counts when that version is bundled or installed with the package', () => {
  const locked = {
    'node_modules/bundled': { version: '1.0.0', dev: true },
    'node_modules/tool/node_modules/bundled': { version: '0.9.0', dev: true },
    'node_modules/tool': { version: '2.0.0', dev: true },
    'node_modules/server': { version: '3.0.0' },
  };
  const via = [{ severity: 'high', title: 'Faulty', url: 'link' }, 'another'];
  const entry = (name) => [name, { via, nodes: Object.keys(locked).filter((path) => path.endsWith(name)) }];
  const report = { vulnerabilities: Object.fromEntries(['bundled', 'tool', 'server'].map(entry)) };
  const licences = listLicences([{ name: 'bundled', version: '1.0.0', licence: 'MIT', texts: [] }]);
  expect(shippedAdvisories(report, locked, licences)).toEqual([
    'bundled 1.0.0 (high): Faulty link',
    'server 3.0.0 (high): Faulty link',
  ]);
});

test('a registry that refuses is not taken for a clean report', () => {
  expect(() => shippedAdvisories({ message: '405 Method Not Allowed' }, {}, '')).toThrow(/Nothing was audited.*405/);
});
