declare module 'virtual:skill-heads' {
  const heads: import('../../agent/skills/skill.ts').SkillHead[];
  export default heads;
}

declare module 'virtual:skill-files' {
  const files: Record<string, string>;
  export default files;
}
