const MB = 1024 * 1024;

/** Every limit that input can meet. Past one, the refusal names it. */
export const LIMITS = {
  /** The largest file that a tool reads or writes. */
  fileBytes: 256 * MB,
  /** The largest file that a search of a directory opens. */
  searchedFileBytes: 32 * MB,
  /** The memory for the text in a folder's index. The rest is read again when a search may need it. */
  indexTextBytes: 192 * MB,
  /** The memory for what tells a search which files to open. Files past it are opened by every search. */
  indexFilterBytes: 64 * MB,
  searchMs: 60_000,
  /** The largest file that the Files panel edits. */
  editedFileBytes: 1 * MB,
  /** The largest image that is shown to the model. */
  imageBytes: 5 * MB,
  /** The most that an imported ZIP may unpack to. */
  importBytes: 1024 * MB,
  /** The most that a shared session unpacks to, and the longest file or output in it. */
  sharedBytes: 64 * MB,
  sharedFileCharacters: 2 * MB,
  /** The longest address that Chromium opens. */
  linkCharacters: 2 * MB,
  /** The most that one command may print. */
  outputBytes: 32 * MB,
  /** The most of one tool result that the model sees; the rest stays readable under `/tmp`. */
  resultCharacters: 30_000,
  /** The most of one failed test's message that is kept. */
  testMessageCharacters: 3000,
  /** A Python whose memory has grown past this is not kept for the next run. */
  keptPythonBytes: 256 * MB,
  commandDefaultMs: 120_000,
  commandMostMs: 600_000,
  /** A sandbox that takes longer to start a worker is given up, and replaced. */
  sandboxAnswerMs: 60_000,
  /** How many of a program's first writes are still shown when it times out. */
  printsBeforeTimeOut: 200,
  childProcessDepth: 4,
  /** A sandbox worker that has been sent this much of the folder is replaced. */
  mirrorBytes: 384 * MB,
  /** Lists and objects inside one another: in a call's arguments, a hook's output, settings and front matter. */
  nesting: 100,
  /** Calls in one reply, with each hunk of a patch and each item of a batch counted. */
  callsPerReply: 2000,
  /** One reply of a model, an MCP server or an HTTP hook, with the framing of its stream. */
  replyBytes: 128 * MB,
  /** One permission rule. */
  ruleCharacters: 100_000,
  /** The front matter of a skill, a command or a subagent. */
  frontMatterCharacters: 50_000,
  /** One line of a backup, which holds a file in base64. */
  backupLineCharacters: 384 * MB,
  /** Model requests in one run, subagents included. */
  stepsPerRun: 5000,
  /** The longest message that a user can send. */
  promptCharacters: 4_000_000,
  /** How often in one run `Stop` hooks may send the model back. */
  stopHookBlocks: 8,
  /** The longest text that a hook may hand to the model or the user. */
  hookCharacters: 10_000,
  /** The most that an office file may unpack to, and the most of one part of it that is held whole. */
  documentUnpackedBytes: 1024 * MB,
  documentPartBytes: 192 * MB,
  /** How deeply a document's XML, its records or its Markdown may nest. */
  documentNesting: 500,
  /** Cells of a workbook held at once. */
  workbookCells: 5_000_000,
  /** Values looked at in one recalculation. Formulas past it are left for Excel. */
  recalculationSteps: 500_000_000,
  /** The longest `SKILL.md` and description, and the most that one of the user's skills holds in files. */
  skillCharacters: 200_000,
  skillDescription: 1536,
  skillBytes: 20 * MB,
  /** What the list of skills may add to a request, however many there are. */
  skillListingBytes: 4400,
  /** How long a command in a skill's body may take. */
  skillCommandMs: 30_000,
  /** The Network panel keeps this many addresses, the latest. */
  trafficRows: 1000,
  /** The most of one page that WebFetch takes, and how long it may take. */
  webPageBytes: 10 * MB,
  webPageMs: 60_000,
  /** How long a run waits for the tools of an MCP server that has never answered. */
  mcpFirstListMs: 3000,
  mcpConnectMs: 30_000,
  /** How long an MCP call may go without an answer or a sign of progress. */
  mcpSilenceMs: 600_000,
  /** MCP tools are found by search once their descriptions pass this size, or a tenth of the context. */
  mcpListedCharacters: 24_000,
  /** The most MCP tools that are listed, since some APIs take 128 tools in all. The rest are found by search. */
  mcpListedTools: 100,
  /** A stream is stopped once it has only repeated itself for this long: in prose, and in code or arguments. */
  repeatedProseCharacters: 3000,
  repeatedDataCharacters: 30_000,
} as const;
