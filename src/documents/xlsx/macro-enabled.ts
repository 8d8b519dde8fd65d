/** A new workbook has no macros, so it is never an xlsm. */
export { edit, inspect, read } from './index.ts';
