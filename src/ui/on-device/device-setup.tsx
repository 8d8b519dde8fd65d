import { Check, Cpu, Download, FileUp, X } from 'lucide-react';
import { useRef, useState } from 'react';
import type { DeviceModel } from '../../agent/settings/schema.ts';
import { tierFor } from '../../models/on-device/catalogue.ts';
import { threadsWhenIsolated } from '../../models/on-device/hardware.ts';
import { ax } from '../../worker/connect.ts';
import type { Added, DeviceStatus, Wanted } from '../../worker/on-device.ts';
import { formatBytes } from '../i18n/format.ts';
import { useLanguage, useMessages } from '../i18n/language.ts';
import { Button } from '../kit/button.tsx';
import { Loaded } from '../kit/empty-state.tsx';
import { reveal } from '../kit/keys.ts';
import { Notice } from '../kit/notice.tsx';
import { reloadWhenIdle } from '../updates/service-worker.ts';
import { messages } from './messages.ts';
import { type Choice, ModelChoice } from './model-choice.tsx';
import { useDevice } from './use-device.ts';
import './on-device.css';

interface DeviceSetupProps {
  onSave(model: DeviceModel): unknown;
  onCancel?(): void;
}

/** With a model stored, the service worker isolates the page from its next load on, which gives the engine threads. */
const gainsByReload = ({ gpu, threads }: DeviceStatus['hardware']) =>
  !gpu && threads < threadsWhenIsolated() && Boolean(navigator.serviceWorker?.controller);

function Fitness({ gpu }: { gpu: boolean }) {
  const t = useMessages(messages);
  return (
    <ul className="plain-list stack tight device-fit">
      <li className="row">
        <Check className="toned" data-tone="good" />
        {t.can}
      </li>
      <li className="row">
        <X className="toned" data-tone="bad" />
        {t.cannot}
      </li>
      <li className="row">
        <Cpu className="muted" />
        {gpu ? t.onGpu : t.onCpu}
      </li>
    </ul>
  );
}

function Progress({ progress }: Pick<DeviceStatus, 'progress'>) {
  const t = useMessages(messages);
  const { stage = 'loading', share } = progress ?? {};
  return (
    <label className="stack tight">
      <span className="small muted">
        {t.stages[stage]} {share !== undefined && `${Math.round(share * 100)}%`}
      </span>
      <progress className="device-progress" value={share} />
    </label>
  );
}

function Setup({ status, onSave, onCancel }: DeviceSetupProps & { status: DeviceStatus }) {
  const t = useMessages(messages);
  const language = useLanguage();
  const { hardware, offers, stored, progress } = status;
  const [picked, setPicked] = useState<string>();
  const [adding, setAdding] = useState(false);
  const [failure, setFailure] = useState<Exclude<Added, { model: DeviceModel }>>();
  const picker = useRef<HTMLInputElement>(null);

  const whole = stored.filter((file) => file.whole);
  const choices: Choice[] = [
    ...offers.map((offer) => ({
      ...offer,
      note: t.tiers[offer.tier],
      recommended: offer.tier === tierFor(hardware),
      stored: whole.some(({ sha256 }) => sha256 === offer.sha256),
    })),
    ...whole
      .filter((file) => offers.every(({ sha256 }) => sha256 !== file.sha256))
      .map((file) => ({ ...file, stored: true })),
  ];
  const begun = stored.find((file) => !file.whole)?.sha256;
  const chosen =
    choices.find(({ sha256 }) => sha256 === (picked ?? begun)) ??
    choices.find(({ recommended }) => recommended) ??
    choices[0];
  const toDownload = offers.find(({ sha256 }) => sha256 === chosen?.sha256 && !chosen.stored);
  const arrived = stored.find(({ sha256 }) => sha256 === toDownload?.sha256)?.bytes;
  const busy = adding || progress !== undefined;

  async function add(wanted: Wanted) {
    setAdding(true);
    setFailure(undefined);
    // So that the browser does not drop gigabytes when the disk runs low.
    void navigator.storage.persist();
    const added = await ax.addDeviceModel(wanted).finally(() => setAdding(false));
    if ('problem' in added) return setFailure(added);
    const isStillShown = picker.current !== null;
    await onSave(added.model);
    if (isStillShown && gainsByReload(hardware)) await reloadWhenIdle();
  }

  function mainWords() {
    if (busy) return t.stop;
    if (!toDownload) return t.use;
    return arrived ? t.resume(Math.floor((100 * arrived) / toDownload.bytes)) : t.download;
  }

  return (
    <div className="stack">
      <Fitness gpu={hardware.gpu} />
      {choices.length > 0 && (
        <ModelChoice choices={choices} value={chosen?.sha256} disabled={busy} onChange={setPicked} />
      )}
      {offers.length === 0 && <Notice>{t.noOffers}</Notice>}
      {toDownload && (
        <p className="small muted">
          {t.consent(formatBytes(toDownload.bytes, language), new URL(toDownload.url).host, toDownload.licence)}
        </p>
      )}
      {busy && <Progress progress={progress} />}
      {failure && failure.problem !== 'cancelled' && (
        <Notice tone="bad" title={t.problems[failure.problem]}>
          <span className="small device-detail" lang="en">
            {failure.detail}
          </span>
        </Notice>
      )}
      <div ref={reveal} className="row wrap">
        {(chosen || busy) && (
          <Button
            variant={busy ? undefined : 'primary'}
            icon={toDownload && !busy ? Download : undefined}
            onClick={() => (busy ? ax.cancelDeviceModel() : chosen && add(chosen.sha256))}
          >
            {mainWords()}
          </Button>
        )}
        <Button icon={FileUp} disabled={busy} onClick={() => picker.current?.click()}>
          {t.fromFile}
        </Button>
        {onCancel && !busy && (
          <Button variant="quiet" onClick={onCancel}>
            {t.cancel}
          </Button>
        )}
      </div>
      <input
        ref={picker}
        type="file"
        accept=".gguf"
        hidden
        onChange={({ target }) => {
          const file = target.files?.[0];
          target.value = '';
          if (file) void add(file);
        }}
      />
    </div>
  );
}

/** Gets a model onto this device, by one consent or from a file, and hands over its settings once it has loaded. */
export default function DeviceSetup(props: DeviceSetupProps) {
  const t = useMessages(messages);
  return (
    <Loaded query={useDevice()}>
      {(status) =>
        status.hardware.supported ? (
          <Setup status={status} {...props} />
        ) : (
          <Notice tone="warn">{t.problems.unsupported}</Notice>
        )
      }
    </Loaded>
  );
}
