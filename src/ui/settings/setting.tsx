// One control for each kind of setting. Each says which layer set the value, and is off when the policy locked it.
import { RotateCcw, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { LAYERS, type SettingsLayer } from '../../agent/settings/layers.ts';
import { SETTINGS, type SettingPath, type SettingValue, valueAt } from '../../agent/settings/paths.ts';
import { useStore } from '../data/store.ts';
import { useMessages } from '../i18n/language.ts';
import { Button, IconButton } from '../kit/button.tsx';
import { Select, Switch, TextField } from '../kit/fields.tsx';
import { Badge } from '../kit/notice.tsx';
import { changeSetting, useShown } from './context.ts';
import { Form } from './form.tsx';
import { useLabel } from './labels.ts';
import { messages } from './messages.ts';
import { wantedSetting } from './wanted-setting.ts';

type PathOf<Value> = { [Path in SettingPath]: SettingValue<Path> extends Value ? Path : never }[SettingPath];

export function LayerBadge({ layer }: { layer: SettingsLayer }) {
  return (
    <Badge tone={layer === 'policy' ? 'warn' : layer === 'folder' ? 'accent' : 'plain'}>
      {useMessages(messages).layers[layer]}
    </Badge>
  );
}

export const useLocked = (path: SettingPath): boolean => useShown().locked.includes(path);

interface SettingProps {
  path: SettingPath;
  /** Stands beside the name. */
  control?: ReactNode;
  /** Stands below it: a list, whose entries name their own layers. */
  children?: ReactNode;
}

function arrive(section: HTMLElement | null): void {
  if (!section) return;
  section.scrollIntoView({ block: 'center' });
  section.querySelector<HTMLElement>(':is(select, input, button):enabled:not([data-square])')?.focus();
  wantedSetting.set(undefined);
}

export function Setting({ path, control, children }: SettingProps) {
  const wanted = useStore(wantedSetting) === path;
  const t = useMessages(messages);
  const { label, hint } = useLabel(path);
  const { layers } = useShown();
  const locked = useLocked(path);
  const layer = children ? undefined : LAYERS.find((layer) => valueAt(layers[layer], path) !== undefined);
  return (
    <section ref={wanted ? arrive : undefined} className="setting stack" data-setting={path} aria-label={label}>
      <div className="row wrap">
        <div className="setting-name">
          <div className="row wrap">
            <h2>{label}</h2>
            {locked ? <Badge tone="warn">{t.locked}</Badge> : layer && <LayerBadge layer={layer} />}
          </div>
          <div className="small muted">{hint}</div>
        </div>
        <fieldset className="row" disabled={locked}>
          {layer === 'user' && (
            <IconButton
              icon={RotateCcw}
              label={t.reset(label)}
              small
              onClick={() => changeSetting(path, () => undefined)}
            />
          )}
          {control}
        </fieldset>
      </div>
      {children}
    </section>
  );
}

export function SwitchSetting({ path }: { path: PathOf<boolean> }) {
  const { label } = useLabel(path);
  const checked = valueAt(useShown().settings, path);
  return (
    <Setting
      path={path}
      control={<Switch label={label} hideLabel checked={checked} onChange={(on) => changeSetting(path, () => on)} />}
    />
  );
}

/** An option whose value is empty unsets the setting. */
export function ChoiceSetting<Path extends PathOf<string | undefined>>({
  path,
  options,
}: {
  path: Path;
  options: Record<string, string>;
}) {
  const { label } = useLabel(path);
  const value = String(valueAt(useShown().settings, path) ?? '');
  const all = Object.entries({ ...options, [value]: options[value] ?? value }).map(([value, label]) => ({
    value,
    label,
  }));
  const choose = (chosen: string) => changeSetting(path, () => (chosen || undefined) as SettingValue<Path>);
  return (
    <Setting path={path} control={<Select label={label} hideLabel value={value} options={all} onChange={choose} />} />
  );
}

export function ListSetting({ path, example }: { path: PathOf<string[]>; example: string }) {
  const t = useMessages(messages);
  const { label } = useLabel(path);
  const { layers } = useShown();
  const locked = useLocked(path);
  const [draft, setDraft] = useState('');
  const [error, setError] = useState<string>();
  const entries = LAYERS.filter((layer) => !locked || layer === 'policy').flatMap((layer) =>
    [...new Set(valueAt(layers[layer], path))].map((text) => ({ layer, text })),
  );

  async function add() {
    const text = draft.trim();
    const problem = SETTINGS[path].safeParse([text]).error?.issues[0]?.message;
    setError(problem);
    if (problem) return;
    setDraft('');
    await changeSetting(path, (list = []) => [...new Set([...list, text])]);
  }

  return (
    <Setting path={path}>
      {entries.length > 0 && (
        <ul className="plain-list setting-list">
          {entries.map(({ layer, text }) => (
            <li key={`${layer} ${text}`} className="row">
              <code className="grow">{text}</code>
              <LayerBadge layer={layer} />
              {layer === 'user' && (
                <IconButton
                  icon={X}
                  label={t.remove(text)}
                  small
                  onClick={() => changeSetting(path, (list) => list?.filter((other) => other !== text))}
                />
              )}
            </li>
          ))}
        </ul>
      )}
      {!locked && (
        <Form className="row setting-line" onSubmit={add}>
          <TextField
            className="grow"
            label={t.addTo(label)}
            hideLabel
            mono
            placeholder={t.example(example)}
            value={draft}
            error={error}
            onChange={setDraft}
          />
          <Button type="submit" disabled={!draft.trim()}>
            {t.add}
          </Button>
        </Form>
      )}
    </Setting>
  );
}
