/** Emptied at the start of each run. */
export const OUTPUT = 'release-report';
export const CHECKLIST = `${OUTPUT}/checklist.md`;
