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
  },
  {
    bench: 'peers-tokens',
    title: 'What the model must read',
    charted: true,
    method:
      "Each agent's requests are sent in order to a newly started llama.cpp server with its prefix cache on, and the count is the server's own. It used SmolLM3's tokenizer and Qwen2.5's chat template. The scripted replies were not generated there, so they count as prompt on every side. Requests without tools, such as a peer's for a title, are left out.",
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
    bench: 'steps',
    title: 'Rules and long sessions',
    method:
      "From a reply's end to the next request. None of the 200 rules matches, so each is tried. Two controls tell the cost of a long session from that of its large request.",
  },
  {
    bench: 'kills',
    title: 'Kills',
    method:
      'The browser gets SIGKILL at random moments of a run that appends to files, a quarter of them during the recovery from the last. The benchmark fails if a stored event is gone, or a file shows a step other than once.',
  },
];
