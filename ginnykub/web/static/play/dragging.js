// Dragging a tile, with a finger or a mouse.

import { el } from "../dom.js";
import { tileFace } from "../shared/tiles.js";

const SHORTEST_DRAG = 10; // pixels; a shorter movement is a tap

// Start dragging a tile from the event `down`, and call `onDrop` with the element that it is
// dropped on. A mere tap is left to the button's own handler.
export function startDragging(down, tile, onDrop) {
  if (!down.isPrimary || down.button) return;
  const ghost = el("div.ghost", tileFace(tile));
  const over = new AbortController();
  const listen = (type, handler) => addEventListener(type, handler, { signal: over.signal });
  const end = () => {
    over.abort();
    ghost.remove();
  };
  listen("pointermove", ({ clientX, clientY }) => {
    if (Math.hypot(clientX - down.clientX, clientY - down.clientY) > SHORTEST_DRAG) {
      document.body.append(ghost);
    }
    ghost.style.translate = `${clientX}px ${clientY}px`;
  });
  listen("pointercancel", end);
  listen("pointerup", ({ clientX, clientY }) => {
    const wasDragged = ghost.isConnected;
    end();
    if (wasDragged) onDrop(document.elementFromPoint(clientX, clientY));
  });
}
