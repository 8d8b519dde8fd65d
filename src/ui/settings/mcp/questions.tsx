import { lazy } from 'react';
import { ax } from '../../../worker/connect.ts';
import { useQuery } from '../../data/use-query.ts';
import { Boundary } from '../../kit/boundary.tsx';

const Question = lazy(() => import('./question-dialog.tsx'));

/** What servers ask in mid-call, one question at a time, over whichever page is open. */
export function McpQuestions() {
  const [question] = useQuery(() => ax.mcpQuestions(), [], ['mcp']).value ?? [];
  return <Boundary>{question && <Question key={question.id} question={question} />}</Boundary>;
}
