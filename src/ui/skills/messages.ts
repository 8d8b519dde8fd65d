import { defineMessages } from '../i18n/language.ts';

export const messages = defineMessages({
  en: {
    title: 'Skills',
    intro: 'A skill is a set of steps for one job. The model picks one when it fits, or you start it by typing /name.',
    search: 'Search skills',
    folder: 'Folder',
    noFolder: 'No folder',
    create: 'New skill',
    importFolder: 'Import a folder',
    importZip: 'Import a ZIP',
    imported: (added: number) => `Skills imported: ${added}`,
    noneImported: 'No SKILL.md was found there. Choose a folder or a ZIP that holds one.',
    replaceTitle: 'Replace your skills of the same name?',
    replace: 'Replace',
    noMatch: 'No skill matches',
    noMatchAdvice: 'Try other words, or write a skill of your own.',
    sources: { user: 'Yours', folder: 'In this folder', 'built-in': 'Built in' },
    broken: 'Broken',
    shadowed: 'Replaced by another of this name',
    typedOnly: 'Only by /name',
    modelOnly: 'Only by the model',
    use: (name: string) => `Use ${name}`,
    edit: (name: string) => `Edit ${name}`,
    remove: (name: string) => `Delete ${name}`,
    removeConfirm: 'Delete',
    removeWarning: 'The skill and its files are deleted from this browser. This cannot be undone.',
    locked: 'Your administrator decides which skills are on.',
    save: 'Save',
    cancel: 'Cancel',
    savedAs: {
      user: 'Kept in this browser, and in its backups.',
      folder: 'Saving changes the file in the folder.',
      'built-in': 'Saving makes your own copy, which takes the built-in one’s place until you delete it.',
    },
    files: 'Files',
    template: `---
name: my-skill
description: What it does, and when to use it.
allowed-tools: Read Glob Grep Write Edit
---

1. The first step, for $ARGUMENTS.

## Check

How to tell that the result is right.
`,
    problems: {
      unreadable: (detail: string) => `The fields between the --- lines cannot be read. ${detail}`,
      unclosed: () => 'The fields at the top have no closing --- line. Add one under them.',
      'too-long': (most: string) => `It is over ${most} characters long. Move detail to files beside it.`,
      empty: () => 'It has no instructions, or is not text. Write the steps under the fields.',
      'bad-name': (name: string) => `“${name}” cannot be a name. Use up to 64 letters, digits and hyphens.`,
      'no-description': () => 'It has no description, so the model sees only its first line.',
      'unknown-tool': (tool: string) => `There is no tool ${tool} here. That entry has no effect.`,
      'old-tool': (change: string) => `A tool goes by another name here, and is taken as that: ${change}`,
      ignored: (field: string) => `The field ${field} is not supported, and has no effect.`,
      taken: (name: string) => `You already have a skill named ${name}. Choose another name.`,
    },
  },
  ko: {
    title: '스킬',
    intro:
      '스킬은 한 가지 일의 작업 절차입니다. 모델이 알맞은 스킬을 고르며, /이름을 입력해 직접 시작할 수도 있습니다.',
    search: '스킬 검색',
    folder: '폴더',
    noFolder: '폴더 없음',
    create: '새 스킬',
    importFolder: '폴더 가져오기',
    importZip: 'ZIP 가져오기',
    imported: (added) => `스킬 ${added}개를 가져왔습니다`,
    noneImported: 'SKILL.md를 찾지 못했습니다. 이 파일이 든 폴더나 ZIP을 선택하세요.',
    replaceTitle: '이름이 같은 내 스킬을 바꿀까요?',
    replace: '바꾸기',
    noMatch: '일치하는 스킬이 없습니다',
    noMatchAdvice: '다른 낱말로 검색하거나 새 스킬을 만들어 보세요.',
    sources: { user: '내 스킬', folder: '이 폴더의 스킬', 'built-in': '기본 제공' },
    broken: '오류',
    shadowed: '같은 이름의 다른 스킬이 우선함',
    typedOnly: '/이름으로만 실행',
    modelOnly: '모델만 실행',
    use: (name) => `${name} 사용`,
    edit: (name) => `${name} 편집`,
    remove: (name) => `${name} 삭제`,
    removeConfirm: '삭제',
    removeWarning: '이 브라우저에서 스킬과 딸린 파일을 삭제합니다. 되돌릴 수 없습니다.',
    locked: '스킬 사용 여부는 관리자가 정합니다.',
    save: '저장',
    cancel: '취소',
    savedAs: {
      user: '이 브라우저에 저장되며 백업에도 포함됩니다.',
      folder: '저장하면 폴더의 파일이 바뀝니다.',
      'built-in': '저장하면 내 사본이 만들어지고, 삭제할 때까지 기본 스킬 대신 쓰입니다.',
    },
    files: '딸린 파일',
    template: `---
name: my-skill
description: 무엇을 하는 스킬이고 언제 쓰는지 적습니다.
allowed-tools: Read Glob Grep Write Edit
---

1. $ARGUMENTS에 대해 가장 먼저 할 일을 적습니다.

## 확인

결과가 맞는지 확인하는 방법을 적습니다.
`,
    problems: {
      unreadable: (detail) => `--- 줄 사이의 항목을 읽을 수 없습니다. ${detail}`,
      unclosed: () => '맨 위 항목을 닫는 --- 줄이 없습니다. 항목 아래에 추가하세요.',
      'too-long': (most) => `${most}자를 넘습니다. 자세한 내용은 별도 파일로 옮기세요.`,
      empty: () => '지침이 없거나 텍스트 파일이 아닙니다. 항목 아래에 절차를 적으세요.',
      'bad-name': (name) => `쓸 수 없는 이름입니다: “${name}”. 글자, 숫자, 하이픈으로 64자까지 쓸 수 있습니다.`,
      'no-description': () => 'description이 없어 모델에게 본문 첫 줄만 보입니다.',
      'unknown-tool': (tool) => `없는 도구여서 효과가 없습니다: ${tool}`,
      'old-tool': (change) => `도구 이름이 달라 바꾸어 적용합니다: ${change}`,
      ignored: (field) => `${field} 항목은 지원하지 않아 효과가 없습니다.`,
      taken: (name) => `${name} 스킬이 이미 있습니다. 다른 이름을 쓰세요.`,
    },
  },
});
