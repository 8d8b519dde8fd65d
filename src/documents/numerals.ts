const ALPHABETS = {
  letter: 'abcdefghijklmnopqrstuvwxyz',
  capital: 'ABCDEFGHIJKLMNOPQRSTUVWXYZ',
  syllable: '가나다라마바사아자차카타파하',
  jamo: 'ㄱㄴㄷㄹㅁㅂㅅㅇㅈㅊㅋㅌㅍㅎ',
  circled: '①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳',
  circledLetter: 'ⓐⓑⓒⓓⓔⓕⓖⓗⓘⓙⓚⓛⓜⓝⓞⓟⓠⓡⓢⓣⓤⓥⓦⓧⓨⓩ',
  circledCapital: 'ⒶⒷⒸⒹⒺⒻⒼⒽⒾⒿⓀⓁⓂⓃⓄⓅⓆⓇⓈⓉⓊⓋⓌⓍⓎⓏ',
  circledSyllable: '㉮㉯㉰㉱㉲㉳㉴㉵㉶㉷㉸㉹㉺㉻',
  circledJamo: '㉠㉡㉢㉣㉤㉥㉦㉧㉨㉩㉪㉫㉬㉭',
  korean: '일이삼사오육칠팔구',
  hanja: '一二三四五六七八九',
  circledHanja: '㊀㊁㊂㊃㊄㊅㊆㊇㊈㊉',
};
const ROMAN_ONES = ['', 'I', 'II', 'III', 'IV', 'V', 'VI', 'VII', 'VIII', 'IX'];

export type Numerals = keyof typeof ALPHABETS | 'digit' | 'twoDigits' | 'roman' | 'smallRoman' | 'none';

/** An item's number as it prints. Past the end of an alphabet, it is in digits. */
export function numeral(count: number, kind: Numerals = 'digit'): string {
  if (kind === 'none') return '';
  if (kind === 'digit' || kind === 'twoDigits') return String(count).padStart(kind === 'digit' ? 1 : 2, '0');
  if (kind !== 'roman' && kind !== 'smallRoman') return ALPHABETS[kind][count - 1] ?? String(count);
  const roman = count > 0 && count < 40 ? 'X'.repeat(Math.floor(count / 10)) + ROMAN_ONES[count % 10] : String(count);
  return kind === 'roman' ? roman : roman.toLowerCase();
}
