/**
 * Stores what the user types, by key: each change at once, with one write under way at a time. It lives outside React,
 * so that text outlasts a part of the screen that fails or is left. While storage refuses it, closing the tab asks first.
 */
export function createKeeper<Value>(write: (key: string, value: Value) => Promise<void>) {
  const unwritten = new Map<string, { value: Value; refused?: boolean }>();
  const writing = new Set<string>();

  addEventListener('beforeunload', (event) => {
    if ([...unwritten.values()].some(({ refused }) => refused)) event.preventDefault();
  });

  async function keep(key: string, value: Value): Promise<void> {
    unwritten.set(key, { value });
    if (writing.has(key)) return;
    writing.add(key);
    for (let entry = unwritten.get(key); entry && !entry.refused; entry = unwritten.get(key)) {
      try {
        await write(key, entry.value);
        if (unwritten.get(key) === entry) unwritten.delete(key);
      } catch {
        // Full storage has its own notice. A message at each key would only be in the way.
        entry.refused = true;
      }
    }
    writing.delete(key);
  }

  /** `unwritten` has what storage does not hold yet. */
  return { keep, unwritten: unwritten as ReadonlyMap<string, { value: Value }> };
}
