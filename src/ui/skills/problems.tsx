import type { SkillProblem } from '../../agent/skills/skill.ts';
import { useMessages } from '../i18n/language.ts';
import { Notice } from '../kit/notice.tsx';
import { messages } from './messages.ts';

export function Problems({ problems }: { problems: SkillProblem[] }) {
  const t = useMessages(messages);
  if (problems.length === 0) return null;
  const lines = new Set(problems.map(({ kind, detail }) => t.problems[kind](detail)));
  return (
    <Notice tone={problems.some(({ fatal }) => fatal) ? 'bad' : 'warn'}>
      {[...lines].map((line) => (
        <div key={line}>{line}</div>
      ))}
    </Notice>
  );
}
