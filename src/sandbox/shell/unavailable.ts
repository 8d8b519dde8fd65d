import type { ExecResult } from 'just-bash/browser';
import { failure } from './call.ts';

export const INSTALL_ADVICE =
  'Packages cannot be installed: there is no network. Use what is already there, or ask the user to install it on their machine.';

const ADVICE: [names: string, advice: string][] = [
  [
    'dotnet msbuild nuget java javac mvn mvnw gradle gradlew kotlin kotlinc go cargo rustc gcc g++ cc clang make cmake ruby php perl swift flutter dart deno bun',
    'Only JavaScript, TypeScript and Python run. Make the change, say that it is untested, and give the user the command to run.',
  ],
  [
    'curl wget ssh scp rsync ping nc telnet ftp gh aws az gcloud kubectl psql mysql',
    'There is no network. Work from the files in the folder, or ask the user for what you need.',
  ],
  ['pip pip3 pipx uv poetry conda apt apt-get brew yum choco winget', INSTALL_ADVICE],
  [
    'docker podman systemctl sudo su ps kill pkill top',
    'There is no operating system to manage. Ask the user to do it.',
  ],
  ['powershell pwsh cmd', 'Use bash commands.'],
  ['vi vim nano emacs code open xdg-open', 'Use the Read and Edit tools.'],
  ['python python3 pytest', 'Python is switched off in the settings. Use node.'],
];

export const cannotRun = (what: string, advice: string): ExecResult =>
  failure(`${what}: cannot run in this browser sandbox, and did nothing. ${advice}`, 127);

/** The answer to a well-known command that a tab cannot run. */
export function unavailable(name: string): ExecResult | undefined {
  const advice = ADVICE.find(([names]) => names.split(' ').includes(name))?.[1];
  return advice === undefined ? undefined : cannotRun(name, advice);
}
