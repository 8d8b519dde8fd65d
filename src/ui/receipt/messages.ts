import type { Receipt } from '../../agent/log/records.ts';
import { defineMessages } from '../i18n/language.ts';

export type Tally = Receipt['checks'][number]['after'];

function tally({ passed, failed, skipped }: Tally, word: (kind: keyof Tally, amount: number) => string): string {
  const kinds = Object.entries({ failed, passed, skipped }) as [keyof Tally, number][];
  return kinds.flatMap(([kind, amount]) => (amount > 0 ? word(kind, amount) : [])).join(', ');
}

const KOREAN = { passed: '통과', failed: '실패', skipped: '건너뜀' };

export const messages = defineMessages({
  en: {
    verdicts: {
      verified: 'Verified',
      answered: 'Answered',
      unverified: 'Not verified',
      blocked: 'Blocked',
      failed: 'Failed',
      stuck: 'Stuck',
      error: 'Error',
      cancelled: 'Stopped',
    },
    tally: (counts: Tally) => tally(counts, (kind, amount) => `${amount} ${kind}`) || 'No tests ran',
    incomplete: 'Did not finish',
    status: { passed: 'Passed', failed: 'Failed', skipped: 'Skipped' },
  },
  ko: {
    verdicts: {
      verified: '검증됨',
      answered: '답변 완료',
      unverified: '검증 안 됨',
      blocked: '차단됨',
      failed: '실패',
      stuck: '진행 막힘',
      error: '오류',
      cancelled: '중지됨',
    },
    tally: (counts) => tally(counts, (kind, amount) => `${amount}개 ${KOREAN[kind]}`) || '실행된 테스트 없음',
    incomplete: '끝나지 않음',
    status: KOREAN,
  },
});
