// All that the launcher can find. Each entry answers to its name in both languages.
import {
  File,
  type LucideIcon,
  MessageSquare,
  Settings as SettingsIcon,
  Sparkles,
  SquarePen,
  SquareSlash,
} from 'lucide-react';
import type { Summary } from '../../agent/log/summary.ts';
import { nameOf, parentOf } from '../../agent/paths.ts';
import type { WorkspaceInfo } from '../../worker/api/workspaces.ts';
import { ax } from '../../worker/connect.ts';
import { type Searchable, searchable, searchableThing } from '../../workspace/matcher.ts';
import { performAction } from '../app/action-menu.tsx';
import { currentSettings } from '../app/appearance.ts';
import { navigate } from '../app/location.ts';
import { routes } from '../app/routes.ts';
import { panels, sessionActions } from '../app/slots.ts';
import { type Command, commandsFor } from '../composer/commands.tsx';
import { submit } from '../composer/submit.ts';
import { suggestion } from '../composer/suggestion.ts';
import { openFile } from '../files/open-file.tsx';
import { regainAccess } from '../folders/access.ts';
import { type Translated, translate } from '../i18n/language.ts';
import { askForPanel } from '../session/open-panel.ts';
import { startSession } from '../session/start.ts';
import { settingLabels } from '../settings/labels.ts';
import { sections } from '../settings/sections.ts';
import { wantedSetting } from '../settings/wanted-setting.ts';
import { messages as sidebarMessages } from '../sidebar/messages.ts';
import { messages } from './messages.ts';

export interface Entry extends Searchable {
  /** The same for an entry that is found by two names. */
  id: string;
  kind: keyof typeof messages.en.kinds;
  icon: LucideIcon;
  label: string;
  hint?: string;
  run(): unknown;
}

/** The session on the screen, if any, and its folder or else the latest one. */
export interface Place {
  summary?: Summary;
  folder?: WorkspaceInfo;
}

type Look = Omit<Entry, keyof Searchable>;

const entriesOf = (look: Look, names: string[], about = ''): Entry[] =>
  [...new Set(names)].map((name) => ({ ...look, ...searchableThing(name, about) }));

function named(kind: Entry['kind'], icon: LucideIcon, label: Translated<string>, run: () => unknown, hint?: string) {
  const look = { id: `${kind} ${label.en} ${hint}`, kind, icon, label: translate(label), hint, run };
  return entriesOf(look, Object.values(label));
}

/** The session on the screen, or a new one. */
async function sessionIn({ summary }: Place, folder: WorkspaceInfo): Promise<Summary> {
  await regainAccess(folder);
  return summary ?? (await ax.openSession(await startSession(folder.id))).summary;
}

function slashEntries(command: Command, place: Place, folder: WorkspaceInfo): Entry[] {
  const { name, description, skill } = command;
  async function run() {
    const summary = await sessionIn(place, folder);
    return command.run ? command.run(summary, '') : suggestion.set(`/${name} `);
  }
  const kind = skill ? 'skill' : 'command';
  const look = { kind, icon: skill ? Sparkles : SquareSlash, label: `/${name}`, hint: translate(description) } as const;
  return entriesOf({ ...look, id: `/${name}`, run }, [name], Object.values(description).join(' '));
}

function screenEntries({ summary }: Place): Entry[] {
  const settings = currentSettings.get();
  const newSession = { en: sidebarMessages.en.newSession, ko: sidebarMessages.ko.newSession };
  const pages = [
    ...named('command', SquarePen, newSession, () => navigate('')),
    ...routes.flatMap(({ name, link }) => (link ? named('command', link.icon, link.label, () => navigate(name)) : [])),
  ];
  if (!summary || !settings) return pages;
  return [
    ...pages,
    ...panels.flatMap(({ id, icon, label }) => named('command', icon, label, () => askForPanel(id))),
    ...sessionActions
      .filter(({ offered }) => offered?.({ summary }, settings) ?? true)
      .flatMap((action) =>
        named('command', action.icon, action.label, () => performAction(action, { summary }), summary.title),
      ),
  ];
}

function settingEntries(): Entry[] {
  return sections.flatMap(({ id, label, holds }) => {
    const show = (path?: string) => {
      wantedSetting.set(path);
      navigate(`settings/${id}`);
    };
    const own = settingLabels.filter(({ path }) => holds?.test(path));
    return [
      ...(own.some((setting) => setting.label.en === label.en)
        ? []
        : named('setting', SettingsIcon, label, () => show())),
      ...own.flatMap((setting) =>
        entriesOf(
          {
            id: setting.path,
            kind: 'setting',
            icon: SettingsIcon,
            label: translate(setting.label),
            hint: translate(label),
            run: () => show(setting.path),
          },
          [...Object.values(setting.label), setting.path],
        ),
      ),
    ];
  });
}

const sessionEntries = ({ id, title, folder }: Summary): Entry[] =>
  entriesOf(
    { id, kind: 'session', icon: MessageSquare, label: title, hint: folder, run: () => navigate(`session/${id}`) },
    [title],
    folder,
  );

/** All but files and slash commands, which may take longer to list. The sessions come first, the latest first. */
export const knownEntries = (place: Place, sessions: Summary[]): Entry[] => [
  ...sessions.filter(({ id, title }) => title && id !== place.summary?.id).flatMap(sessionEntries),
  ...screenEntries(place),
  ...settingEntries(),
];

export const commandEntries = async (place: Place, folder: WorkspaceInfo): Promise<Entry[]> =>
  (await commandsFor(folder.id)).flatMap((command) => slashEntries(command, place, folder));

export const fileEntry = (path: string, place: Place, folder: WorkspaceInfo): Entry => ({
  ...searchable(path),
  id: `file ${path}`,
  kind: 'file',
  icon: File,
  label: nameOf(path).normalize(),
  hint: parentOf(path).normalize(),
  async run() {
    await sessionIn(place, folder);
    openFile(folder.id, path);
  },
});

/** A task gets a session of its own. A `/` or `!` command belongs to the session on the screen. */
export function taskEntry(text: string, place: Place, folder: WorkspaceInfo): Entry {
  const isCommand = /^[/!]/.test(text);
  return {
    ...searchable(''),
    id: 'task',
    kind: isCommand ? 'command' : 'task',
    icon: SquarePen,
    label: text,
    hint: translate(messages).taskIn(folder.name),
    run: async () => submit(await sessionIn(isCommand ? place : {}, folder), text),
  };
}
