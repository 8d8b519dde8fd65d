import { lazy, Suspense } from 'react';
import { ax } from '../../../worker/connect.ts';
import { useQuery } from '../../data/use-query.ts';
import { useMessages } from '../../i18n/language.ts';
import { Notice } from '../../kit/notice.tsx';
import { messages } from './messages.ts';

const Question = lazy(() => import('./question.tsx'));

/** A sign-in service sends the browser back to the app with its answer in the query, which then leaves the history. */
function finishSignIn(): Promise<string> | undefined {
  const { search, pathname } = location;
  if (!new URLSearchParams(search).has('state')) return undefined;
  history.replaceState(null, '', pathname);
  location.replace('#/settings/mcp');
  return ax.finishMcpSignIn(search);
}

const signIn = finishSignIn();

/** Draws what a server asks in mid-call, and how a sign-in ended. */
export default function McpNotice() {
  const t = useMessages(messages);
  const { value: server, error } = useQuery(async () => signIn);
  const [question] = useQuery(() => ax.mcpQuestions(), [], ['mcp']).value ?? [];
  return (
    <>
      {server && <Notice tone="good">{t.signedIn(server)}</Notice>}
      {error && <Notice tone="bad">{error}</Notice>}
      <Suspense>{question && <Question key={question.id} question={question} />}</Suspense>
    </>
  );
}
