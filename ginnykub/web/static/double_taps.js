// The second half of a double tap must not land on whatever the first half brought under the thumb:
// a question that nobody has read, the screen behind a dialog, or the next card.

const DOUBLE_TAP = 350; // milliseconds
const SAME_PLACE = 22; // pixels
let dialogChanged = -Infinity;
let lastCard = { timeStamp: -Infinity };

export function ignoreTapsBriefly() {
  dialogChanged = performance.now();
}

function isRepeat(tap) {
  const distance = Math.hypot(tap.clientX - lastCard.clientX, tap.clientY - lastCard.clientY);
  const isSameCard = distance < SAME_PLACE && tap.timeStamp - lastCard.timeStamp < DOUBLE_TAP;
  return isSameCard || performance.now() - dialogChanged < DOUBLE_TAP;
}

function filter(tap) {
  if (!tap.detail) return; // a key press, which is always meant
  if (isRepeat(tap)) {
    tap.preventDefault();
    tap.stopPropagation();
  } else if (tap.target.closest("#panel .key")) {
    lastCard = tap;
  }
}

document.addEventListener("click", filter, true);
