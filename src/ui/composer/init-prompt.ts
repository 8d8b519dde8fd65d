import { defineMessages } from '../i18n/language.ts';

/** What `/init` asks for. It shows in the transcript as the user's message, and so is in their language. */
export const initPrompt = defineMessages({
  en: `Look through this folder, then write AGENTS.md: the notes that you will be given at the start of every session here.
- Say what the folder is for, where things are, how work is checked, and which conventions its files follow.
- Write only what the files show. Run a command before you list it, and say so if it cannot run here.
- Keep it under 60 lines, with no secrets and no general advice.
- If AGENTS.md or CLAUDE.md exists, improve that file, and keep what people wrote in it.`,
  ko: `이 폴더를 살펴본 뒤 AGENTS.md를 작성해 주세요. 이 폴더에서 세션을 시작할 때마다 전달되는 안내문입니다.
- 폴더의 용도, 파일 구성, 결과를 확인하는 방법, 파일들이 따르는 규칙을 적어 주세요.
- 파일에서 확인한 내용만 적어 주세요. 명령은 실행해 본 뒤에 적고, 여기서 실행할 수 없으면 그렇다고 밝혀 주세요.
- 60줄 이내로 쓰고, 비밀 정보와 일반적인 조언은 넣지 마세요.
- AGENTS.md나 CLAUDE.md가 이미 있으면 사람이 쓴 내용을 유지하면서 그 파일을 보완해 주세요.`,
});
