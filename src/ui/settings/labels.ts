import { SETTINGS, type SettingPath } from '../../agent/settings/paths.ts';
import { useLanguage } from '../i18n/language.ts';

/** The English name, the Korean name and the Korean description. The English description is the schema's. */
const LABELS: Record<SettingPath, [string, string, string]> = {
  mode: [
    'Network mode',
    '네트워크 모드',
    '내부 모드에서는 직접 입력한 주소에만 접속합니다. 외부 모드는 WebFetch와, 신뢰한 폴더가 지정한 주소를 추가합니다.',
  ],
  extraOrigins: [
    'Further origins',
    '추가로 허용할 주소',
    '폴더의 훅과 서버, 로그인 서비스처럼 추가로 접속을 허용할 주소입니다.',
  ],
  models: ['Models', '모델', '세션에서 쓸 수 있는 모델입니다.'],
  model: ['Default model', '기본 모델', '새 세션에서 쓸 모델입니다. 정하지 않으면 첫 번째 모델을 씁니다.'],
  fallbackModel: ['Fallback model', '대체 모델', '다시 시도해도 응답이 없을 때 대신 쓸 모델입니다.'],
  'permissions.defaultMode': ['Permission mode', '권한 모드', '해당하는 규칙이 없을 때의 동작입니다.'],
  'permissions.disableBypassPermissionsMode': [
    'Forbid “Allow all”',
    '‘모두 허용’ 금지',
    '어떤 세션이나 훅도 이 모드를 쓸 수 없게 합니다.',
  ],
  'permissions.allow': ['Allow', '허용', '묻지 않고 실행합니다.'],
  'permissions.ask': ['Ask', '확인', '실행하기 전에 항상 묻습니다.'],
  'permissions.deny': ['Deny', '거부', '어떤 경우에도 실행하지 않습니다.'],
  hooks: ['Hooks', '훅', '이벤트가 일어날 때 실행할 명령, HTTP 요청 또는 프롬프트입니다.'],
  mcpServers: ['MCP servers', 'MCP 서버', '도구, 리소스, 프롬프트를 제공하는 서버입니다.'],
  disabledTools: ['Disabled tools', '사용하지 않을 도구', '모델에게 제공하지도, 실행하지도 않는 도구입니다.'],
  disabledSkills: ['Disabled skills', '사용하지 않을 스킬', '모델에게 제공하지도, 실행하지도 않는 스킬입니다.'],
  checks: ['Checks', '검사', '근거로 인정할 명령이나 MCP 도구입니다. 비워 두면 프로젝트에서 찾아냅니다.'],
  'gates.ExecutionSuccessGate': [
    'Execution gate',
    '실행 게이트',
    '실패한 변경, 거부된 작업, 남은 단계가 없는지 확인합니다.',
  ],
  'gates.CodeQualityGate': [
    'Code quality gate',
    '코드 품질 게이트',
    '바뀐 파일에 문법 오류가 없고 검사를 통과하는지 확인합니다.',
  ],
  'gates.TerminalEvidenceGate': ['Evidence gate', '근거 게이트', '답변이 기록과 일치하는지 확인합니다.'],
  repair: ['Repair tool calls', '도구 호출 교정', '형식은 틀렸지만 뜻이 분명한 호출을 바로잡아 실행합니다.'],
  legacyEncoding: ['Legacy encoding', '기존 인코딩', 'UTF-8도 UTF-16도 아닌 텍스트의 인코딩입니다.'],
  python: ['Python', 'Python', '샌드박스에서 python3를 실행할 수 있게 합니다.'],
  sharing: ['Sharing', '공유', '세션을 공유하고 내보낼 수 있게 합니다.'],
  notifications: ['Notifications', '알림', '다른 창을 보는 동안 작업이 끝나거나 답을 기다리면 알려 줍니다.'],
  language: ['Language', '언어', '화면에 표시할 언어입니다.'],
  theme: ['Theme', '테마', '화면의 색상입니다.'],
};

/** Where the schema's description names a value as JSON has it, and the screen has a label for that. */
const ENGLISH_HINTS: Partial<Record<SettingPath, string>> = {
  mode: 'Internal reaches only the addresses that you entered. External adds WebFetch, and those of a trusted folder.',
  model: 'The model for new sessions.',
  fallbackModel: 'The model to use when retries run out.',
  'permissions.disableBypassPermissionsMode': 'Keeps every session and hook out of that mode.',
  notifications: 'Tells you when a run in the background ends or needs an answer.',
};

export const settingLabels = Object.entries(LABELS).map(([path, [en, ko]]) => ({ path, label: { en, ko } }));

export function useLabel(path: SettingPath): { label: string; hint: string } {
  const [english, label, hint] = LABELS[path];
  return useLanguage() === 'ko'
    ? { label, hint }
    : { label: english, hint: ENGLISH_HINTS[path] ?? SETTINGS[path].description?.replaceAll('`', '') ?? '' };
}
