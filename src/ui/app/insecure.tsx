import { LockOpen } from 'lucide-react';
import { defineMessages, useMessages } from '../i18n/language.ts';
import { EmptyState } from '../kit/empty-state.tsx';

const messages = defineMessages({
  en: {
    title: 'AX Copilot needs a secure address',
    advice:
      'On a plain http:// address the browser withholds folders and safe storage. Open it through https://, or through http://localhost on the computer that serves it.',
  },
  ko: {
    title: 'AX Copilot은 보안 주소에서만 실행됩니다',
    advice:
      '일반 http:// 주소에서는 브라우저가 폴더와 안전한 저장소 접근을 막습니다. https:// 주소로 열거나, 서버 컴퓨터에서 http://localhost 주소로 여세요.',
  },
});

export function Insecure() {
  const t = useMessages(messages);
  return (
    <main className="app">
      <EmptyState icon={LockOpen} title={t.title}>
        {t.advice}
      </EmptyState>
    </main>
  );
}
