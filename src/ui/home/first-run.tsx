import { Building2, Cpu, KeyRound, Languages, Radar, ShieldCheck, Undo2, WifiOff } from 'lucide-react';
import { lazy, useState } from 'react';
import type { ResolvedSettings } from '../../agent/settings/layers.ts';
import { policyAllows } from '../../agent/settings/origins.ts';
import type { AnyModel } from '../../agent/settings/schema.ts';
import { ax } from '../../worker/connect.ts';
import { useLanguage, useMessages } from '../i18n/language.ts';
import { Boundary } from '../kit/boundary.tsx';
import { Button } from '../kit/button.tsx';
import { Loading } from '../kit/empty-state.tsx';
import { Code } from '../markdown/code.tsx';
import { ModelForm } from '../models/model-form.tsx';
import { LocalServers, USUAL_SERVERS } from './local-servers.tsx';
import { messages } from './messages.ts';
import { Tile } from './tile.tsx';

const DeviceSetup = lazy(() => import('../on-device/device-setup.tsx'));
const Recording = lazy(() => import('./recording.tsx'));

const WAYS = [
  { way: 'address', icon: KeyRound },
  { way: 'local', icon: Radar },
  { way: 'device', icon: Cpu },
  { way: 'company', icon: Building2 },
] as const;

const PROMISES = [
  { promise: 'undo', icon: Undo2 },
  { promise: 'proof', icon: ShieldCheck },
  { promise: 'private', icon: WifiOff },
] as const;

const POLICY = `{
  "models": [{ "id": "office", "api": "openai-chat",
    "baseUrl": "https://llm.example/v1", "name": "…" }]
}`;

const save = (model: AnyModel) => ax.updateSettings({ models: [model], model: model.id });

function LanguageButton() {
  const [id, name] = useLanguage() === 'ko' ? (['en', 'English'] as const) : (['ko', '한국어'] as const);
  return (
    <Button variant="quiet" small icon={Languages} lang={id} onClick={() => ax.updateSettings({ language: id })}>
      {name}
    </Button>
  );
}

/** Shown until there is a model. It makes no request before a click, and offers no way that the policy has closed. */
export default function FirstRun({ locked, allowedOrigins, localServers = USUAL_SERVERS }: ResolvedSettings) {
  const t = useMessages(messages);
  const addresses = localServers.filter((address) => policyAllows(allowedOrigins, address));
  const closed = locked.includes('models');
  const ways = WAYS.filter(({ way }) => way === 'company' || (!closed && (way !== 'local' || addresses.length > 0)));
  const [chosen, choose] = useState<(typeof WAYS)[number]['way'] | undefined>(closed ? 'company' : undefined);

  return (
    <div className="first-run">
      <div className="stack">
        <div className="row first-run-top">
          <img src="./icon.svg" alt="" width={40} height={40} />
          {!locked.includes('language') && <LanguageButton />}
        </div>
        <h1>{t.headline}</h1>
        <ul className="plain-list stack first-run-promises">
          {PROMISES.map(({ promise, icon: Icon }) => (
            <li key={promise} className="row muted">
              <Icon className="toned" data-tone="accent" />
              {t.promises[promise]}
            </li>
          ))}
        </ul>
        <section className="home-section stack">
          <h2>{t.connect}</h2>
          <div className="tiles">
            {ways.map(({ way, icon }) => (
              <Tile key={way} icon={icon} {...t.ways[way]} aria-pressed={way === chosen} onClick={() => choose(way)} />
            ))}
          </div>
          <Boundary key={chosen} fallback={<Loading />}>
            {chosen && (
              <section ref={enter} className="card stack" aria-label={t.ways[chosen].title} tabIndex={-1}>
                {chosen === 'address' && <ModelForm onSave={save} />}
                {chosen === 'local' && <LocalServers addresses={addresses} onSave={save} />}
                {chosen === 'device' && <DeviceSetup onSave={save} />}
                {chosen === 'company' && (
                  <>
                    <p>{t.company}</p>
                    <Code text={POLICY} />
                  </>
                )}
              </section>
            )}
          </Boundary>
        </section>
      </div>
      <Boundary>
        <Recording />
      </Boundary>
    </div>
  );
}

/** Keeps its buttons in sight as it fills. */
function enter(section: HTMLElement): () => void {
  (section.querySelector<HTMLElement>('input[inputmode=url]') ?? section).focus({ preventScroll: true });
  const growth = new ResizeObserver(() => section.scrollIntoView({ block: 'nearest' }));
  growth.observe(section);
  return () => growth.disconnect();
}
