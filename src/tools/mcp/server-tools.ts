import { LIMITS } from '../../agent/limits.ts';
import { Input, type Report } from '../../agent/log/records.ts';
import { defineTool, type Tool } from '../../agent/ports/tool.ts';
import { type Catalog, qualifiedName } from './catalog.ts';
import { readContent } from './content.ts';
import { evidenceOf } from './evidence.ts';
import { portableSchema } from './portable-schema.ts';
import type { Server } from './server.ts';

/** A report's XML is long, and what matters in it may lie past the part that the model is shown. */
function digestOf(reports: Report[]): string[] {
  return reports.flatMap(({ tests, complete }) => {
    const having = (wanted: string) => tests.filter(({ status }) => status === wanted);
    const counts = ['passed', 'failed', 'skipped'].map((status) => `${having(status).length} ${status}`).join(', ');
    const failures = having('failed').map(({ file, name, message }) => `FAILED ${file} > ${name}\n${message}`);
    return [`Tests: ${counts}${complete ? '' : ' (the report is incomplete)'}`, ...failures];
  });
}

/** The text should repeat the structured result, and some servers give only a line about it. */
function withData(text: string, structured: unknown): string {
  const json = JSON.stringify(structured) ?? '';
  const isRepeated = text && json.length < 2 * JSON.stringify(text).length + 20;
  return isRepeated ? text : [text, json].filter(Boolean).join('\n');
}

export function serverTools(server: Server, { tools }: Catalog): Tool[] {
  return tools.map((tool) => {
    const name = qualifiedName(server.name, tool.name, tools);
    const description = (tool.description ?? tool.name).slice(0, LIMITS.mcpDescriptionCharacters);
    // Without its output schema, so that the SDK does not report a call that ran as one with bad arguments.
    const toolDefinition = { name: tool.name, inputSchema: { ...tool.inputSchema, type: 'object' as const } };
    return defineTool({
      name,
      description,
      // The server is the judge of its arguments.
      schema: Input,
      parameters: portableSchema(tool.inputSchema),
      kind: 'outside',
      readOnly: tool.annotations?.readOnlyHint,
      target: () => name,
      async run(input, { signal, progress, blobs, settings }) {
        const {
          content,
          structuredContent: structured,
          isError: failed = false,
        } = await server.request({ signal, progress }, (client, options) =>
          client.callTool({ name: tool.name, arguments: input }, { ...options, toolDefinition }),
        );
        const read = await readContent(content, blobs);
        const text = withData(read.text, structured) || 'The tool returned nothing.';
        const reports = await evidenceOf(settings.checks, { name, input }, { text, structured, failed });
        return {
          ...read,
          text: [...digestOf(reports), text].join('\n'),
          ...(failed ? { failure: 'failed' } : {}),
          ...(reports.length ? { reports } : {}),
        };
      },
    });
  });
}
