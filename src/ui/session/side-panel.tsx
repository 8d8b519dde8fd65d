import { Maximize2, Minimize2, X } from 'lucide-react';
import { useEffect, useState } from 'react';
import { flushSync } from 'react-dom';
import type { Summary } from '../../agent/log/summary.ts';
import { panels } from '../app/slots.ts';
import { useStore } from '../data/store.ts';
import { useLanguage, useMessages } from '../i18n/language.ts';
import { Boundary } from '../kit/boundary.tsx';
import { IconButton } from '../kit/button.tsx';
import { Loading } from '../kit/empty-state.tsx';
import { Tabs } from '../kit/tabs.tsx';
import { messages } from './messages.ts';
import { openPanel, panelAsked } from './open-panel.ts';

export default function SidePanel({ summary, selected }: { summary: Summary; selected: string }) {
  const t = useMessages(messages);
  const language = useLanguage();
  const [wide, setWide] = useState(false);
  const asked = useStore(panelAsked);
  useEffect(() => {
    if (asked) document.querySelector<HTMLElement>('.side-panel [role=tab][aria-selected=true]')?.focus();
    panelAsked.set(false);
  }, [asked]);
  const panel = panels.find(({ id }) => id === selected) ?? panels[0];
  if (!panel) return null;
  const tabs = panels.map(({ id, label }) => ({ id, label: label[language] }));
  const close = () => {
    flushSync(() => openPanel.set(''));
    document.getElementById(`open-${panel.id}`)?.focus();
  };
  return (
    <section className="side-panel" data-wide={wide} aria-label={t.panels}>
      <div className="side-panel-buttons">
        <IconButton
          className="side-panel-widen"
          icon={wide ? Minimize2 : Maximize2}
          label={wide ? t.narrow : t.widen}
          small
          onClick={() => setWide(!wide)}
        />
        <IconButton icon={X} label={t.closePanel} small onClick={close} />
      </div>
      <Tabs label={t.panels} tabs={tabs} selected={panel.id} onSelect={openPanel.set}>
        <Boundary key={panel.id} fallback={<Loading />}>
          <panel.view summary={summary} />
        </Boundary>
      </Tabs>
    </section>
  );
}
