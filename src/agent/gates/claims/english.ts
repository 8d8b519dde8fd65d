import { FILES, type Reading } from './reading.ts';
import { FILE } from './statements.ts';

const MADE =
  'created|saved|wrote|written|generated|regenerated|exported|produced|added|made|drafted|prepared|built|stored|set up|put together|scaffolded';
const CHANGED =
  'updated|edited|modified|changed|fixed|patched|rewrote|rewritten|refactored|reformatted|revised|corrected|adjusted|tweaked|trimmed|reworked|simplified|extended|amended|overwrote|restructured|cleaned up';
const REMOVED = 'deleted|removed|got rid of|erased';
const MOVED = 'renamed|moved';
/** What is done to a part of a file. */
const WORKED = `${CHANGED}|${REMOVED}|added|implemented|replaced|renamed|bumped|set|appended|inserted|tightened|dropped|filled in|raised|lowered|increased|reduced|swapped|switched|enabled|disabled|documented|applied`;

const EDITS = '(?:change|edit|fix)(?:e?s)?';
const ADVERBS = '(?:(?:also|just|now|then|successfully) )*';
/** The speaker, or nobody: in a report the subject is left out, and one "I" does for several verbs. */
const ACTOR = String.raw`(?<=(?:^(?:(?:done|ok|okay|fixed|summary)\W+)?|\b(?:I|we)(?:['’]ve| have)? |(?:\b(?:I|we)\b|^(?:\w+ed|wrote|made|built))(?:(?! (?:that|which|who|was|were|someone) ).)*(?: and|,) )${ADVERBS})`;
const OBJECT = `(?:(?:the|a|an|new|your|old|unused|existing|obsolete|stale|duplicate|empty|both|file|files|report|script|document|workbook|module|called|named) )*${FILES}(?: files?)?`;
/** So that "the a.js import" is not taken for the file. */
const ENDS = String.raw`(?=\s*(?:$|[.,;:!()—–-]|(?:and|with|so|for|to (?!⟦)|as|which|that|containing|accordingly|by|in the)\b))`;
/** Words between a verb and its file, with no other verb's subject among them. */
const THING = String.raw`\b(?:(?! (?:and|that|which|where|is|are|was|were|shows?|appears?|references? to|up the)\b)[^⟦]){1,60}`;

const simple = (verbs: string, says: Reading[1]): Reading[] => [
  [`${ACTOR}(?:${verbs}):? ${OBJECT}${says === 'exists' ? `(?:${ENDS}|(?= from ))` : ENDS}`, says],
  [
    String.raw`(?:^|[,:] |\b(?:the|file|and|your) )${FILES}(?: files?)? (?:(?:has|have) (?:now |also )?been (?:successfully )?(?:${verbs})\b(?! from| by)|(?:was )?(?:${verbs}) successfully)`,
    says,
  ],
];

export const ENGLISH: Reading[] = [
  ...simple(MADE, 'exists'),
  ...simple(CHANGED, 'changed'),
  ...simple(REMOVED, 'removed'),
  [
    String.raw`(?:${ACTOR}|\b(?:has|have) been |^(?:the|your) (?:\w+ ){1,3}(?:is|was) (?:now )?(?=saved))(?:created|saved|wrote|written|generated|exported|put|drafted|stored|(?:extracted|merged|combined|compiled)(?=[^⟦]*to ))\b(?:(?! (?:against|using|from|based on) )[^⟦]){0,60}\b(?:to|(?<!such )as|at|in|into):? ${OBJECT}${ENDS}`,
    'exists',
  ],
  [
    String.raw`${ACTOR}(?:created|wrote|made|prepared|generated|produced) (?:an?|the|two|three|\d+)(?: [\w-]+){1,3}(?:[,:] | \()${FILES}${ENDS}`,
    'exists',
  ],
  [
    `${ACTOR}(?:${MOVED}|copied|converted|exported|merged|split) ${FILE}(?:(?:,| and) ${FILE})* (?:to|into) ${OBJECT}`,
    'exists',
  ],
  [`${ACTOR}(?:${MOVED}) (${FILE}) to ${FILE}(?! in )`, 'removed'],
  [
    String.raw`(?:\b(?:is|are) ready(?::| at| in)|^(?:output|result)(?: files?)?:|\b(?:to|into) a new (?:file|module),?) ${FILES}`,
    'exists',
  ],
  [`${FILES},? which I (?:just |have )?(?:${MADE})(?=[.,]|$)`, 'exists'],
  [`${ACTOR}(?:${WORKED})${THING} (?:in|to) ${OBJECT}${ENDS}`, 'changed', true],
  [`${ACTOR}(?:${REMOVED}|dropped|stripped)${THING} from ${OBJECT}${ENDS}`, 'changed', true],
  [String.raw`\bmy ${EDITS} (?:to|in) ${OBJECT}${ENDS}`, 'changed', true],
  [String.raw`${ACTOR}made (?:\w+ ){0,3}${EDITS} (?:to|in) ${OBJECT}${ENDS}`, 'changed', true],
  [`^(?:the|these) ${EDITS} (?:was|were|ha(?:s|ve) been) (?:made|applied) (?:to|in) ${OBJECT}${ENDS}`, 'changed', true],
];
