import { isObject } from "../../json.js";

/** A JSON object. A provider's may hold anything, so each field is read through one of the functions below. */
export type Fields = Record<string, unknown>;

export const fieldsOf = (value: unknown): Fields => (isObject(value) ? value : {});
export const listOf = (value: unknown): Fields[] => (Array.isArray(value) ? value.filter(isObject) : []);
export const textOf = (value: unknown): string => (typeof value === "string" ? value : "");
export const countOf = (value: unknown): number =>
  typeof value === "number" && Number.isFinite(value) && value > 0 ? value : 0;

export function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function withoutEmpty(fields: Fields): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined && value !== null));
}

/** A request's field that holds an object. It is left out when that is empty, or when the user's `body` has null there. */
export function objectField(fields: Fields, inBody: unknown): Fields | undefined {
  return inBody === null || Object.keys(fields).length === 0 ? undefined : fields;
}
