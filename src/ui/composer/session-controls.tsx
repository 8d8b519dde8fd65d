import { Brain, ChevronDown, Shield, ShieldAlert } from 'lucide-react';
import { lazy, memo } from 'react';
import type { PermissionMode } from '../../agent/log/records.ts';
import type { Summary } from '../../agent/log/summary.ts';
import type { Settings } from '../../agent/settings/schema.ts';
import { ax } from '../../worker/connect.ts';
import { navigate } from '../app/location.ts';
import { useStore } from '../data/store.ts';
import { useMessages } from '../i18n/language.ts';
import { Boundary } from '../kit/boundary.tsx';
import { Button, IconButton } from '../kit/button.tsx';
import { Menu } from '../kit/menu.tsx';
import { Popover } from '../kit/popover.tsx';
import { reasoningShown, switchReasoning } from '../transcript/reasoning.tsx';
import { messages as modeMessages } from '../waiting/mode-messages.ts';
import { messages } from './messages.ts';

const ContextView = lazy(() => import('./context-view.tsx'));

export const MODEL_MENU = 'model-menu';

const NEARLY_FULL_PERCENT = 80;

function ContextMeter({ summary, size }: { summary: Summary; size: number }) {
  const t = useMessages(messages);
  const used = Object.values(summary.context).reduce((sum, tokens) => sum + tokens, 0);
  const percent = Math.round((100 * used) / size);
  return (
    <Popover
      trigger={(props) => (
        <Button variant="quiet" small className="context-meter" title={t.context} {...props}>
          <span
            className="context-ring"
            data-tone={percent < NEARLY_FULL_PERCENT ? 'accent' : 'warn'}
            style={{ backgroundImage: `conic-gradient(var(--tone) ${percent}%, transparent 0)` }}
          />
          <span className="visually-hidden">{t.context}</span>
          {percent}%
        </Button>
      )}
    >
      {(close) => (
        <Boundary>
          <ContextView {...{ summary, used, size }} onClose={close} />
        </Boundary>
      )}
    </Popover>
  );
}

/** The permission mode, the model and the context in use. Typing does not draw them again. */
export const SessionControls = memo(({ summary, settings }: { summary: Summary; settings: Settings }) => {
  const t = useMessages(messages);
  const words = useMessages(modeMessages);
  const reasoning = useStore(reasoningShown);
  const { models, permissions } = settings;
  const model =
    models.find(({ id }) => id === summary.model) ?? models.find(({ id }) => id === settings.model) ?? models[0];
  const modes = (Object.keys(words) as PermissionMode[]).filter(
    (mode) => mode !== 'bypassPermissions' || !permissions.disableBypassPermissionsMode,
  );
  const mode = modes.find((mode) => mode === (summary.mode ?? permissions.defaultMode)) ?? 'default';
  const modelItems = models.map(({ id, ...where }) => ({
    label: id,
    hint: where.api === 'on-device' ? t.thisDevice : URL.parse(where.baseUrl)?.host,
    checked: id === model?.id,
    onSelect: () => ax.setModel(summary.id, id),
  }));
  return (
    <>
      <Menu
        label={t.mode}
        items={modes.map((other) => ({
          label: words[other].name,
          hint: words[other].hint,
          checked: other === mode,
          onSelect: () => ax.setMode(summary.id, other),
        }))}
        trigger={(props) => (
          <Button
            variant="quiet"
            small
            icon={mode === 'bypassPermissions' ? ShieldAlert : Shield}
            title={t.mode}
            data-mode={mode}
            {...props}
          >
            {words[mode].name}
          </Button>
        )}
      />
      {model && (
        <>
          <Menu
            label={t.model}
            items={[...modelItems, { label: t.manageModels, onSelect: () => navigate('settings/models') }]}
            trigger={(props) => (
              <Button id={MODEL_MENU} variant="quiet" small className="composer-model" title={t.model} {...props}>
                <span className="truncate">{model.id}</span>
                <ChevronDown />
              </Button>
            )}
          />
          <IconButton icon={Brain} label={t.reasoning} small aria-pressed={reasoning} onClick={switchReasoning} />
          <ContextMeter summary={summary} size={model.contextTokens} />
        </>
      )}
    </>
  );
});
