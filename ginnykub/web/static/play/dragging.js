// Dragging a tile, with a finger or a mouse.

import { el } from "../dom.js";
import { tileFace } from "../shared/tiles.js";

const A_DRAG = 10; // pixels, under which it is a tap

// `onDrop` is given the element under the pointer. A tap is left to the key's own handler.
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
    if (Math.hypot(clientX - down.clientX, clientY - down.clientY) > A_DRAG) {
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
