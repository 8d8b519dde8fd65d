/** grep's `--include`, `--exclude` and `--exclude-dir`. */
export interface NameFilter {
  include: RegExp[];
  exclude: RegExp[];
  excludeDirectory: RegExp[];
}

const fits = (patterns: RegExp[], name: string) =>
  patterns.length > 0 && patterns.some((pattern) => pattern.test(name));

export const nameTests = ({ include, exclude, excludeDirectory }: NameFilter) => ({
  searches: (name: string) => (include.length === 0 || fits(include, name)) && !fits(exclude, name),
  enters: (name: string) => !fits(excludeDirectory, name),
});
