import { useState } from 'react';
import type { SkillProblem } from '../../agent/skills/skill.ts';
import type { SkillInfo } from '../../worker/api/skills.ts';
import { ax } from '../../worker/connect.ts';
import { useQuery } from '../data/use-query.ts';
import { useMessages } from '../i18n/language.ts';
import { Button } from '../kit/button.tsx';
import { Dialog } from '../kit/dialog.tsx';
import { Loaded } from '../kit/empty-state.tsx';
import { TextArea } from '../kit/fields.tsx';
import { messages } from './messages.ts';
import { Problems } from './problems.tsx';

interface EditorProps {
  /** Unset for a new one. */
  skill?: SkillInfo;
  workspace?: string;
  onClose(): void;
}

export function SkillEditor({ skill, workspace, onClose }: EditorProps) {
  const t = useMessages(messages);
  const place = skill && { source: skill.source, id: skill.id, workspace };
  const query = useQuery(async () => (place ? ax.openSkill(place) : { text: t.template, files: [] }), [place]);
  const [edited, setEdited] = useState<string>();
  const [problems, setProblems] = useState<SkillProblem[]>(skill?.problems ?? []);

  async function save() {
    if (edited === undefined || !query.value) return;
    const found = await ax.saveSkill(edited, place && { ...place, opened: query.value.text });
    if (found.length) setProblems(found);
    else onClose();
  }

  const actions = (
    <>
      <Button onClick={onClose}>{t.cancel}</Button>
      <Button variant="primary" disabled={edited === undefined} onClick={save}>
        {t.save}
      </Button>
    </>
  );
  return (
    <Dialog title={skill ? t.edit(skill.name) : t.create} wide actions={actions} onClose={onClose}>
      <Problems problems={problems} />
      <Loaded query={query}>
        {({ text, files }) => (
          <>
            <TextArea
              label={skill?.source === 'folder' ? skill.id : 'SKILL.md'}
              hint={t.savedAs[skill?.source ?? 'user']}
              className="skill-text"
              mono
              autoFocus
              value={edited ?? text}
              onChange={setEdited}
            />
            {files.length > 0 && (
              <p className="small muted">
                {t.files}: {files.join(', ')}
              </p>
            )}
          </>
        )}
      </Loaded>
    </Dialog>
  );
}
