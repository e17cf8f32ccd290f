// Ignores the second half of a double tap. It would otherwise land on whatever the first half
// brought under the thumb: an unread question, the screen behind a dialog, or the next card.

const DOUBLE_TAP = 350; // milliseconds
const SAME_SPOT = 22; // pixels
let dialogChanged = -Infinity;
let lastCard = { timeStamp: -Infinity };

export function ignoreTapsBriefly() {
  dialogChanged = performance.now();
}

function isRepeat(tap) {
  const distance = Math.hypot(tap.clientX - lastCard.clientX, tap.clientY - lastCard.clientY);
  const isSameCard = distance < SAME_SPOT && tap.timeStamp - lastCard.timeStamp < DOUBLE_TAP;
  return isSameCard || performance.now() - dialogChanged < DOUBLE_TAP;
}

function filter(tap) {
  if (!tap.detail) return; // a click that comes from the keyboard is always deliberate
  if (isRepeat(tap)) {
    tap.preventDefault();
    tap.stopPropagation();
  } else if (tap.target.closest("#panel .key")) {
    lastCard = tap;
  }
}

document.addEventListener("click", filter, true);
