// `npm start -- <arguments of xp-gate review>`: from a fresh checkout to a review in one command.
import { installAndBuild } from "./checkout.mjs";

installAndBuild();
// npm runs a script in the checkout, but the review is of the folder in which the user typed the command.
process.chdir(process.env.INIT_CWD ?? ".");
process.argv.splice(2, 0, "review");
await import("../dist/xp-gate.cjs");
