import { Boundary } from '../kit/boundary.tsx';
import { Loading } from '../kit/empty-state.tsx';
import { Toasts } from '../kit/toast.tsx';
import { McpQuestions } from '../settings/mcp/questions.tsx';
import { Sidebar } from '../sidebar/sidebar.tsx';
import { Dialogs } from './dialogs.tsx';
import { useLocation } from './location.ts';
import { routes } from './routes.ts';
import './app.css';

export function App() {
  const { name, rest } = useLocation();
  const route = routes.find((route) => route.name === name) ?? routes[0];
  return (
    <div className="app">
      {!route?.alone && <Sidebar />}
      <main className="app-main">
        <Boundary key={name} fallback={<Loading />}>
          {route && <route.view rest={rest} />}
        </Boundary>
      </main>
      <Dialogs />
      <McpQuestions />
      <Toasts />
    </div>
  );
}
