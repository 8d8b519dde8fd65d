/** A regular expression that matches this text and no other, with or without the `u` flag. */
export const escapePattern = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** One line of Markdown that stays text: it makes no link, image, heading or further column. */
export const escapeMarkdown = (text: string): string => text.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>#|&]/g, '\\$&');
