import { ax } from '../../../worker/connect.ts';
import { translate } from '../../i18n/language.ts';
import { toast } from '../../kit/toast.tsx';
import { messages } from './messages.ts';

/** A sign-in service sends the browser back to the app with its answer in the query, which then leaves the history. */
export async function finishSignIn(): Promise<void> {
  const { search, pathname } = location;
  history.replaceState(null, '', pathname);
  location.replace('#/settings/mcp');
  const server = await ax.finishMcpSignIn(search);
  toast(translate(messages).signedIn(server));
}
