const MB = 1024 * 1024;

/**
 * Every limit that input can meet, with what happens past it. docs/limits.md is made from these comments and values by
 * `npx vitest run test/limits/docs -u`.
 */
export const LIMITS = {
  // Runs
  /** One message or `!command`. A longer one is refused. */
  promptCharacters: 4_000_000,
  /** Files named by `@` in one message. Later ones are not attached. */
  mentions: 20,
  /** Model requests in one run, subagents included. The run then ends as `stuck`. */
  stepsPerRun: 5000,
  /** How often the gates send the model back in one run. The verdict then stands. */
  sendBacks: 3,
  /** Calls in one reply, with each hunk of a patch counted. Of more, none runs. */
  callsPerReply: 2000,
  /** Lists and objects inside one another, in arguments, a hook's output, settings or front matter. Deeper is refused. */
  nesting: 100,
  /** One reply of a model, an MCP server or an HTTP hook, with its stream's framing. The request then fails. */
  replyBytes: 128 * MB,
  /** Prose that only repeats itself. The stream is then stopped. */
  repeatedProseCharacters: 3000,
  /** The same in code or arguments. */
  repeatedDataCharacters: 30_000,
  /** What the model sees of one result, or half its context in tokens if that is less. The whole stays under `/tmp`. */
  resultCharacters: 30_000,

  // Files and search
  /** A file that is read or written. A larger one is refused. */
  fileBytes: 256 * MB,
  /** A file that the Files panel edits. A larger one is refused. */
  editedFileBytes: 1 * MB,
  /** Files that a previewed page may bring in. Later ones are left out. */
  previewFiles: 200,
  /** An image for the model. A larger one is refused. */
  imageBytes: 5 * MB,
  /** What an imported ZIP unpacks to. A larger one is refused. */
  importBytes: 1024 * MB,
  /** A file in which Edit looks for a near miss. In a longer one the match must be exact. */
  nearMissCharacters: 4_000_000,
  /** A file in a search of a directory. A larger one is named as not searched, and can be searched by its path. */
  searchedFileBytes: 32 * MB,
  /** The memory for the text in the indexes of all open folders. The rest is read again when a search may need it. */
  indexTextBytes: 192 * MB,
  /** The memory for what tells a search which files to open. Files past it are opened by every search. */
  indexFilterBytes: 64 * MB,
  /** One search. It then gives what it found, and says where it stopped. */
  searchMs: 60_000,
  /** One pattern on one file, during which Stop is not heard. The search then fails, with advice. */
  searchedFileMs: 5000,
  /** Paths that Glob lists. The rest are counted. */
  globFiles: 200,
  /** Stars in one name of a glob, since each multiplies its time. More are refused. */
  globStars: 5,

  // Commands
  /** A command that names no `timeout`. It is then stopped, and changes nothing. */
  commandDefaultMs: 120_000,
  /** The longest `timeout` that a command gets. */
  commandMostMs: 600_000,
  /** What one command prints. A program is then stopped, and other output is cut. */
  outputBytes: 32 * MB,
  /** A program's first writes, which are still shown when it times out. */
  printsBeforeTimeOut: 200,
  /** One failed test's message. The rest is cut. */
  testMessageCharacters: 3000,
  /** Child processes inside one another. A further one fails. */
  childProcessDepth: 4,
  /** The memory of a Python that is kept for the next run. A larger one is replaced. */
  keptPythonBytes: 256 * MB,
  /** How much of the folder one sandbox worker is sent. It is then replaced. */
  mirrorBytes: 384 * MB,
  /** How long the sandbox may take to start a worker. It is then replaced. */
  sandboxAnswerMs: 60_000,

  // Documents
  /** What an office file unpacks to. A larger one is refused. */
  documentUnpackedBytes: 1024 * MB,
  /** One part of it that is held whole. A larger one is refused. */
  documentPartBytes: 192 * MB,
  /** The depth of a document's XML, records or Markdown. Deeper is refused. */
  documentNesting: 500,
  /** Cells that one table in a document spans. A larger one is refused. */
  tableCells: 1_000_000,
  /** Cells of a workbook held at once. A larger one must be read by range. */
  workbookCells: 5_000_000,
  /** The depth of one formula, well past what Excel takes. Deeper is not computed. */
  formulaNesting: 256,
  /** Values looked at in one recalculation. Formulas past it are left for Excel. */
  recalculationSteps: 500_000_000,

  // Rules, hooks and skills
  /** One permission rule. A longer one is invalid, which for a deny or ask rule stops runs. */
  ruleCharacters: 100_000,
  /** Each text that a hook hands to the model or the user. The rest is cut. */
  hookCharacters: 10_000,
  /** How often `Stop` hooks send the model back in one run. The run then ends. */
  stopHookBlocks: 8,
  /** The front matter of a skill, a command or a subagent. A longer one is not loaded, and says why. */
  frontMatterCharacters: 50_000,
  /** One `SKILL.md`. A longer one is not loaded, and says why. */
  skillCharacters: 200_000,
  /** Characters of a skill's description. The rest is cut. */
  skillDescription: 1536,
  /** The files of one of the user's skills. More are refused. */
  skillBytes: 20 * MB,
  /** Folders inside one another that are searched for skills and their files. */
  skillFolderDepth: 6,
  /** What the list of skills adds to a request. The rest are found by search. */
  skillListingBytes: 4400,
  /** A command in a skill's body. It is then stopped. */
  skillCommandMs: 30_000,

  // The network
  /** Pages of a server's list of models. Later ones are not read. */
  modelListPages: 20,
  /** A page for WebFetch. A larger one is refused. */
  webPageBytes: 10 * MB,
  /** How long it may take. The call then fails. */
  webPageMs: 60_000,
  /** How long a run waits for an MCP server that has never answered. It then starts without its tools. */
  mcpFirstListMs: 3000,
  /** Connecting to an MCP server, or reading one of its lists. It then counts as unreachable. */
  mcpConnectMs: 30_000,
  /** An MCP call with no answer and no sign of progress. It is then cancelled. */
  mcpSilenceMs: 600_000,
  /** One MCP tool's description. The rest is cut. */
  mcpDescriptionCharacters: 2000,
  /** The descriptions of the listed MCP tools, or a tenth of the context if that is less. The rest are found by search. */
  mcpListedCharacters: 24_000,
  /** MCP tools that are listed, since some APIs take 128 tools in all. The rest are found by search. */
  mcpListedTools: 100,
  /** Addresses in the Network panel. The oldest are forgotten. */
  trafficRows: 1000,

  // Sharing and storage
  /** A link, as the longest address that Chromium opens. A larger session is shared as a file. */
  linkCharacters: 2 * MB,
  /** What a shared session unpacks to. A larger one is refused. */
  sharedBytes: 64 * MB,
  /** One file or output in a shared session. A longer one is left out. */
  sharedFileCharacters: 2 * MB,
  /** A shared session's events times its rewinds, which is the work of opening it. More is refused. */
  sharedFoldSteps: 10_000_000,
  /** One line of a backup, which holds a file in base64. The backup is then refused. */
  backupLineCharacters: 384 * MB,
  /** Sessions that one search lists. */
  sessionHits: 50,
} as const;
