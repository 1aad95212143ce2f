import { expect, test } from "vitest";
import { ROLES } from "../terms.js";
import { personaOf } from "./personas.js";

test.for(ROLES)("the %s seat is told that a template, or a pointer to a design, blocks a design", async (role) => {
  expect((await personaOf(role, "design")).body).toMatch(/template.*only points to one: either is a major finding/);
  expect((await personaOf(role, "code-walkthrough")).body).not.toContain("template");
});
