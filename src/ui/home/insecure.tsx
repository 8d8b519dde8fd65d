import { LockOpen } from 'lucide-react';
import { defineMessages, type Language, useLanguage } from '../i18n/language.ts';
import './home.css';

const POLICY = 'OverrideSecurityRestrictionsOnInsecureOrigin';

const messages = defineMessages({
  en: {
    title: 'AX Copilot needs a secure address',
    why: `On a plain http:// address such as ${location.origin}, the browser withholds folders, locks and offline use.`,
    ways: [
      ['If someone gave you this address', 'Ask them for its https:// address, or send them this page.'],
      ['If it is served from your own computer', 'Put localhost in place of the host’s name in the address.'],
      [
        'If you are the administrator',
        `Serve the same files over HTTPS. Until you can, managed Chrome and Edge accept this address once it is listed in their ${POLICY} policy.`,
      ],
    ],
  },
  ko: {
    title: 'AX Copilot은 보안 주소에서만 실행됩니다',
    why: `${location.origin} 같은 일반 http:// 주소에서는 브라우저가 폴더 접근, 잠금, 오프라인 기능을 막습니다.`,
    ways: [
      ['주소를 전달받았다면', '담당자에게 https:// 주소를 요청하거나 이 화면을 보여 주세요.'],
      ['내 컴퓨터에서 실행했다면', '주소의 호스트 이름을 localhost로 바꿔서 여세요.'],
      [
        '관리자라면',
        `같은 파일을 HTTPS로 제공하세요. 그 전까지는 회사에서 관리하는 Chrome과 Edge의 ${POLICY} 정책에 이 주소를 추가하면 쓸 수 있습니다.`,
      ],
    ],
  },
});

function Advice({ language, heading: Heading }: { language: Language; heading: 'h1' | 'h2' }) {
  const t = messages[language];
  return (
    <section className="stack" lang={language}>
      <Heading>{t.title}</Heading>
      <p className="muted">{t.why}</p>
      <dl className="card stack">
        {t.ways.map(([who, what]) => (
          <div key={who}>
            <dt className="field-label">{who}</dt>
            <dd className="muted">{what}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

/** In both languages, since no setting can be kept here, and the page is often passed on to someone else. */
export function Insecure() {
  const language = useLanguage();
  return (
    <main className="home insecure stack">
      <LockOpen className="toned" data-tone="warn" />
      <Advice language={language} heading="h1" />
      <Advice language={language === 'ko' ? 'en' : 'ko'} heading="h2" />
    </main>
  );
}
