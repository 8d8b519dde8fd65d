import type { DeflateOptions } from 'fflate';
import type { Runtime } from '../runtime.ts';
import { fromBytes, toBytes } from './buffer.ts';
import { withCallback } from './callbacks.ts';
import { streamsOf } from './events.ts';

export function createZlib(runtime: Runtime) {
  const fflate = runtime.library('fflate');
  const codecs: Record<string, (data: Uint8Array, options: DeflateOptions) => Uint8Array> = {
    Gzip: fflate.gzipSync,
    Gunzip: fflate.gunzipSync,
    Deflate: fflate.zlibSync,
    Inflate: fflate.unzlibSync,
    DeflateRaw: fflate.deflateSync,
    InflateRaw: fflate.inflateSync,
    Unzip: fflate.decompressSync,
  };
  const constants = { Z_NO_COMPRESSION: 0, Z_BEST_SPEED: 1, Z_BEST_COMPRESSION: 9, Z_DEFAULT_COMPRESSION: -1 };
  const module: Record<string, unknown> = { constants, ...constants };
  for (const [title, codec] of Object.entries(codecs)) {
    const name = title.replace(/^./, (letter) => letter.toLowerCase());
    const convert = (data: unknown, { level = -1 }: { level?: number } = {}) => {
      const options = { level: level < 0 ? 6 : level, mtime: 0 } as DeflateOptions;
      return fromBytes(runtime, codec(toBytes(runtime, data), options));
    };
    const convertLater = withCallback(runtime, convert);
    module[`${name}Sync`] = convert;
    module[name] = convertLater;
    module[`create${title}`] = (options?: object) => {
      const chunks: Buffer[] = [];
      return new (streamsOf(runtime).Transform)({
        transform(chunk, _encoding, done) {
          chunks.push(chunk);
          done();
        },
        flush: (done) => convertLater(runtime.Buffer.concat(chunks), options, done),
      });
    };
  }
  return module;
}
