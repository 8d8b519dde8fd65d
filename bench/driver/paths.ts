const WORDS = `invoice order customer report service handler model index config test view account payment ledger
보고서 회의록 계약서 매출 정산 주간 분기 견적서 인사 기획안 품의 고객`.split(/\s+/);
const EXTENSIONS = ['ts', 'java', 'md', 'txt', 'csv'];
const FILES_IN_DIRECTORY = 40;

/** Distinct paths of English and Korean words, the same each time. Every tenth name is decomposed, as on a Mac. */
export function madeUpPaths(count: number): string[] {
  const word = (number: number) => WORDS[Math.floor(number) % WORDS.length];
  return Array.from({ length: count }, (_, index) => {
    const directory = Math.floor(index / FILES_IN_DIRECTORY);
    const name = `${word(index * 7)}-${word(index / 3)}_${index}.${EXTENSIONS[index % EXTENSIONS.length]}`;
    const above = `${word(directory / 26)}/${word(directory)}/${word(directory * 5)}${directory}`;
    return `${above}/${index % 10 ? name : name.normalize('NFD')}`;
  });
}

/** What is typed, a step at a time. The Korean goes through each state that the input method shows. */
export const TYPED: Record<string, string[]> = {
  English: prefixes('invoice'),
  Korean: ['ㅂ', '보', '복', '보고', '보곳', '보고서'],
  initials: prefixes('ㅎㅇㄹ'),
  'Korean on the English layout': prefixes('qhrhtj'),
  'English on the Korean layout': ['ㅐ', 'ㅐㄱ', 'ㅐㄱㅇ', 'ㅐㄱㅇㄷ', 'ㅐㄱㅇㄷㄱ'],
  scattered: prefixes('ersnotd'),
  'a task': prefixes('report the order of tests'),
};

function prefixes(text: string): string[] {
  return [...text].map((_, index) => text.slice(0, index + 1)).filter((prefix) => !prefix.endsWith(' '));
}
