import { appendLines, cutLines, type Editor, newFile } from "./editor.js";

const SHEBANG = "#!/bin/sh\n";
const BLOCK = /^# >>> xp-gate\b[\s\S]*?^# <<< xp-gate\n/m;

/** A file that `init` made goes when nothing of the user's is in it. */
const restore: Editor["restore"] = (text) => (text === "" || text === SHEBANG ? null : text);

export const wholeFile: Editor = {
  list: false,
  values: (text) => [text],
  add: (_text, _key, content) => ({ text: String(content), blanks: [] }),
  remove: () => "",
  restore,
};

/** One line of a file such as `.gitignore`. */
export const line: Editor = {
  list: true,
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
  list: false,
  values: (text) => BLOCK.exec(text)?.slice(0, 1) ?? [],
  add: (text, _key, block) => ({
    text: (text ?? SHEBANG).replace(/^(#!.*\r?\n)?/, (shebang) => shebang + String(block)),
    blanks: newFile(text),
  }),
  remove: (text) => text.replace(BLOCK, ""),
  restore,
};
