import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { listLicences } from '../../scripts/licences/notice.ts';
import { packageNotices } from '../../scripts/licences/packages.ts';
import { packagesIn } from '../../scripts/licences/shipped.ts';
import { wheelNotices } from '../../scripts/licences/wheels.ts';

const notice = (name, licence, texts = []) => ({ name, version: '1.0.0', licence, texts });

test('a text that two works share is printed once, under both', () => {
  const list = listLicences([notice('b', 'MIT', ['Ours.\r\n']), notice('a', 'MIT', ['Ours.'])]);
  expect(list).toContain('a 1.0.0: MIT\nb 1.0.0: MIT\n\nOurs.');
  expect(list.split('Ours.')).toHaveLength(2);
});

test('a work with no licence file gets the standard text of the choice that fits', () => {
  const list = listLicences([notice('a', '(GPL-3.0-only OR ISC)')]);
  expect(list).toContain('Permission to use, copy, modify');
  expect(list).not.toContain('GNU');
});

test.each(['GPL-3.0-only', 'MIT AND AGPL-3.0-only', 'none declared'])('%s fails the build by name', (licence) => {
  expect(() => listLicences([notice('a', 'MIT'), notice('b', licence)])).toThrow(`b 1.0.0: ${licence}`);
});

test('scoped and nested packages are found in a bundle, on Windows too', () => {
  const moduleIds = [
    '/x/src/a.ts',
    '/x/node_modules/@s/p/lib/a.js',
    'C:\\x\\node_modules\\a\\node_modules\\b\\index.js',
  ];
  expect(
    packagesIn([
      { type: 'chunk', moduleIds },
      { type: 'asset', originalFileNames: ['node_modules/font/a.woff2'] },
    ]),
  ).toEqual(['node_modules/@s/p', 'node_modules/a/node_modules/b', 'node_modules/font']);
});

test('what a package’s makers built into it is listed too', () => {
  const names = packageNotices(['node_modules/pyodide']).map(({ name }) => name);
  expect(names).toEqual(expect.arrayContaining(['pyodide', 'CPython', 'SQLite']));
});

test('each wheel in an archive is listed from its own metadata', () => {
  const wheel = zipSync({
    'a-2.dist-info/METADATA': strToU8('Name: a\nVersion: 2\nLicense-Expression: MIT\n\nLicense: not this'),
    'a-2.dist-info/licenses/LICENSE': strToU8('Theirs.'),
  });
  expect(wheelNotices('wheels.zip', zipSync({ 'a.whl': wheel }))).toMatchObject([
    { name: 'a (Python)', version: '2', licence: 'MIT', texts: ['Theirs.'] },
  ]);
});
