import { lazy } from 'react';
import type { Summary } from '../../agent/log/summary.ts';
import { ax } from '../../worker/connect.ts';
import { openDialog } from '../app/dialogs.tsx';
import { type Translated, translate } from '../i18n/language.ts';
import { startSession } from '../session/start.ts';
import { switchReasoning } from '../transcript/reasoning.tsx';
import { initPrompt } from './init-prompt.ts';
import { MODEL_MENU } from './session-controls.tsx';

const ChoosePointDialog = lazy(() => import('../rewind/choose-point-dialog.tsx'));
const HelpDialog = lazy(() => import('./help-dialog.tsx'));

export interface Command {
  name: string;
  description: Translated<string>;
  /** Choosing it from the list leaves the box open for more words. */
  takesWords?: boolean;
  skill?: boolean;
  /** Without it, the line goes to the session as it was typed, as a skill's does. */
  run?(summary: Summary, argument: string): unknown;
}

const builtIn: Command[] = [
  {
    name: 'plan',
    description: {
      en: 'Plan first, and change nothing until you approve',
      ko: '계획부터 세우고, 승인한 뒤에 변경합니다',
    },
    takesWords: true,
    async run({ id }, request) {
      await ax.setMode(id, 'plan');
      if (request) await ax.send(id, request);
    },
  },
  {
    name: 'compact',
    description: { en: 'Summarise the conversation to free the context', ko: '대화를 요약해 컨텍스트를 비웁니다' },
    run: ({ id }, instructions) => ax.compact(id, instructions || undefined),
  },
  {
    name: 'model',
    description: { en: 'Change this session’s model', ko: '이 세션의 모델을 바꿉니다' },
    run: ({ id }, model) => (model ? ax.setModel(id, model) : document.getElementById(MODEL_MENU)?.click()),
  },
  {
    name: 'clear',
    description: { en: 'Start a new session in this folder', ko: '이 폴더에서 새 세션을 시작합니다' },
    run: ({ workspace }) => startSession(workspace),
  },
  {
    name: 'rewind',
    description: { en: 'Go back to before an earlier message', ko: '이전 메시지를 보내기 전으로 되돌립니다' },
    run: (summary) => openDialog((close) => <ChoosePointDialog summary={summary} onClose={close} />),
  },
  {
    name: 'reasoning',
    description: { en: 'Show or fold the model’s reasoning', ko: '모델의 추론 과정을 펼치거나 접습니다' },
    run: switchReasoning,
  },
  {
    name: 'init',
    description: {
      en: 'Write an AGENTS.md that describes this folder',
      ko: '이 폴더를 설명하는 AGENTS.md를 작성합니다',
    },
    run: ({ id }, more) => ax.send(id, `${translate(initPrompt)}\n${more}`.trim()),
  },
  {
    name: 'help',
    description: { en: 'Show the commands and the keys', ko: '명령과 단축키를 보여 줍니다' },
    run: () => openDialog((close) => <HelpDialog commands={builtIn} onClose={close} />),
  },
];

/** Further commands, such as a folder's skills. Each source is asked when the user types `/`. */
const sources: ((place: Pick<Summary, 'workspace'>) => Command[] | Promise<Command[]>)[] = [
  async ({ workspace }) =>
    (await ax.skills(workspace))
      .filter(({ state, forUser }) => state === 'ready' && forUser)
      .map(({ name, description, korean = description }) => ({
        name,
        description: { en: description, ko: korean },
        skill: true,
        takesWords: true,
      })),
  async ({ workspace }) =>
    (await ax.mcpCompletions(workspace, 'prompt')).map(({ text, description }) => ({
      name: text,
      description: { en: description, ko: description },
      takesWords: true,
    })),
];

export async function commandsFor(workspace: string): Promise<Command[]> {
  const answers = await Promise.allSettled(sources.map(async (source) => source({ workspace })));
  const further = answers.flatMap((answer) => (answer.status === 'fulfilled' ? answer.value : []));
  return [...builtIn, ...further.filter(({ name }) => builtIn.every((own) => own.name !== name))];
}
