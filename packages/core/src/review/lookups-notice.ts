import { existsSync } from "node:fs";
import { join } from "node:path";
import { WORDS } from "../report/words/words.js";
import type { Store } from "../store/folder.js";
import type { Language } from "../terms.js";

const MARK = "told-of-lookups";

/** The notice, for the project's first review with look-ups alone. Outside git the seats see only the subject. */
export function noticeOnce(store: Store, language: Language): string[] {
  if (existsSync(store.pathOf(MARK)) || !existsSync(join(store.root, ".git"))) return [];
  store.write(MARK, "");
  return [WORDS[language].lookUpsNotice];
}
