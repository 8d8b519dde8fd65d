type Rewrite = (text: string, key: string) => string;

/**
 * A copy of a JSON value with each string rewritten, the keys of objects too. `key` is the string's own key, or its
 * list's; a key itself is passed with `''`.
 */
export function mapStrings<Value>(value: Value, rewrite: Rewrite, key = ''): Value {
  if (typeof value === 'string') return rewrite(value, key) as Value;
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, rewrite, key)) as Value;
  if (typeof value !== 'object' || value === null) return value;
  const entries = Object.entries(value).map(([name, item]) => [rewrite(name, ''), mapStrings(item, rewrite, name)]);
  return Object.fromEntries(entries);
}

export function stringsIn(value: unknown): Set<string> {
  const strings = new Set<string>();
  mapStrings(value, (text) => {
    strings.add(text);
    return text;
  });
  return strings;
}
