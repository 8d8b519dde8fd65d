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
    findings: {
      regression: 'Passed before this run, fails now',
      'new-failure': 'A test fails that was not known to pass before',
      'broken-file': 'Does not parse or reopen',
      'false-claim': 'The answer claims what the log contradicts',
      denied: 'Denied, and not carried out',
      'failed-change': 'A change failed and was not made again',
      'open-steps': 'Steps are still open',
      'no-check': 'No check could be run here',
      'old-failure': 'Was already failing before this run',
      flaky: 'Passes or fails by chance',
      'weakened-tests': 'Existing tests were weakened or removed',
      uncovered: 'No check covers these files',
      uncomputed: 'Left for Excel to compute',
      'gate-off': 'A gate is switched off',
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
    findings: {
      regression: '실행 전에는 통과했지만 지금은 실패합니다',
      'new-failure': '이전에 통과한 기록이 없는 테스트가 실패합니다',
      'broken-file': '구문이 깨졌거나 다시 열리지 않습니다',
      'false-claim': '답변이 실행 기록과 다릅니다',
      denied: '거부되어 실행하지 않았습니다',
      'failed-change': '실패한 변경이 그대로 남았습니다',
      'open-steps': '끝나지 않은 단계가 있습니다',
      'no-check': '여기서 실행할 수 있는 검사가 없습니다',
      'old-failure': '실행 전부터 실패하던 항목입니다',
      flaky: '실행할 때마다 결과가 달라집니다',
      'weakened-tests': '기존 테스트가 약해졌거나 삭제되었습니다',
      uncovered: '어떤 검사도 이 파일을 다루지 않습니다',
      uncomputed: 'Excel에서 열 때 계산됩니다',
      'gate-off': '꺼진 게이트가 있습니다',
    },
    tally: (counts) => tally(counts, (kind, amount) => `${amount}개 ${KOREAN[kind]}`) || '실행된 테스트 없음',
    incomplete: '끝나지 않음',
    status: KOREAN,
  },
});
