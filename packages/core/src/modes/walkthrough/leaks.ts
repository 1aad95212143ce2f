import { shortCommit } from "../../evidence/gate.js";
import type { Leak } from "../../subject/change/change.js";
import { printable } from "../../subject/change/changed-file.js";
import type { Language } from "../../terms.js";
import type { FoundByCode } from "../mode.js";

/** `commit` is a short id, or null for work that is not committed yet. */
type LeakTexts = (leak: {
  kind: string;
  path: string;
  commit: string | null;
}) => Pick<FoundByCode, "title" | "detail" | "fix">;

const TEXTS: Record<Language, LeakTexts> = {
  en: ({ kind, path, commit }) => ({
    title: `A secret (${kind}) in ${path || "a commit message"}`,
    detail: commit
      ? `Commit ${commit} adds it. A push would publish it, even if a later commit takes it out.`
      : "It is not committed yet. Once it is, a push would publish it.",
    fix: `${
      commit
        ? `Rewrite commit ${commit} without it (\`git commit --amend\`, or \`git rebase -i\`), and revoke it.`
        : "Take it out, or keep its file out of git."
    } If it is not real, a person can waive this finding.`,
  }),
  zh: ({ kind, path, commit }) => ({
    title: `${path || "提交说明"} 中有密钥（${kind}）`,
    detail: commit
      ? `提交 ${commit} 加入了它。即使后续提交将其删除，推送仍会公开它。`
      : "它尚未提交。一旦提交，推送就会公开它。",
    fix: `${
      commit
        ? `改写提交 ${commit} 以去掉它（\`git commit --amend\` 或 \`git rebase -i\`），并吊销该密钥。`
        : "删除它，或不要把该文件加入 git。"
    }如果它不是真实的密钥，可由人工豁免此问题。`,
  }),
};

/** A blocker for each leak. `workCommit` is the commit that stands for staged or uncommitted work, if there is one. */
export function blockersForLeaks(leaks: Leak[], language: Language, workCommit?: string): FoundByCode[] {
  return leaks.map(({ commit, path, line, kind, fingerprint }) => ({
    ...TEXTS[language]({ kind, path: printable(path), commit: commit === workCommit ? null : shortCommit(commit) }),
    file: path,
    line: path ? line : null,
    fingerprint,
  }));
}
