// First, so that the worker starts while the screen is being prepared.
import '../worker/connect.ts';
import 'pretendard/dist/web/variable/pretendardvariable-dynamic-subset.css';
import './styles/tokens.css';
import './styles/base.css';
import './kit/kit.css';
import { createRoot } from 'react-dom/client';
import { messageOf } from '../agent/failure.ts';
import { guardPage } from '../network/page-guard.ts';
import { started } from '../worker/connect.ts';
import { App } from './app/app.tsx';
import { followAppearance } from './app/appearance.ts';
import { settled } from './app/settled.ts';
import { Boundary } from './kit/boundary.tsx';
import { NotStarted } from './kit/not-started.tsx';
import { toast } from './kit/toast.tsx';

// A command that fails is never silent: whatever a handler leaves uncaught is shown.
addEventListener('unhandledrejection', (event) => toast(messageOf(event.reason), 'bad'));

guardPage();
followAppearance();
const root = createRoot(document.getElementById('root') as HTMLElement);

if (isSecureContext) {
  root.render(
    <Boundary>
      <App />
    </Boundary>,
  );
  started?.catch((error) => root.render(<NotStarted cause={messageOf(error)} />));
  settled.subscribe(() => import('./updates/service-worker.ts').then(({ startServiceWorker }) => startServiceWorker()));
  void import('./notifications/watch.ts').then(({ watchRuns }) => watchRuns());
  void import('./home/launch.ts').then(({ takeLaunches }) => takeLaunches());
} else void import('./home/insecure.tsx').then(({ Insecure }) => root.render(<Insecure />));

if (new URLSearchParams(location.search).has('state'))
  void import('./settings/mcp/finish-sign-in.ts').then(({ finishSignIn }) => finishSignIn());
