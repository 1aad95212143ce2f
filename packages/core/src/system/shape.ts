import { isObject } from "../json.js";

/**
 * Schemas for the files that the gates read. Everything else uses zod, but a gate runs on every edit, and loading
 * and building even `zod/mini` schemas took over a third of what a gate adds to Node's own start.
 */

export interface Shape<T> {
  /** The value, with any keys that the schema does not name. Throws an error that names the first field at fault. */
  parse(value: unknown, at?: string): T;
}

export type Shaped<S> = S extends Shape<infer T> ? T : never;
export type Fields = Record<string, Shape<unknown>>;

function misfit(value: unknown, at: string, expected: string): Error {
  const field = at || "the content";
  if (value === undefined) return new Error(`${field} is missing`);
  const found = JSON.stringify(value);
  return new Error(`${field} is ${found.length > 70 ? `${found.slice(0, 70)}…` : found}, but must be ${expected}`);
}

/** `expected` completes "… must be". */
export function shape<T>(expected: string, fits: (value: unknown) => boolean): Shape<T> {
  return {
    parse(value, at = "") {
      if (fits(value)) return value as T;
      throw misfit(value, at, expected);
    },
  };
}

export const text = shape<string>("a string", (value) => typeof value === "string");
export const number = shape<number>("a number", (value) => typeof value === "number");
export const flag = shape<boolean>("true or false", (value) => typeof value === "boolean");
export const anyList = shape<unknown[]>("a list", Array.isArray);
export const anyObject = shape<Record<string, unknown>>("an object", isObject);

export function oneOf<const T>(...known: T[]): Shape<T> {
  return shape(known.map((one) => JSON.stringify(one)).join(" or "), (value) => known.includes(value as T));
}

export function optional<T>(inner: Shape<T>): Shape<T | undefined> {
  return { parse: (value, at) => (value === undefined ? value : inner.parse(value, at)) };
}

export function nullable<T>(inner: Shape<T>): Shape<T | null> {
  return { parse: (value, at) => (value === null ? value : inner.parse(value, at)) };
}

export function listOf<T>(item: Shape<T>): Shape<T[]> {
  return {
    parse: (value, at = "") => anyList.parse(value, at).map((one, index) => item.parse(one, `${at}[${index}]`)),
  };
}

export function objectOf<F extends Fields>(fields: F): Shape<{ [Key in keyof F]: Shaped<F[Key]> }> {
  return {
    parse(value, at) {
      const object = { ...anyObject.parse(value, at) };
      for (const [key, field] of Object.entries(fields)) {
        const parsed = field.parse(object[key], at ? `${at}.${key}` : key);
        if (parsed !== undefined) object[key] = parsed;
      }
      return object as { [Key in keyof F]: Shaped<F[Key]> };
    },
  };
}
