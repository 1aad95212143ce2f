import { appendLines, cutLines, type Editor, lineEndOf, newFile } from "./editor.js";

const SHEBANG = "#!/bin/sh\n";
const BLOCK = /^# >>> xp-gate\b[\s\S]*?^# <<< xp-gate\r?\n/m;

/** A file that `init` made goes when nothing of the user's is in it. */
const restore: Editor["restore"] = (text) => (text === "" || text === SHEBANG ? null : text);

export const wholeFile: Editor = {
  values: (text) => [text],
  add: (_text, _key, content) => ({ text: String(content), blanks: [] }),
  remove: () => "",
  restore,
};

/** One line of a file such as `.gitignore`. */
export const line: Editor = {
  values: (text) => text.split(/\r?\n/),
  add: (text, _key, value) => ({ text: appendLines(text ?? "", String(value)), blanks: newFile(text) }),
  remove(text, _key, index) {
    const lines = text.split(/(?<=\n)/);
    const from = lines.slice(0, index).join("").length;
    return cutLines(text, from, from + (lines[index] ?? "").replace(/\r?\n$/, "").length);
  },
  restore,
};

/** The marked lines at the top of a shell script, where no `exit` or `exec` of the script can come before them. */
export const scriptBlock: Editor = {
  values: (text) => BLOCK.exec(text)?.slice(0, 1) ?? [],
  add(text, _key, block) {
    const script = (text ?? SHEBANG).replace(/^#!.*$/, "$&\n");
    const lines = String(block).replaceAll("\n", lineEndOf(script));
    return { text: script.replace(/^(#!.*\r?\n)?/, (shebang) => shebang + lines), blanks: newFile(text) };
  },
  remove: (text) => text.replace(BLOCK, ""),
  restore,
};
