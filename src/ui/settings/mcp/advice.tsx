import { LogIn } from 'lucide-react';
import { originOf, policyAllows } from '../../../agent/settings/origins.ts';
import { openOutside } from '../../../network/page-guard.ts';
import type { McpProblem } from '../../../tools/mcp/status.ts';
import { useMessages } from '../../i18n/language.ts';
import { Button } from '../../kit/button.tsx';
import { Notice } from '../../kit/notice.tsx';
import { changeSetting, useShown } from '../context.ts';
import { useLocked } from '../setting.tsx';
import { messages } from './messages.ts';

const corsHeaders = () => `Access-Control-Allow-Origin: ${location.origin}
Access-Control-Allow-Methods: GET, POST, DELETE
Access-Control-Allow-Headers: *, Authorization
Access-Control-Expose-Headers: Mcp-Session-Id, WWW-Authenticate`;

/** What is wrong with a server, and the button or the headers that mend it. */
export function Advice({
  problem: { cause, detail, address = '' },
  onMended,
}: {
  problem: McpProblem;
  onMended(): unknown;
}) {
  const t = useMessages(messages);
  const { allowedOrigins } = useShown();
  const locked = useLocked('extraOrigins');
  const allow = () => changeSetting('extraOrigins', (origins = []) => [...origins, address]).then(onMended);

  if (cause === 'sign-in' || cause === 'origin') {
    const action =
      cause === 'sign-in' ? (
        <Button icon={LogIn} variant="primary" small onClick={() => openOutside(address)}>
          {t.signIn}
        </Button>
      ) : (
        <Button small disabled={locked || !policyAllows(allowedOrigins, address)} onClick={allow}>
          {t.allowOrigin}
        </Button>
      );
    return (
      <Notice tone="accent" action={action}>
        {t.causes[cause]} <code>{originOf(address)}</code>
      </Notice>
    );
  }
  const aboutCors = cause === 'cors' || cause === 'session-header';
  return (
    <Notice tone="warn">
      <div className="stack tight">
        {t.causes[cause]}
        <pre className={aboutCors ? 'output' : 'muted setting-code'}>{aboutCors ? corsHeaders() : detail}</pre>
      </div>
    </Notice>
  );
}
