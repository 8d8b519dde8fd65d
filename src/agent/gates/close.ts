import type { Agent } from '../agent.ts';
import { type Ending, receiptOf } from './receipt.ts';

export async function closeRun({ state }: Agent): Promise<Ending | undefined> {
  const receipt = receiptOf(state);
  return receipt.files.length
    ? { verdict: 'unverified', reason: 'No check was run on the changes.', receipt }
    : { verdict: 'answered', reason: 'Nothing changed.', receipt };
}

export async function judgeAgain(_: Agent): Promise<void> {}
