// just-bash ships only as a minified bundle, and has no hook at dispatch. These patches add the hooks that the rules
// depend on, and mend a few faults. Its version is pinned, and the build fails unless each patch fits exactly once.
import { fileURLToPath } from 'node:url';
import type { Plugin } from 'vite';

const source = (path: string) =>
  JSON.stringify(fileURLToPath(new URL(`../src/sandbox/shell/${path}`, import.meta.url)));

const PRELUDE = `import { taps as TAPS, asText as AS_TEXT, fromPipe as FROM_PIPE, toLatin1 as TO_LATIN1,
  withTraps as WITH_TRAPS, directoriesAmong as DIRECTORIES, TextDecoder, TextEncoder } from ${source('taps.ts')};
import { digest as DIGEST } from ${source('node-shims.ts')};
const UTF8 = new globalThis.TextEncoder();`;

/** In a replacement, `$&` is the text that was found. */
const PATCHES: Record<string, [found: string, replacement: string]> = {
  'tells of each dispatch': [
    'async runCommand(t,n,r,s,i=!1,o=!1,l=-1,a=!1){',
    '$&TAPS.dispatch(t,n,this.ctx.state,s||this.ctx.state.groupStdin);',
  ],
  'routes each external command, and keeps its output as text': [
    '{...await e8(c,t,n,s,o),',
    '{...AS_TEXT(await e8({...c,redirected:a},...TAPS.route(t,n,this.ctx.state),s,!0)),',
  ],
  'tells of each redirect': ['if(t==="/dev/stderr")return{entry:{kind:"dup-out",sourceFd:2}};', '$&TAPS.redirect(i);'],
  'tells of each write through <>': ['await e.fs.writeFile(o.path,l,s);', 'TAPS.redirect(o.path);$&'],
  'does not guess that text such as "Ã©" is undecoded': ['t.stdout=x8(t.stdout),t.stderr=x8(t.stderr),', ''],
  'splits a command name that comes from $variable or "$@"': [
    'let u=await Be(this.ctx,t.name),f=[],d=[],',
    'let[u="",...f]=t.name.parts.every(N=>N.type==="Literal")?[await Be(this.ctx,t.name)]:(await dr(this.ctx,t.name)).values,d=f.map(()=>!0),',
  ],
  'hands exported variables, and being nested, to what xargs, find and timeout run': [
    'exec:(S,E)=>i.execFn(S,E,!1)',
    'exec:(S,E)=>i.execFn(S,{env:h,nested:i.state.nested,...E},!1)',
  ],
  'gives a child shell its own exports, options and read-only names': [
    'options:{...this.state.options},',
    '$&shoptOptions:{...this.state.shoptOptions},readonlyVars:new Set(this.state.readonlyVars),exportedVars:new Set([...this.state.exportedVars,...Object.keys(u.env??{}).filter(N=>/^[A-Za-z_]/.test(N))]),',
  ],
  'gives read text rather than bytes': ['let T=L=>s?L:L.replace(', 'S=FROM_PIPE(S);$&'],
  'gives mapfile text rather than bytes': ['be(e,a,i+y,f[y])', 'be(e,a,i+y,FROM_PIPE(f[y]))'],
  'ends yes, since a pipe does not stream': [
    'Math.min(t.limits.maxLoopIterations,Math.max(1,o))',
    'Math.min(1e5,Math.max(1,o))',
  ],
  'takes an empty file on stdin for empty input': [
    'd=r||i.state.groupStdin||""',
    'd=r||!e.redirected&&i.state.groupStdin||""',
  ],
  'matches only directories with a pattern that ends in a slash': [
    'return this.filterGlobignore(n)}',
    'return this.filterGlobignore(t.endsWith("/")?await DIRECTORIES(n,this.fs,this.cwd):n)}',
  ],
  'runs traps': [
    'R=await new ia(E,m).executeScript(x);',
    'R=await WITH_TRAPS(m,()=>new ia(E,m).executeScript(x),N=>new ia(E,m).executeScript(or(N)),N=>N instanceof ge);',
  ],
  'gives a script its BASH_SOURCE': [
    'extraArgs:u.args}',
    'extraArgs:u.args,...u.env?.[0]&&{currentSource:u.env[0],sourceStack:[u.env[0]]}}',
  ],
  'marks a shell as nested': ['hashTable:this.state.hashTable,groupStdin:', 'nested:u.nested,$&'],
  'leaves [ ], ~ and *( ) in a here-document as they are': ['if(m==="~"){let g=d>0?', 'if(i){p+=m,d++;continue}$&'],
  'keeps the indentation of quoted lines': ['u.rawScript||(g=b8(t));', ''],
  'needs no Buffer for gzip': [
    'function yl(e){return Buffer.from(e).toString("latin1")}',
    'function yl(e){return TO_LATIN1(e)}',
  ],
  'counts the bytes of long output natively': [
    'function M(e){let t=0;for(let n=0;n<e.length;n++){',
    'function M(e){if(e.length>1e3)return UTF8.encode(e).length;let t=0;for(let n=0;n<e.length;n++){',
  ],
  'needs no secure context for checksums': ['globalThis.crypto.subtle.digest(', 'DIGEST('],
};

export const justBashPatches = (): Plugin => ({
  name: 'just-bash-patches',
  transform(code, id) {
    if (!id.endsWith('/just-bash/dist/bundle/browser.js')) return undefined;
    let patched = code.replaceAll('from"node:zlib"', `from${source('node-shims.ts')}`);
    for (const [purpose, [found, replacement]] of Object.entries(PATCHES)) {
      if (patched.split(found).length !== 2) this.error(`This just-bash does not fit the patch that ${purpose}.`);
      patched = patched.replace(found, replacement);
    }
    return { code: PRELUDE + patched, map: null };
  },
});
