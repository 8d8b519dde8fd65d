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
      '1–9': 'Answer a question or a request for permission',
      'Ctrl+K': 'Search the sessions',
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
      '1–9': '질문이나 권한 요청에 답하기',
      'Ctrl+K': '세션 검색',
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
