import { Pencil, Trash2 } from 'lucide-react';
import { skillName } from '../../agent/skills/skill.ts';
import type { SkillInfo } from '../../worker/api/skills.ts';
import { ax } from '../../worker/connect.ts';
import { openDialog } from '../app/dialogs.tsx';
import { useLanguage, useMessages } from '../i18n/language.ts';
import { IconButton } from '../kit/button.tsx';
import { ConfirmDialog } from '../kit/dialog.tsx';
import { Switch } from '../kit/fields.tsx';
import { Badge } from '../kit/notice.tsx';
import { changeSetting } from '../settings/context.ts';
import { messages } from './messages.ts';
import { Problems } from './problems.tsx';
import { SkillEditor } from './skill-editor.tsx';

export function SkillRow({ skill, workspace, locked }: { skill: SkillInfo; workspace?: string; locked: boolean }) {
  const t = useMessages(messages);
  const { name, id, source, state, description, korean = description } = skill;
  const shown = useLanguage() === 'ko' ? korean : description;

  const turn = (on: boolean) =>
    changeSetting('disabledSkills', (off = []) =>
      on ? off.filter((each) => skillName(each) !== name) : [...off, name],
    );
  const edit = () => openDialog((close) => <SkillEditor skill={skill} workspace={workspace} onClose={close} />);
  const remove = () =>
    openDialog((close) => (
      <ConfirmDialog
        title={t.remove(name)}
        confirm={t.removeConfirm}
        danger
        onConfirm={() => ax.removeSkill(id)}
        onClose={close}
      >
        {t.removeWarning}
      </ConfirmDialog>
    ));

  return (
    <li className="skill stack tight" data-state={state}>
      <div className="row">
        <div className="grow">
          <div className="row wrap">
            <strong className="skill-name">/{name}</strong>
            {skill.argumentHint && <span className="small muted">{skill.argumentHint}</span>}
            {state === 'broken' && <Badge tone="bad">{t.broken}</Badge>}
            {state === 'shadowed' && <Badge>{t.shadowed}</Badge>}
            {!skill.forModel && <Badge>{t.typedOnly}</Badge>}
            {!skill.forUser && <Badge>{t.modelOnly}</Badge>}
          </div>
          <div className="skill-description muted">{shown}</div>
          {source === 'folder' && <div className="small muted mono truncate">{id}</div>}
        </div>
        {source === 'user' && <IconButton icon={Trash2} label={t.remove(name)} small onClick={remove} />}
        <IconButton icon={Pencil} label={t.edit(name)} small onClick={edit} />
        <Switch
          label={t.use(name)}
          hideLabel
          checked={state === 'ready'}
          disabled={locked || state === 'broken' || state === 'shadowed'}
          onChange={turn}
        />
      </div>
      <Problems problems={skill.problems} />
    </li>
  );
}
