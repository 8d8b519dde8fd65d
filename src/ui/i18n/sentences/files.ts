/** Files and folders, and the limits on them. */
export const FILE_SENTENCES = {
  'Nothing was changed.': '아무것도 바뀌지 않았습니다.',
  'Nothing was rewound.': '아무것도 되돌리지 않았습니다.',
  'Nothing was rewound, since {} changed outside this session. Set overwrite to true to lose those changes, or to false to keep them.':
    '이 세션 밖에서 바뀐 파일이 있어 되돌리지 않았습니다: {1}',
  'Nothing was imported: {} points outside the folder.': '{1} 경로가 폴더 밖을 가리켜 아무것도 가져오지 않았습니다.',
  'The folder of this session is no longer in the list.': '이 세션의 폴더가 목록에 없습니다.',
  'Open it again.': '다시 여세요.',
  'The folder {} was moved or deleted.': '{1} 폴더가 옮겨졌거나 삭제되었습니다.',
  'Put it back, or open it in its new place.': '제자리에 돌려놓거나 새 위치에서 여세요.',
  'The browser needs your permission for the folder {} again.': '{1} 폴더에 대한 브라우저 권한이 다시 필요합니다.',
  'Allow it, then resume.': '허용한 뒤 이어서 실행하세요.',
  'An image may be at most {} MB.': '이미지는 {1} MB까지 첨부할 수 있습니다.',
  'The ZIP does not open ({}).': 'ZIP 파일을 열 수 없습니다({1}).',
  'it unpacks to more than {} MB': '압축을 풀면 {1} MB를 넘습니다',
  'If it has a password, unpack it first.': '암호가 걸려 있다면 먼저 압축을 푸세요.',
  'The file is in {}, which has no {}.': '이 파일의 인코딩({1})으로는 {2} 문자를 저장할 수 없습니다.',
  'Write it another way.': '다른 문자로 바꿔 쓰세요.',
  'The content {} is no longer stored.': '내용({1})이 더 이상 저장되어 있지 않습니다.',
  'Could not write {}: {*}': '{1} 파일을 쓰지 못했습니다: {2}',
  'Could not read {}: {*}': '{1} 파일을 읽지 못했습니다: {2}',
  'it is read-only, or open in another program. Ask the user to close it, then try again.':
    '읽기 전용이거나 다른 프로그램에서 열려 있습니다. 닫은 뒤 다시 시도하세요.',
  'the browser does not allow that name. Choose another name or extension.':
    '브라우저가 허용하지 않는 이름입니다. 다른 이름이나 확장자를 쓰세요.',
  'the browser keeps that path from web pages. Ask the user to change it by hand.':
    '브라우저가 접근을 막는 경로입니다. 직접 수정하세요.',
  'it is gone, or it is a symbolic link, which the browser does not follow.':
    '파일이 없어졌거나, 브라우저가 따라가지 않는 심볼릭 링크입니다.',
  'another program is using or changing it. Try again.': '다른 프로그램이 사용하거나 바꾸는 중입니다. 다시 시도하세요.',
  'there is no room left on the disk.': '디스크에 남은 공간이 없습니다.',
  'the browser has no permission for the folder. Ask the user to open it again.':
    '브라우저에 폴더 권한이 없습니다. 폴더를 다시 여세요.',
  '{} is {}; the limit for a file is {}.': '{1} 파일은 {2}입니다. 파일 크기 한도는 {3}입니다.',
  '{} is too large to edit here: the limit is {} MB.':
    '{1} 파일은 너무 커서 여기서 편집할 수 없습니다. 한도는 {2} MB입니다.',
  '{} is not text, so it cannot be edited here.': '{1} 파일은 텍스트가 아니어서 여기서 편집할 수 없습니다.',
  '{} was changed by someone else meanwhile, so nothing was written. Read it again.':
    '그사이 {1} 파일이 다른 곳에서 바뀌어 아무것도 쓰지 않았습니다.',
  '{} was changed by someone else while it was in use. Read it again.':
    '사용하는 동안 {1} 파일이 다른 곳에서 바뀌었습니다.',
  '{} is outside the folder.': '{1} 경로는 폴더 밖에 있습니다.',
  'Only /workspace and /tmp can be written.': '/workspace와 /tmp에만 쓸 수 있습니다.',
  '{} does not exist.': '{1} 파일이 없습니다.',
  '{} is a directory.': '{1} 경로는 폴더입니다.',
  '{} is not a directory.': '{1} 경로는 폴더가 아닙니다.',
};
