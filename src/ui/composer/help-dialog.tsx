import { defineMessages, useLanguage, useMessages } from '../i18n/language.ts';
import { Dialog } from '../kit/dialog.tsx';
import type { Command } from './commands.tsx';

const messages = defineMessages({
  en: {
    title: 'Commands and keys',
    keys: {
      Enter: 'Send, or queue the message while a run is under way',
      'Shift+Enter': 'New line',
      Esc: 'Stop the run',
      '↑ ↓': 'Earlier prompts',
      '@': 'Name a file, to show it to the model',
      '!': 'Run the rest of the line in the shell, without the model',
      '1–9': 'Answer a question or a request for permission',
      'Ctrl+K': 'Find a command, session, file, skill or setting, or start a task',
    },
  },
  ko: {
    title: '명령과 단축키',
    keys: {
      Enter: '보내기 (실행 중에는 대기열에 추가)',
      'Shift+Enter': '줄 바꿈',
      Esc: '실행 중지',
      '↑ ↓': '이전에 보낸 요청',
      '@': '파일을 지정해 모델에 보여 주기',
      '!': '모델 없이 셸에서 명령 바로 실행',
      '1–9': '질문이나 권한 요청에 답하기',
      'Ctrl+K': '명령, 세션, 파일, 스킬, 설정 찾기 또는 작업 시작',
    },
  },
});

export default function HelpDialog({ commands, onClose }: { commands: Command[]; onClose(): void }) {
  const t = useMessages(messages);
  const language = useLanguage();
  const rows = [
    ...commands.map(({ name, description }) => [`/${name}`, description[language]]),
    ...Object.entries(t.keys),
  ];
  return (
    <Dialog title={t.title} onClose={onClose}>
      <table>
        <tbody>
          {rows.map(([keys, meaning]) => (
            <tr key={keys}>
              <th scope="row" className="mono">
                {keys}
              </th>
              <td>{meaning}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </Dialog>
  );
}
