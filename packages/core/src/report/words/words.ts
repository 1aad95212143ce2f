import type { Language } from "../../terms.js";
import { CHINESE } from "./chinese.js";
import { ENGLISH, type Words } from "./english.js";

export type { Words };

/** Every output takes its words from here, by the language of the review's subject. */
export const WORDS: Record<Language, Words> = { en: ENGLISH, zh: CHINESE };
