// A device keeps the seals it was shown before play, so a replay need not take the server's word.
const KEY = "seals";
const MOST_KEPT = 500;

function kept() {
  try {
    return new Map(JSON.parse(localStorage.getItem(KEY)));
  } catch {
    return new Map();
  }
}

export function sealKept(table, hand) {
  return kept().get(table + hand);
}

/** The first seal seen for a hand is never replaced. */
export function keepSeal(table, hand, seal) {
  if (seal && !sealKept(table, hand)) {
    const seals = [...kept(), [table + hand, seal]];
    try {
      localStorage.setItem(KEY, JSON.stringify(seals.slice(-MOST_KEPT)));
    } catch {
      // Storage is full or switched off. The seal can still be noted by hand.
    }
  }
}
