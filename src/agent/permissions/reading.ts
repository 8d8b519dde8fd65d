import type { Ruling } from '../log/records.ts';
import { isScratch, nameOf } from '../paths.ts';
import { type RuleInForce, type RuleSet, rulingBy } from './rule-set.ts';

const ENV_FILE = /(^|\/)\.env(\.[^/]*)?$/i;
const ENV_EXAMPLE = /\.(example|sample|template|dist)$/i;
const PRIVATE_KEY = /(\.(pem|key|p12|pfx|jks|ppk)|(^|\/)id_(rsa|dsa|ecdsa|ed25519)(_sk)?)$/i;

const isPrivate = (path: string) => PRIVATE_KEY.test(path) || (ENV_FILE.test(path) && !ENV_EXAMPLE.test(path));

/** `Read(.env)` and `Read(*.pem)` name such a file. `Read` and `Read(config/**)` merely take it in, as a hook's rule may. */
function allowsByName({ specifier, layer, fits }: RuleInForce, path: string): boolean {
  const name = nameOf(specifier ?? '');
  return layer !== 'hook' && (isPrivate(name.replaceAll('*', '')) || name === nameOf(path)) && fits(path);
}

/** What stands in the way of reading a short path, if anything does. */
export function readRules(rules: RuleSet): (path: string) => Ruling | undefined {
  const aboutReads = (list: RuleInForce[]) => list.filter(({ governs }) => governs === 'reads');
  const [deny, ask, allow] = [aboutReads(rules.deny), aboutReads(rules.ask), aboutReads(rules.allow)];
  return (path) => {
    if (isScratch(path)) return undefined;
    const denying = deny.find(({ fits }) => fits(path));
    if (denying) return rulingBy(denying, `reading ${path}`);
    const askedByName = ask.some((rule) => allowsByName(rule, path));
    if (isPrivate(path) && !askedByName && !allow.some((rule) => allowsByName(rule, path)))
      return {
        behavior: 'deny',
        layer: 'built-in',
        reason: `${path} may hold secrets, and is unreadable until the user allows it with the rule Read(${path}).`,
      };
    const asking = ask.find(({ fits }) => fits(path));
    return asking && rulingBy(asking, `reading ${path}`);
  };
}
