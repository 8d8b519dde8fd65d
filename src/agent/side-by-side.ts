import pLimit from 'p-limit';

/** How many requests the browser is given at a time. Each is a round trip to another process. */
const PARALLEL_REQUESTS = 32;

/** Gives the results in the order of the items. Throws the first item's failure, and only once nothing is under way. */
export async function sideBySide<Item, Result>(
  items: Item[],
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  if (items.length === 1) return [await work(items[0] as Item)];
  const limit = pLimit(PARALLEL_REQUESTS);
  const outcomes = await Promise.allSettled(items.map((item) => limit(work, item)));
  return outcomes.map((outcome) => {
    if (outcome.status === 'rejected') throw outcome.reason;
    return outcome.value;
  });
}
