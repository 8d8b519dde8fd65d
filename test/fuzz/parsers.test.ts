import fc from 'fast-check';
import { test } from 'vitest';
import { holds, textOf } from './holds.ts';
import { PARSERS } from './parsers.ts';

test.each(Object.entries(PARSERS))('no text makes the parser of %s throw', (_, { openings, pieces, parse }) =>
  holds(fc.tuple(fc.constantFrom('', ...openings), textOf(pieces, 24)), async (parts) => {
    await parse(parts.join(''));
  }),
);
