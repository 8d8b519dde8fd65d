import { FILES, type Reading } from './reading.ts';
import { FILE } from './statements.ts';

/** "Do and", which is past only if its sentence ends so. */
const AND = '(?:고|고 나서),? (?=.*(?:[했었았였됐렸꿨쳤겼냈웠봤앴뒀]|함|완료))';
/** Not what was so only for a time, nor a cause or a supposition. */
const LASTING = '(?!던|더니|다가|을|기 때문)';
/** A bare noun, as in "a.js 수정", is as often a plan as a report. */
const DONE = `(?:을 |를 | ?처리)?(?:(?:했|하였|되었|됐|해 ?두었|해 ?뒀|해 ?놓았|해 ?드렸)${LASTING}|하${AND}|한 뒤|한 후|함|됨| ?완료)`;
const KEPT = ' ?(?:두었|뒀|놓았|드렸)';

const MADE = `(?:저장|생성|작성|정리|분리|추출)${DONE}|만들(?:었${LASTING}|어${KEPT}|${AND})|내보냈|(?:써|담아)${KEPT}|담았`;
const CHANGED = `(?:수정|변경|업데이트|갱신|패치|보완|편집|리팩[터토]링|재작성)${DONE}|고쳤|고치${AND}|고친 뒤|고쳐(?: 썼|${KEPT})|손봤|바로잡았|다듬었`;
const REMOVED = `(?:삭제|제거)${DONE}|지웠|지우${AND}|없앴`;
const MOVED = `(?:이동|변경)${DONE}|옮겼|옮기${AND}|바꿨|바꾸었|바꾸${AND}`;
/** What is done to a part of a file. */
const WORKED = `${CHANGED}|${REMOVED}|(?:추가|구현|반영|교체|적용|보강|조정|개선|입력|정정)${DONE}|넣었|바꿨|바꾸었|올렸|늘렸|줄였|걷어 ?냈|채웠|덧붙였|(?:넣|바꾸|올리)${AND}`;

/** The speaker is left out, so a clause with a subject or a topic of its own is about someone else. */
const SPEAKER = String.raw`(?<!(?:[^\s⟧](?<!추|같|없|제)[이가은는]|께서|[^\s⟧]에서) (?:(?![어아해여]서 |므로 |때문에 ).)*)`;
const NAMED = `${SPEAKER}${FILES}\\)? ?(?:파일)?`;
/** Any other word between a file and its verb may be what the verb is about. */
const HOW = String.raw`(?:(?:새로|신규|모두|함께|다시|직접|이번에|(?:그에|이에) 맞게|\S+하신 대로|\S+적으로|(?:\S+ ){1,2}(?:방식|형식|가지)으?로) )*`;
const WHOLE = `${NAMED}(?:[을를도이가은는])? ${HOW}`;
/** Words about a part of a file, with no subject and no end of a clause among them. */
const PART = String.raw`(?:(?:[^\s⟦]*[^\s⟦이가은는고며서]|추가|같이|없이|죽은|맞는) (?<!(?:참고해|맞춰|따라|읽어) )){0,7}`;

export const KOREAN: Reading[] = [
  [`${WHOLE}(?:${MADE}|(?<=새로 )추가${DONE})`, 'exists'],
  [`${WHOLE}(?:${CHANGED})`, 'changed'],
  [`${WHOLE}(?:${REMOVED})`, 'removed'],
  [`${NAMED}(?:으?로|에|이?라는 이름으로) (?:\\S+ ){0,2}(?:${MADE})`, 'exists'],
  [`(?:(?:${MADE})\\S*|^(?:결과|출력|산출)(?:물| 파일)?): ${FILES}`, 'exists'],
  [`(?:방금|새로) (?:작성한|만든|생성한) ${FILES}`, 'exists'],
  [`${NAMED}(?:[을를]|의 이름을) ${FILE}으?로 (?:이름을 )?(?:${MOVED})`, 'removed'],
  [`${SPEAKER}${FILE}(?:[을를]|의 이름을) (${FILE})으?로 (?:이름을 )?(?:${MOVED}|(?:복사|변환)${DONE})`, 'exists'],
  [`${NAMED}(?:의|에|에서) ${PART}(?:${WORKED})`, 'changed', true],
];
