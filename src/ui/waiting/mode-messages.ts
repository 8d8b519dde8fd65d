import { defineMessages } from '../i18n/language.ts';

/** The permission modes. */
export const messages = defineMessages({
  en: {
    default: { name: 'Ask first', hint: 'Shows each change before it is made' },
    acceptEdits: { name: 'Accept edits', hint: 'Changes files unasked; asks before reaching outside' },
    plan: { name: 'Plan', hint: 'Changes nothing until you approve a plan' },
    dontAsk: { name: 'Rules only', hint: 'Refuses whatever no rule allows' },
    bypassPermissions: { name: 'Allow all', hint: 'Asks nothing, unless a rule says so' },
  },
  ko: {
    default: { name: '먼저 확인', hint: '바꾸기 전에 변경 내용을 보여 줍니다' },
    acceptEdits: { name: '수정 자동 승인', hint: '파일은 바로 바꾸고, 외부 호출만 확인합니다' },
    plan: { name: '계획', hint: '계획을 승인할 때까지 아무것도 바꾸지 않습니다' },
    dontAsk: { name: '규칙만 허용', hint: '규칙이 허용하지 않은 작업은 거부합니다' },
    bypassPermissions: { name: '모두 허용', hint: '규칙에 걸리지 않으면 묻지 않습니다' },
  },
});
