const SHARED = [
  ...[Object, Function, Array, String, Number, Boolean, Symbol, BigInt, RegExp, Date, Error, Promise],
  ...[Map, Set, WeakMap, WeakSet, ArrayBuffer, Uint8Array, URL, TextDecoder, TextEncoder, Blob, Response],
];
const OBJECTS: object[] = [
  ...[globalThis, Math, JSON, Reflect, Intl, WebAssembly, performance, crypto],
  ...SHARED.flatMap((type) => [type, type.prototype]),
];
const { ownKeys, getOwnPropertyDescriptor, defineProperty, deleteProperty, isExtensible } = Reflect;
const { is } = Object;

export function setGlobals(values: object): void {
  for (const [name, value] of Object.entries(values))
    defineProperty(globalThis, name, { value, writable: true, configurable: true, enumerable: false });
}

/**
 * Programs share one realm. The function that this returns undoes what they have since done to the global object
 * and the built-in types, and tells whether it could. It calls no method that a program could have replaced.
 */
export function checkpointRealm(): () => boolean {
  const saved = OBJECTS.map((object) => {
    const descriptors: Record<PropertyKey, PropertyDescriptor | undefined> = Object.create(null);
    for (const key of ownKeys(object)) descriptors[key] = getOwnPropertyDescriptor(object, key);
    return { object, descriptors };
  });
  return () => {
    let restored = true;
    for (let index = 0; index < saved.length; index++) {
      const { object, descriptors } = saved[index] as (typeof saved)[number];
      if (!isExtensible(object)) restored = false;
      each(ownKeys(object), (key) => {
        if (!(key in descriptors || deleteProperty(object, key))) restored = false;
      });
      each(ownKeys(descriptors), (key) => {
        const before = descriptors[key] as PropertyDescriptor;
        const now = getOwnPropertyDescriptor(object, key);
        const isSame = now && is(now.value, before.value) && now.get === before.get && now.writable === before.writable;
        if (!(isSame || defineProperty(object, key, before))) restored = false;
      });
    }
    return restored;
  };
}

function each(keys: PropertyKey[], visit: (key: PropertyKey) => unknown): void {
  for (let index = 0; index < keys.length; index++) visit(keys[index] as PropertyKey);
}
