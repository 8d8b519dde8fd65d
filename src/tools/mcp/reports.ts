import { SaxesParser } from 'saxes';
import { LIMITS } from '../../agent/limits.ts';
import type { Report, TestResult } from '../../agent/log/records.ts';

interface Element {
  name: string;
  attributes: Record<string, string | undefined>;
  children: Element[];
  text: string;
}

const ROOT = /<(testsuites|testsuite|TestRun)[\s>/]/g;
const ROOT_CLOSED = Symbol('root closed');

/** The element that starts the text, as far as it is well formed. Whatever follows it is left unread. */
function readElement(xml: string): { root?: Element; closed: boolean; length: number } {
  const parser = new SaxesParser();
  const open: Element[] = [];
  let root: Element | undefined;
  parser.on('opentag', ({ name, attributes }) => {
    const element = { name, attributes, children: [], text: '' };
    open.at(-1)?.children.push(element);
    open.push(element);
    root ??= element;
  });
  const addText = (text: string) => {
    const element = open.at(-1);
    if (element) element.text += text;
  };
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('closetag', () => {
    open.pop();
    if (!open.length) throw ROOT_CLOSED;
  });
  let closed = false;
  try {
    parser.write(xml);
  } catch (stop) {
    closed = stop === ROOT_CLOSED;
  }
  return { root, closed, length: parser.position };
}

const named = (element: Element, name: string): Element[] =>
  element.name === name ? [element] : element.children.flatMap((child) => named(child, name));

const shortened = (...parts: (string | undefined)[]) =>
  [...new Set(parts.map((part) => part?.trim()).filter(Boolean))].join('\n').slice(0, LIMITS.testMessageCharacters);

type Findings = Pick<Report, 'tests' | 'complete'>;

function readJUnit(root: Element): Findings {
  const tests = named(root, 'testcase').map(({ attributes, children }): TestResult => {
    const test = { file: attributes.file ?? attributes.classname ?? '', name: attributes.name ?? '' };
    const fault = children.find(({ name }) => name === 'failure' || name === 'error');
    if (fault) return { ...test, status: 'failed', message: shortened(fault.attributes.message, fault.text) };
    const skipped =
      children.some(({ name }) => name === 'skipped') || /notrun|disabled|skipped/.test(attributes.status ?? '');
    return { ...test, status: skipped ? 'skipped' : 'passed' };
  });
  const tops = root.attributes.tests === undefined ? named(root, 'testsuite') : [root];
  const declared = (count: string) => tops.reduce((sum, { attributes }) => sum + (Number(attributes[count]) || 0), 0);
  const hidesFault = declared('failures') + declared('errors') > 0 && tests.every(({ status }) => status !== 'failed');
  return { tests, complete: tests.length >= declared('tests') && !hidesFault };
}

const TRX_STATUS: Record<string, TestResult['status']> = {
  Passed: 'passed',
  NotExecuted: 'skipped',
  Inconclusive: 'skipped',
};

function readTrx(root: Element): Findings {
  const classes = new Map(
    named(root, 'UnitTest').map((test) => [test.attributes.id, named(test, 'TestMethod')[0]?.attributes.className]),
  );
  const tests = named(root, 'UnitTestResult').map((result): TestResult => {
    const { testId, testName = '', outcome = '' } = result.attributes;
    const test = { file: classes.get(testId) ?? '', name: testName };
    const status = TRX_STATUS[outcome] ?? 'failed';
    if (status !== 'failed') return { ...test, status };
    const [message, stack] = ['Message', 'StackTrace'].map((name) => named(result, name)[0]?.text);
    return { ...test, status, message: shortened(message ?? outcome, stack) };
  });
  // A test host that crashed leaves a run marked as failed, with nothing but passed tests in it.
  const outcome = named(root, 'ResultSummary')[0]?.attributes.outcome ?? '';
  const explained = outcome === 'Failed' && tests.some(({ status }) => status === 'failed');
  return { tests, complete: explained || /^(Completed|Passed)$/.test(outcome) };
}

/** The JUnit and TRX reports that stand anywhere in a text, such as a build's log. Those of one format become one. */
export function parseReports(text: string): Pick<Report, 'runner' | 'tests' | 'complete'>[] {
  const found = new Map<string, Findings[]>();
  const roots = new RegExp(ROOT);
  for (let match = roots.exec(text); match; match = roots.exec(text)) {
    const { root, closed, length } = readElement(text.slice(match.index));
    const runner = match[1] === 'TestRun' ? 'trx' : 'junit';
    const { tests = [], complete = false } = root ? (runner === 'trx' ? readTrx : readJUnit)(root) : {};
    const parts = found.get(runner) ?? [];
    parts.push({ tests, complete: complete && closed });
    found.set(runner, parts);
    roots.lastIndex = match.index + Math.max(length, 1);
  }
  return [...found].map(([runner, parts]) => ({
    runner,
    tests: parts.flatMap(({ tests }) => tests),
    complete: parts.every(({ complete }) => complete),
  }));
}
