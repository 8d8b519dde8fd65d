import { defineMessages } from '../i18n/language.ts';

export const messages = defineMessages({
  en: {
    ready: 'A new version is ready. Updating reloads every tab of the app.',
    update: 'Update',
    later: 'Later',
    offline: 'Offline use',
    partly: (size: string) =>
      `The app, the shell and Node work without its host. Python, TypeScript, document formats and fonts are kept when first used; ${size} are not here yet.`,
    wholly: 'Everything is available offline.',
    keepAll: 'Make everything available offline',
    failed: 'Some parts could not be saved. Check the connection and the free space, then try again.',
    unavailable: 'This page has no service worker, so it needs its host to start.',
  },
  ko: {
    ready: '새 버전이 준비되었습니다. 업데이트하면 앱의 모든 탭을 새로 고칩니다.',
    update: '업데이트',
    later: '나중에',
    offline: '오프라인 사용',
    partly: (size) =>
      `앱과 셸, Node는 호스트에 연결하지 않아도 동작합니다. Python, TypeScript, 문서 형식, 글꼴은 처음 쓸 때 저장하며, 아직 받지 않은 용량은 ${size}입니다.`,
    wholly: '모든 기능을 오프라인에서 쓸 수 있습니다.',
    keepAll: '모든 기능을 오프라인용으로 저장',
    failed: '일부를 저장하지 못했습니다. 연결 상태와 남은 공간을 확인한 뒤 다시 시도하세요.',
    unavailable: '서비스 워커를 쓸 수 없어, 앱을 열 때마다 호스트에 연결해야 합니다.',
  },
});
