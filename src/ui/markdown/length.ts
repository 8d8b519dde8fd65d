const LONG_CHARACTERS = 2000;
const LONG_LINES = 20;

export const lineCount = (text: string): number => text.trimEnd().split('\n').length;

/** Whether a text would crowd out what is around it, and so is folded. */
export const isLong = (text: string): boolean => text.length > LONG_CHARACTERS || lineCount(text) > LONG_LINES;
