/** A content policy has no way to name an IPv6 address, or a host with any other character in it. */
const NAMEABLE = /^https?:\/\/[a-z0-9-]+(\.[a-z0-9-]+)*\.?(:\d+)?$/;

/** Whether the text is an origin and nothing more, and so can stand in a content policy. */
export const isNameable = (origin: string): boolean => NAMEABLE.test(origin);

/** As `isNameable`, and the host may start with `*.` for its subdomains. */
export const isNameablePattern = (origin: string): boolean => isNameable(origin.replace('://*.', '://'));

export const originOf = (address: string): string => new URL(address).origin;

/** An address, whose host may start with `*.` to stand for its subdomains. Undefined for anything else. */
export function parseOriginPattern(pattern: string): { url: URL; subdomains: boolean } | undefined {
  const exact = pattern.replace('://*.', '://');
  if (!URL.canParse(exact) || !isNameable(originOf(exact))) return undefined;
  return { url: new URL(exact), subdomains: exact !== pattern };
}

/** Whether the policy's `allowedOrigins`, if it has that list, lets requests go to this address. */
export function policyAllows(allowedOrigins: readonly string[] | undefined, address: string): boolean {
  if (!allowedOrigins) return true;
  const { protocol, hostname, port } = new URL(address);
  return allowedOrigins.some((text) => {
    const pattern = parseOriginPattern(text);
    if (pattern?.url.protocol !== protocol || pattern.url.port !== port) return false;
    return pattern.subdomains ? hostname.endsWith(`.${pattern.url.hostname}`) : hostname === pattern.url.hostname;
  });
}
