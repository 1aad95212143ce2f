import type * as z from "zod/mini";
import { commitId, nonBlank } from "../evidence/schema.js";
import type { BlockerInTheWay } from "../store/blockers.js";
import type { IndexEntry, ReviewIndex } from "../store/review-index.js";
import type { Mode } from "../terms.js";
import { ACCEPTANCE_FILE, inTheWayOfAcceptance } from "./acceptance/gate.js";
import { DESIGN_FILE, SPECIFICATION_FILE } from "./design/files.js";
import { inTheWayOfBuild } from "./design/gate.js";
import { REQUIREMENTS_FILE } from "./requirements/gate.js";
import { WALKTHROUGH_FILE } from "./walkthrough/approvals.js";
import { inTheWayOfPush } from "./walkthrough/blocked.js";

/** What the gates that span all modes must know of each. It loads no review code. */
interface ModeGate {
  /** What `xp-gate verify` calls it. */
  name: "requirements" | "build" | "push" | "acceptance";
  /** The evidence file, and then those that go with it. */
  files: string[];
  /** What the mode adds to the consensus file. */
  consensusFields: z.core.$ZodShape;
  /** The approval belongs to a sprint, and is put away with it. */
  endsWithSprint: boolean;
  /** The review that the gate goes by in this work tree, and the blockers of others for which it refuses. */
  inTheWay(root: string, index: ReviewIndex): { review?: IndexEntry; blockers: BlockerInTheWay[] };
}

export const GATE_OF: Record<Mode, ModeGate> = {
  requirements: {
    name: "requirements",
    files: [REQUIREMENTS_FILE],
    consensusFields: {},
    endsWithSprint: true,
    inTheWay: () => ({ blockers: [] }),
  },
  design: {
    name: "build",
    files: [DESIGN_FILE, SPECIFICATION_FILE],
    consensusFields: { specification_path: nonBlank },
    endsWithSprint: true,
    inTheWay: inTheWayOfBuild,
  },
  "code-walkthrough": {
    name: "push",
    files: [WALKTHROUGH_FILE],
    consensusFields: { commit: commitId },
    endsWithSprint: false,
    inTheWay: inTheWayOfPush,
  },
  acceptance: {
    name: "acceptance",
    files: [ACCEPTANCE_FILE],
    consensusFields: { commit: commitId },
    endsWithSprint: true,
    inTheWay: inTheWayOfAcceptance,
  },
};
