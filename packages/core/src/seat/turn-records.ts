import { CONTEXT_OVERFLOW, SeatError } from "../models/faults.js";
import type { Seat } from "../models/model.js";
import type { StoredTurn } from "../store/turns.js";
import { gotAnotherSeatsModel } from "./distinct-models.js";
import type { Shared } from "./port.js";

export interface TurnRecords {
  /** Throws an overflow for a prompt that an earlier run had to split. */
  read(key: string): StoredTurn | undefined;
  write(key: string, turn: StoredTurn): void;
  /** Throws when the model that took the turn has also answered for another seat. */
  checkModel(key: string, model: string | null): void;
}

/** The stored turns of one seat in one step, for every kind of seat. */
export function turnRecords({ store, seats, checkDistinct }: Shared, seat: Seat, step: string): TurnRecords {
  return {
    read(key) {
      const found = store?.read(key);
      if (found && "too_long" in found) throw new SeatError(CONTEXT_OVERFLOW, "The prompt was too long before.");
      return found;
    },
    write(key, turn) {
      // Another seat's model is not stored: after a kill its turn would block the next run, even with the routing fixed.
      if (!gotAnotherSeatsModel(seats, seat, turn.model)) store?.write(key, turn);
    },
    checkModel(key, answered) {
      if (step !== "specification") checkDistinct({ seat, step, key, answered });
    },
  };
}
