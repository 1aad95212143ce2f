import { readlinkSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, resolve, sep } from "node:path";
import { CONSENSUS_FILE, SPRINT_FILE, STATE_FOLDER } from "../evidence/files.js";
import { GATE_OF } from "../modes/gates.js";
import { readIndex } from "../store/review-index.js";
import { proseOr } from "../system/prose-files.js";

/** As many as Linux follows. */
const MAX_LINKS = 40;

/** Where a write to `path` lands, though the file, its folders or the target of a link may not exist yet. */
function realTarget(path: string, links = 0): string {
  try {
    return realpathSync.native(path);
  } catch {
    if (dirname(path) === path) return path;
    const folder = realTarget(dirname(path), links);
    const place = join(folder, basename(path));
    const target = links < MAX_LINKS ? linkTarget(place) : undefined;
    return target === undefined ? place : realTarget(joinUnresolved(folder, target), links + 1);
  }
}

function linkTarget(path: string): string | undefined {
  try {
    return readlinkSync(path);
  } catch {
    return undefined;
  }
}

/** Keeps `..` in the path. `resolve` would cancel it against a link's name, but the file system follows the link first. */
function joinUnresolved(folder: string, path: string): string {
  return isAbsolute(path) ? path : folder + sep + path;
}

/** Every file that an edit of `path` may change: hosts differ in how they resolve `..`, and some replace a link itself. */
export function targetsOf(cwd: string, path: string): string[] {
  const plain = resolve(cwd, path);
  const entry = join(realTarget(dirname(plain)), basename(plain));
  return [...new Set([realTarget(joinUnresolved(resolve(cwd), path)), realTarget(plain), entry])];
}

const MODE_FILES = Object.values(GATE_OF).flatMap(({ files }) => files);
/** A file at the root may be a link into the state folder. */
const EVIDENCE_PATHS = [
  CONSENSUS_FILE,
  SPRINT_FILE,
  ...MODE_FILES,
  ...MODE_FILES.map((file) => `${STATE_FOLDER}/${file}`),
];

const PROSE = proseOr("pdf", "doc", "docx", "puml", "plantuml", "mmd", "drawio", "excalidraw");
const NAMED_DOCUMENT = /(^|\/)(readme|license|notice|changelog|authors|todo)$|^specification\.ya?ml$/;
const BUILD_SCRIPT = /(^|\/)cmakelists\.txt$/;
/** These count as source, except under docs/ or when they were reviewed as a design. */
const DATA_OR_FIGURE = /\.(ya?ml|json|toml|xml|html?|csv|proto|graphql|feature|diff|patch|svg|png|jpe?g|gif|webp)$/;

/** What a path from the project root is to the edit guard. Case is ignored, as some file systems ignore it. */
export function fileKindOf(root: string, path: string): "evidence" | "document" | "source" {
  const name = path.toLowerCase();
  if (EVIDENCE_PATHS.some((own) => `${name}/`.startsWith(`${own}/`) || own.startsWith(`${name}/`))) return "evidence";
  if (name.startsWith(`${STATE_FOLDER}/`) || NAMED_DOCUMENT.test(name)) return "document";
  if (PROSE.test(name) && !BUILD_SCRIPT.test(name)) return "document";
  if (!DATA_OR_FIGURE.test(name)) return "source";
  // A rejected design must stay open to the edits that would get it approved.
  return /^docs?\//.test(name) || readIndex(root).some((entry) => entry.documents.includes(path))
    ? "document"
    : "source";
}
