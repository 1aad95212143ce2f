import { posix } from "node:path";
import { type Criterion, unmetCriteria } from "../../protocol/criteria.js";
import type { Ledger } from "../../protocol/types.js";
import type { ReviewRecord } from "../../store/record.js";
import type { Snapshot } from "../../subject/snapshot/snapshot.js";
import { type StoredFiles, versionOfFile } from "../../subject/snapshot/stored-files.js";
import { digestOf } from "../../system/hash.js";
import { shortList } from "../../system/numbers.js";
import type { Checklist } from "../mode.js";

/** A criterion stays met only while the files that this rests on are as the seats read them. */

/** Files that can skip or exclude the tests in their folder and below, with no change to those tests. */
const RUNNER_SETTINGS =
  /^(?:(?:vite|vitest|jest|karma|playwright|cypress|ava|wdio)\.(?:conf|config|workspace|setup)\..*|\.mocharc.*|package\.json|deno\.jsonc?|bunfig\.toml|conftest\.py|pytest\.(?:ini|toml)|pyproject\.toml|setup\.cfg|tox\.ini|Cargo\.toml|pom\.xml|(?:build|settings)\.gradle(?:\.kts)?|build\.sbt|phpunit\.xml.*|\.rspec|Rakefile|.*\.(?:csproj|runsettings)|CMakeLists\.txt|Makefile|Package\.swift|mix\.exs|dart_test\.yaml)$/;

const MOST_NAMED = 10;

/** Gives a digest of a criterion's cited files, of those that its blocker cited, and of its tests' runner settings. */
function basisIn(files: StoredFiles, { findings }: Ledger, tree: string): (criterion: Criterion) => string {
  const settings = [...files.keys()].filter((path) => RUNNER_SETTINGS.test(posix.basename(path)));
  return ({ key, code, tests }) => {
    const disputed = findings.flatMap(({ criterion, citations = [] }) => (criterion === key ? citations : []));
    const governing = settings.filter((path) => tests.some(({ file }) => file.startsWith(path.replace(/[^/]*$/, ""))));
    const proof = [...code, ...tests].map(({ file }) => file);
    const paths = new Set([...proof, ...disputed.map(({ file }) => file), ...governing]);
    const versionOf = (path: string) => {
      const file = files.get(path);
      // Proof from a dependency has no version here, so it holds for this tree alone.
      return file ? versionOfFile(file) : proof.includes(path) ? tree : "gone";
    };
    return digestOf(...[...paths].sort().flatMap((path) => [path, versionOf(path)]));
  };
}

/** Those that the review left met, on files that have changed since. */
async function outdated(record: ReviewRecord, snapshot: Snapshot, tree: string): Promise<Criterion[]> {
  const basisOf = basisIn(await snapshot.files(), record, tree);
  return (record.criteria ?? []).filter((one) => one.status === "met" && one.basis !== basisOf(one));
}

export function checklistOf(given: Pick<Checklist, "criteria" | "tree" | "drawUp">): Checklist {
  const { criteria, tree } = given;
  return {
    ...given,
    async changedSince(record, snapshot) {
      const changed = (what: string) => [{ what, digest: tree, isLookUp: true }];
      const stale = (await outdated(record, snapshot, tree)).map(({ id }) => id);
      if (stale.length > 0) return changed(`The files behind ${shortList(stale, MOST_NAMED)}`);
      // What was lacking may have been added in any file.
      return unmetCriteria(record).length > 0 && record.tree !== tree ? changed("The project's files") : [];
    },
    async carriedFrom(record, snapshot) {
      const stale = await outdated(record, snapshot, tree);
      const lapsed = new Set([...stale, ...(record.tree === tree ? [] : unmetCriteria(record))]);
      return criteria.map((criterion) => {
        const earlier = record.criteria?.find(({ key }) => key === criterion.key);
        if (!earlier || lapsed.has(earlier)) return criterion;
        const { status, code, tests } = earlier;
        return { ...criterion, status, code, tests };
      });
    },
    async withBases(ledger, snapshot) {
      const basisOf = basisIn(await snapshot.files(), ledger, tree);
      return (ledger.criteria ?? []).map((one) => (one.status === "met" ? { ...one, basis: basisOf(one) } : one));
    },
  };
}
