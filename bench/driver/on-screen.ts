import type { PlainApp } from './plain-app.ts';

/** An element, by its selector and some of its text. */
type Target = [selector: string, text?: string];

export interface Step {
  /** What the user does: goes to an address, clicks, or puts `value` into the target. */
  go?: string;
  on?: Target;
  value?: string;
  /** What they wait for: each of these on the screen, and nothing still loading. */
  until: Target[];
}

/** Runs in the page. */
async function act({ go, on, value, until }: Step): Promise<number> {
  const deadline = performance.now() + 45_000;
  const find = ([selector, text = '']: Target) =>
    [...document.querySelectorAll<HTMLElement>(selector)].findLast((element) => element.textContent.includes(text));
  const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  async function waitFor(targets: Target[]) {
    do {
      if (performance.now() > deadline)
        throw new Error(
          `The screen never showed ${JSON.stringify(targets)}, but: ${document.body.textContent.slice(-500)}`,
        );
      await painted();
    } while (!targets.every(find) || find(['.loading']));
  }
  await waitFor(on ? [on] : []);
  const target = on && find(on);
  const started = performance.now();
  if (go !== undefined) location.hash = `/${go}`;
  if (value === undefined) target?.click();
  else {
    // Past React's own setter, which would take the value for one that it had set.
    Reflect.set(Object.getPrototypeOf(target), 'value', value, target);
    target?.dispatchEvent(new Event('input', { bubbles: true }));
  }
  await waitFor(until);
  return performance.now() - started;
}

/** The time from what a user does to the frame that shows its result. */
export const timeOnScreen = (app: PlainApp, step: Step): Promise<number> => app.evaluate(act, step);
