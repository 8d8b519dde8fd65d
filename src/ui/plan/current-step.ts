import type { Step } from '../../agent/log/records.ts';

/** The step in progress, or else the next one. */
export const currentStep = (steps: Step[]): Step | undefined =>
  steps.find(({ status }) => status === 'in_progress') ?? steps.find(({ status }) => status === 'pending');
