export type Namespace = Record<PropertyKey, unknown>;

const namespaces = new WeakSet<object>();

const isNamespace = (value: unknown): value is Namespace => namespaces.has(value as object);

export function createNamespace(): Namespace {
  const namespace: Namespace = Object.create(null, {
    __esModule: { value: true },
    [Symbol.toStringTag]: { value: 'Module' },
    [Symbol.for('nodejs.util.inspect.custom')]: { value: () => ({ ...namespace }) },
  });
  namespaces.add(namespace);
  return namespace;
}

/** Exports are live. They are configurable too, so that tests can spy on them. */
export function defineExport(namespace: Namespace, name: string, get: () => unknown): void {
  Object.defineProperty(namespace, name, { get, enumerable: true, configurable: true });
}

export function exportAll(namespace: Namespace, source: Namespace): void {
  for (const name of Object.keys(source))
    if (name !== 'default' && !(name in namespace)) defineExport(namespace, name, () => source[name]);
}

/** What `import` sees of a module's exports. Tools, unlike Node, honour the `__esModule` mark of compiled code. */
export function namespaceOf(exports: unknown, honourMark: boolean): Namespace {
  if (isNamespace(exports)) return exports;
  const source: Namespace = Object(exports);
  if (honourMark && source.__esModule) return source;
  const keys = () => [...new Set(['default', ...Object.keys(source)])];
  const get = (key: PropertyKey) => (key === 'default' ? exports : source[key]);
  return new Proxy<Namespace>(
    {},
    {
      get: (_, key) => get(key),
      has: (_, key) => key === 'default' || key in source,
      set: (_, key, value) => Reflect.set(source, key, value),
      defineProperty: (_, key, descriptor) => Reflect.defineProperty(source, key, descriptor),
      ownKeys: keys,
      getOwnPropertyDescriptor: (_, key) =>
        keys().includes(key as string)
          ? { value: get(key), enumerable: true, configurable: true, writable: true }
          : undefined,
    },
  );
}
