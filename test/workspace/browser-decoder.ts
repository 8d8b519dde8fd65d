import { TextDecoder } from '@exodus/bytes/encoding.js';

// Node reads `euc-kr` as plain EUC-KR. Browsers read it as CP949, which has 8,822 more syllables.
Object.assign(globalThis, { TextDecoder });
