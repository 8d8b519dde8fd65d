import { count } from '../i18n/format.ts';
import { defineMessages } from '../i18n/language.ts';

export const messages = defineMessages({
  en: {
    title: 'Storage',
    space: 'Space',
    used: (usage: string, quota: string) => `${usage} of ${quota} used`,
    parts: { indexedDB: 'Sessions', fileSystem: 'Folders kept in the browser', caches: 'The app' },
    persistent: 'The browser will not clear this data by itself. Clearing site data still deletes it.',
    atRisk: 'The browser may delete your sessions when the disk runs low.',
    atRiskAdvice: 'Installing the app usually prevents that. A backup always brings them back.',
    askAgain: 'Ask the browser again',
    stillRefused: 'The browser refused again. Make a backup.',
    backUpLink: 'Back up',
    dismiss: 'Dismiss',
    free: 'Free unused content',
    freeHint: 'Deletes stored files and outputs that no session refers to.',
    freed: (size: string) => `Freed ${size}.`,
    nothingToFree: 'There was nothing to free.',
    busy: 'A run is under way. Try again when it has ended.',

    backup: 'Backup',
    backupHint:
      'One file holds every session, the folders kept in the browser, and your settings. It is not encrypted, so keep it where you keep the work itself.',
    keys: 'Include API keys',
    keysHint: 'Without them, you type them again after a restore.',
    download: 'Download a backup',
    restore: 'Restore from a file',
    restored: (sessions: number, folders: number) =>
      `Restored ${count(sessions, 'session')} and ${count(folders, 'folder')}. What was already here is unchanged.`,
    problems: {
      foreign: 'This file is not a backup from AX Copilot. Nothing was changed.',
      damaged: 'This backup is damaged or incomplete. Nothing was changed. Try an earlier one.',
      newer: 'A newer version of AX Copilot made this backup. Update the app, then try again.',
    },
    automatic: 'Back up automatically',
    automaticHint:
      'To a folder that you choose, every ten minutes while you work. The last three days’ files are kept.',
    lastBackup: (folder: string, moment: string) => `Last backup to “${folder}”: ${moment}`,
    automaticFailed: (folder: string) => `The automatic backup to “${folder}” has stopped.`,
    retry: 'Allow and back up',

    deleteTitle: 'Delete this session?',
    deleteText: (title: string) =>
      `${title ? `“${title}”` : 'The session'} and its stored file versions will be gone for good. The files in your folder stay as they are.`,
    delete: 'Delete',
    inConversations: 'In conversations',
    noHits: 'No conversation holds these words.',
  },
  ko: {
    title: '저장 공간',
    space: '사용량',
    used: (usage, quota) => `${quota} 중 ${usage} 사용`,
    parts: { indexedDB: '세션', fileSystem: '브라우저에 보관한 폴더', caches: '앱' },
    persistent: '브라우저가 이 데이터를 임의로 지우지 않습니다. 사이트 데이터를 직접 삭제하면 함께 지워집니다.',
    atRisk: '디스크 공간이 부족해지면 브라우저가 세션을 지울 수 있습니다.',
    atRiskAdvice: '앱을 설치하면 대개 막을 수 있고, 백업이 있으면 언제든 복원할 수 있습니다.',
    askAgain: '브라우저에 다시 요청',
    stillRefused: '브라우저가 다시 거부했습니다. 백업을 만들어 두세요.',
    backUpLink: '백업하기',
    dismiss: '닫기',
    free: '쓰지 않는 데이터 정리',
    freeHint: '어느 세션에서도 쓰지 않는 파일 사본과 출력을 지웁니다.',
    freed: (size) => `정리했습니다. 확보한 공간: ${size}`,
    nothingToFree: '정리할 데이터가 없습니다.',
    busy: '실행 중인 작업이 있습니다. 끝난 뒤 다시 시도하세요.',

    backup: '백업',
    backupHint:
      '모든 세션과 브라우저에 보관한 폴더, 설정을 파일 하나에 담습니다. 암호화하지 않으므로 업무 자료와 같은 수준으로 보관하세요.',
    keys: 'API 키 포함',
    keysHint: '포함하지 않으면 복원한 뒤 키를 다시 입력해야 합니다.',
    download: '백업 내려받기',
    restore: '파일에서 복원',
    restored: (sessions, folders) =>
      `세션 ${sessions}개와 폴더 ${folders}개를 복원했습니다. 기존 데이터는 그대로입니다.`,
    problems: {
      foreign: 'AX Copilot 백업 파일이 아닙니다. 아무것도 바꾸지 않았습니다.',
      damaged: '백업이 손상되었거나 일부가 빠져 있어 아무것도 바꾸지 않았습니다. 이전 백업으로 시도하세요.',
      newer: '더 새로운 버전에서 만든 백업입니다. 앱을 업데이트한 뒤 다시 시도하세요.',
    },
    automatic: '자동 백업',
    automaticHint: '작업하는 동안 10분마다 선택한 폴더에 백업합니다. 최근 3일치 파일을 보관합니다.',
    lastBackup: (folder, moment) => `“${folder}” 폴더에 마지막으로 백업한 때: ${moment}`,
    automaticFailed: (folder) => `“${folder}” 폴더로의 자동 백업이 멈췄습니다.`,
    retry: '허용하고 백업',

    deleteTitle: '세션을 삭제할까요?',
    deleteText: (title) =>
      `${title ? `“${title}”` : '이'} 세션과 저장된 파일 버전을 영구히 삭제합니다. 폴더의 파일은 그대로 둡니다.`,
    delete: '삭제',
    inConversations: '대화 내용에서 찾음',
    noHits: '이 검색어가 들어 있는 대화가 없습니다.',
  },
});
