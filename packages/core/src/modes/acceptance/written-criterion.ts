/** A criterion as a text has it. Lines count from 1. */
export interface WrittenCriterion {
  /** Absent where the text gives it none. */
  id?: string;
  text: string;
  requirement: string;
  /** The line on which its requirement starts, where a long text may be split. */
  requirementLine: number;
  line: number;
  lastLine: number;
}
