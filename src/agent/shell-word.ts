/** Quotes text so that a shell reads it as one word, and as nothing but text. */
export const shellWord = (word: string): string => `'${word.replaceAll("'", `'\\''`)}'`;
