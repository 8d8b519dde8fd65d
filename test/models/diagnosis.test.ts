import { describe, expect, it } from 'vitest';
import { listModels, testModel } from '../../src/models/diagnosis.ts';

const at = (baseUrl: string) =>
  ({ api: 'openai-chat', baseUrl, apiKey: 'sk-secret-123', name: 'm', stream: false }) as const;
const vantage = (fetch, rest = {}) => ({
  fetch: async (url, init) => fetch(String(url), init),
  pageIsHttps: false,
  isDenied: async () => false,
  ...rest,
});
const fail = () => Promise.reject(new TypeError('Failed to fetch'));
const refuse = (status, message) => () => Response.json({ error: { message } }, { status });
const reply = (message) => () => Response.json({ choices: [{ index: 0, message, finish_reason: 'stop' }] });

describe('listing a server’s models', () => {
  it('finds /v1 when it was left off, with the server’s kind and each context size', async () => {
    const data = [{ id: 'qwen', owned_by: 'vllm', max_model_len: 65_536 }];
    const fetch = (url) =>
      url === 'http://llm.test/v1/models' ? Response.json({ data }) : new Response('Not found', { status: 404 });
    expect(await listModels(vantage(fetch), at('http://llm.test/'))).toEqual({
      baseUrl: 'http://llm.test/v1',
      server: 'vllm',
      models: [{ name: 'qwen', contextTokens: 65_536 }],
    });
  });

  it.each([
    [
      'after_id=a',
      { data: [{ id: 'a' }], has_more: true, last_id: 'a' },
      { data: [{ id: 'b' }], has_more: false, last_id: 'b' },
    ],
    [
      'pageToken=x%2B',
      { models: [{ name: 'models/a' }], nextPageToken: 'x+' },
      { models: [{ name: 'models/b' }, { name: 'models/c', supportedGenerationMethods: ['embedContent'] }] },
    ],
  ])('reads the page at %s too', async (query, first, second) => {
    const fetch = (url) => Response.json(url.endsWith(`models?${query}`) ? second : first);
    const listing = await listModels(vantage(fetch), at('http://llm.test/v1'));
    expect(listing).toMatchObject({ models: [{ name: 'a' }, { name: 'b' }] });
  });

  it.each([
    ['cors', 'http://localhost:11434/v1', vantage((_, init) => (init.mode === 'no-cors' ? new Response() : fail()))],
    ['unreachable', 'http://localhost:8000/v1', vantage(fail, { pageIsHttps: true })],
    ['mixed-content', 'http://llm.test/v1', vantage(fail, { pageIsHttps: true })],
    [
      'local-network',
      'http://localhost:8000/v1',
      vantage(fail, { isDenied: async (name) => name === 'loopback-network' }),
    ],
    ['key', 'http://llm.test/v1', vantage(refuse(401, 'Wrong key sk-secret-123'))],
    ['not-an-api', 'http://llm.test/v1', vantage(() => new Response('<html>Sign in</html>'))],
  ])('names the cause: %s', async (cause, address, from) => {
    const result = await listModels(from, at(address));
    expect(result).toMatchObject({ problem: { cause } });
    expect(JSON.stringify(result)).not.toContain('sk-secret-123');
  });
});

describe('testing a model', () => {
  const call = { id: 'c', type: 'function', function: { name: 'report_status', arguments: '{"status":"ready"}' } };

  it('passes when it calls the tool', async () => {
    expect(await testModel(vantage(reply({ tool_calls: [call] })), at('http://llm.test/v1'))).toHaveProperty('ms');
  });

  it.each([
    [
      { cause: 'tools-off', server: 'vllm' },
      refuse(400, '"auto" tool choice requires --enable-auto-tool-choice and --tool-call-parser to be set'),
    ],
    [{ cause: 'tools-off', server: 'other' }, reply({ content: 'The status is ready.' })],
    [{ cause: 'no-such-model' }, refuse(404, 'The model `m` does not exist.')],
    [{ cause: 'server' }, refuse(500, 'Out of memory')],
  ])('names the cause: %j', async (problem, fetch) => {
    expect(await testModel(vantage(fetch), at('http://llm.test/v1'))).toMatchObject({ problem });
  });
});
