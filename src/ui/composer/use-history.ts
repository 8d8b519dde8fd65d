import { useRef } from 'react';
import { ax } from '../../worker/connect.ts';

/**
 * Steps through earlier prompts, from an empty box or from one that shows such a prompt unchanged. Elsewhere the
 * arrows move the caret, and the result is false.
 */
export function useHistory(session: string, show: (text: string) => void) {
  const walk = useRef({ prompts: [''], index: 0 });
  return (box: HTMLTextAreaElement, step: 1 | -1): boolean => {
    const { prompts, index } = walk.current;
    if (box.value === '' && step === 1) {
      void ax.recentPrompts(session).then((recent) => {
        walk.current = { prompts: ['', ...recent], index: 1 };
        if (box.value === '' && recent[0]) show(recent[0]);
      });
      return true;
    }
    const ahead = step === 1 ? box.value.slice(0, box.selectionStart) : box.value.slice(box.selectionEnd);
    const next = prompts[index + step];
    if (box.value !== prompts[index] || ahead.includes('\n') || next === undefined) return false;
    walk.current.index += step;
    show(next);
    return true;
  };
}
