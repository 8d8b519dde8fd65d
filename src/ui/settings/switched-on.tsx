import type { SettingsInput } from '../../agent/settings/schema.ts';
import { useMessages } from '../i18n/language.ts';
import { Facts } from './facts.tsx';
import { hooksIn, hookText, occasionText } from './hooks/describe.ts';
import { messages } from './messages.ts';

const pair = (kind: string, text: string): [string, string] => [kind, text];

/** All that these settings would let run, in full, for a user who must decide on them. */
export function SwitchedOn({ settings }: { settings: SettingsInput }) {
  const { asks } = useMessages(messages);
  const { permissions, checks = [], mcpServers = {} } = settings;
  const lines = [
    ...(permissions?.allow ?? []).map((rule) => pair(asks.allow, rule)),
    ...hooksIn(settings).map((placed) => pair(asks.hook, `${occasionText(placed)} → ${hookText(placed.hook)}`)),
    ...checks.map((check) => pair(asks.check, check)),
    ...Object.entries(mcpServers).map(([name, { url }]) => pair(asks.server, `${name} → ${url}`)),
  ];
  return <Facts pairs={lines} />;
}
