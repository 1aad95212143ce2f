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

/**
 * Each package with its versions. Every format writes a version either after the package's name on one line, or under
 * a key of its own, in a block that has a `name` line or else opens with the name.
 */
function versionsIn(lines: string[]): Map<string, Set<string>> {
  const versions = new Map<string, Set<string>>();
  /** The blocks around the present line, outermost first. */
  let blocks: { depth: number; name: string; isNameLine: boolean }[] = [];
  for (const whole of lines) {
    const line = whole.slice(0, LINE_START);
    const depth = line.search(/[^\s-]/);
    if (depth < 0) continue;
    const named = NAME_LINE.exec(line)?.[1];
    // A `name` line holds for the lines beside it, up to the next one.
    blocks = blocks.filter((block) => block.depth < depth || (block.depth === depth && block.isNameLine && !named));
    const version = VERSION.exec(line);
    const own = nameIn(NAME.exec(line.slice(0, version?.index))?.[0]);
    if (version) {
      const name = VERSION_KEY.test(own) ? blocks.findLast(({ name }) => !PART.test(name))?.name : own;
      if (name) versions.set(name, (versions.get(name) ?? new Set<string>()).add(version[0]));
    }
    blocks.push({ depth, name: named ?? own, isNameLine: named !== undefined });
  }
  return versions;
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
