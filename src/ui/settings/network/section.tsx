import { originOf, policyAllows } from '../../../agent/settings/origins.ts';
import { addressesOf, downloadsOf } from '../../../agent/settings/reach.ts';
import type { TrafficRow } from '../../../network/traffic.ts';
import { ax } from '../../../worker/connect.ts';
import { useQuery } from '../../data/use-query.ts';
import { formatBytes, formatMoment } from '../../i18n/format.ts';
import { useLanguage, useMessages } from '../../i18n/language.ts';
import { Loaded } from '../../kit/empty-state.tsx';
import { Badge, Notice } from '../../kit/notice.tsx';
import { useShown } from '../context.ts';
import { ChoiceSetting, ListSetting } from '../setting.tsx';
import { messages } from './messages.ts';

function Reach() {
  const t = useMessages(messages);
  const { settings, origins, allowedOrigins } = useShown();
  const users = Map.groupBy(addressesOf(settings), ({ address }) => originOf(address));
  const downloads = [...new Set(downloadsOf(settings).map(originOf))].filter((origin) =>
    policyAllows(allowedOrigins, origin),
  );
  const usersOf = (origin: string) => [...new Set(users.get(origin)?.map(({ path }) => path))].join(', ');
  return (
    <section className="setting stack" aria-label={t.reach}>
      <div>
        <h2>{t.reach}</h2>
        <p className="small muted">{t.reachHint}</p>
      </div>
      <ul className="plain-list setting-list">
        {[location.origin, ...origins].map((origin) => (
          <li key={origin} className="row">
            <code className="grow">{origin}</code>
            <span className="small muted">{origin === location.origin ? t.own : usersOf(origin)}</span>
          </li>
        ))}
        {downloads.map((origin) => (
          <li key={`download ${origin}`} className="row">
            <code className="grow">{origin}</code>
            <span className="small muted">{t.purposes.download}</span>
          </li>
        ))}
      </ul>
      {settings.mode === 'external' && <Notice tone="accent">{t.reachExternal}</Notice>}
      {allowedOrigins && (
        <Notice>
          {t.policy}: {allowedOrigins.length ? <code>{allowedOrigins.join(', ')}</code> : t.nothing}
        </Notice>
      )}
    </section>
  );
}

function TrafficTable({ rows }: { rows: TrafficRow[] }) {
  const t = useMessages(messages);
  const language = useLanguage();
  if (!rows.length) return <p className="muted">{t.none}</p>;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls on a phone, and so must be within the keyboard's reach.
    <div className="setting-table" tabIndex={0}>
      <table>
        <thead>
          <tr>
            {t.columns.map((column) => (
              <th key={column}>{column}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={`${row.purpose} ${row.origin}${row.path}`}>
              <td>
                <code className="setting-code">{row.origin + row.path}</code>
              </td>
              <td>{t.purposes[row.purpose]}</td>
              <td>
                {row.requests.toLocaleString(language)}{' '}
                {row.failed > 0 && <Badge tone="warn">{t.failed(row.failed)}</Badge>}{' '}
                {row.refused > 0 && <Badge tone="bad">{t.refused(row.refused)}</Badge>}
              </td>
              <td>{formatBytes(row.sentBytes, language)}</td>
              <td>{formatBytes(row.receivedBytes, language)}</td>
              <td>{formatMoment(row.lastAt, language)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export default function Network() {
  const t = useMessages(messages);
  const traffic = useQuery(() => ax.traffic(), [], ['network']);
  return (
    <>
      <ChoiceSetting path="mode" options={t.modes} />
      <Reach />
      <ListSetting path="extraOrigins" example="https://sso.corp.example" />
      <section className="setting stack" aria-label={t.sent}>
        <div>
          <h2>{t.sent}</h2>
          <p className="small muted">{t.sentHint}</p>
        </div>
        <Loaded query={traffic}>{(rows) => <TrafficTable rows={rows} />}</Loaded>
      </section>
    </>
  );
}
