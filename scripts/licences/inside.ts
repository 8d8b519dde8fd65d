/** What a package's makers built into its files, where no bundler of ours can see it. */
interface Inside {
  /** Installed packages, which are listed with their own dependencies. */
  packages?: string[];
  works?: [name: string, licence: string, source: string][];
  /** Licence files below its top directory. */
  licenceFiles?: string[];
  /** The WebAssembly files whose contents `works` accounts for. */
  wasm?: RegExp;
}

const EMSCRIPTEN: NonNullable<Inside['works']> = [
  ['Emscripten', 'MIT', 'https://github.com/emscripten-core/emscripten'],
  ['musl', 'MIT', 'https://musl.libc.org'],
  ['libc++ and compiler-rt', 'MIT OR Apache-2.0', 'https://llvm.org'],
];

export const INSIDE: Record<string, Inside | undefined> = {
  'just-bash': { packages: ['re2js', 'file-type', 'ini', 'papaparse', 'smol-toml', 'yaml'] },
  'pdfjs-dist': { licenceFiles: ['cmaps/LICENSE'] },
  pretendard: { licenceFiles: ['dist/LICENSE.txt'] },
  unpdf: { works: [['PDF.js', 'Apache-2.0', 'https://github.com/mozilla/pdf.js']] },
  pyodide: {
    wasm: /^pyodide\.asm/,
    works: [
      ...EMSCRIPTEN,
      ['CPython', 'Python-2.0', 'https://github.com/python/cpython'],
      ['bzip2', 'bzip2-1.0.6', 'https://sourceware.org/bzip2/'],
      ['Expat', 'MIT', 'https://github.com/libexpat/libexpat'],
      ['HACL*', 'MIT', 'https://github.com/hacl-star/hacl-star'],
      ['hiwire', 'MPL-2.0', 'https://github.com/pyodide/hiwire'],
      ['libffi', 'MIT', 'https://github.com/libffi/libffi'],
      ['liblzma', '0BSD', 'https://tukaani.org/xz/'],
      ['mpdecimal', 'BSD-2-Clause', 'https://www.bytereef.org/mpdecimal/'],
      ['SQLite', 'blessing', 'https://sqlite.org'],
      ['zlib', 'Zlib', 'https://zlib.net'],
      ['Zstandard', 'BSD-3-Clause', 'https://github.com/facebook/zstd'],
    ],
  },
  '@wllama/wllama': {
    wasm: /^wllama/,
    works: [...EMSCRIPTEN, ['llama.cpp and ggml', 'MIT', 'https://github.com/ggml-org/llama.cpp']],
  },
};
