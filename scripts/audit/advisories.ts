import { isListed } from '../licences/notice.ts';

/** What `npm audit --json` prints. A string in `via` names a dependency that has an entry of its own. */
interface AuditReport {
  vulnerabilities?: Record<string, { nodes: string[]; via: (string | Advisory)[] }>;
  message?: string;
}

interface Advisory {
  severity: string;
  title: string;
  url: string;
}

type LockedPackages = Record<string, { version: string; dev?: boolean }>;

/** A line for each advisory on a package that is in the build's list of licences, or is installed with ours. */
export function shippedAdvisories({ vulnerabilities, message }: AuditReport, locked: LockedPackages, licences: string) {
  if (!vulnerabilities) throw new Error(`Nothing was audited, since the registry gave no report: ${message}`);
  return Object.entries(vulnerabilities).flatMap(([name, { nodes, via }]) =>
    nodes
      .map((path) => locked[path])
      .filter(({ version, dev }) => !dev || isListed(licences, name, version))
      .flatMap(({ version }) =>
        via.flatMap((cause) =>
          typeof cause === 'string' ? [] : `${name} ${version} (${cause.severity}): ${cause.title} ${cause.url}`,
        ),
      ),
  );
}
