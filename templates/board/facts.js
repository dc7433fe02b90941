// A position's facts, which adjudicator/archive/facts.py defines.

// Applies a JSON merge patch, and leaves `facts` as they were.
export function patched(facts, patch) {
  if (typeof patch !== "object") return patch;
  const next = { ...facts };
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) delete next[key];
    else next[key] = patched(next[key], value);
  }
  return next;
}

// A legion's chief character shows only to its own seat, or in the all-seeing view.
export function legionsIn({ legions, holds, seats }, view) {
  return Object.keys(legions).sort().map((marker) => {
    const { seat, chief } = legions[marker];
    const [isOwn, isPartner] = [seat === view, seat === seats[view]?.partner];
    const known = { holds: holds[view][marker], chief: (isOwn || view === "all") && chief };
    return { marker, ...legions[marker], ...known, isOwn, isPartner };
  });
}

export const battleIn = ({ battle }) => battle && { ...battle, pieces: Object.values(battle.pieces) };

// How the board marks a step that is about some places, but moves nothing.
export const marksOf = (places = []) => ({ focus: places.slice(-1), reveal: [...places].reverse() });
