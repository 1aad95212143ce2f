import { execFileSync } from "node:child_process";

export default function buildOnce() {
  execFileSync(process.execPath, ["scripts/build.mjs"], { stdio: "inherit" });
}
