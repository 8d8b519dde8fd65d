import { Boundary } from '../kit/boundary.tsx';
import { Loading } from '../kit/empty-state.tsx';
import { Toasts } from '../kit/toast.tsx';
import { useLocation } from './location.ts';
import { routes } from './routes.ts';
import { appNotices } from './slots.ts';
import './app.css';

export function App() {
  const { name, rest } = useLocation();
  const route = routes.find((route) => route.name === name);
  return (
    <div className="app">
      <main className="app-main">
        {appNotices.map(({ id, view: View }) => (
          <Boundary key={id}>
            <View />
          </Boundary>
        ))}
        <Boundary key={name} fallback={<Loading />}>
          {route && <route.view rest={rest} />}
        </Boundary>
      </main>
      <Toasts />
    </div>
  );
}
