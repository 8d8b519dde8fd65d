import { PanelLeft, Search, SquarePen } from 'lucide-react';
import { useEffect, useState } from 'react';
import { useLocation } from '../app/location.ts';
import { routes } from '../app/routes.ts';
import { settled } from '../app/settled.ts';
import { appNotices, searchResults } from '../app/slots.ts';
import { useStore } from '../data/store.ts';
import { useLanguage, useMessages } from '../i18n/language.ts';
import { Boundary } from '../kit/boundary.tsx';
import { IconButton } from '../kit/button.tsx';
import { LauncherButton } from '../launcher/launcher-button.tsx';
import { messages } from './messages.ts';
import { SessionList } from './session-list.tsx';
import './sidebar.css';

export function Sidebar() {
  const t = useMessages(messages);
  const isSettled = useStore(settled);
  const language = useLanguage();
  const { name } = useLocation();
  const [query, setQuery] = useState('');
  /** On a narrow screen the sidebar is a drawer. */
  const [drawn, setDrawn] = useState(false);

  useEffect(() => {
    const listening = new AbortController();
    addEventListener('keydown', ({ key }) => key === 'Escape' && setDrawn(false), listening);
    addEventListener('hashchange', () => setDrawn(false), listening);
    return () => listening.abort();
  }, []);

  return (
    <nav className="sidebar-holder" aria-label={t.sessions} data-drawn={drawn}>
      <IconButton
        className="drawer-button"
        icon={PanelLeft}
        label={t.sessions}
        aria-expanded={drawn}
        onClick={() => setDrawn(!drawn)}
      />
      <div className="sidebar">
        <div className="sidebar-brand row">
          <img src="./icon.svg" alt="" width={20} height={20} />
          <strong>AX Copilot</strong>
        </div>
        <a className="line-button" href="#/" aria-current={name === '' && 'page'}>
          <SquarePen className="muted" />
          {t.newSession}
        </a>
        <LauncherButton />
        <label className="sidebar-search line-button">
          <Search className="muted" />
          <input
            type="search"
            className="grow"
            aria-label={t.search}
            placeholder={t.search}
            value={query}
            onChange={(event) => setQuery(event.target.value)}
          />
        </label>
        <div className="sidebar-sessions stack">
          <Boundary>
            <SessionList query={query.trim()} />
          </Boundary>
          {query.trim() &&
            searchResults.map(({ id, view: View }) => (
              <Boundary key={id}>
                <View query={query.trim()} />
              </Boundary>
            ))}
        </div>
        {isSettled &&
          appNotices.map(({ id, view: View }) => (
            <Boundary key={id}>
              <View />
            </Boundary>
          ))}
        {routes.map(
          ({ name: route, link }) =>
            link && (
              <a key={route} className="line-button" href={`#/${route}`} aria-current={name === route && 'page'}>
                <link.icon className="muted" />
                {link.label[language]}
              </a>
            ),
        )}
      </div>
      <button type="button" className="drawer-backdrop" aria-label={t.close} onClick={() => setDrawn(false)} />
    </nav>
  );
}
