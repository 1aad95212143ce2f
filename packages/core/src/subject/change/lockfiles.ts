import { posix } from "node:path";

const LOCKFILES = new Set(
  `package-lock.json npm-shrinkwrap.json pnpm-lock.yaml yarn.lock bun.lock deno.lock Cargo.lock go.sum go.work.sum
  Gemfile.lock composer.lock poetry.lock Pipfile.lock pdm.lock uv.lock pixi.lock conda-lock.yml mix.lock pubspec.lock
  Podfile.lock Package.resolved packages.lock.json gradle.lockfile flake.lock .terraform.lock.hcl`.split(/\s+/),
);

export const isLockfile = (path: string): boolean => LOCKFILES.has(posix.basename(path));

/** The scheme and host of an address, or the host of one such as `git@host:path`. JSON may escape the slashes. */
const HOST = /(?<![\w+])([a-z][a-z+]{1,20}):[\\/]{2,4}(?:[^\\/?#@"']{0,300}@)?([^\s\\/?#"',)]+)|\bgit@([\w.-]+):/gi;
/** A version or a commit that stands by itself: not in a range, a file's name or an address. */
const VERSION = /(?<=[@:\s"'(/]|[^<>~!]==)(?<![\^~<>|]=? ?|:\/\/\S{0,500})(?:v?\d+\.\d[\w.+-]*|[0-9a-f]{40}\b)/;
const NAME = /[\w@][\w@./:-]*/;
/** The keys under which a line gives the version of a package that a line above it names. */
const VERSION_KEY = /^(?:version|specifier|resolved|resolution|rev|revision|reference)$/;
/** Blocks that hold part of a package's entry. */
const PART = /^(?:state|source|dist|locked|)$/;
const NAME_LINE = /^[\s"-]*(?:name|identity|package|provider)"?[ :=]+"?([\w@][^\s",]*)/;

/** A name and its version stand within this many characters. */
const LINE_START = 500;

/** A word as a package's name, without a range or the folder that it is installed in. */
function nameIn(word = ""): string {
  return word.replace(/.*node_modules\//, "").replace(/(?<=.)@.*|[:/]+$/g, "");
}

/** A line, with the lines that stand under it. */
interface Block {
  text: string;
  depth: number;
  name: string;
  isNameLine: boolean;
  parent?: Block;
  hasLines: boolean;
  /** Of the package that the block names, if it is one. */
  versions: string[];
}

/**
 * A block for each line. Every format writes a version either after the package's name on one line, or under a key of
 * its own, in a block that has a `name` line or else opens with the name.
 */
function blocksIn(lines: string[]): Block[] {
  /** The blocks around the present line, outermost first. */
  let around: Block[] = [];
  return lines.flatMap((text) => {
    const line = text.slice(0, LINE_START);
    const depth = text.search(/[^\s-]/);
    if (depth < 0) return [];
    const named = NAME_LINE.exec(line)?.[1];
    // A `name` line holds for the lines beside it, up to the next one.
    around = around.filter((block) => block.depth < depth || (block.depth === depth && block.isNameLine && !named));
    const version = VERSION.exec(line);
    const own = nameIn(NAME.exec(line.slice(0, version?.index))?.[0]);
    const parent = around.at(-1);
    const block: Block = {
      text,
      depth,
      name: named ?? own,
      isNameLine: named !== undefined,
      parent,
      hasLines: false,
      versions: [],
    };
    if (parent) parent.hasLines = true;
    const owner = VERSION_KEY.test(own) ? around.findLast(({ name }) => !PART.test(name)) : block;
    if (version && owner?.name) owner.versions.push(version[0]);
    around.push(block);
    return block;
  });
}

function versionsIn(lines: string[]): Map<string, Set<string>> {
  const all = new Map<string, Set<string>>();
  for (const { name, versions } of blocksIn(lines)) {
    for (const version of versions) all.set(name, (all.get(name) ?? new Set<string>()).add(version));
  }
  return all;
}

/** The nearest block at or above this one that is a package with lines of its own. */
function entryAround(block?: Block): Block | undefined {
  let entry = block;
  while (entry && !(entry.hasLines && entry.versions.length > 0)) entry = entry.parent;
  return entry;
}

const OUTSIDE = "Outside any package";

/** How often each line stands in each entry, by the entry's name and version. */
function linesByEntry(lines: string[]): Map<string, Map<string, number>> {
  const blocks = blocksIn(lines);
  // What holds other entries, as the project's own does, must not hide its lines behind a new version.
  const holders = new Set(blocks.map((block) => entryAround(block) === block && entryAround(block.parent)));
  const entries = new Map([[OUTSIDE, new Map<string, number>()]]);
  for (const block of blocks.filter(({ text }) => /[^\s{}[\](),]/.test(text))) {
    const entry = entryAround(block) ?? block;
    const id = entry.versions.length > 0 && !holders.has(entry) ? `${entry.name} ${entry.versions[0]}` : OUTSIDE;
    const line = block.text.trim().replace(/,$/, "");
    const counts = entries.get(id) ?? new Map<string, number>();
    entries.set(id, counts.set(line, (counts.get(line) ?? 0) + 1));
  }
  return entries;
}

/** Each line that changed in an entry whose version did not, such as its address, its checksum or its install script. */
export function editedEntries(before: string[], after: string[]): string[] {
  const old = linesByEntry(before);
  const beyond = (one: Map<string, number>, other: Map<string, number>, mark: string) =>
    [...one].flatMap(([line, count]) => (count > (other.get(line) ?? 0) ? `  ${mark} ${line}` : []));
  return [...linesByEntry(after)].flatMap(([id, now]) => {
    const was = old.get(id);
    const lines = was ? [...beyond(was, now, "-"), ...beyond(now, was, "+")] : [];
    return lines.length > 0 ? [id === OUTSIDE ? `${id}:` : `${id}: changed, with the same version:`, ...lines] : [];
  });
}

/** Each host with the key of its line, so that a known link to a home page hides no new download from that host. */
function hostsIn(lines: string[]): Set<string> {
  const hostsOn = (line: string) =>
    [...line.matchAll(HOST)].map(({ 1: scheme = "ssh", 2: host, 3: sshHost, index }) => {
      const key = nameIn(NAME.exec(line.slice(0, index))?.[0]);
      return `${scheme}://${host ?? sshHost}`.toLowerCase() + (key && ` (${key})`);
    });
  return new Set(lines.flatMap(hostsOn));
}

/**
 * What two versions of a lockfile differ in, a line for each new host and for each package. Nothing for a file that
 * has lost its line breaks, since the rule goes by lines.
 */
export function packageChanges(before: string[], after: string[]): string[] {
  if (after.join("").length > after.length * LINE_START) return [];
  const knownHosts = hostsIn(before);
  const hosts = [...hostsIn(after)].filter((host) => !knownHosts.has(host));
  const [old, now] = [versionsIn(before), versionsIn(after)];
  const packages = [...new Set([...old.keys(), ...now.keys()])].sort().flatMap((name) => {
    const [from, to] = [old, now].map((side) => [...(side.get(name) ?? [])].sort().join(", "));
    if (from === to) return [];
    return from && to ? `${name}: ${from} -> ${to}` : `${name}: ${from ? `removed ${from}` : `added ${to}`}`;
  });
  return [...hosts.map((host) => `New host: ${host}`), ...packages];
}
