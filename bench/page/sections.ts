interface Section {
  bench: string;
  title: string;
  /** What was done, for a reader who wants to judge the figures. */
  method: string;
  /** Paragraphs under the table. */
  notes?: string[];
  /** Whether its rows are set against peers or native programs, and so belong in the chart. */
  charted?: boolean;
}

/** What `npm run bench` runs, in the order of the performance page. */
export const SECTIONS: Section[] = [
  {
    bench: 'peers',
    title: 'Beside other agents',
    charted: true,
    method:
      "The task is a search, three reads, then three rounds of an edit and Jest. Our time runs from sending the prompt to the verdict; a peer's from its first request to its last, without its launch and exit. A step runs from a reply's end to the next request, and ours is on disk before that request. Opening runs from a navigation to a working prompt box, and for a peer from its launch to its first request.",
    notes: [
      "The floor under a step is a worker that only asks the model, touches the file and commits durably: no shell, no rules, no screen, and a shorter request. For a read it is already above pi, which waits for no commit. In a Chromium trace, the agent's worker takes under a fifth of a step's processor time, the page and its drawing a sixth to a third, and the browser's storage, file and network code most of the rest. A write also looks several times whether someone else has the file, and each look is a request to the browser's own process.",
      'The first task is sent three seconds after the start, by when the app has [loaded the test runner](sandbox.md).',
      'The bare page is the least that any app of this shape takes to open. It is above the goal. In a trace, a quarter of the processor time of opening is the page’s scripts and first renders, a tenth the worker’s, and the rest the browser’s own threads, with compiling and the service worker.',
    ],
  },
  {
    bench: 'peers-tokens',
    title: 'What the model must read',
    charted: true,
    method:
      "Each agent's requests are sent in order to a newly started llama.cpp server with its prefix cache on, and the count is the server's own. It used SmolLM3's tokenizer and Qwen2.5's chat template. The scripted replies were not generated there, so they count as prompt on every side. Requests without tools, such as a peer's for a title, are left out.",
  },
  {
    bench: 'test-run',
    title: 'Running tests',
    charted: true,
    method:
      'One file of ten tests, with the source changed before each run. Ours is a whole step of the loop; the native time is the command alone.',
  },
  {
    bench: 'search',
    title: 'Searching',
    charted: true,
    method:
      "The folder is a copy of installed packages. Ours is a whole call of the tool, once the folder is indexed; ripgrep's files are in the system's cache. The benchmark fails if the two count differently.",
    notes: [
      "A shell command uses the same index as the tool, and also pays for a hop to the shell's worker and its own walk of the tree. That is a few milliseconds, which can be more than the tool's whole time. `grep -rn` also carries and stores long lines whole, where `Grep` shortens them: 183 KB of output against 4 KB here.",
    ],
  },
  {
    bench: 'peers-faults',
    title: 'When things go wrong',
    method: "Each agent meets the same fault, written in its own tools' names. Fewer is better.",
  },
  {
    bench: 'first-visit',
    title: 'A first visit',
    method:
      'A folder is chosen and a prompt typed while every other script is held back. The loop, the tools and the copy for offline use are fetched while the user types.',
  },
  {
    bench: 'large-folder',
    title: 'A large folder',
    method: 'The prompt is sent as soon as a newly started browser has the app, while the folder is being indexed.',
    notes: [
      'The memory row is the growth of the whole process. Its goal is the two [limits of the index](limits.md) and 128 MB. Beyond those limits it holds the names, the heap’s slack, and 5,000 file handles. Other files are opened by name, which slows indexing: a handle for each of these files would take 250 MB more here, and as much again in the browser’s own process.',
    ],
  },
  {
    bench: 'typing',
    title: 'Typing',
    method:
      'Keys are typed while a reply that already holds 20,000 characters streams into a session of 2,000 messages, at 100 pieces a second.',
    notes: [
      "A key's frame also draws what has streamed in since the last. The stream is drawn twice a second while someone types, just after a key. With the stream held still, the long session's ratio was about 1.13.",
    ],
  },
  {
    bench: 'endurance',
    title: 'Long runs',
    method:
      'Late steps and runs against early ones. The steps take turns: a read, a write, a search, a pipeline and a Node script.',
    notes: [
      "The context is 32,000 tokens, so the session is compacted as it goes. The work begins three seconds after the browser's start. A Chromium that is busy from its start puts off watching the folder, and until then each search looks at every file, at about 0.25 ms each: without the pause, late steps took 1.25 to 1.35 times as long as early ones, since the run adds files.",
    ],
  },
  {
    bench: 'steps',
    title: 'Rules and long sessions',
    method:
      "From a reply's end to the next request. None of the 200 rules matches, so each is tried. Two controls tell the cost of a long session from that of its large request.",
    notes: ['What the rules add is well within the spread of a step.'],
  },
  {
    bench: 'long-session',
    title: 'Opening a long session',
    method: 'In a newly started browser.',
  },
  {
    bench: 'screens',
    title: 'The screen at ten times the size',
    method: 'From a click or a key until its result is drawn. A ratio under 10 grows no faster than the input.',
  },
  {
    bench: 'screens-rewind',
    title: 'Rewinding on the screen',
    method: 'From a click until the preview is drawn, and until the files are back, in a folder on disk.',
  },
  {
    bench: 'launcher',
    title: 'The launcher',
    method: "From a key to that key's results.",
  },
  {
    bench: 'scale',
    title: '`window.ax` at ten times the size',
    method: 'Hooks, rules, MCP, large files and stored sessions.',
  },
  {
    bench: 'scale-changes',
    title: 'Large change sets',
    method: 'Through `window.ax`, in a folder on disk.',
  },
  {
    bench: 'documents-speed',
    title: 'Documents',
    method:
      "Each round has a file of its own. The time is that of the tool's call, after the format's code has loaded.",
  },
  {
    bench: 'runtimes',
    title: 'git and Python',
    method: 'As whole steps of the loop.',
  },
  {
    bench: 'limits',
    title: 'Input past a limit',
    method:
      'Input far past each [limit](limits.md), under a cap on time and memory. The benchmark fails unless each refusal names its cause.',
  },
  {
    bench: 'kills',
    title: 'Kills',
    method:
      'The browser gets SIGKILL at random moments of a run that appends to files, a quarter of them during the recovery from the last. The benchmark fails if a stored event is gone, or a file shows a step other than once.',
  },
];
