import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Language, WORDS } from "../report/words/words.js";
import type { RecordFolder } from "../store/folder.js";

const MARK = "told-of-lookups";

/** The notice, for the project's first review with look-ups alone. Outside git the seats see only the subject. */
export function noticeOnce(folder: RecordFolder, language: Language): string[] {
  if (existsSync(folder.pathOf(MARK)) || !existsSync(join(folder.root, ".git"))) return [];
  folder.write(MARK, "");
  return [WORDS[language].lookUpsNotice];
}
