export { type Config, loadConfig, readUserConfig } from "./config/config.js";
export { keyIn, type Origin } from "./config/file.js";
export { type Jsonc, parseJsonc, readSmallFile, shown } from "./config/jsonc.js";
export type { Agents } from "./config/seating/agents.js";
export { hasSeats, seatsPathOf } from "./config/seating/lineup.js";
export { isPlaceholder, type Written } from "./config/seating/references.js";
export type { Route } from "./config/seating/route.js";
export { requireConsentToChecks } from "./config/seating/trust.js";
export {
  DelphiConfigError,
  DelphiError,
  DelphiInputError,
  DelphiSetupError,
  errnoOf,
  messageOf,
  NoPanelError,
} from "./errors.js";
export { isObject } from "./json.js";
export { catalogued } from "./models/catalogue.js";
export * from "./models/faults.js";
export { isLoopback, parseBaseUrl } from "./models/http/address.js";
export { APIS, type Api } from "./models/http/api.js";
export { dispatcherFor } from "./models/http/dispatcher.js";
export { speaksNoTls } from "./models/http/faults.js";
export { parsed } from "./models/http/json.js";
export { listModels } from "./models/http/list-models.js";
export { proxyFor } from "./models/http/proxy.js";
export * from "./models/model.js";
export { nearestEffort } from "./models/nearest-effort.js";
export { compareModels } from "./models/same-model.js";
export * from "./models/source.js";
export { RULES, readsCommits } from "./modes/rules.js";
export { isOpen, lastVotes, lineInFile, upholds } from "./protocol/finding.js";
export type { Finding } from "./protocol/types.js";
export { matrixOf } from "./report/criteria.js";
export { renderHtml } from "./report/html/page.js";
export { renderMarkdown } from "./report/markdown.js";
export * from "./report/markdown-code.js";
export { bySeverity, isSameTitle } from "./report/phrases.js";
export { renderPlan } from "./report/plan.js";
export { blockedResult, exitCodeOf, resultOf } from "./report/result-of.js";
export { renderSarif } from "./report/sarif.js";
export { renderStatus } from "./report/status.js";
export { renderText } from "./report/text.js";
export { WORDS, type Words } from "./report/words/words.js";
export type { FrontEnd, ProgressEvent, ReviewOptions, ReviewRequest } from "./request.js";
export type { ReviewResult } from "./result.js";
export { checkRequest } from "./review/check-request.js";
export { askOneSeat } from "./review/one-seat.js";
export { planReview } from "./review/plan.js";
export { review } from "./review/review.js";
export { statusOf } from "./review/status.js";
export { isWaivable, waive } from "./review/waive.js";
export { sumSpent } from "./seat/budget.js";
export { TOOLS as LOOKUP_TOOLS } from "./seat/lookups.js";
export { type Panel, seatPanel } from "./seat/panel.js";
export { personaOf } from "./seat/personas.js";
export { probeSeat } from "./seat/probe.js";
export { withoutKeys } from "./seat/without-keys.js";
export { prepareStore } from "./store/migrations/migrate.js";
export { pruneTurns } from "./store/prune.js";
export type { ReviewRecord, Spent } from "./store/record.js";
export { findReview, listReviews, reportPathFrom } from "./store/reviews.js";
export { faultOfDecisions } from "./subject/decisions.js";
export { checkSize, inputOf } from "./subject/read-file.js";
export { MARKER as MASK_MARKER, maskSecrets } from "./subject/secrets.js";
export { renameWithRetries, writeAtomic, writeJson } from "./system/atomic.js";
export { decodeText } from "./system/decode.js";
export { git, oldGitFault, tryGit } from "./system/git.js";
export { digestOf, sha256 } from "./system/hash.js";
export { withLock } from "./system/lock.js";
export { amount, counted, grouped } from "./system/numbers.js";
export { shippedPath, VERSION } from "./system/package.js";
export { plainLine } from "./system/plain.js";
export { findProgram } from "./system/programs.js";
export {
  CONFIG_FILE,
  cacheFolder,
  DECISIONS_FILE,
  isInside,
  projectPath,
  projectRoot,
  userFolder,
} from "./system/project.js";
export { estimateTokens } from "./system/tokens.js";
export * from "./terms.js";
