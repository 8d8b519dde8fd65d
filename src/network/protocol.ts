export interface RelayRequest {
  url: string;
  method: string;
  headers: [string, string][];
  body?: ArrayBuffer;
  /** Asks only whether anything answers, as `mode: 'no-cors'` does. */
  probe: boolean;
  /** Follows redirects, as far as the frame's content policy lets them lead. */
  follow: boolean;
}

export type ToRelay =
  | { type: 'fetch'; id: number; request: RelayRequest }
  | { type: 'abort' | 'pause' | 'resume'; id: number }
  | { type: 'close' };

export interface Head {
  url: string;
  kind: ResponseType;
  status: number;
  statusText: string;
  headers: [string, string][];
  hasBody: boolean;
}

/** Each request ends with one `end` or one `error`, unless it was aborted. */
export type FromRelay = { id: number } & (
  | { type: 'head'; head: Head }
  | { type: 'chunk'; bytes: Uint8Array<ArrayBuffer> }
  | { type: 'end' }
  | { type: 'error'; message: string }
);
