import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { threadSandbox } from './thread-sandbox.ts';

const { project } = await threadSandbox();

const FILES = {
  '명단.txt': '나\n가\n나\n',
  'a.txt': 'one\ntwo words\nthree 333\nFour\nfive+five\n(six)\nseven\n',
  'src/b.js': 'const two = 2;\r\n// 합계 two\r\n',
  'src/deep/c.ts': 'export {};\n',
  'all.bin': Uint8Array.from({ length: 256 }, (_, byte) => byte),
  'legacy.txt': Uint8Array.of(0xc7, 0xd1, 0xb1, 0xdb, 0x20, 0x78, 0x0a),
  'marked.csv': '\uFEFF이름,금액\n',
  'hello.sh': '#!/usr/bin/env bash\nreadonly NAME=$1\necho "$0 $NAME $# $SHOWN"\nexit 3\n',
};
const STDIN = '{"tool":"편집","n":[1,2]}\nsecond 줄\n';

const SCRIPTS = String.raw`
sort -u 명단.txt | sed "s/^/이름: /" | tee out.txt; wc -c < out.txt
cat all.bin | cat > copy; { cat copy; cat all.bin; } | sha256sum; sh -c 'cat all.bin' | sha1sum
f() { cat; }; f < all.bin | md5sum; head -c 200 all.bin | tail -c 100 | base64 | base64 -d | md5sum
gzip -c all.bin | gunzip | md5sum
sed -i s/x/y/ legacy.txt; md5sum < legacy.txt; x=$(cat legacy.txt); echo "$x" | md5sum
(cat marked.csv; echo 끝) | md5sum; sed s/금액/값/ marked.csv | md5sum
printf '\xff\x00\xea\xb0\x80' | md5sum; echo 'Ã©' é; echo é | wc -c
{ cat 명단.txt >&2; } 2>&1 | wc -c; cat 명단.txt missing 2>/dev/null
while read -r line; do echo "<$line> @{#line}"; done < 명단.txt
cat 명단.txt | while read -r line; do echo "<$line>"; done > o; cat o
mapfile -t lines < 명단.txt; echo "@{lines[1]}"; read -r a b <<< '가 나 다'; echo "$b"
read -r first; read -r second; echo "$second|$first"
input=$(cat); echo "$input" | head -1 | jq -r '.tool, (.n | add)'
head -1 /dev/stdin | jq -c .n
x=$(</dev/stdin); echo "$x"
echo hidden > /dev/null; echo shown > /dev/stdout; cat /dev/null; diff <(echo 가) <(echo 가) && echo same
c="echo two words"; $c; run() { "$@"; }; run printf '%s-' a 'b c'; e=; $e echo empty
export A=1; B=2; C=3 bash -c 'echo "$A|$B|$C"; sh -c "printenv C"'; echo x | xargs sh -c 'echo $A'; env D=4 printenv D
SHOWN=yes ./hello.sh a b; echo $?; bash hello.sh c; PATH=/nowhere:$PATH:. ; hello.sh d | cut -d' ' -f2
bash -euo pipefail -c 'false | true; echo no'; echo $?; echo 'echo $1' | bash -s in; bash -c 'echo $0 $1' a b
nowhere; echo $?; ./nowhere; echo $?; /bin/echo a; /usr/bin/env echo b; command -v nowhere || echo none
mkdir -p x/y; cp -r src x/y; mv x z; rm z/y/src/b.js; find z | sort; rm -r z; ls
rm -r src; mkdir src; ls src; echo a > src/deep; cat src/deep; rmdir src; echo $?
for i in 1 2 3; do echo $i >> log; done; cp log old; echo 4 >> log; echo 5 >> old; cat log old
ls *.txt src/*/*.ts; cd src; pwd | xargs basename; cat ../명단.*
find . -name '*.ts' -exec cat {} \; ; find src -type f | sort | xargs wc -l | tail -1 | awk '{print $1}'
echo */ src/*/ ./*/; rm -r */; ls
find | sort; find src/ ./src/deep -type d; find src -path 'src/*/*.[!j]s' -o -iname 'B.*'; find src -mindepth 2; find src -maxdepth 0
find . -name deep -prune -o -type f ! \( -name '*.txt' -or -name '[[:alpha:]]??.*' \) -print0 | xargs -0n1 | sort; find a.txt no src/deep
mkdir -p src/new/.dot; rm -r src/deep; ls -R src/; ls -Ra src/new; ls -1 -AR src/new src; ls -R | wc -l
grep -c tool < /dev/null; : > empty; cat < empty; head -n -5 a.txt; seq 3 | head -n -1
seq 3 | xargs -n1; find src -name '*.ts' -print0 | xargs -0I{} echo '<{}>' -n1; date -u -Iseconds -d @0
sed -i.bak s/one/1/ a.txt; cmp -s a.txt a.txt.bak; echo $?; cat a.txt*; cmp a.txt a.txt
iconv -f cp949 -t utf-8 legacy.txt; iconv -t euc-kr 명단.txt | md5sum; iconv -f utf-8 -t cp949 all.bin > /dev/null; echo $?
bye() { echo "bye $? $x"; }; trap bye EXIT INT; x=1; sh -c 'trap "echo in" 0; trap - 0; true'; exit 4
set -e; trap 'echo failed; exit 0' ERR; false; echo never
echo 'echo @{BASH_SOURCE[0]}; f() { echo $BASH_SOURCE; }; f' > src/s.sh; bash src/s.sh
yes | head -2; seq 3 | paste -sd+; t=$(mktemp); echo a > $t; cat $t; rm $t
grep -n 'e\+ 3\{3\}' a.txt; grep 'five+' a.txt; grep -E 'five\+|^\(s' a.txt; grep '(six)\|^one$' a.txt
grep -ic four a.txt; grep -vw two a.txt; grep -x one a.txt; grep -F -e '+' -e '(' a.txt; grep -m1 e a.txt
grep -A1 -n -e one -e six a.txt; grep -1 Four a.txt; grep -B9 -h two a.txt src/b.js
grep -rn two . | sort; grep -rl two src; grep -r --include='*.js' --exclude-dir=deep -c . src; grep -L two a.txt 명단.txt
grep -oE '[[:digit:]]+|\<w\w+' a.txt; grep -oP 'three \K\d+' a.txt; grep -w 합계 src/b.js; grep '\(five\).\1' a.txt
grep zzz a.txt; echo $?; grep a missing; echo $?; grep -q one a.txt missing; echo $?; grep '[' a.txt; echo $?
echo 'a]b\c*' | grep -o '[]\]\|^*\|c\*'; echo 'a{b} -x' | grep -E -o -- '-x|a{b}'; echo '' | grep -c '^$'
`
  .replaceAll('@{', '${')
  .trim()
  .split('\n');

SCRIPTS.push(
  `x=1; cat <<END\na = []\nif b == 'c': d["$x"] = e[0] *($x) "\\$x"\n  home=~/f $(echo "'g'")\nEND`,
  `if true; then\n  echo "$(printf %s "\n    indented\n")"\n  cat <<-END\n\t\ttabbed\n\tEND\n  # it's a comment\nfi`,
);

function natively(script: string) {
  const cwd = mkdtempSync(join(tmpdir(), 'like-bash-'));
  for (const [path, content] of Object.entries(FILES)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), content, { mode: 0o755 });
  }
  const env = { PATH: process.env.PATH, LANG: 'C.UTF-8' };
  // Through cat, since Node's own stdin for a child is a socket, which /dev/stdin cannot open.
  const { stdout, status } = spawnSync('bash', ['-c', 'cat | bash -c "$0" | cat; exit "$((PIPESTATUS[1]))"', script], {
    cwd,
    env,
    input: STDIN,
    encoding: 'utf8',
  });
  rmSync(cwd, { recursive: true });
  return { stdout, exitCode: status };
}

const hasGnuTools = process.platform === 'linux' && spawnSync('jq', ['--version']).status === 0;

test.runIf(hasGnuTools).each(SCRIPTS)('prints what GNU bash prints: %s', async (script) => {
  const { stdout, stderr, exitCode } = await project(FILES).run(script, { stdin: STDIN });
  expect({ stdout, exitCode }, stderr).toEqual(natively(script));
});
